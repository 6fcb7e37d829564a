// The host's allocator, which every other part of the harness then runs on.
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

__thread size_t allocations;
__thread void (*on_allocation)(void);

static int context;

// What a block was asked for with. It lies just past the block's end.
typedef struct {
  size_t size, alignment;
} request;

static void *allocate(void *given, size_t size, size_t alignment) {
  void *block = NULL;
  CHECK(given == &context && size > 0 && alignment > 0 && (alignment & (alignment - 1)) == 0);
  CHECK(posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size + sizeof(request)) == 0);
  memcpy((char *)block + size, &(request){size, alignment}, sizeof(request));
  allocations++;
  void (*const hook)(void) = on_allocation;
  on_allocation = NULL;
  if (hook) hook();
  return block;
}

static void deallocate(void *given, void *block, size_t size, size_t alignment) {
  CHECK(given == &context && memcmp((char *)block + size, &(request){size, alignment}, sizeof(request)) == 0);
  free(block);
}

void test_allocator(void) {
  const twinstep_allocator mine = SIZED(allocator, .allocate = allocate, .deallocate = deallocate, .context = &context);
  OK(twinstep_set_allocator(&mine));
  twinstep_free(room());
  CHECK(allocations > 0);

  FAILS(twinstep_set_allocator(&mine), UNSUPPORTED, "allocator", "before any other call");
  FAILS(twinstep_set_allocator(&SIZED(allocator, .deallocate = deallocate)), INVALID_ARGUMENT, "allocator.allocate", "NULL");
  FAILS(twinstep_set_allocator(&SIZED(allocator, .allocate = allocate)), INVALID_ARGUMENT, "allocator.deallocate", "NULL");
}
