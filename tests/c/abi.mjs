// The ABI as one fact a line, and the rule for changing it: only additions.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHeader } from "../../scripts/c/declarations.mjs";
import { run } from "../../scripts/c/support.mjs";

/** Every fact about a header. Sizes and offsets come from the compiler. */
export function describe(text, compiler, directory) {
  const { constants, aliases, handles, structs, functions } = parseHeader(text);
  const layouts = structs.flatMap(({ name, grows, fields }) => [
    `printf("struct ${name} ${grows ? "growing" : "fixed"} %zu\\n", sizeof(${name}));`,
    ...fields.map((f) => `printf("field ${name} ${f.name} %zu ${f.type}\\n", offsetof(${name}, ${f.name}));`),
  ]);
  writeFileSync(
    join(directory, "probe.c"),
    `${text}\n#include <stdio.h>\nint main(void) {\n${layouts.join("\n")}\n}\n`,
  );
  run(compiler, ["probe.c", "-o", "probe"], { cwd: directory });
  return [
    // The one kind of constant that each release changes.
    ...constants
      .filter(({ name }) => !name.startsWith("TWINSTEP_VERSION"))
      .map(({ name, value }) => `constant ${name} ${value}`),
    ...aliases.map(({ name, type }) => `alias ${name} ${type}`),
    ...handles.map((name) => `handle ${name}`),
    ...run(join(directory, "probe"), []).stdout.trim().split("\n"),
    ...functions.map((f) => `function ${f.name}(${f.params.map((p) => p.type).join(", ")}) ${f.returns}`),
  ];
}

function sizes(facts) {
  const structs = facts.map((fact) => fact.split(" ")).filter(([kind]) => kind === "struct");
  return new Map(structs.map(([, name, mode, size]) => [name, { grows: mode === "growing", size: Number(size) }]));
}

/** How `current` would break a program built against `recorded`. */
export function breaks(recorded, current) {
  const [before, now] = [sizes(recorded), sizes(current)];
  const lost = recorded.filter((fact) => {
    const [kind, name] = fact.split(" ");
    const grew =
      kind === "struct" && before.get(name).grows && now.get(name)?.grows && now.get(name).size > before.get(name).size;
    return !grew && !current.includes(fact);
  });
  // A new field inside the old size would be read from an old program's padding.
  const inserted = current.filter((fact) => {
    const [kind, struct, , offset] = fact.split(" ");
    return kind === "field" && !recorded.includes(fact) && Number(offset) < before.get(struct)?.size;
  });
  return [...lost.map((fact) => `changed or gone: ${fact}`), ...inserted.map((fact) => `not appended: ${fact}`)];
}
