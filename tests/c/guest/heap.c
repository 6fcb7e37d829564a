// Counts the static library's calls to the C heap while it runs a room. The test links it with --wrap for each function.
// With an argument, the library first gets an allocator that hands out a static array.
#include <stdio.h>
#include <string.h>
#include <twinstep.h>

static int heap_calls;
static size_t live_bytes;

#define COUNTED(type, name, parameters, arguments) \
  type __real_##name parameters; \
  type __wrap_##name parameters { return heap_calls++, __real_##name arguments; }
COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *block, size_t size), (block, size))
COUNTED(int, posix_memalign, (void **block, size_t alignment, size_t size), (block, alignment, size))

static void *allocate(void *context, size_t size, size_t alignment) {
  char **const next = context;
  char *const block = *next + -(uintptr_t)*next % alignment;
  *next = block + size;
  live_bytes += size;
  // Unlike fresh pages, an engine's blocks are not zero.
  return memset(block, 0xAB, size);
}

static void deallocate(void *context, void *block, size_t size, size_t alignment) {
  (void)context, (void)alignment;
  memset(block, 0xCD, size);
  live_bytes -= size;
}

int main(int count, char **args) {
  static char arena[1 << 26], *next = arena;
  const twinstep_allocator mine =
    TWINSTEP_STRUCT(twinstep_allocator, .allocate = allocate, .deallocate = deallocate, .context = &next);
  if (count > 1 && args[1] && twinstep_set_allocator(&mine)) return 1;

  const char *scene = "{\"entities\": [{\"id\": 1, \"collider\": {\"shape\": \"box\"}}, {\"id\": 2, \"rigidBody\": {},"
                      "\"transform\": {\"position\": [0.3, 2, 0]}, \"collider\": {\"shape\": \"box\"}}]}";
  twinstep_kernel *room;
  twinstep_hash hash;
  if (twinstep_kernel_from_json(scene, strlen(scene), &room)) return 1;
  for (int tick = 0; tick < 30; tick++) {
    if (twinstep_kernel_step(room, NULL, NULL)) return 1;
  }
  if (twinstep_kernel_state_hash(room, &hash)) return 1;
  twinstep_free(room);
  printf("%s %d %zu ", hash.hex, heap_calls, live_bytes);
  printf("%d\n", (int)twinstep_set_allocator(&mine));
  return 0;
}
