// Rooms on many threads, and one room from many threads.
#include <pthread.h>

#include "harness.h"

enum { THREADS = 4, TICKS = 15 };

static twinstep_input *walk;

static void *run(void *kernel) {
  // Errors belong to their thread, and this one has had none.
  const twinstep_error *error;
  OK(twinstep_last_error(&error));
  CHECK(error->status == TWINSTEP_OK && error->message[0] == 0);
  twinstep_free(error);
  FAILS(twinstep_kernel_commit(kernel), TICK_ORDER, "", "");
  for (int tick = 0; tick < TICKS; tick++) OK(twinstep_kernel_step(kernel, walk, NULL));
  return NULL;
}

static void run_all(twinstep_kernel *const *kernels) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, run, kernels[i]) == 0);
  for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

void test_threads(void) {
  twinstep_kernel *alone = room(), *shared = room(), *forks[THREADS], *same[THREADS];
  walk = input_of(JSON({"intents": [{"entity": 3, "move": {"x": -1, "z": 0}}]}));
  for (int i = 0; i < THREADS; i++) {
    OK(twinstep_kernel_fork(alone, &forks[i]));
    same[i] = shared;
  }
  run_all(forks);
  run_all(same);

  for (int i = 0; i < THREADS; i++) {
    for (int tick = 0; tick < TICKS; tick++) OK(twinstep_kernel_step(alone, walk, NULL));
    for (int k = 0; i == 0 && k < THREADS; k++) CHECK(same_state(alone, forks[k]));
  }
  CHECK(same_state(alone, shared));

  for (int i = 0; i < THREADS; i++) twinstep_free(forks[i]);
  twinstep_free(walk);
  twinstep_free(alone);
  twinstep_free(shared);
}
