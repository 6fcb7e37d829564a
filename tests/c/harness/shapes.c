// Hulls, compounds, heightfields, inertia, materials, cone and generic joints, and the queries that name what they hit.
#include "harness.h"

enum { HILL = 1, TOOL = 2, ROCK = 3, DECK = 4, NECK = 5, SLIDE = 6 };

static twinstep_kernel *from_json(void) {
  return kernel_of(JSON({"config": {"inertia": "shape"}, "entities": [
    {"id": 1, "collider": {"shape": {"type": "heightfield", "rows": 2, "columns": 3, "spacing": 20,
      "heights": [0, 0, 1, 0, 0, 1], "holes": [0, 1]}, "frictionCombine": "min", "restitutionCombine": "multiply",
      "surfaceVelocity": [0, 0, 0.1], "traction": 0.5}},
    {"id": 2, "transform": {"position": [-9, 2, 0]}, "rigidBody": {"inertia": [1, 2, 3],
      "inertiaRotation": [0, 1, 0, 0], "centerOfMass": [0, -0.1, 0]}, "collider": {"impactSpeed": 1,
      "shape": {"type": "compound", "parts": [{"shape": "box"}, {"shape": "sphere", "position": [0, 2, 0],
        "rotation": [1, 0, 0, 0], "size": [2, 2, 2], "collision": "trigger", "layers": ["head"],
        "collidesWith": ["shot"], "friction": 0.1, "restitution": 0.2, "characterShape": "exact",
        "frictionCombine": "max", "restitutionCombine": "average", "surfaceVelocity": [1, 2, 3], "traction": 2,
        "impactSpeed": 3}]}}},
    {"id": 3, "transform": {"position": [0, 30, 0]}, "rigidBody": {"inertia": "mass"},
      "collider": {"shape": {"type": "convex", "vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]}}},
    {"id": 4, "transform": {"position": [0, 30, 0]}, "rigidBody": {"bodyType": "kinematic"},
      "collider": {"shape": {"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0], "moving": true}}},
    {"id": 5, "joint": {"type": "cone", "bodyA": 4, "bodyB": 3, "swingAngle": 0.5, "twist": {"min": -1, "max": 2},
      "breakForce": 1, "breakTorque": 900}},
    {"id": 6, "joint": {"type": "generic", "bodyA": 4, "bodyB": 3, "frame": [0, 0, 1, 0], "axes": {"x": "free",
      "y": "free", "z": {"limits": {"min": 0, "max": 1}}, "turnY": {"motor": {"targetVelocity": 2}}}}}
  ]}));
}

static twinstep_kernel *from_structs(void) {
  const double heights[] = {0, 0, 1, 0, 0, 1};
  const uint32_t holes[] = {0, 1};
  const twinstep_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const char *head = "head", *shot = "shot";
  const twinstep_part parts[] = {
    SIZED(part, .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_BOX))),
    SIZED(part, .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_SPHERE)), .position = SET({0, 2, 0}),
      .rotation = SET({1, 0, 0, 0}), .size = SET({2, 2, 2}), .collision = SET(TWINSTEP_COLLISION_TRIGGER),
      .layers = SET({&head, 1}), .collides_with = SET({&shot, 1}), .friction = SET(0.1), .restitution = SET(0.2),
      .character_shape = SET(TWINSTEP_CHARACTER_SHAPE_EXACT), .friction_combine = SET(TWINSTEP_COMBINE_MAX),
      .restitution_combine = SET(TWINSTEP_COMBINE_AVERAGE), .surface_velocity = SET({1, 2, 3}), .traction = SET(2),
      .impact_speed = SET(3)),
  };
  const twinstep_joint_axis unlimited = SIZED(joint_axis, );
  const twinstep_entity entities[] = {
    SIZED(entity, .id = HILL, .collider = SET(&SIZED(collider,
      .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_HEIGHTFIELD, .rows = 2, .columns = 3, .spacing = 20,
        .heights = heights, .height_count = COUNT(heights), .holes = holes, .hole_count = COUNT(holes))),
      .friction_combine = SET(TWINSTEP_COMBINE_MIN), .restitution_combine = SET(TWINSTEP_COMBINE_MULTIPLY),
      .surface_velocity = SET({0, 0, 0.1}), .traction = SET(0.5)))),
    SIZED(entity, .id = TOOL, .position = SET({-9, 2, 0}),
      .rigid_body = SET(&SIZED(rigid_body, .inertia = SET({TWINSTEP_INERTIA_MOMENTS, {1, 2, 3}}),
        .inertia_rotation = SET({0, 1, 0, 0}), .center_of_mass = SET({0, -0.1, 0}))),
      .collider = SET(&SIZED(collider, .impact_speed = SET(1),
        .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_COMPOUND, .parts = parts, .part_count = COUNT(parts)))))),
    SIZED(entity, .id = ROCK, .position = SET({0, 30, 0}),
      .rigid_body = SET(&SIZED(rigid_body, .inertia = SET({.kind = TWINSTEP_INERTIA_MASS}))),
      .collider = SET(&SIZED(collider,
        .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_CONVEX, .vertices = corners, .vertex_count = 4))))),
    SIZED(entity, .id = DECK, .position = SET({0, 30, 0}),
      .rigid_body = SET(&SIZED(rigid_body, .body_type = SET(TWINSTEP_BODY_KINEMATIC))),
      .collider = SET(&SIZED(collider,
        .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_MESH, .vertices = corners, .vertex_count = 3, .moving = 1))))),
    SIZED(entity, .id = NECK, .joint = SET(&SIZED(joint, .joint_type = SET(TWINSTEP_JOINT_CONE), .body_a = SET(DECK),
      .body_b = SET(ROCK), .swing_angle = SET(0.5), .twist = SET({-1, 2}), .break_force = SET(1),
      .break_torque = SET(900)))),
    SIZED(entity, .id = SLIDE, .joint = SET(&SIZED(joint, .joint_type = SET(TWINSTEP_JOINT_GENERIC), .body_a = SET(DECK),
      .body_b = SET(ROCK), .frame = SET({0, 0, 1, 0}), .axes = SET(&SIZED(joint_axes, .x = SET(&unlimited),
        .y = SET(&unlimited), .z = SET(&SIZED(joint_axis, .limits = SET({0, 1}))),
        .turn_y = SET(&SIZED(joint_axis, .motor = SET(&SIZED(motor, .target_velocity = SET(2)))))))))),
  };
  twinstep_kernel *kernel;
  OK(twinstep_kernel_new(&SIZED(config, .inertia = SET(TWINSTEP_INERTIA_SHAPE)), entities, COUNT(entities), &kernel));
  return kernel;
}

