// The character lane: snapshots, the pure step and the predictor.
#include "harness.h"

static int same_character(twinstep_character_state a, twinstep_character_state b) {
  return memcmp(&a.position, &b.position, sizeof a.position) == 0 &&
         memcmp(&a.velocity, &b.velocity, sizeof a.velocity) == 0 && a.on_floor == b.on_floor;
}

static int same_solids(const twinstep_snapshot *a, const twinstep_snapshot *b) {
  twinstep_hash first, second;
  OK(twinstep_snapshot_hash(a, &first));
  OK(twinstep_snapshot_hash(b, &second));
  return strcmp(first.hex, second.hex) == 0;
}

static void server_step_and_predictor_agree(void) {
  twinstep_kernel *kernel = room();
  twinstep_input *input = input_of("{}");
  const twinstep_entity *hero;
  const twinstep_movement_params *params, *kept;
  const twinstep_bytes *bytes;
  twinstep_snapshot *server, *client;
  twinstep_predictor *predictor;
  twinstep_bool governed = 0, corrected = 1;
  OK(twinstep_kernel_get(kernel, HERO, &hero));
  OK(twinstep_entity_owns_kcc_governance(hero, &governed));
  CHECK(governed);
  OK(twinstep_entity_movement_params(hero, &params));
  CHECK(params->gravity == 20 && params->radius == 0.35);
  OK(twinstep_kernel_collision_snapshot(kernel, &server));
  OK(twinstep_snapshot_to_bytes(server, &bytes));
  OK(twinstep_snapshot_from_bytes(bytes->data, bytes->size, &client));
  CHECK(same_solids(server, client));
  FAILS(twinstep_snapshot_from_bytes(bytes->data, bytes->size - 1, &client), CORRUPT_DATA, "bytes", "");

  twinstep_character_state stepped = {hero->position.value, hero->velocity.value, 0}, predicted;
  OK(twinstep_predictor_new(&stepped, params, client, 20, &predictor));
  uint64_t sequence = 0;
  for (uint64_t tick = 1; tick <= 12; tick++) {
    const twinstep_intent intent = SIZED(intent, .move_z = 1, .lift = tick == 10);
    const twinstep_output *output;
    OK(twinstep_predictor_predict(predictor, &intent, tick % 2 ? client : NULL, &sequence));
    OK(twinstep_character_step(&stepped, &intent, params, client, 0.05, &stepped));
    OK(twinstep_input_clear(input));
    OK(twinstep_input_intent(input, HERO, &intent, &sequence));
    OK(twinstep_kernel_step(kernel, input, &output));
    const twinstep_character_report *report = TWINSTEP_AT(twinstep_character_report, &output->characters, 0);
    CHECK(report->entity == HERO && report->sequence.op == TWINSTEP_SET && report->sequence.value == tick);
    OK(twinstep_predictor_reconcile(predictor, sequence, &report->state, &corrected, NULL));
    OK(twinstep_predictor_state(predictor, &predicted));
    CHECK(!corrected && same_character(predicted, report->state) && same_character(stepped, report->state));
    twinstep_free(output);
  }
  CHECK(stepped.position.z > 2 && stepped.velocity.y > 0 && !stepped.on_floor);

  twinstep_vec3 error, drawn;
  stepped.position.x += 1;
  OK(twinstep_predictor_set_easing(predictor, 0.5, 10));
  OK(twinstep_predictor_reconcile(predictor, sequence, &stepped, &corrected, &error));
  CHECK(corrected && error.x == -1);
  OK(twinstep_predictor_ease(predictor, 0.5));
  OK(twinstep_predictor_draw_position(predictor, 1, &drawn));
  NEAR(drawn.x, stepped.position.x - 0.5, 1e-9);

  const char *layer = "ghosts";
  twinstep_movement_params fast;
  OK(twinstep_movement_params_init(&fast, sizeof fast));
  CHECK(fast.max_speed == 5 && fast.max_slope_degrees == 45 && fast.step_without_intent);
  fast.max_speed = 9;
  fast.collides_with = (twinstep_names){&layer, 1};
  OK(twinstep_predictor_set_params(predictor, &fast));
  OK(twinstep_predictor_params(predictor, &kept));
  CHECK(kept->max_speed == 9 && kept->layers.count == 0 && strcmp(kept->collides_with.items[0], layer) == 0);

  const void *owned[] = {kernel, input, hero, params, kept, bytes, server, client, predictor};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

static void a_walker_rides_a_solid_that_moved(void) {
  twinstep_character_movement walker;
  const twinstep_movement_params *params;
  OK(twinstep_character_movement_init_walker(&walker, sizeof walker));
  OK(twinstep_entity_movement_params(&SIZED(entity, .character_movement = SET(&walker)), &params));
  CHECK(params->ride_platforms && params->step_height == 0.35);

  twinstep_entity raft = SIZED(entity, .id = 1, .position = SET({0, -0.5, 0}),
    .rigid_body = SET(&SIZED(rigid_body, .body_type = SET(TWINSTEP_BODY_KINEMATIC))),
    .collider = SET(&SIZED(collider, .shape = SET(&SIZED(shape, .type = TWINSTEP_SHAPE_BOX)), .size = SET({4, 1, 4}))));
  twinstep_snapshot *still, *moved, *emptied, *empty;
  OK(twinstep_snapshot_new(&raft, 1, &still));
  raft.position.value.x = 0.25;
  OK(twinstep_snapshot_with(still, &raft, 1, NULL, 0, &moved));
  OK(twinstep_snapshot_with(moved, NULL, 0, &raft.id, 1, &emptied));
  OK(twinstep_snapshot_new(NULL, 0, &empty));
  CHECK(same_solids(emptied, empty) && !same_solids(still, moved));

  twinstep_character_state state = {{0, 0.92, 0}, {0, 0, 0}, 0};
  for (int i = 0; i < 3; i++) OK(twinstep_character_step(&state, &SIZED(intent, ), params, still, 0.05, &state));
  OK(twinstep_character_carry(&state, params, moved, &state));
  NEAR(state.position.x, 0.25, 1e-9);

  const twinstep_list *lines;
  size_t bytes = 0;
  OK(twinstep_snapshot_debug_lines(still, &lines));
  CHECK(lines->count == 12 && fabs(TWINSTEP_AT(twinstep_line, lines, 11)->end[2]) == 2);
  OK(twinstep_snapshot_memory_bytes(still, &bytes));
  CHECK(bytes > 0);

  const void *owned[] = {params, still, moved, emptied, empty, lines};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

void test_characters(void) {
  server_step_and_predictor_agree();
  a_walker_rides_a_solid_that_moved();
}
