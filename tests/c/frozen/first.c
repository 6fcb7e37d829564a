// A program of the first release, with that release's header beside it. Neither file may ever change.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "twinstep.h"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == TWINSTEP_OK)

int main(void) {
  const twinstep_shape box = {.struct_size = sizeof box, .type = TWINSTEP_SHAPE_BOX};
  const twinstep_collider cube = {.struct_size = sizeof cube, .shape = {TWINSTEP_SET, &box}};
  const twinstep_rigid_body body = {.struct_size = sizeof body, .mass = {TWINSTEP_SET, 2}};
  const twinstep_config config = {.struct_size = sizeof config, .tick_rate_hz = {TWINSTEP_SET, 30}};
  twinstep_character_movement walker;
  OK(twinstep_character_movement_init_walker(&walker, sizeof walker));
  const twinstep_entity entities[] = {
    {sizeof *entities, 1, .scale = {TWINSTEP_SET, {40, 1, 40}}, .collider = {TWINSTEP_SET, &cube}},
    {sizeof *entities, 2, .position = {TWINSTEP_SET, {0, 3, 5}}, .rigid_body = {TWINSTEP_SET, &body},
     .collider = {TWINSTEP_SET, &cube}},
    {sizeof *entities, 3, .position = {TWINSTEP_SET, {0, 1.5, 0}}, .character_movement = {TWINSTEP_SET, &walker}},
  };

  twinstep_kernel *room, *copy;
  twinstep_input *input;
  twinstep_snapshot *level;
  twinstep_predictor *client;
  const twinstep_movement_params *params;
  const twinstep_character_state start = {.position = {0, 1.5, 0}};
  OK(twinstep_kernel_new(&config, entities, 3, &room));
  OK(twinstep_input_new(&input));
  OK(twinstep_snapshot_new(entities, 3, &level));
  OK(twinstep_entity_movement_params(&entities[2], &params));
  OK(twinstep_predictor_new(&start, params, level, 30, &client));

  int landings = 0;
  for (int tick = 0; tick < 60; tick++) {
    const twinstep_intent intent = {sizeof intent, .move_x = 1};
    const twinstep_output *output;
    twinstep_bool corrected;
    uint64_t sequence;
    OK(twinstep_predictor_predict(client, &intent, NULL, &sequence));
    OK(twinstep_input_clear(input));
    OK(twinstep_input_intent(input, 3, &intent, &sequence));
    OK(twinstep_kernel_step(room, input, &output));
    const twinstep_character_report *report = TWINSTEP_AT(twinstep_character_report, &output->characters, 0);
    OK(twinstep_predictor_reconcile(client, report->sequence.value, &report->state, &corrected, NULL));
    CHECK(!corrected);
    for (size_t i = 0; i < output->events.count; i++) {
      const twinstep_event *event = TWINSTEP_AT(twinstep_event, &output->events, i);
      landings += event->type == TWINSTEP_EVENT_CONTACT_START && event->a == 1 && event->b == 2;
    }
    twinstep_free(output);
  }
  CHECK(landings > 0);

  const twinstep_ray ray = {sizeof ray, .origin = {0, 10, 5}, .direction = {0, -1, 0}};
  twinstep_hit hit = {.struct_size = sizeof hit};
  OK(twinstep_kernel_raycast(room, &ray, NULL, &hit));
  CHECK(hit.found && hit.entity == 2 && hit.distance > 8.4 && hit.distance < 8.6);

  // Structs that the library made may be longer than this program knows, and still go back in whole.
  const twinstep_list *all;
  OK(twinstep_kernel_entities(room, &all));
  CHECK(TWINSTEP_AT(twinstep_entity, all, 1)->rigid_body.value->mass.value == 2);
  OK(twinstep_kernel_new(&config, all->items, all->count, &copy));

  const twinstep_command shove = {sizeof shove, 2, .impulse = {TWINSTEP_SET, {1e9, 0, 0}}};
  const twinstep_error *error;
  OK(twinstep_input_command(input, &shove));
  CHECK(twinstep_kernel_step(copy, input, NULL) == TWINSTEP_ERROR_MAGNITUDE_EXCEEDED);
  OK(twinstep_last_error(&error));
  CHECK(strcmp(error->code, "magnitude_exceeded") == 0 && strcmp(error->path, "commands[0].impulse") == 0);

  const void *owned[] = {room, copy, input, level, client, params, all, error};
  for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) twinstep_free(owned[i]);
  puts("ok");
  return 0;
}
