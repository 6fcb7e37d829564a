// player (SCENE SPLIT save|load FILE)...: what player.rs does, through the C header.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <twinstep.h>

static void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

static void check(twinstep_status status) {
  const twinstep_error *error;
  if (status != TWINSTEP_OK) fail("twinstep", twinstep_last_error(&error) == TWINSTEP_OK ? error->message : "");
}

// The bytes last until the next call.
static twinstep_bytes read_file(const char *path) {
  static char buffer[1 << 26];
  FILE *stream = fopen(path, "rb");
  if (!stream) fail(path, "cannot be opened");
  const twinstep_bytes bytes = {.data = buffer, .size = fread(buffer, 1, sizeof buffer, stream)};
  if (!feof(stream)) fail(path, "cannot be read whole");
  fclose(stream);
  return bytes;
}

static void write_save(const twinstep_kernel *kernel, const char *path) {
  const twinstep_bytes *save;
  check(twinstep_kernel_save(kernel, &save));
  FILE *stream = fopen(path, "wb");
  if (!stream || fwrite(save->data, 1, save->size, stream) != save->size || fclose(stream)) fail(path, "not written");
  check(twinstep_free(save));
}

// Takes the script's steps from `first` up to, but without, `end`.
static void take_steps(twinstep_kernel *kernel, const twinstep_scene_file *file, uint64_t first, uint64_t end) {
  uint64_t step = 0;
  for (size_t i = 0; i < file->ticks.count; i++) {
    const twinstep_scripted_tick *tick = TWINSTEP_AT(twinstep_scripted_tick, &file->ticks, i);
    twinstep_input *input;
    check(twinstep_input_from_json(tick->input.data, tick->input.size, &input));
    for (uint32_t done = 0; done < tick->repeat; done++, step++) {
      if (step < first || step >= end) continue;
      twinstep_room_info info = {.struct_size = sizeof info};
      check(twinstep_kernel_info(kernel, &info));
      check(twinstep_kernel_prepare(kernel, info.tick + 1, input, NULL));
      check(tick->abort ? twinstep_kernel_abort(kernel) : twinstep_kernel_commit(kernel));
    }
    check(twinstep_free(input));
  }
}

static void play(const char *scene, uint64_t split, const char *verb, const char *save) {
  const twinstep_scene_file *file;
  twinstep_kernel *kernel;
  twinstep_bytes bytes = read_file(scene);
  check(twinstep_scene_file_from_bytes(bytes.data, bytes.size, &file));
  if (strcmp(verb, "load") == 0) {
    bytes = read_file(save);
    check(twinstep_kernel_load(bytes.data, bytes.size, TWINSTEP_LOAD_EXACT, &kernel));
  } else {
    check(twinstep_kernel_from_json(file->scene.data, file->scene.size, &kernel));
    take_steps(kernel, file, 0, split);
    write_save(kernel, save);
  }
  take_steps(kernel, file, split, UINT64_MAX);

  twinstep_hash hash;
  check(twinstep_kernel_state_hash(kernel, &hash));
  puts(hash.hex);
  check(twinstep_free(kernel));
  check(twinstep_free(file));
}

int main(int count, char **args) {
  for (int i = 1; i + 3 < count; i += 4) play(args[i], strtoull(args[i + 1], NULL, 10), args[i + 2], args[i + 3]);
  return 0;
}
