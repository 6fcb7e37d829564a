// Forks, saves, recordings and scene files.
#include "harness.h"

static void advance(twinstep_kernel *kernel, int ticks) {
  while (ticks-- > 0) OK(twinstep_kernel_step(kernel, NULL, NULL));
}

static void forks_and_saves_continue_exactly(void) {
  twinstep_kernel *kernel = room(), *forked, *exact, *best, *cold;
  const twinstep_bytes *save;
  advance(kernel, 12);
  OK(twinstep_kernel_fork(kernel, &forked));
  OK(twinstep_kernel_save(kernel, &save));
  OK(twinstep_kernel_load(save->data, save->size, TWINSTEP_LOAD_EXACT, &exact));
  OK(twinstep_kernel_load(save->data, save->size, TWINSTEP_LOAD_BEST, &best));
  OK(twinstep_kernel_load(save->data, save->size, TWINSTEP_LOAD_SCENE, &cold));
  CHECK(info_of(exact).loaded_exactly && info_of(best).loaded_exactly && !info_of(cold).loaded_exactly);
  CHECK(same_state(kernel, cold));
  FAILS(twinstep_kernel_load(save->data, save->size - 1, TWINSTEP_LOAD_BEST, &cold), CORRUPT_DATA, "bytes", "");
  FAILS(twinstep_kernel_load(save->data, save->size, 0, &cold), INVALID_ARGUMENT, "mode", "TWINSTEP_LOAD_BEST");

  advance(kernel, 5);
  CHECK(!same_state(kernel, forked));
  advance(forked, 5);
  advance(exact, 5);
  CHECK(same_state(kernel, forked) && same_state(kernel, exact));

  const void *owned[] = {kernel, forked, exact, best, cold, save};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

static void a_recording_replays(void) {
  twinstep_kernel *kernel = room(), *played;
  const twinstep_bytes *head, *tail;
  OK(twinstep_kernel_start_recording(kernel));
  advance(kernel, 3);
  OK(twinstep_kernel_take_recording(kernel, &head));
  advance(kernel, 2);
  OK(twinstep_kernel_stop_recording(kernel, &tail));
  char *file = malloc(head->size + tail->size);
  memcpy(file, head->data, head->size);
  memcpy(file + head->size, tail->data, tail->size);

  twinstep_replay *whole, *cut;
  twinstep_recording_info info = SIZED(recording_info, );
  OK(twinstep_replay_from_bytes(file, head->size + tail->size, TWINSTEP_LOAD_EXACT, &whole));
  OK(twinstep_replay_from_bytes(file, head->size + 1, TWINSTEP_LOAD_SCENE, &cut));
  free(file);
  OK(twinstep_replay_info(cut, &info));
  CHECK(info.last_tick == 3 && info.truncated && !info.verified);
  OK(twinstep_replay_info(whole, &info));
  CHECK(info.last_tick == 5 && !info.truncated && info.verified);

  for (uint64_t tick = 1; tick <= 6; tick++) {
    const twinstep_output *output;
    OK(twinstep_replay_advance(whole, &output));
    CHECK(tick <= 5 ? output && output->tick == tick : output == NULL);
    twinstep_free(output);
  }
  OK(twinstep_replay_fork(whole, &played));
  CHECK(same_state(kernel, played));

  const void *owned[] = {kernel, played, head, tail, whole, cut};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}

static void a_scene_file_gives_its_scene_and_ticks(void) {
  const char text[] = "\xEF\xBB\xBF" JSON({"description": "two ticks", "tick": 4, "entities": [{"id": 1}],
    "ticks": [{"repeat": 3}, {"remove": [1], "abort": true}]});
  const twinstep_scene_file *file;
  OK(twinstep_scene_file_from_bytes(text, sizeof text - 1, &file));
  const twinstep_scripted_tick *first = TWINSTEP_AT(twinstep_scripted_tick, &file->ticks, 0);
  const twinstep_scripted_tick *second = TWINSTEP_AT(twinstep_scripted_tick, &file->ticks, 1);
  CHECK(file->ticks.count == 2 && first->repeat == 3 && !first->abort && second->repeat == 1 && second->abort);

  twinstep_kernel *kernel = kernel_of(file->scene.data);
  twinstep_input *input = input_of(second->input.data);
  const twinstep_entity *gone;
  OK(twinstep_kernel_step(kernel, input, NULL));
  OK(twinstep_kernel_get(kernel, 1, &gone));
  CHECK(info_of(kernel).tick == 5 && gone == NULL);
  twinstep_free(input);
  twinstep_free(kernel);
  twinstep_free(file);
}

void test_stored(void) {
  forks_and_saves_continue_exactly();
  a_recording_replays();
  a_scene_file_gives_its_scene_and_ticks();
}
