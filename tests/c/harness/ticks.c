// The transaction, its input and its output.
#include "harness.h"

static void a_typed_input_equals_its_json(void) {
  twinstep_kernel *typed = room(), *untyped = room();
  twinstep_input *input, *json = input_of(JSON({"config": {"gravity": [0, -5, 0]}, "remove": [4],
    "set": [{"id": "ball", "transform": {"position": [0, 9, 9]}, "rigidBody": {}}],
    "commands": [{"entity": "ball", "launch": [0, 0, 3]}, {"entity": 2, "impulse": [9, 9, 9]},
      {"entity": 2, "force": [1, 2, 3], "impulse": [0.4, 0.5, 0.6], "torque": [7, 8, 9],
       "torqueImpulse": [0.1, 0.2, 0.3], "applyAtPoint": [1, 4, 1],
       "teleport": {"position": [1, 5, 1], "rotation": [0, 1, 0, 1]}, "reset": true}],
    "intents": [{"entity": 3, "move": {"x": 1, "z": -2}, "sequence": 7}, {"entity": 3, "lift": true, "buoyancy": 2}]}));
  twinstep_id ball;
  const uint64_t sequence = 7;
  OK(twinstep_id_from_name("ball", &ball));
  OK(twinstep_input_new(&input));
  OK(twinstep_input_config(input, &SIZED(config, .gravity = SET({0, -5, 0}))));
  OK(twinstep_input_remove(input, GATE));
  OK(twinstep_input_set(input, &SIZED(entity, .id = ball, .name = "ball", .position = SET({0, 9, 9}),
    .rigid_body = SET(&SIZED(rigid_body, )))));
  OK(twinstep_input_command(input, &SIZED(command, .entity = ball, .launch = SET({0, 0, 3}))));
  OK(twinstep_input_command(input, &SIZED(command, .entity = CRATE, .impulse = SET({9, 9, 9}))));
  OK(twinstep_input_command(input, &SIZED(command, .entity = CRATE, .force = SET({1, 2, 3}),
    .impulse = SET({0.4, 0.5, 0.6}), .torque = SET({7, 8, 9}), .torque_impulse = SET({0.1, 0.2, 0.3}),
    .apply_at_point = SET({1, 4, 1}), .teleport_position = SET({1, 5, 1}), .teleport_rotation = SET({0, 1, 0, 1}),
    .reset = 1)));
  OK(twinstep_input_intent(input, HERO, &SIZED(intent, .move_x = 1, .move_z = -2), &sequence));
  OK(twinstep_input_intent(input, HERO, &SIZED(intent, .lift = 1, .buoyancy = 2), NULL));

  const twinstep_room_info before = info_of(typed);
  const twinstep_output *output;
  const twinstep_entity *crate;
  OK(twinstep_kernel_step(typed, input, &output));
  OK(twinstep_kernel_step(untyped, json, NULL));
  CHECK(same_state(typed, untyped));
  const twinstep_room_info after = info_of(typed);
  CHECK(output->epoch_restarted && after.epoch_index == before.epoch_index + 1);
  CHECK(strcmp(after.epoch_key.hex, before.epoch_key.hex) != 0);

  OK(twinstep_kernel_get(typed, CRATE, &crate));
  const twinstep_moved *moved = TWINSTEP_AT(twinstep_moved, &output->moved, 0);
  const twinstep_rigid_body *body = crate->rigid_body.value;
  CHECK(moved->entity == CRATE && TWINSTEP_AT(twinstep_moved, &output->moved, output->moved.count - 1)->entity == ball);
  CHECK(memcmp(&moved->position, &crate->position.value, sizeof(twinstep_vec3)) == 0);
  CHECK(memcmp(&moved->rotation, &crate->rotation.value, sizeof(twinstep_quat)) == 0);
  CHECK(memcmp(&moved->linear_velocity, &body->linear_velocity.value, sizeof(twinstep_vec3)) == 0);
  CHECK(memcmp(&moved->angular_velocity, &body->angular_velocity.value, sizeof(twinstep_vec3)) == 0);

  OK(twinstep_input_clear(input));
  OK(twinstep_kernel_step(typed, input, NULL));
  OK(twinstep_kernel_step(untyped, NULL, NULL));
  CHECK(same_state(typed, untyped));

  twinstep_free(crate);
  twinstep_free(output);
  twinstep_free(input);
  twinstep_free(json);
  twinstep_free(typed);
  twinstep_free(untyped);
}

static void stored_changes_give_the_pending_scene(void) {
  twinstep_kernel *kernel = room(), *untouched = room();
  const twinstep_bytes *scene, *changes, *pending, *applied;
  twinstep_room_info info = info_of(kernel);
  CHECK(info.tick == 0 && info.pending_tick.op != TWINSTEP_SET && !info.loaded_exactly);
  CHECK(info.tick_interval == 0.05 && info.substeps_per_tick == 3 && info.dt == 0.05 / 3);
  FAILS(twinstep_kernel_commit(kernel), TICK_ORDER, "", "");
  FAILS(twinstep_kernel_set_threads(kernel, 65), BUDGET_EXCEEDED, "threads", "64");
  OK(twinstep_kernel_set_threads(kernel, 1));

  OK(twinstep_kernel_prepare(kernel, 5, NULL, NULL));
  OK(twinstep_kernel_abort(kernel));
  CHECK(same_state(kernel, untouched));

  OK(twinstep_kernel_prepare(kernel, 6, NULL, NULL));
  info = info_of(kernel);
  CHECK(info.tick == 0 && info.pending_tick.op == TWINSTEP_SET && info.pending_tick.value == 6);
  OK(twinstep_kernel_scene(kernel, &scene));
  OK(twinstep_kernel_pending_changes(kernel, &changes));
  OK(twinstep_kernel_pending_scene(kernel, &pending));
  OK(twinstep_apply_changes(scene->data, scene->size, changes->data, changes->size, &applied));
  CHECK(strlen(applied->data) == applied->size);
  CHECK(strcmp(applied->data, pending->data) == 0 && strcmp(applied->data, scene->data) != 0);
  OK(twinstep_kernel_commit(kernel));
  twinstep_kernel *rebuilt = kernel_of(applied->data);
  CHECK(same_state(kernel, rebuilt) && info_of(rebuilt).tick == 6);
  CHECK(info_of(kernel).oldest_tick == 0 && info_of(rebuilt).oldest_tick == 6);

  twinstep_free(scene);
  twinstep_free(changes);
  twinstep_free(pending);
  twinstep_free(applied);
  twinstep_free(rebuilt);
  twinstep_free(untouched);
  twinstep_free(kernel);
}

