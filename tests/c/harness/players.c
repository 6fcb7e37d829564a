// Players: their whole state, in the pure step, the predictor and the kernel, and large snapshots.
#include "harness.h"

static void a_player_crouches_alike_everywhere(void) {
  twinstep_kernel *kernel = room();
  twinstep_input *input = input_of("{}");
  twinstep_character_movement movement;
  const twinstep_movement_params *params;
  twinstep_snapshot *snapshot;
  twinstep_predictor *predictor;
  OK(twinstep_character_movement_init_player(&movement, sizeof movement));
  CHECK(movement.shape.value == TWINSTEP_MOVEMENT_SHAPE_CAPSULE && movement.mass.value == 80);
  const twinstep_entity player = SIZED(entity, .id = 9, .position = SET({-5, 0.901, 0}), .character_movement = SET(&movement));
  OK(twinstep_input_set(input, &player));
  OK(twinstep_entity_movement_params(&player, &params));
  OK(twinstep_kernel_collision_snapshot(kernel, &snapshot));

  twinstep_player_state stepped = SIZED(player_state, .position = {-5, 0.901, 0}), predicted;
  OK(twinstep_player_state_init(&predicted, sizeof predicted));
  OK(twinstep_predictor_new_player(&stepped, params, snapshot, 20, &predictor));
  const twinstep_intent intent = SIZED(intent, .move_z = 0.5, .crouch = 1, .sprint = 1);
  for (int tick = 1; tick <= 6; tick++) {
    const twinstep_output *output;
    twinstep_bool corrected = 1;
    uint64_t sequence;
    OK(twinstep_predictor_predict(predictor, &intent, NULL, &sequence));
    OK(twinstep_player_carry(&stepped, params, snapshot, &stepped));
    OK(twinstep_player_step(&stepped, &intent, params, snapshot, 0.05, &stepped));
    OK(twinstep_input_intent(input, 9, &intent, &sequence));
    OK(twinstep_kernel_step(kernel, input, &output));
    OK(twinstep_input_clear(input));
    const twinstep_character_report *report = TWINSTEP_AT(twinstep_character_report, &output->characters, 1);
    CHECK(report->crouched && report->ground.entity == FLOOR && report->state.position.z == stepped.position.z);
    OK(twinstep_predictor_reconcile_player(predictor, sequence, &stepped, &corrected, NULL));
    CHECK(!corrected);
    twinstep_free(output);
  }
  OK(twinstep_predictor_player_state(predictor, &predicted));
  CHECK(predicted.crouched && predicted.ground.found && predicted.ground.normal.y == 1);
  NEAR(predicted.position.y, 0.551, 1e-9);
  NEAR(predicted.velocity.z, 1.25, 1e-9);

  twinstep_character_state bare = {{0, 0, 0}, {0, 0, 0}, 0};
  FAILS(twinstep_character_step(&bare, &intent, params, snapshot, 0.05, &bare), INVALID_ARGUMENT, "params.crouchHalfHeight", "player state");

  const twinstep_entity other = SIZED(entity, .id = 8, .position = SET({-5, 0.901, 1.5}), .character_movement = SET(&movement));
  OK(twinstep_predictor_set_nearby(predictor, &other, 1));
  for (uint64_t sequence = 0; sequence < 40;) OK(twinstep_predictor_predict(predictor, &intent, NULL, &sequence));
  OK(twinstep_predictor_player_state(predictor, &predicted));
  NEAR(predicted.position.z, 1.5 - 0.701, 1e-9);
  twinstep_free(predictor), twinstep_free(snapshot), twinstep_free(params), twinstep_free(input), twinstep_free(kernel);
}

static void a_snapshot_takes_a_limit_and_patches(void) {
  const twinstep_shape ball = SIZED(shape, .type = TWINSTEP_SHAPE_SPHERE);
  const twinstep_collider exact = SIZED(collider, .shape = SET(&ball), .character_shape = SET(TWINSTEP_CHARACTER_SHAPE_EXACT));
  const twinstep_entity solid = SIZED(entity, .id = 1, .collider = SET(&exact));
  const twinstep_entity patch = SIZED(entity, .id = 1, .position = SET({0, 3, 0}));
  const twinstep_ray ray = SIZED(ray, .origin = {0, 9, 0}, .direction = {0, -1, 0});
  twinstep_hit hit = SIZED(hit, .found = 0);
  twinstep_snapshot *first, *next;
  FAILS(twinstep_snapshot_new_large(&solid, 1, 100, &first), BUDGET_EXCEEDED, "entities[0]", "maxTriangles");
  OK(twinstep_snapshot_new_large(&solid, 1, 300, &first));
  OK(twinstep_snapshot_with_patches(first, NULL, 0, NULL, 0, &patch, 1, &next));
  OK(twinstep_snapshot_raycast(next, &ray, NULL, &hit));
  NEAR(hit.point.y, 3.5, 1e-6);
  twinstep_free(first), twinstep_free(next);
}

void test_players(void) {
  a_player_crouches_alike_everywhere();
  a_snapshot_takes_a_limit_and_patches();
}
