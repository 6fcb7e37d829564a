// What the harness's files share. A failed check prints its place and ends the program.
#ifndef HARNESS_H
#define HARNESS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <twinstep.h>

#define SET TWINSTEP_VALUE
#define SIZED(type, ...) TWINSTEP_STRUCT(twinstep_##type, __VA_ARGS__)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define JSON(...) #__VA_ARGS__

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define NEAR(value, wanted, tolerance) CHECK(fabs((value) - (wanted)) <= (tolerance))
#define OK(call) expect(call, TWINSTEP_OK, NULL, NULL, __FILE__, __LINE__)
// The call fails with this code and exactly this path, and its message holds `words`.
#define FAILS(call, code, path, words) expect(call, TWINSTEP_ERROR_##code, path, words, __FILE__, __LINE__)

void check(int holds, const char *condition, const char *file, int line);
void expect(twinstep_status status, twinstep_status wanted, const char *path, const char *words, const char *file,
            int line);

// Blocks that this thread has been given so far.
extern __thread size_t allocations;
// When set, it is called once, inside this thread's next allocation.
extern __thread void (*on_allocation)(void);

enum { FLOOR = 1, CRATE = 2, HERO = 3, GATE = 4 };

// A floor with its top at y = 0, a crate above it, a walker standing at x = 5 and a trigger at x = 7.
twinstep_kernel *room(void);
twinstep_kernel *kernel_of(const char *json);
twinstep_input *input_of(const char *json);
int same_state(const twinstep_kernel *a, const twinstep_kernel *b);
twinstep_room_info info_of(const twinstep_kernel *kernel);

// Comes before every other call, and leaves the harness on an allocator that checks each block.
void test_allocator(void);
void test_entities(void);
void test_ticks(void);
void test_queries(void);
void test_shapes(void);
void test_characters(void);
void test_players(void);
void test_stored(void);
void test_feed(void);
void test_misuse(void);
void test_threads(void);
void test_poses(void);
// Written from the header by sweep.mjs.
void test_sweep(void);

#endif
