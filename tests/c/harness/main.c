// Calls every export, rightly and wrongly, and frees all that it gets, so that valgrind can judge the library.
#include "harness.h"

void check(int holds, const char *condition, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  exit(1);
}

void expect(twinstep_status status, twinstep_status wanted, const char *path, const char *words, const char *file,
            int line) {
  const twinstep_error *error;
  if (status == TWINSTEP_OK) {
    check(wanted == TWINSTEP_OK, "the call should have been refused", file, line);
    return;
  }
  check(twinstep_last_error(&error) == TWINSTEP_OK && error->status == status, "the last error fits", file, line);
  if (status != wanted || strcmp(error->path, path) != 0 || !strstr(error->message, words)) {
    fprintf(stderr, "%s:%d: got %s at \"%s\": %s\n", file, line, error->code, error->path, error->message);
    exit(1);
  }
  twinstep_free(error);
}

twinstep_kernel *kernel_of(const char *json) {
  twinstep_kernel *kernel;
  OK(twinstep_kernel_from_json(json, strlen(json), &kernel));
  return kernel;
}

twinstep_input *input_of(const char *json) {
  twinstep_input *input;
  OK(twinstep_input_from_json(json, strlen(json), &input));
  return input;
}

twinstep_kernel *room(void) {
  return kernel_of(JSON({"config": {"historyQueries": "all"}, "entities": [
    {"id": 1, "transform": {"position": [0, -0.5, 0]}, "collider": {"shape": "box", "size": [40, 1, 40]}},
    {"id": 2, "transform": {"position": [0, 2, 0]}, "rigidBody": {}, "collider": {"shape": "box", "layers": ["loot"]}},
    {"id": 3, "transform": {"position": [5, 0.91, 0]}, "characterMovement": {"enableKcc": true, "gravity": 20}},
    {"id": 4, "transform": {"position": [7, 1.5, 0]}, "collider": {"shape": "box", "collision": "trigger"}}
  ]}));
}

int same_state(const twinstep_kernel *a, const twinstep_kernel *b) {
  twinstep_hash first, second;
  OK(twinstep_kernel_state_hash(a, &first));
  OK(twinstep_kernel_state_hash(b, &second));
  CHECK(strlen(first.hex) == 64);
  return strcmp(first.hex, second.hex) == 0;
}

twinstep_room_info info_of(const twinstep_kernel *kernel) {
  twinstep_room_info info;
  OK(twinstep_room_info_init(&info, sizeof info));
  OK(twinstep_kernel_info(kernel, &info));
  return info;
}

int main(void) {
  test_allocator();
  uint32_t version = 0;
  OK(twinstep_version(&version));
  CHECK(version == TWINSTEP_VERSION && version > 0);
  OK(twinstep_simulation_version(&version));
  CHECK(version >= 1);
  test_entities();
  test_ticks();
  test_queries();
  test_shapes();
  test_characters();
  test_players();
  test_stored();
  test_feed();
  test_misuse();
  test_sweep();
  test_threads();
  test_poses();
  puts("ok");
  return 0;
}
