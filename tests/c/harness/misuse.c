// Mistakes inside structs. Those in the arguments themselves are swept from the header: see sweep.mjs.
#include "harness.h"

#define BOX SET(&SIZED(shape, .type = TWINSTEP_SHAPE_BOX))
#define WITH(component, ...) SIZED(entity, .id = 9, .component = SET(&SIZED(component, __VA_ARGS__)))
#define SHAPED(...) WITH(collider, .shape = SET(&SIZED(shape, __VA_ARGS__)))

static twinstep_kernel *made;
static twinstep_input *input;

// The entity is refused in the same way as part of a scene and as a patch.
#define REFUSED(entity, code, path, words) \
  FAILS(twinstep_kernel_new(NULL, &entity, 1, &made), code, "entities[0]." path, words), \
  FAILS(twinstep_input_set(input, &entity), code, "set[0]." path, words)
#define INVALID(entity, path, words) REFUSED(entity, INVALID_ARGUMENT, path, words)

static void enums_out_of_range(void) {
  INVALID(WITH(rigid_body, .body_type = SET(0)), "rigidBody.bodyType", "TWINSTEP_BODY_STATIC (1)");
  INVALID(WITH(rigid_body, .body_type = SET(UINT32_MAX)), "rigidBody.bodyType", "unknown value 4294967295");
  INVALID(WITH(rigid_body, .lock_rotations = SET(8)), "rigidBody.lockRotations", "unknown value 8");
  INVALID(WITH(rigid_body, .mass = {3, 1}), "rigidBody.mass.op", "TWINSTEP_SET (1)");
  INVALID(WITH(collider, .shape = BOX, .collision = SET(4)), "collider.collision", "unknown value 4");
  INVALID(WITH(collider, .shape = BOX, .character_shape = SET(3)), "collider.characterShape", "unknown value 3");
  INVALID(SHAPED(.type = 0), "collider.shape.type", "unknown value 0");
  INVALID(WITH(joint, .joint_type = SET(70)), "joint.type", "unknown value 70");
  INVALID(WITH(instance_set, .layout = SET(3)), "instanceSet.layout", "unknown value 3");
  FAILS(twinstep_input_config(input, &SIZED(config, .history_queries = SET(3))), INVALID_ARGUMENT,
        "config.historyQueries", "unknown value 3");
  FAILS(twinstep_input_command(input, &SIZED(command, .force = {9, {0, 0, 0}})), INVALID_ARGUMENT,
        "commands[0].force.op", "unknown value 9");
}

static void bad_pointers_and_counts(void) {
  const char *none = NULL;
  const twinstep_vec3 point = {0, 0, 0};
  const uint32_t index = 0;
  const twinstep_cell cell = {0, 0, 0};
  INVALID(SIZED(entity, .rigid_body = SET(NULL)), "rigidBody", "NULL");
  INVALID(WITH(collider, .shape = SET(NULL)), "collider.shape", "NULL");
  INVALID(WITH(collider, .shape = BOX, .layers = SET({NULL, 1})), "collider.layers", "NULL");
  INVALID(WITH(collider, .shape = BOX, .layers = SET({&none, 1})), "collider.layers[0]", "NULL");
  INVALID(SHAPED(.type = TWINSTEP_SHAPE_MESH, .vertex_count = 3), "collider.shape.vertices", "NULL");
  INVALID(WITH(instance_set, .add_cells = {NULL, 1}), "instanceSet.addCells", "NULL");
  INVALID(WITH(instance_set, .instances = SET({NULL, 1})), "instanceSet.instances", "NULL");
  INVALID(SIZED(entity, .joint = SET((const twinstep_joint *)((uintptr_t)&point + 1))), "joint", "aligned");

  REFUSED(WITH(collider, .layers = SET({&none, SIZE_MAX})), BUDGET_EXCEEDED, "collider.layers", "limit of 256");
  REFUSED(SHAPED(.type = TWINSTEP_SHAPE_MESH, .vertices = &point, .vertex_count = SIZE_MAX), BUDGET_EXCEEDED,
          "collider.shape.vertices", "over the limit");
  REFUSED(SHAPED(.type = TWINSTEP_SHAPE_MESH, .indices = &index, .index_count = SIZE_MAX), BUDGET_EXCEEDED,
          "collider.shape.indices", "over the limit");
  REFUSED(WITH(instance_set, .cells = SET({&cell, SIZE_MAX})), BUDGET_EXCEEDED, "instanceSet.cells", "over the limit");
}

static void wrong_sizes_inside(void) {
  INVALID(SIZED(entity, .rigid_body = SET(&(twinstep_rigid_body){0})), "rigidBody.struct_size", "twinstep_rigid_body");
  INVALID(WITH(joint, .motor = SET(&(twinstep_motor){.struct_size = 8})), "joint.motor.struct_size", "got 8");
  const twinstep_entity pair[2] = {SIZED(entity, .id = 1), {.id = 2}};
  FAILS(twinstep_kernel_new(NULL, pair, 2, &made), INVALID_ARGUMENT, "entities[1].struct_size", "got 0");

  twinstep_kernel *kernel = room();
  const twinstep_entity *crate;
  twinstep_bool governed;
  OK(twinstep_kernel_get(kernel, CRATE, &crate));
  twinstep_entity copy = *crate;
  FAILS(twinstep_entity_owns_kcc_governance(&copy, &governed), INVALID_ARGUMENT, "entity.struct_size", "copied");
  copy.struct_size = sizeof copy;
  OK(twinstep_entity_owns_kcc_governance(&copy, &governed));
  CHECK(!governed);
  twinstep_free(crate);
  twinstep_free(kernel);
}

