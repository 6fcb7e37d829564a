// A C++ program of the first release, which must go on compiling with today's headers. It may never change.
#include <algorithm>
#include <iostream>
#include <twinstep.hpp>
#include <vector>

using twinstep::call, twinstep::get, twinstep::items, twinstep::make, twinstep::set;

static void expect(bool holds, const char *what) {
  if (!holds) throw std::logic_error(what);
}

static twinstep::Kernel make_room() {
  auto ball = make<twinstep_shape>();
  auto collider = make<twinstep_collider>();
  auto body = make<twinstep_rigid_body>();
  ball.type = TWINSTEP_SHAPE_SPHERE;
  set(collider.shape, &ball);
  set(body.mass, 30);
  std::vector<twinstep_entity> entities;
  for (twinstep_id id = 1; id <= 3; id++) {
    auto &entity = entities.emplace_back(make<twinstep_entity>());
    entity.id = id;
    set(entity.position, {2.0 * static_cast<double>(id), 0, 0});
    set(entity.collider, &collider);
    set(entity.rigid_body, &body);
  }
  return get(twinstep_kernel_new, nullptr, entities.data(), entities.size());
}

int main() {
  const twinstep::Kernel room = make_room();
  const twinstep::Input input = get(twinstep_input_new);
  call(twinstep_input_remove, input, 1);
  const auto output = get(twinstep_kernel_step, room, input);
  const auto moved = items<twinstep_moved>(output->moved);
  expect(moved.size() == 2 && moved[1].entity == 3, "two balls are left");
  expect(std::count_if(moved.begin(), moved.end(), [](auto &ball) { return ball.position.y < 0; }) == 2, "both fall");
  for (const auto &event : items<twinstep_event>(output->events)) expect(event.type == 0, "nothing touches");

  auto ray = make<twinstep_ray>();
  ray.direction = {1, 0, 0};
  expect(get(twinstep_kernel_raycast, room, &ray, nullptr).entity == 2, "the ray hits the nearer ball");
  expect(!get(twinstep_kernel_get, room, 1), "the first ball is gone");
  expect(make<twinstep_movement_params>().max_speed > 0, "parameters have their defaults");

  const auto scene = get(twinstep_kernel_scene, room);
  const std::string json(twinstep::text(*scene));
  const twinstep::Kernel copy = get(twinstep_kernel_from_json, json.data(), json.size());
  const std::string hash = get(twinstep_kernel_state_hash, room).hex;
  expect(hash == get(twinstep_kernel_state_hash, copy).hex, "the scene survives JSON");

  try {
    call(twinstep_kernel_prepare, room, 1, nullptr, nullptr);
    expect(false, "a past tick is refused");
  } catch (const twinstep::Error &error) {
    expect(error.status == TWINSTEP_ERROR_TICK_ORDER && error.code == "tick_order", error.what());
    expect(error.path == "tick", error.what());
  }
  std::cout << "hash " << hash << '\n';
}
