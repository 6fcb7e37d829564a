// Writes the part of the harness that gets each argument of each export wrong in turn, so that no export is left out.

/** Good arguments that zeroed memory would not be, by the argument's name or else its type. */
const GOOD = {
  twinstep_kernel: "kernel",
  twinstep_input: "input",
  twinstep_snapshot: "snapshot",
  twinstep_predictor: "predictor",
  twinstep_replay: "replay",
  twinstep_recovery: "recovery",
  twinstep_feed: "feed",
  twinstep_room_predictor: "room_predictor",
  twinstep_movement_params: "&params",
  twinstep_ray: "&SIZED(ray, .direction = {0, 1, 0})",
  twinstep_query_shape: "&SIZED(query_shape, .shape = &SIZED(shape, .type = TWINSTEP_SHAPE_BOX))",
  twinstep_vec3: "&(twinstep_vec3){0, 1, 0}",
  char: '"{}"',
  void: '"{}"',
  size_t: "1",
  uint32_t: "1",
  double: "1",
};

/** Calls whose first arguments must be right before the others are looked at. */
const FIRST_ARGUMENTS = {
  twinstep_kernel_get_at: { tick: "0" },
  twinstep_kernel_from_json: { size: "2" },
  twinstep_recovery_from_json: { size: "2" },
  twinstep_input_from_json: { size: "2" },
  twinstep_scene_file_from_bytes: { size: "2" },
  twinstep_apply_changes: { scene_size: "2", changes: "CHANGES", changes_size: "strlen(CHANGES)" },
};

const PRELUDE = `#include "harness.h"

#define CHANGES JSON({"version": 1, "fromTick": 0, "tick": 1})
#define INVALID(call, argument, words) refused(call, TWINSTEP_ERROR_INVALID_ARGUMENT, #call, argument, words)

static void refused(twinstep_status status, twinstep_status wanted, const char *call, const char *argument,
                    const char *words) {
  const twinstep_error *error;
  check(status == wanted, call, "sweep", status);
  OK(twinstep_last_error(&error));
  check(strstr(error->path, argument) && strstr(error->message, words), error->message, call, 0);
  twinstep_free(error);
}

void test_sweep(void) {
  twinstep_kernel *kernel = room(), *untouched = room();
  twinstep_input *input = input_of("{}");
  twinstep_snapshot *snapshot;
  twinstep_predictor *predictor;
  twinstep_replay *replay;
  twinstep_recovery *recovery;
  twinstep_feed *feed;
  twinstep_room_predictor *room_predictor;
  const twinstep_bytes *welcome;
  twinstep_movement_params params;
  twinstep_character_state state = {{0, 9, 0}, {0, 0, 0}, 0};
  const twinstep_bytes *recording;
  OK(twinstep_kernel_collision_snapshot(kernel, &snapshot));
  OK(twinstep_movement_params_init(&params, sizeof params));
  OK(twinstep_predictor_new(&state, &params, snapshot, 20, &predictor));
  OK(twinstep_kernel_start_recording(kernel));
  OK(twinstep_kernel_stop_recording(kernel, &recording));
  OK(twinstep_replay_from_bytes(recording->data, recording->size, TWINSTEP_LOAD_EXACT, &replay));
  OK(twinstep_recovery_from_json("{}", 2, &recovery));
  OK(twinstep_feed_new(kernel, &feed));
  OK(twinstep_feed_welcome(feed, kernel, NULL, 0, &welcome));
  OK(twinstep_room_predictor_new(welcome->data, welcome->size, NULL, &room_predictor));
  twinstep_free(welcome);
`;

const ENDING = `
  CHECK(same_state(kernel, untouched) && info_of(kernel).pending_tick.op != TWINSTEP_SET);
  OK(twinstep_predictor_state(predictor, &state));
  CHECK(state.position.y == 9);
  const void *owned[] = {kernel, untouched, input, snapshot, predictor, replay, recovery, recording, feed, room_predictor};
  for (size_t i = 0; i < COUNT(owned); i++) twinstep_free(owned[i]);
}
`;

function initCases({ name, params: [{ type }] }) {
  const struct = type.replace(" *", "");
  const wrong = ["0", "sizeof(void *)", "sizeof value - 1", "sizeof value + 8", "SIZE_MAX"];
  return [
    `{ ${struct} value; memset(&value, 0xAB, sizeof value);`,
    `  INVALID(${name}(NULL, sizeof value), "", "NULL");`,
    ...wrong.map((size) => `  INVALID(${name}(&value, ${size}), "struct_size", "${struct}");`),
    "  CHECK(*(unsigned char *)&value == 0xAB);",
    `  OK(${name}(&value, sizeof value));`,
    "  CHECK(value.struct_size == sizeof value); }",
  ];
}

export function sweep({ functions, structs, handles }) {
  const prefixed = new Set(structs.filter((struct) => struct.prefixed).map((struct) => struct.name));
  const parts = (type) => ({ base: type.replace(/const |[ *]/g, ""), depth: type.split("*").length - 1 });

  function good({ type }) {
    const { base, depth } = parts(type);
    if (depth === 2) return `&(${type.slice(0, -1)}){NULL}`;
    if (depth === 0) return GOOD[base] ?? "0";
    if (GOOD[base] && /^(char|void|twinstep_)/.test(base)) return GOOD[base];
    if (base === "twinstep_character_state") return "&state";
    if (base === "twinstep_hash") return '&(twinstep_hash){""}';
    return prefixed.has(base) ? `&(${base}){.struct_size = sizeof(${base})}` : `&(${base}){0}`;
  }

  function cases({ name, params, optional }) {
    const call = (wrong, value) =>
      `${name}(${params.map((p) => (p === wrong ? value : (FIRST_ARGUMENTS[name]?.[p.name] ?? good(p)))).join(", ")})`;
    return params.flatMap((param) => {
      const { base, depth } = parts(param.type);
      const invalid = (value, path, words) => `INVALID(${call(param, value)}, "${path}", "${words}");`;
      const lines = [];
      if (depth > 0 && !optional.includes(param.name)) lines.push(invalid("NULL", param.name, "NULL"));
      if (depth === 1 && handles.includes(base)) lines.push(invalid("(void *)recording", param.name, base));
      if (depth === 1 && prefixed.has(base)) {
        for (const size of ["0", `sizeof(${base}) + 8`]) {
          lines.push(invalid(`&(${base}){.struct_size = ${size}}`, "struct_size", base));
        }
      }
      if (param.type === "size_t") {
        lines.push(`refused(${call(param, "SIZE_MAX")}, TWINSTEP_ERROR_BUDGET_EXCEEDED, "${name}", "", "limit");`);
      }
      return lines;
    });
  }

  const lines = functions.flatMap((f) =>
    f.name === "twinstep_free" ? [] : /_init/.test(f.name) ? initCases(f) : cases(f),
  );
  return PRELUDE + lines.map((line) => `  ${line}\n`).join("") + ENDING;
}
