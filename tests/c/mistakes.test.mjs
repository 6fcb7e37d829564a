// The mistakes that the headers turn into compile errors, and the generator that keeps the C++ headers complete.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generateCpp } from "../../scripts/c/cpp/main.mjs";
import { headerPath, root } from "../../scripts/c/support.mjs";
import { compile, scratch } from "./support.mjs";

/** Asserts that, of these statements in one function, the compiler refuses each of `wrong` and none of `right`. */
function assertRefuses(language, opening, right, wrong) {
  const statements = [...right, ...wrong];
  const input = `${opening}\n#line 1 "statements"\n${statements.map((line) => `{ ${line} }\n`).join("")}}\n`;
  assert.throws(
    () => compile(language, input, ["-Wno-unused-variable", "-Wno-unused-parameter"]),
    ({ message }) => {
      const lines = new Set(message.match(/(?<=^statements:)\d+(?=:\d+: error)/gm));
      assert.deepEqual([...lines].map((line) => statements[line - 1]).sort(), [...wrong].sort(), message);
      return true;
    },
  );
}

const IN_C = "#include <twinstep.h>\nvoid f(twinstep_kernel *room, twinstep_entity e, twinstep_rigid_body body) {";

test("C warns of a status that is dropped, unless that is switched off", () => {
  const dropped = "twinstep_kernel_commit(room);";
  assertRefuses("c", IN_C, ["twinstep_free(room);", "if (twinstep_kernel_abort(room)) return;"], [dropped]);
  compile("c", `${IN_C} (void)e, (void)body; ${dropped} }`, ["-DTWINSTEP_NODISCARD="]);
});

test("C++ refuses a field that is assigned, a list of the wrong type, and a dropped result", () => {
  const opening = "#include <twinstep.hpp>\nusing namespace twinstep;\nvoid f(Kernel room, Entity e, RigidBody body) {";
  const right = [
    "e.position({0, 5, 0});",
    "body.mass(30);",
    "for (const twinstep_moved &moved : room.step().moved()) {}",
    "twinstep_entity raw = e.raw(); TWINSTEP_ASSIGN(raw.position, {0, 5, 0});",
    "static_cast<void>(room.try_step());",
  ];
  assertRefuses("c++", opening, right, [
    "e.position = {0, 5, 0};",
    "body.mass.value = 30;",
    "e.collider(body);",
    "for (const twinstep_event &event : room.step().moved()) {}",
    "List<twinstep_hit> hits = room.contacts(1);",
    "items<twinstep_event>(room.step().moved());",
    "twinstep_entity raw = Entity(1).rigid_body(body).raw();",
    "room.step(room);",
    "std::as_const(room).step();",
    "room.try_step();",
    "twinstep_kernel_commit(room.get());",
  ]);
});

const STRICTER = ["-Wconversion", "-Wold-style-cast", "-Wundef", "-fno-exceptions", "-fno-rtti"];

test("the headers are quiet under stricter warnings, and without exceptions", () => {
  const templates = ["Items", "List"].map((name) => `template class twinstep::${name}<twinstep_moved>;\n`);
  compile("c++", `#include <twinstep.hpp>\n${templates.join("")}`, STRICTER);
});

/** A handle, a struct to build and a result with a list in a list, as a later release might add them. */
const ADDITIONS = `typedef struct twinstep_train twinstep_train;

typedef struct {
  size_t struct_size;
  twinstep_field_f64 length;
  const twinstep_part *loads;
  size_t load_count;
} twinstep_wagon;

typedef struct {
  // Of \`twinstep_contact\`.
  twinstep_list wheels;
} twinstep_bogie;

twinstep_status twinstep_wagon_init(twinstep_wagon *wagon, size_t size);

twinstep_status twinstep_train_new(const twinstep_kernel *kernel, const twinstep_wagon *wagon, twinstep_train **train);

// A list of \`twinstep_bogie\`.
twinstep_status twinstep_train_bogies(const twinstep_train *train, const twinstep_list **bogies);

`;
const grown = (additions) =>
  readFileSync(headerPath, "utf8").replace("// Frees any handle", (first) => additions + first);

test("what is added to the C header gets its C++ form with no edit", () => {
  const [include, header] = [scratch(), grown(ADDITIONS)];
  cpSync(join(root, "include"), include, { recursive: true });
  for (const [path, text] of Object.entries({ "twinstep.h": header, ...generateCpp(header) })) {
    writeFileSync(join(include, path), text);
  }
  const program = `#include <twinstep.hpp>
using namespace twinstep;
double first_impulse(const Kernel &room) {
  const Train train = Train::create(room, Wagon().length(12).loads({Part(Shape(TWINSTEP_SHAPE_BOX))}));
  for (const Bogie &bogie : train.bogies()) return bogie.wheels()[0].impulse + train.bogies().begin()->wheels()[0].impulse;
  return 0;
}`;
  compile("c++", program, [`-I${include}`]);
});

test("a list whose comment does not name its items stops the generator", () => {
  const unnamed = grown(ADDITIONS.replace("// A list of `twinstep_bogie`.\n", ""));
  assert.throws(() => generateCpp(unnamed), /comment of twinstep_train_bogies must name its items/);
});
