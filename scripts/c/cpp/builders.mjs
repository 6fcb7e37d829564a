// Writes include/twinstep/builders.hpp: a class for each struct that the library reads.

import { className, comment, declare, headerFile, partsOf } from "./model.mjs";

/** @typedef {import("./model.mjs").Model} Model */

const MACROS = `// A method of a temporary returns a value, so that a reference to the result cannot dangle.
#define TWINSTEP_SETTER(Self, name, Type, ...) \\
  Self &name([[maybe_unused]] Type value) & { return __VA_ARGS__, *this; } \\
  Self name(Type value) && { return name(value); }
// A field that always counts.
#define TWINSTEP_PLAIN(Self, name, Type) TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name, value))
// A pointer, and the count beside it.
#define TWINSTEP_ARRAY(Self, name, Type, count) \\
  TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name, raw_.count, value))
// A field that is absent until it is given a value or \`to_default\`.
#define TWINSTEP_OPTIONAL(Self, name, Type) \\
  TWINSTEP_SETTER(Self, name, Type, Builder::store(raw_.name.value, value), raw_.name.op = TWINSTEP_SET) \\
  TWINSTEP_SETTER(Self, name, ToDefault, raw_.name.op = TWINSTEP_RESET)
`;

/** @type {(model: Model, type: string, what: string) => string} What a setter takes for a member of this C type. */
function parameterFor(model, type, what) {
  const { base, depth } = partsOf(type);
  const struct = model.struct(base);
  if (type === "twinstep_bool") return "bool";
  if (type === "const char *") return "const std::string &";
  if (type === "twinstep_names") return "const std::vector<std::string> &";
  if (depth === 1 && model.hasBuilder(base)) return `const ${className(base)} &`;
  if (type.includes("[") || (depth > 0 && type !== "void *"))
    throw new Error(`C++ has no setter for ${what}: ${type}.`);
  if (struct?.fields[0].name === "items" && struct.fields[1]?.name === "count") {
    return `const Array<${partsOf(struct.fields[0].type).base}> &`;
  }
  return struct ? `const ${type} &` : type;
}

/** Each field's macro, and the type that its setter takes. */
function settersOf(model, struct) {
  const fields = struct.fields.slice(1);
  const isCount = (i) => fields[i]?.type === "size_t" && /^const .*\*$/.test(fields[i - 1]?.type ?? "");
  return fields.flatMap((field, i) => {
    const what = `${struct.name}.${field.name}`;
    if (isCount(i)) return [];
    if (isCount(i + 1)) {
      const { base } = partsOf(field.type);
      const item = base === "void" ? model.itemOf(field.doc, what) : base;
      return { ...field, macro: "ARRAY", takes: `const Array<${item}> &`, count: fields[i + 1].name };
    }
    if (!field.type.startsWith("twinstep_field_")) {
      return { ...field, macro: "PLAIN", takes: parameterFor(model, field.type, what) };
    }
    return { ...field, macro: "OPTIONAL", takes: parameterFor(model, model.struct(field.type).fields[1].type, what) };
  });
}

/** The first field is the constructor's argument where the struct means little without it. */
const isKey = ({ type, doc }) => /^(twinstep_id|uint32_t|const twinstep_\w+ \*)$/.test(type) || /Required\./.test(doc);

function builder(model, struct) {
  const [self, setters] = [className(struct.name), settersOf(model, struct)];
  const [first] = setters;
  const presets = model.functions.filter(({ name }) => name.startsWith(`${struct.name}_init_`));
  return [
    ...comment(struct.doc),
    `class ${self} : public Builder<${struct.name}> {`,
    "public:",
    `  ${self}() noexcept : Builder(${struct.name}_init) {}`,
    ...(isKey(first)
      ? [`  explicit ${self}(${declare(first.takes, "value")}) : ${self}() { ${first.name}(value); }`]
      : []),
    ...presets.flatMap(({ name, doc }) => [
      ...comment(doc, "  "),
      `  static ${self} ${name.slice(`${struct.name}_init_`.length)}() noexcept { return ${self}(${name}); }`,
    ]),
    "",
    ...setters.flatMap(({ doc, macro, name, takes, count }) => [
      ...comment(doc, "  "),
      `  TWINSTEP_${macro}(${[self, name, takes, ...(count ? [count] : [])].join(", ")})`,
    ]),
    ...(presets.length > 0 ? ["\nprivate:", `  explicit ${self}(Init init) noexcept : Builder(init) {}`] : []),
    "};\n",
  ];
}

/** @type {(model: Model) => string} */
export function buildersFile(model) {
  const classes = model.structs
    .filter(({ name }) => model.hasBuilder(name))
    .flatMap((struct) => builder(model, struct));
  const undefine = ["SETTER", "PLAIN", "ARRAY", "OPTIONAL"].map((name) => `#undef TWINSTEP_${name}\n`).join("");
  const about = "A builder for each struct that the library reads.";
  return headerFile("builders", about, [["<string>", "<vector>"], ['"arguments.hpp"']], [MACROS, ...classes, undefine]);
}