static void a_log_of_bytes_and_json_is_recovered(void) {
  twinstep_kernel *kernel = room(), *recovered;
  const twinstep_bytes *scene, *save, *bytes, *json;
  twinstep_recovery *recoveries[2];
  OK(twinstep_kernel_scene(kernel, &scene));
  OK(twinstep_kernel_save(kernel, &save));
  OK(twinstep_recovery_from_json(scene->data, scene->size, &recoveries[0]));
  OK(twinstep_recovery_from_save(save->data, save->size, &recoveries[1]));
  for (uint64_t tick = 1; tick <= 5; tick++) {
    OK(twinstep_kernel_prepare(kernel, tick, NULL, NULL));
    OK(twinstep_kernel_pending_changes_bytes(kernel, &bytes));
    OK(twinstep_kernel_pending_changes(kernel, &json));
    OK(twinstep_kernel_commit(kernel));
    FAILS(twinstep_recovery_apply_bytes(recoveries[0], bytes->data, bytes->size - 1), CORRUPT_DATA, "bytes", "checksum");
    OK(twinstep_recovery_apply_bytes(recoveries[0], bytes->data, bytes->size));
    OK(twinstep_recovery_apply_json(recoveries[1], json->data, json->size));
    twinstep_free(bytes);
    twinstep_free(json);
  }
  for (size_t i = 0; i < COUNT(recoveries); i++) {
    OK(twinstep_recovery_to_kernel(recoveries[i], &recovered));
    CHECK(same_state(kernel, recovered) && info_of(recovered).tick == 5);
    twinstep_free(recovered);
    twinstep_free(recoveries[i]);
  }
  twinstep_free(scene);
  twinstep_free(save);
  twinstep_free(kernel);
}

static void every_kind_of_event_arrives(void) {
  twinstep_kernel *kernel = room();
  twinstep_input *walk = input_of(JSON({"intents": [{"entity": 3, "move": {"x": 1, "z": 0}}]}));
  twinstep_input *toss = input_of(JSON({"commands": [{"entity": 2, "launch": [0, 9, 0]}]}));
  int first[5] = {0};
  for (int tick = 1; tick <= 32; tick++) {
    const twinstep_output *output;
    OK(twinstep_kernel_step(kernel, tick == 30 ? toss : walk, &output));
    CHECK(output->tick == (uint64_t)tick && !output->epoch_restarted);
    for (size_t i = 0; i < output->events.count; i++) {
      const twinstep_event *event = TWINSTEP_AT(twinstep_event, &output->events, i);
      CHECK(event->type >= 1 && event->type <= 4);
      const int expected = (event->a == FLOOR && event->b == CRATE) || (event->a == GATE && event->b == HERO);
      if (expected && !first[event->type]) first[event->type] = tick;
    }
    twinstep_free(output);
  }
  const int entered = first[TWINSTEP_EVENT_TRIGGER_ENTER], left = first[TWINSTEP_EVENT_TRIGGER_EXIT];
  CHECK(entered && entered < left && left < 30);
  CHECK(first[TWINSTEP_EVENT_CONTACT_START] && first[TWINSTEP_EVENT_CONTACT_END] >= 30);
  twinstep_free(walk);
  twinstep_free(toss);
  twinstep_free(kernel);
}

static void effects_and_corrections_outlive_their_kernel(void) {
  twinstep_kernel *kernel = room();
  twinstep_input *input = input_of(JSON({"commands": [{"entity": 3, "launch": [1, 2, 3]},
    {"entity": 99, "reset": true}]}));
  const twinstep_output *output;
  OK(twinstep_kernel_step(kernel, input, &output));
  twinstep_free(input);
  twinstep_free(kernel);

  CHECK(output->effects.count == 1 && output->corrections.count == 1 && output->characters.count == 1);
  const twinstep_effect *effect = TWINSTEP_AT(twinstep_effect, &output->effects, 0);
  CHECK(effect->type == TWINSTEP_EFFECT_CHARACTER_LAUNCHED && effect->entity == HERO && effect->velocity.z == 3);
  const twinstep_correction *correction = TWINSTEP_AT(twinstep_correction, &output->corrections, 0);
  CHECK(correction->entity == 99 && strncmp(correction->code, "physics.", 8) == 0 && correction->message[0]);
  CHECK(TWINSTEP_AT(twinstep_character_report, &output->characters, 0)->sequence.op != TWINSTEP_SET);
  twinstep_free(output);
}

void test_ticks(void) {
  a_typed_input_equals_its_json();
  stored_changes_give_the_pending_scene();
  a_log_of_bytes_and_json_is_recovered();
  every_kind_of_event_arrives();
  effects_and_corrections_outlive_their_kernel();
}