static void bad_text(void) {
  const char *broken = "caf\xE9";
  twinstep_id id;
  FAILS(twinstep_id_from_name(broken, &id), INVALID_ARGUMENT, "name", "UTF-8, but byte 3");
  INVALID(SIZED(entity, .name = broken), "name", "UTF-8");
  INVALID(SIZED(entity, .id = 1, .name = "one"), "id", "the id of the name \"one\"");
  INVALID(WITH(collider, .collides_with = SET({&broken, 1})), "collider.collidesWith[0]", "UTF-8");
  FAILS(twinstep_input_config(input, &SIZED(config, .backend = SET(broken))), INVALID_ARGUMENT,
        "config.backend.backendId", "UTF-8");
  FAILS(twinstep_kernel_from_json(broken, 4, &made), INVALID_ARGUMENT, "json", "UTF-8");
  FAILS(twinstep_kernel_from_json("{", 1, &made), INVALID_ARGUMENT, "", "not valid JSON");
  FAILS(twinstep_kernel_from_json(NULL, 0, &made), INVALID_ARGUMENT, "", "not valid JSON");
}

// The typed entity draws the very error that its JSON does, which is also what TypeScript gets.
static void refused_like(twinstep_entity entity, const char *fields) {
  char json[256];
  const twinstep_error *typed, *untyped;
  snprintf(json, sizeof json, "{\"entities\": [{\"id\": 9, %s}]}", fields);
  CHECK(twinstep_kernel_new(NULL, &entity, 1, &made) != TWINSTEP_OK);
  OK(twinstep_last_error(&typed));
  CHECK(twinstep_kernel_from_json(json, strlen(json), &made) != TWINSTEP_OK);
  OK(twinstep_last_error(&untyped));
  check(typed->status == untyped->status && strcmp(typed->message, untyped->message) == 0, typed->message, json, 1);
  twinstep_free(typed);
  twinstep_free(untyped);
}

static void errors_are_those_of_json(void) {
  const twinstep_cell cell = {0, 0, 0};
  refused_like(WITH(rigid_body, .mass = SET(-1)), JSON("rigidBody": {"mass": -1}));
  refused_like(SIZED(entity, .id = 9, .scale = SET({1, 0, 1})), JSON("transform": {"scale": [1, 0, 1]}));
  refused_like(WITH(collider, ), JSON("collider": {}));
  refused_like(WITH(joint, ), JSON("joint": {}));
  refused_like(WITH(joint, .joint_type = SET(TWINSTEP_JOINT_FIXED)), JSON("joint": {"type": "fixed"}));
  refused_like(SHAPED(.type = TWINSTEP_SHAPE_BOX, .radius = SET(1)),
               JSON("collider": {"shape": {"type": "box", "radius": 1}}));
  refused_like(SHAPED(.type = TWINSTEP_SHAPE_DISC, .radius = SET(1)),
               JSON("collider": {"shape": {"type": "disc", "radius": 1}}));
  refused_like(SHAPED(.type = TWINSTEP_SHAPE_MESH), JSON("collider": {"shape": {"type": "mesh", "vertices": []}}));
  refused_like(WITH(instance_set, ), JSON("instanceSet": {}));
  refused_like(WITH(instance_set, .layout = SET(TWINSTEP_LAYOUT_GRID)), JSON("instanceSet": {"layout": "grid"}));
  refused_like(WITH(instance_set, .layout = SET(TWINSTEP_LAYOUT_FREE), .cells = SET({&cell, 1})),
               JSON("instanceSet": {"layout": "free", "cells": [0, 0, 0]}));
  FAILS(twinstep_kernel_new(&SIZED(config, .backend = SET("other")), NULL, 0, &made), UNKNOWN_BACKEND,
        "config.backend.backendId", "other");
}

static void a_refused_tick_changes_nothing(void) {
  twinstep_kernel *kernel = room(), *untouched = room();
  const twinstep_output *output = NULL;
  // Nothing that was refused above got into the input.
  OK(twinstep_kernel_step(kernel, input, NULL));
  OK(twinstep_kernel_step(untouched, NULL, NULL));

  OK(twinstep_input_command(input, &SIZED(command, .entity = CRATE, .impulse = SET({0, 1, 0}))));
  OK(twinstep_input_command(input, &SIZED(command, .entity = CRATE, .impulse = SET({0, 2e5, 0}))));
  FAILS(twinstep_kernel_step(kernel, input, &output), MAGNITUDE_EXCEEDED, "commands[1].impulse", "200000");
  OK(twinstep_input_clear(input));
  OK(twinstep_input_set(input, &SIZED(entity, .id = CRATE, .position = SET({NAN, 0, 0}))));
  FAILS(twinstep_kernel_step(kernel, input, &output), INVALID_ARGUMENT, "set[0].transform.position.x", "NaN");
  OK(twinstep_input_clear(input));
  OK(twinstep_input_set(input, &SIZED(entity, .id = (twinstep_id)1 << 60)));
  FAILS(twinstep_kernel_step(kernel, input, &output), INVALID_ARGUMENT, "set[0].id", "9007199254740991");
  CHECK(output == NULL);

  OK(twinstep_kernel_step(kernel, NULL, NULL));
  OK(twinstep_kernel_step(untouched, NULL, NULL));
  CHECK(same_state(kernel, untouched));
  twinstep_free(kernel);
  twinstep_free(untouched);
}

void test_misuse(void) {
  OK(twinstep_input_new(&input));
  enums_out_of_range();
  bad_pointers_and_counts();
  wrong_sizes_inside();
  bad_text();
  errors_are_those_of_json();
  a_refused_tick_changes_nothing();
  CHECK(made == NULL);
  OK(twinstep_free(input));
  OK(twinstep_free(NULL));
}
