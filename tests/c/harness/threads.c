// Rooms on many threads, and one room from many threads.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <unistd.h>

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

static pthread_barrier_t all_inside;

static void wait_for_the_others(void) { pthread_barrier_wait(&all_inside); }

static void cast(const twinstep_kernel *kernel) {
  const twinstep_list *hits;
  OK(twinstep_kernel_raycast_many(kernel, &SIZED(ray, .origin = {0, 9, 9}, .direction = {0, -1, 0}), 1, NULL, &hits));
  CHECK(TWINSTEP_AT(twinstep_hit, hits, 0)->entity == FLOOR);
  twinstep_free(hits);
}

// Stops in the midst of a query, where it holds the kernel, until every thread is in the midst of its own.
static void *cast_together(void *kernel) {
  on_allocation = wait_for_the_others;
  cast(kernel);
  CHECK(!on_allocation);
  return NULL;
}

static void *step_and_cast(void *kernel) {
  for (int tick = 0; tick < TICKS; tick++) {
    OK(twinstep_kernel_step(kernel, walk, NULL));
    cast(kernel);
  }
  return NULL;
}

static void run_all(twinstep_kernel *const *kernels, void *(*work)(void *)) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, kernels[i]) == 0);
  for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

void test_threads(void) {
  twinstep_kernel *alone = room(), *shared = room(), *forks[THREADS], *same[THREADS];
  walk = input_of(JSON({"intents": [{"entity": 3, "move": {"x": -1, "z": 0}}]}));
  for (int i = 0; i < THREADS; i++) {
    OK(twinstep_kernel_fork(alone, &forks[i]));
    same[i] = shared;
  }
  run_all(forks, run);
  run_all(same, run);

  for (int i = 0; i < THREADS; i++) {
    for (int tick = 0; tick < TICKS; tick++) OK(twinstep_kernel_step(alone, walk, NULL));
    for (int k = 0; i == 0 && k < THREADS; k++) CHECK(same_state(alone, forks[k]));
  }
  CHECK(same_state(alone, shared));

  // If queries took turns, the first would wait for ever; the alarm turns that into a failure.
  CHECK(pthread_barrier_init(&all_inside, NULL, THREADS) == 0);
  alarm(300);
  run_all(same, cast_together);
  alarm(0);
  CHECK(pthread_barrier_destroy(&all_inside) == 0);

  run_all(same, step_and_cast);
  for (int tick = 0; tick < THREADS * TICKS; tick++) OK(twinstep_kernel_step(alone, walk, NULL));
  CHECK(same_state(alone, shared));

  for (int i = 0; i < THREADS; i++) twinstep_free(forks[i]);
  twinstep_free(walk);
  twinstep_free(alone);
  twinstep_free(shared);
}
