// Runs scene files, and prints the final state hash of each: corpus [--unusual-floats] FILE...
//
// The first line shows the arithmetic that this program itself gets, so that a test can see its setup take effect.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <twinstep.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
// Flush to zero, denormals are zero, rounding up, and traps on invalid operations and division by zero.
#define UNUSUAL ((0x1F80u | 0x8000 | 0x0040 | 0x4000) & ~0x0280u)
static uint64_t float_mode(void) { return _mm_getcsr(); }
static void set_float_mode(uint64_t mode) { _mm_setcsr((unsigned)mode); }
#elif defined(__aarch64__)
// Flush to zero, and rounding up.
#define UNUSUAL (1u << 24 | 1u << 22)
static uint64_t float_mode(void) {
  uint64_t control, status;
  __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(control), "=r"(status));
  return control | status << 32;
}
static void set_float_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "the library sets the floating-point mode on x86-64 and AArch64 alone"
#endif

static void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

// Makes a call, which must succeed and leave the mode and the exception flags as they were.
#define CALL(call) \
  do { \
    const uint64_t before = float_mode(); \
    const twinstep_error *error; \
    if ((call) != TWINSTEP_OK) fail(#call, twinstep_last_error(&error) == TWINSTEP_OK ? error->message : ""); \
    if (float_mode() != before) fail(#call, "changed the floating-point mode"); \
  } while (0)

static const twinstep_scene_file *read_scene_file(const char *path) {
  FILE *stream = fopen(path, "rb");
  if (!stream || fseek(stream, 0, SEEK_END) != 0) fail(path, "cannot be opened");
  const size_t size = (size_t)ftell(stream);
  char *bytes = malloc(size);
  rewind(stream);
  if (!bytes || fread(bytes, 1, size, stream) != size) fail(path, "cannot be read");
  fclose(stream);
  const twinstep_scene_file *file;
  CALL(twinstep_scene_file_from_bytes(bytes, size, &file));
  free(bytes);
  return file;
}

static void run(const char *path) {
  const twinstep_scene_file *file = read_scene_file(path);
  twinstep_kernel *kernel;
  twinstep_room_info info = {.struct_size = sizeof info};
  CALL(twinstep_kernel_from_json(file->scene.data, file->scene.size, &kernel));
  for (size_t i = 0; i < file->ticks.count; i++) {
    const twinstep_scripted_tick *tick = TWINSTEP_AT(twinstep_scripted_tick, &file->ticks, i);
    twinstep_input *input;
    CALL(twinstep_input_from_json(tick->input.data, tick->input.size, &input));
    for (uint32_t done = 0; done < tick->repeat; done++) {
      CALL(twinstep_kernel_info(kernel, &info));
      CALL(twinstep_kernel_prepare(kernel, info.tick + 1, input, NULL));
      CALL(tick->abort ? twinstep_kernel_abort(kernel) : twinstep_kernel_commit(kernel));
    }
    CALL(twinstep_free(input));
  }
  twinstep_hash hash;
  CALL(twinstep_kernel_state_hash(kernel, &hash));
  printf("hash %s\n", hash.hex);
  CALL(twinstep_free(kernel));
  CALL(twinstep_free(file));
}

static unsigned long long bits(double value) {
  unsigned long long result;
  memcpy(&result, &value, sizeof result);
  return result;
}

int main(int count, char **args) {
  const int unusual = count > 1 && strcmp(args[1], "--unusual-floats") == 0;
  volatile double one = 1, tiny = 0x1p-1022;
  const unsigned long long sine = bits(sin(one));
  if (unusual) set_float_mode(UNUSUAL);
  printf("sine %llu denormal %llu sum %llu\n", sine, bits(tiny / 4), bits(one + tiny));
  for (int i = 1 + unusual; i < count; i++) run(args[i]);
  return 0;
}