static void what_is_read_can_be_set_again(void) {
  twinstep_kernel *kernel = from_json(), *copy = kernel_of(JSON({"config": {"inertia": "shape"}}));
  twinstep_input *input;
  OK(twinstep_input_new(&input));
  for (twinstep_id id = HILL; id <= SLIDE; id++) {
    const twinstep_entity *entity;
    OK(twinstep_kernel_get(kernel, id, &entity));
    OK(twinstep_input_set(input, entity));
    twinstep_free(entity);
  }
  OK(twinstep_kernel_step(copy, input, NULL));
  OK(twinstep_kernel_step(kernel, NULL, NULL));
  CHECK(same_state(kernel, copy));
  twinstep_free(input);
  twinstep_free(copy);
  twinstep_free(kernel);
}

static void queries_name_the_part_and_the_triangle(const twinstep_kernel *kernel) {
  const char *head = "head";
  const twinstep_ray ray = SIZED(ray, .origin = {-9, 9, 0}, .direction = {0, -1, 0});
  const twinstep_filter heads = SIZED(filter, .only_layers = {&head, 1}, .include_triggers = 1);
  const twinstep_list *hits;
  OK(twinstep_kernel_raycast_all(kernel, &ray, NULL, &hits));
  CHECK(hits->count == 2);
  const twinstep_hit *first = TWINSTEP_AT(twinstep_hit, hits, 0), *second = TWINSTEP_AT(twinstep_hit, hits, 1);
  CHECK(first->entity == TOOL && first->part.op == TWINSTEP_SET && first->part.value == 0);
  CHECK(second->entity == HILL && second->triangle.op == TWINSTEP_SET && second->part.op != TWINSTEP_SET);
  twinstep_free(hits);

  twinstep_hit hit = SIZED(hit, );
  OK(twinstep_kernel_closest_point(kernel, &(twinstep_vec3){-9, 0, 0}, INFINITY, &heads, &hit));
  CHECK(hit.found && hit.part.value == 1);
  NEAR(hit.distance, 3, 1e-5);
}

