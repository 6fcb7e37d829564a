// Reads a scene and then each tick's input, as lines of JSON. It answers an input with the time of its tick and the count
// of bodies that moved, and the line "scene" with the scene.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <twinstep.h>

static void check(twinstep_status status) {
  const twinstep_error *error;
  if (status == TWINSTEP_OK) return;
  if (twinstep_last_error(&error) == TWINSTEP_OK) fprintf(stderr, "%s: %s\n", error->code, error->message);
  exit(1);
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void run_tick(twinstep_kernel *room, const char *json, size_t size) {
  twinstep_input *input;
  const twinstep_output *output;
  check(twinstep_input_from_json(json, size, &input));
  const double start = milliseconds();
  check(twinstep_kernel_step(room, input, &output));
  const size_t moved = output->moved.count;
  twinstep_free(output);
  printf("{\"ms\": %f, \"moved\": %zu}\n", milliseconds() - start, moved);
  twinstep_free(input);
}

int main(void) {
  twinstep_kernel *room = NULL;
  char *line = NULL;
  size_t capacity = 0;
  for (ssize_t size; (size = getline(&line, &capacity, stdin)) > 0; fflush(stdout)) {
    if (!room) {
      check(twinstep_kernel_from_json(line, (size_t)size, &room));
    } else if (line[0] == '{') {
      run_tick(room, line, (size_t)size);
    } else {
      const twinstep_bytes *scene;
      check(twinstep_kernel_scene(room, &scene));
      puts(scene->data);
      twinstep_free(scene);
    }
  }
  twinstep_free(room);
  free(line);
}
