// Uses each part of twinstep.hpp. Under valgrind, it shows that builders and lists own what they point to.
#include <algorithm>
#include <iostream>
#include <twinstep.hpp>
#include <unordered_set>
#include <vector>

using namespace twinstep;

static void expect(bool holds, const char *what) {
  if (!holds) throw std::logic_error(what);
}

// All that the entity points to is a temporary or a local here.
static Entity ball(twinstep_id id) {
  const std::string layer = "balls of a name too long to be stored inline";
  return Entity(id)
      .position({2.0 * static_cast<double>(id), 0, 0})
      .rigid_body(RigidBody().mass(30))
      .collider(Collider(Shape(TWINSTEP_SHAPE_SPHERE)).layers({layer, "toys"}));
}

static Kernel make_room() { return Kernel::create({ball(1), ball(2), ball(3)}); }

static void builders() {
  const Shape tetrahedron = Shape(TWINSTEP_SHAPE_CONVEX).vertices({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  const auto &pair = Shape(TWINSTEP_SHAPE_COMPOUND).parts({Part(tetrahedron), Part(tetrahedron).position({5, 0, 0})});
  std::vector<Entity> entities{ball(1), Entity().name(std::string(40, 'n')).collider(Collider(pair))};
  Entity copy = entities[0];
  entities.push_back(copy.id(2).rigid_body(RigidBody().mass(7)));
  entities.push_back(Entity(3).position({0, 9, 0}).instance_set(
      InstanceSet(TWINSTEP_LAYOUT_GRID).cell_size({1, 1, 1}).cells({{0, 0, 0}, {4, 0, 0}})).collider(
      Collider(Shape(TWINSTEP_SHAPE_BOX))));
  Kernel room = Kernel::create(entities, Config().tick_rate_hz(30));

  expect(room.config()->tick_rate_hz.value == 30, "the config arrives");
  expect(room.get(1)->rigid_body.value->mass.value == 30, "a copy's change leaves the original");
  expect(room.get(2)->rigid_body.value->mass.value == 7, "a later value replaces an earlier");
  expect(std::string(room.get(1)->collider.value->layers.value.items[1]) == "toys", "names arrive");
  const Ray down = Ray().origin({5.1, 5, 0.1}).direction({0, -1, 0});
  const auto hit = room.raycast(down, Filter().exclude({1, 2}));
  expect(hit && hit->entity == id_from_name(std::string(40, 'n')) && hit->part.value == 1, "parts arrive");
  expect(room.raycast(Ray(down).origin({4.5, 20, 0.5}))->cell.value.x == 4, "cells arrive");
  expect(!room.raycast(Ray(down).max_distance(1)), "a miss is empty");

  Input input = Input::create();
  input.set(Entity(1).rigid_body(to_default));
  input.set(Entity(2).rigid_body(RigidBody().mass(to_default)));
  room.step(input);
  expect(room.get(1)->rigid_body.op != TWINSTEP_SET && room.get(2)->rigid_body.value->mass.value == 1, "both reset");
  expect(Kernel::create(room.entities()).entities().size() == 4, "a list goes back in as an array");
  const MovementParams params;
  expect(params.raw().max_speed > 0, "parameters have their defaults");
}

static void lists() {
  Kernel room = make_room();
  int fallen = 0;
  for (const twinstep_moved &body : room.step().moved()) fallen += body.position.y < 0;
  for (const twinstep_moved &body : room.try_step()->moved()) fallen += body.position.y < 0;
  expect(fallen == 6, "a loop over a temporary's list reads it whole");

  Output output = room.step();
  const List<twinstep_moved> moved = output.moved();
  const auto first = output.moved().begin();
  output = room.step();
  const auto &last = room.step().moved()[2];
  room.reset();
  expect(moved.size() == 3 && moved[1].entity == 2 && first->entity == 1 && last.entity == 3, "lists outlive results");
  expect(std::count_if(moved.begin(), moved.end(), [](auto &body) { return body.position.y < 0; }) == 3, "all fall");
  expect(output.tick() == 4 && !output.epoch_restarted() && output.events().empty(), "an output has its fields");

  const SceneFile file = scene_file_from_bytes(R"({"ticks": [{"repeat": 3}]})");
  expect(file.ticks()[0].repeat == 3 && Kernel::from_json(file.scene()).entities().empty(), "a scene file is read");
}

static void characters() {
  const Entity hero = Entity(9).position({0, 5, 0}).character_movement(CharacterMovement::walker());
  Kernel room = Kernel::create({hero});
  Predictor client = Predictor::create({{0, 5, 0}, {}, false}, entity_movement_params(hero), room.collision_snapshot(), 20);
  Input input = Input::create();
  input.intent(9, Intent().move_x(1), client.predict(Intent().move_x(1)));
  const twinstep_character_report report = room.step(input).characters()[0];
  expect(report.sequence.value == 1 && report.state.position.y < 5, "the walker falls");
  expect(!client.reconcile(1, report.state).corrected, "the prediction holds");
}

static void ownership() {
  std::unique_ptr<twinstep_kernel, Free> plain = make_room();
  Kernel room = std::move(plain);
  room.start_recording();
  room.step();
  Replay replay = Replay::from_bytes(room.stop_recording(), TWINSTEP_LOAD_EXACT);
  expect(replay.advance().tick() == 1, "the tick is replayed");
  const Output end = replay.advance();
  expect(!end && end.moved().empty(), "the end of a recording is an empty output");

  const std::unordered_set<Kernel> none;
  const std::shared_ptr<twinstep_kernel> shared = std::move(room);
  expect(none.count(room) == 0 && room == nullptr && shared, "a handle is a std::unique_ptr");
}

int main() {
  builders();
  lists();
  characters();
  ownership();

  Kernel room = make_room();
  Input input = Input::create();
  input.remove(1);
  input.command(Command(2).impulse({0, 300, 0}));
  room.step(input);
  expect(!room.pose(1) && !room.get(1) && room.pose(2)->position.y > 0, "the input applies");
  expect(room.state_hash() == Kernel::from_json(room.scene()).state_hash(), "the scene survives JSON");
  expect(room.state_hash() == Kernel::load(room.save(), TWINSTEP_LOAD_EXACT).state_hash(), "and a save");
  expect(version() == TWINSTEP_VERSION, "the library is the header's");

  try {
    room.prepare(1);
    expect(false, "a past tick is refused");
  } catch (const Error &error) {
    expect(error.status == TWINSTEP_ERROR_TICK_ORDER && error.code == "tick_order", error.what());
    expect(error.path == "tick", error.what());
  }
  std::cout << "hash " << room.state_hash() << '\n';
}