static void a_snapshot_answers_queries(const twinstep_kernel *kernel) {
  const twinstep_vec3 down = {0, -1, 0};
  twinstep_query_shape cube = SIZED(query_shape, .shape = &SIZED(shape, .type = TWINSTEP_SHAPE_BOX), .position = {-5, 3, 0});
  twinstep_snapshot *snapshot;
  twinstep_hit hit = SIZED(hit, );
  const twinstep_list *ids;
  OK(twinstep_kernel_collision_snapshot(kernel, &snapshot));
  OK(twinstep_snapshot_raycast(snapshot, &SIZED(ray, .origin = {-5, 3, 0}, .direction = down), NULL, &hit));
  CHECK(hit.found && hit.entity == HILL);
  NEAR(hit.distance, 3, 1e-9);
  OK(twinstep_snapshot_shapecast(snapshot, &cube, &down, 10, NULL, &hit));
  NEAR(hit.distance, 2.5, 1e-4);
  cube.position.y = 0.4;
  OK(twinstep_snapshot_overlap(snapshot, &cube, NULL, &ids));
  CHECK(ids->count == 1 && *TWINSTEP_AT(twinstep_id, ids, 0) == HILL);
  twinstep_free(ids);
  twinstep_free(snapshot);
}

static void a_fall_gives_one_impact_one_break_and_a_contact(twinstep_kernel *kernel) {
  size_t impacts = 0, breaks = 0;
  for (int tick = 0; tick < 20; tick++) {
    const twinstep_output *output;
    OK(twinstep_kernel_step(kernel, NULL, &output));
    for (size_t i = 0; i < output->events.count; i++) {
      const twinstep_event *event = TWINSTEP_AT(twinstep_event, &output->events, i);
      breaks += event->type == TWINSTEP_EVENT_JOINT_BREAK && event->a == NECK && event->b == ROCK;
    }
    for (size_t i = 0; i < output->impacts.count; i++, impacts++) {
      const twinstep_impact *impact = TWINSTEP_AT(twinstep_impact, &output->impacts, i);
      CHECK(impact->a == TOOL && impact->b == HILL && impact->part_a.op == TWINSTEP_SET);
      NEAR(impact->speed, sqrt(2 * 9.81 * 1.5), 0.2);
    }
    twinstep_free(output);
  }
  CHECK(impacts == 1 && breaks == 1);

  const twinstep_list *contacts;
  OK(twinstep_kernel_contacts(kernel, TOOL, &contacts));
  CHECK(contacts->count == 1 && TWINSTEP_AT(twinstep_contact, contacts, 0)->entity == HILL);
  NEAR(TWINSTEP_AT(twinstep_contact, contacts, 0)->impulse, 9.81 / 20, 0.02);
  twinstep_free(contacts);
}

static void an_entity_is_read_in_the_past_and_in_the_pending_tick(twinstep_kernel *kernel) {
  const twinstep_entity *entity;
  OK(twinstep_kernel_get_at(kernel, TOOL, 0, &entity));
  CHECK(entity->position.value.y == 2);
  twinstep_free(entity);
  FAILS(twinstep_kernel_get_at(kernel, TOOL, 99, &entity), TICK_NOT_RETAINED, "atTick", "99");

  twinstep_input *input = input_of(JSON({"set": [{"id": 2, "rigidBody": {"mass": 7}}]}));
  OK(twinstep_kernel_prepare(kernel, 21, input, NULL));
  OK(twinstep_kernel_get_pending(kernel, TOOL, &entity));
  CHECK(entity->rigid_body.value->mass.value == 7);
  twinstep_free(entity);
  twinstep_free(input);
}

void test_shapes(void) {
  twinstep_kernel *typed = from_structs(), *untyped = from_json();
  CHECK(same_state(typed, untyped));
  what_is_read_can_be_set_again();
  queries_name_the_part_and_the_triangle(typed);
  a_snapshot_answers_queries(typed);
  a_fall_gives_one_impact_one_break_and_a_contact(typed);
  an_entity_is_read_in_the_past_and_in_the_pending_tick(typed);
  twinstep_free(untyped);
  twinstep_free(typed);
}
