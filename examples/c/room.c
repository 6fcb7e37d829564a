// A server's room and a client's predicted character in one program, with 150 ms between them each way.
#include <stdio.h>
#include <stdlib.h>
#include <twinstep.h>

enum { FLOOR = 1, STEP = 2, FIRST_CRATE = 10, CRATES = 8, TICKS = 120, LATENCY_TICKS = 3 };

static void check(twinstep_status status) {
  const twinstep_error *error;
  if (status == TWINSTEP_OK) return;
  if (twinstep_last_error(&error) == TWINSTEP_OK) fprintf(stderr, "%s: %s\n", error->code, error->message);
  exit(1);
}

static twinstep_kernel *make_room(void) {
  const twinstep_shape box = TWINSTEP_STRUCT(twinstep_shape, .type = TWINSTEP_SHAPE_BOX);
  const twinstep_collider cube = TWINSTEP_STRUCT(twinstep_collider, .shape = TWINSTEP_VALUE(&box));
  const twinstep_rigid_body body = TWINSTEP_STRUCT(twinstep_rigid_body, .mass = TWINSTEP_VALUE(5));
  twinstep_character_movement walker;
  check(twinstep_character_movement_init_walker(&walker, sizeof walker));

  twinstep_entity entities[3 + CRATES] = {
    TWINSTEP_STRUCT(twinstep_entity, .id = FLOOR, .position = TWINSTEP_VALUE({0, -0.5, 0}),
                    .scale = TWINSTEP_VALUE({40, 1, 40}), .collider = TWINSTEP_VALUE(&cube)),
    TWINSTEP_STRUCT(twinstep_entity, .id = STEP, .position = TWINSTEP_VALUE({3, 0.125, 0}),
                    .scale = TWINSTEP_VALUE({2, 0.25, 4}), .collider = TWINSTEP_VALUE(&cube)),
    TWINSTEP_STRUCT(twinstep_entity, .name = "player", .position = TWINSTEP_VALUE({0, 1, 0}),
                    .character_movement = TWINSTEP_VALUE(&walker)),
  };
  for (int i = 0; i < CRATES; i++) {
    twinstep_entity *crate = &entities[3 + i];
    *crate = TWINSTEP_STRUCT(twinstep_entity, .id = FIRST_CRATE + i);
    TWINSTEP_ASSIGN(crate->position, {7, 1 + 1.25 * i, 0.125 * i});
    TWINSTEP_ASSIGN(crate->rigid_body, &body);
    TWINSTEP_ASSIGN(crate->collider, &cube);
  }
  const twinstep_config config = TWINSTEP_STRUCT(twinstep_config, .inertia = TWINSTEP_VALUE(TWINSTEP_INERTIA_SHAPE));
  twinstep_kernel *room;
  check(twinstep_kernel_new(&config, entities, 3 + CRATES, &room));
  return room;
}

// A real client gets the entity and the snapshot's bytes from the server as it joins.
static twinstep_predictor *join(const twinstep_kernel *room, twinstep_id player) {
  const twinstep_entity *entity;
  const twinstep_movement_params *params;
  twinstep_snapshot *level;
  twinstep_predictor *predictor;
  check(twinstep_kernel_get(room, player, &entity));
  check(twinstep_entity_movement_params(entity, &params));
  check(twinstep_kernel_collision_snapshot(room, &level));
  const twinstep_character_state start = {.position = entity->position.value};
  check(twinstep_predictor_new(&start, params, level, 20, &predictor));
  twinstep_free(entity);
  twinstep_free(params);
  twinstep_free(level);
  return predictor;
}

int main(void) {
  twinstep_id player;
  twinstep_input *input;
  check(twinstep_id_from_name("player", &player));
  check(twinstep_input_new(&input));
  twinstep_kernel *room = make_room();
  twinstep_predictor *client = join(room, player);

  // The network: what each side sent in each tick.
  static struct { twinstep_intent intent; uint64_t sequence; } to_server[TICKS + 1];
  static twinstep_character_report to_client[TICKS + 1];
  int reconciled = 0, mispredictions = 0;

  for (int tick = 1; tick <= TICKS; tick++) {
    const int sent = tick > LATENCY_TICKS ? tick - LATENCY_TICKS : 0;

    // The client hears from the server, then moves at once.
    const twinstep_character_report *report = &to_client[sent];
    if (report->sequence.op == TWINSTEP_SET) {
      twinstep_bool corrected;
      check(twinstep_predictor_reconcile(client, report->sequence.value, &report->state, &corrected, NULL));
      reconciled++;
      mispredictions += corrected;
    }
    const twinstep_intent intent =
      TWINSTEP_STRUCT(twinstep_intent, .move_x = tick <= 60 ? 1 : -1, .lift = tick % 45 == 0);
    to_server[tick].intent = intent;
    check(twinstep_predictor_predict(client, &intent, NULL, &to_server[tick].sequence));

    // The server runs the tick with the input that has arrived.
    const twinstep_output *output;
    check(twinstep_input_clear(input));
    if (sent) check(twinstep_input_intent(input, player, &to_server[sent].intent, &to_server[sent].sequence));
    check(twinstep_kernel_prepare(room, (uint64_t)tick, input, &output));
    // A durable room stores twinstep_kernel_pending_changes_bytes here, and aborts if that fails.
    check(twinstep_kernel_commit(room));
    to_client[tick] = *TWINSTEP_AT(twinstep_character_report, &output->characters, 0);
    twinstep_free(output);
  }

  twinstep_hash hash;
  check(twinstep_kernel_state_hash(room, &hash));
  printf("%d ticks, %d reconciled, %d mispredicted\nhash %s\n", TICKS, reconciled, mispredictions, hash.hex);
  twinstep_free(client);
  twinstep_free(room);
  twinstep_free(input);
  return 0;
}
