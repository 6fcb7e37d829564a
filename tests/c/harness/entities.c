// Every field of the typed structs means what its JSON does, on the way in and on the way out.
#include "harness.h"

static const char *const EVERY_FIELD[] = {
  JSON({"config": {"backend": {"backendId": "rapier"}, "tickRateHz": 30, "gravity": [1, -2, 3],
    "maxSubstepDtSeconds": 0.01, "maxCcdSubsteps": 2, "solverIterations": 3, "pgsIterations": 4,
    "stabilizationIterations": 5, "maxRigidBodies": 60, "maxColliders": 70, "maxActiveForces": 80, "historyTicks": 9,
    "historyQueries": "all", "exactAbort": true}, "entities":),
  "[",
  JSON({"id": "crate", "transform": {"position": [1, 2, 3], "rotation": [1, 2, 3, 4], "scale": [2, 3, 4]},
    "rigidBody": {"bodyType": "dynamic", "mass": 3, "gravityScale": 4, "linearDamping": 5, "angularDamping": 6,
      "lockTranslations": [true, false, false], "lockRotations": [false, true, true], "linearVelocity": [0, 8, 9],
      "angularVelocity": [7, 0, 0], "ccdEnabled": false},
    "collider": {"shape": "box", "size": [1, 2, 3], "collision": "trigger", "layers": ["a", "b"],
      "collidesWith": ["c"], "friction": 0.25, "restitution": 0.75, "characterShape": "exact"}},),
  JSON({"id": 1, "rigidBody": {"bodyType": "kinematic"},
    "collider": {"shape": {"type": "box", "halfExtents": [1, 2, 3]}, "collision": "none"}},
  {"id": 2, "joint": {"type": "revolute", "bodyA": 1, "bodyB": "crate", "anchorA": [1, 0, 0], "anchorB": [0, 2, 0],
    "axis": [0, 0, 1], "limits": {"min": -1, "max": 2}, "restLength": 3, "stiffness": 4, "damping": 5,
    "motor": {"targetVelocity": 1, "targetPosition": 0.5, "stiffness": 3, "damping": 4, "maxForce": 5},
    "maxDistance": 6, "restRotation": [0, 1, 0, 0], "contactsEnabled": true}},
  {"id": 3, "velocity": [1, 2, 3], "collider": {"shape": {"type": "capsule", "radius": 0.5, "halfHeight": 0.25}},
    "characterMovement": {"enableKcc": true, "maxSpeed": 1, "acceleration": 2, "gravity": 3, "jumpSpeed": 4,
      "radius": 0.2, "halfHeight": 0.3, "maxSlopeDegrees": 7, "floorProbeDistance": 0.4, "onFloor": true,
      "stepHeight": 0.5, "blockSteepSlopes": true, "stickToGround": true, "keepAirMomentum": true,
      "ridePlatforms": true, "blockedByCharacters": true, "stepWithoutIntent": false, "lastSequence": 12}},),
  JSON({"id": 4, "rigidBody": {"bodyType": "static"},
    "collider": {"shape": {"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 0, 1], "indices": [0, 2, 1]}}},
  {"id": 5, "collider": {"shape": {"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 0, 1]}}},
  {"id": 6, "instanceSet": {"layout": "grid", "cellSize": [1, 2, 3], "cells": [1, 2, 3, 4, 5, 6],
    "removeCells": [1, 2, 3], "addCells": [-7, 8, 9]}},
  {"id": 7, "collider": {"shape": {"type": "sphere", "radius": 2}}, "instanceSet": {"layout": "free",
    "instances": [{"position": [1, 2, 3], "rotation": [0, 0, 1, 0], "scale": [2, 2, 2]}]}},
  {"id": 8, "collider": {"shape": {"type": "disc", "radius": 2, "halfHeight": 3}}}),
  "]}",
};

static twinstep_kernel *every_field_from_json(void) {
  char json[4096] = "";
  for (size_t i = 0; i < COUNT(EVERY_FIELD); i++) strncat(json, EVERY_FIELD[i], sizeof json - strlen(json) - 1);
  return kernel_of(json);
}

static twinstep_kernel *every_field_from_structs(twinstep_id crate) {
  const char *layers[] = {"a", "b"}, *meets[] = {"c"};
  const twinstep_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
  const uint32_t indices[] = {0, 2, 1};
  const twinstep_cell cells[] = {{1, 2, 3}, {4, 5, 6}, {-7, 8, 9}};
  const twinstep_instance instance = {{1, 2, 3}, {0, 0, 1, 0}, {2, 2, 2}};
#define SHAPE(kind, ...) SET(&SIZED(shape, .type = TWINSTEP_SHAPE_##kind, __VA_ARGS__))
  const twinstep_config config = SIZED(config, .backend = SET("rapier"), .tick_rate_hz = SET(30),
    .gravity = SET({1, -2, 3}), .max_substep_dt_seconds = SET(0.01), .max_ccd_substeps = SET(2),
    .solver_iterations = SET(3), .pgs_iterations = SET(4), .stabilization_iterations = SET(5),
    .max_rigid_bodies = SET(60), .max_colliders = SET(70), .max_active_forces = SET(80), .history_ticks = SET(9),
    .history_queries = SET(TWINSTEP_HISTORY_ALL), .exact_abort = SET(1));
  const twinstep_entity entities[] = {
    SIZED(entity, .name = "crate", .position = SET({1, 2, 3}), .rotation = SET({1, 2, 3, 4}), .scale = SET({2, 3, 4}),
      .rigid_body = SET(&SIZED(rigid_body, .body_type = SET(TWINSTEP_BODY_DYNAMIC), .mass = SET(3),
        .gravity_scale = SET(4), .linear_damping = SET(5), .angular_damping = SET(6),
        .lock_translations = SET(TWINSTEP_LOCK_X), .lock_rotations = SET(TWINSTEP_LOCK_Y | TWINSTEP_LOCK_Z),
        .linear_velocity = SET({0, 8, 9}), .angular_velocity = SET({7, 0, 0}), .ccd_enabled = SET(0))),
      .collider = SET(&SIZED(collider, .shape = SHAPE(BOX, ), .size = SET({1, 2, 3}),
        .collision = SET(TWINSTEP_COLLISION_TRIGGER), .layers = SET({layers, 2}), .collides_with = SET({meets, 1}),
        .friction = SET(0.25), .restitution = SET(0.75), .character_shape = SET(TWINSTEP_CHARACTER_SHAPE_EXACT)))),
    SIZED(entity, .id = 1, .rigid_body = SET(&SIZED(rigid_body, .body_type = SET(TWINSTEP_BODY_KINEMATIC))),
      .collider = SET(&SIZED(collider, .shape = SHAPE(BOX, .half_extents = SET({1, 2, 3})),
        .collision = SET(TWINSTEP_COLLISION_NONE)))),
    SIZED(entity, .id = 2, .joint = SET(&SIZED(joint, .joint_type = SET(TWINSTEP_JOINT_REVOLUTE), .body_a = SET(1),
      .body_b = SET(crate), .anchor_a = SET({1, 0, 0}), .anchor_b = SET({0, 2, 0}), .axis = SET({0, 0, 1}),
      .limits = SET({-1, 2}), .rest_length = SET(3), .stiffness = SET(4), .damping = SET(5), .max_distance = SET(6),
      .motor = SET(&SIZED(motor, .target_velocity = SET(1), .target_position = SET(0.5), .stiffness = SET(3),
        .damping = SET(4), .max_force = SET(5))),
      .rest_rotation = SET({0, 1, 0, 0}), .contacts_enabled = SET(1)))),
    SIZED(entity, .id = 3, .velocity = SET({1, 2, 3}),
      .collider = SET(&SIZED(collider, .shape = SHAPE(CAPSULE, .radius = SET(0.5), .half_height = SET(0.25)))),
      .character_movement = SET(&SIZED(character_movement, .enable_kcc = SET(1), .max_speed = SET(1),
        .acceleration = SET(2), .gravity = SET(3), .jump_speed = SET(4), .radius = SET(0.2), .half_height = SET(0.3),
        .max_slope_degrees = SET(7), .floor_probe_distance = SET(0.4), .on_floor = SET(1), .step_height = SET(0.5),
        .block_steep_slopes = SET(1), .stick_to_ground = SET(2), .keep_air_momentum = SET(255),
        .ride_platforms = SET(1), .blocked_by_characters = SET(1), .step_without_intent = SET(0),
        .last_sequence = SET(12)))),
    SIZED(entity, .id = 4, .rigid_body = SET(&SIZED(rigid_body, .body_type = SET(TWINSTEP_BODY_STATIC))),
      .collider = SET(&SIZED(collider,
        .shape = SHAPE(MESH, .vertices = vertices, .vertex_count = 3, .indices = indices, .index_count = 3)))),
    SIZED(entity, .id = 5,
      .collider = SET(&SIZED(collider, .shape = SHAPE(MESH, .vertices = vertices, .vertex_count = 3)))),
    SIZED(entity, .id = 6, .instance_set = SET(&SIZED(instance_set, .layout = SET(TWINSTEP_LAYOUT_GRID),
      .cell_size = SET({1, 2, 3}), .cells = SET({cells, 2}), .remove_cells = {cells, 1}, .add_cells = {cells + 2, 1}))),
    SIZED(entity, .id = 7, .collider = SET(&SIZED(collider, .shape = SHAPE(SPHERE, .radius = SET(2)))),
      .instance_set = SET(&SIZED(instance_set, .layout = SET(TWINSTEP_LAYOUT_FREE), .instances = SET({&instance, 1}),
        .remove_instances = {(const uint32_t[]){0}, 1}, .add_instances = {&instance, 1}))),
    SIZED(entity, .id = 8,
      .collider = SET(&SIZED(collider, .shape = SHAPE(DISC, .radius = SET(2), .half_height = SET(3))))),
  };
  twinstep_kernel *kernel;
  OK(twinstep_kernel_new(&config, entities, COUNT(entities), &kernel));
  return kernel;
}

static void structs_equal_json_and_survive_being_read_back(void) {
  twinstep_id crate;
  OK(twinstep_id_from_name("crate", &crate));
  CHECK(crate >> 63 == 1);
  twinstep_kernel *from_json = every_field_from_json(), *typed = every_field_from_structs(crate), *again;
  CHECK(same_state(from_json, typed));

  const twinstep_list *entities;
  const twinstep_config *config;
  OK(twinstep_kernel_entities(typed, &entities));
  OK(twinstep_kernel_config(typed, &config));
  twinstep_free(typed);
  CHECK(entities->count == 9 && strcmp(config->backend.value, "rapier") == 0);
  const twinstep_entity *last = TWINSTEP_AT(twinstep_entity, entities, 8);
  CHECK(last->id == crate && strcmp(last->name, "crate") == 0 && last->joint.op == TWINSTEP_RESET);
  CHECK(strcmp(last->collider.value->layers.value.items[1], "b") == 0);
  CHECK(TWINSTEP_AT(twinstep_entity, entities, 0)->name == NULL);
  OK(twinstep_kernel_new(config, entities->items, entities->count, &again));
  CHECK(same_state(from_json, again));

  twinstep_free(again);
  twinstep_free(config);
  twinstep_free(entities);
  twinstep_free(from_json);
}

static void each_choice_is_the_one_with_its_name(void) {
  const char *joints[] = {"fixed", "revolute", "prismatic", "spherical", "spring", "rope"};
  const uint32_t joint_types[] = {TWINSTEP_JOINT_FIXED,     TWINSTEP_JOINT_REVOLUTE, TWINSTEP_JOINT_PRISMATIC,
                                  TWINSTEP_JOINT_SPHERICAL, TWINSTEP_JOINT_SPRING,   TWINSTEP_JOINT_ROPE};
  const char *shapes[] = {"box", "sphere", "disc", "capsule"};
  const uint32_t shape_types[] = {TWINSTEP_SHAPE_BOX, TWINSTEP_SHAPE_SPHERE, TWINSTEP_SHAPE_DISC,
                                  TWINSTEP_SHAPE_CAPSULE};
  for (size_t i = 0; i < COUNT(joints); i++) {
    char json[256];
    snprintf(json, sizeof json, JSON({"entities": [{"id": 1, "collider": {"shape": "%s"},
      "joint": {"type": "%s", "bodyB": 2, "maxDistance": 1}}]}), shapes[i % 4], joints[i]);
    twinstep_kernel *kernel = kernel_of(json), *again;
    const twinstep_entity *entity;
    OK(twinstep_kernel_get(kernel, 1, &entity));
    CHECK(entity->joint.value->joint_type.value == joint_types[i]);
    CHECK(entity->collider.value->shape.value->type == shape_types[i % 4]);
    OK(twinstep_kernel_new(NULL, entity, 1, &again));
    CHECK(same_state(kernel, again));
    twinstep_free(again);
    twinstep_free(entity);
    twinstep_free(kernel);
  }
}

static const twinstep_entity *patched(twinstep_kernel *kernel, twinstep_entity patch) {
  twinstep_input *input = input_of("{}");
  const twinstep_entity *entity;
  OK(twinstep_input_set(input, &patch));
  OK(twinstep_kernel_step(kernel, input, NULL));
  OK(twinstep_kernel_get(kernel, patch.id, &entity));
  twinstep_free(input);
  return entity;
}

static void a_patch_keeps_resets_or_sets_each_field(void) {
  twinstep_kernel *kernel = kernel_of(JSON({"entities": [
    {"id": 1, "rigidBody": {"mass": 5, "gravityScale": 0, "linearDamping": 2}, "collider": {"shape": "box"}}]}));
  twinstep_rigid_body body;
  OK(twinstep_rigid_body_init(&body, sizeof body));
  body.mass.op = TWINSTEP_RESET;
  body.linear_damping = (twinstep_field_f64)SET(3);
  const twinstep_entity *first = patched(kernel, SIZED(entity, .id = 1, .rigid_body = SET(&body)));
  body = *first->rigid_body.value;
  CHECK(body.mass.value == 1 && body.gravity_scale.value == 0 && body.linear_damping.value == 3);
  CHECK(body.ccd_enabled.op == TWINSTEP_RESET && first->collider.op == TWINSTEP_SET);

  const twinstep_entity *second = patched(kernel, SIZED(entity, .id = 1, .collider = {TWINSTEP_RESET, NULL}));
  CHECK(second->collider.op == TWINSTEP_RESET && second->rigid_body.op == TWINSTEP_SET);
  CHECK(patched(kernel, SIZED(entity, .id = 2, .create = SET(0))) == NULL);

  twinstep_hash before, after;
  OK(twinstep_entity_body_fingerprint(first, &before));
  OK(twinstep_entity_body_fingerprint(second, &after));
  CHECK(strlen(before.hex) == 64 && strcmp(before.hex, after.hex) != 0);

  twinstep_free(first);
  twinstep_free(second);
  twinstep_free(kernel);
}

static void a_name_with_a_zero_byte_is_never_cut_short(void) {
  twinstep_kernel *kernel = kernel_of("{\"entities\": [{\"id\": \"a\\u0000b\"}]}");
  const twinstep_list *entities;
  OK(twinstep_kernel_entities(kernel, &entities));
  CHECK(TWINSTEP_AT(twinstep_entity, entities, 0)->name == NULL);
  twinstep_free(entities);
  twinstep_free(kernel);

  kernel = kernel_of("{\"entities\": [{\"id\": 1, \"collider\": {\"shape\": \"box\", \"layers\": [\"a\\u0000b\"]}}]}");
  FAILS(twinstep_kernel_entities(kernel, &entities), UNSUPPORTED, "entities[0].collider.layers[0]", "as JSON");
  twinstep_free(kernel);
}

void test_entities(void) {
  structs_equal_json_and_survive_being_read_back();
  each_choice_is_the_one_with_its_name();
  a_patch_keeps_resets_or_sets_each_field();
  a_name_with_a_zero_byte_is_never_cut_short();
}
