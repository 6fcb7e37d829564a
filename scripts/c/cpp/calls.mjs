// Writes include/twinstep/calls.hpp: a class for each handle and for each result that holds lists, and every call.

import { className, comment, declare, headerFile } from "./model.mjs";
import { signatureOf } from "./signature.mjs";

/** @typedef {import("./model.mjs").Model} Model */

/** C++ does what these do by other means: destructors, results and builders. */
const LEFT_OUT = /^twinstep_(free|last_error|\w+_init(_\w+)?)$/;
/** The methods of `std::unique_ptr` that a call of the same name would hide. */
const INHERITED = ["get", "release", "reset", "swap"];

function viewClass(model, { name, doc, fields }) {
  const getter = (field) => {
    const member = `fields().${field.name}`;
    if (field.type === "twinstep_list") {
      const list = `List<${model.itemOf(field.doc, `${name}.${field.name}`)}>`;
      return [list, `${list}::unchecked(shared_, ${member})`];
    }
    if (field.type === "twinstep_bytes")
      return ["std::string", `*this ? std::string(${member}.data, ${member}.size) : ""`];
    if (field.type === "const char *") return ["std::string", `*this ? ${member} : ""`];
    return field.type === "twinstep_bool" ? ["bool", `${member} != 0`] : [field.type, member];
  };
  return [
    ...comment(doc),
    `class ${className(name)} : public detail::View<${name}> {`,
    "public:\n  using View::View;\n",
    ...fields.flatMap((field) => {
      const [type, value] = getter(field);
      return [...comment(field.doc, "  "), `  ${declare(type, field.name)}() const { return ${value}; }`];
    }),
    "};\n",
  ];
}

/** The structs that hold lists, each after those that are its items. */
function viewsInOrder(model) {
  const all = model.structs.filter(({ name }) => model.hasView(name));
  const ordered = new Set();
  const visit = (struct) => {
    const lists = struct.fields.filter(({ type }) => type === "twinstep_list");
    const items = lists.map((field) => model.itemOf(field.doc, `${struct.name}.${field.name}`));
    all.filter(({ name }) => items.includes(className(name))).forEach(visit);
    ordered.add(struct);
  };
  all.forEach(visit);
  return [...ordered];
}

function parameters({ inputs }, withDefaults) {
  return inputs.map(({ type, name, optional }) => declare(type, name) + (withDefaults && optional ? " = {}" : ""));
}

/** `head(items)tail`, on one line where it fits. */
function wrapped(head, items, tail) {
  const line = `${head}(${items.join(", ")})${tail}`;
  const indent = `\n${/^ */.exec(head)[0]}    `;
  return line.length <= 120 ? line : `${head}(${indent}${items.join(`,${indent}`)})${tail}`;
}

const throwing = (lines) => ["#if TWINSTEP_EXCEPTIONS", ...lines, "#endif"];

function declarations(signatures, indent) {
  const one = (signature, returns, prefix) => {
    const { handle, isMethod, name, qualifier } = signature;
    const kind = isMethod ? "" : handle ? "static " : "inline ";
    return wrapped(`${indent}${kind}${returns} ${prefix}${name}`, parameters(signature, true), `${qualifier};`);
  };
  return [
    ...throwing(signatures.flatMap((each) => [...comment(each.call.doc, indent), one(each, each.returns, "")])),
    "",
    ...signatures.map((each) => one(each, `Result<${each.returns}>`, "try_")),
  ];
}

function handleClass(handle, signatures) {
  const hidden = INHERITED.filter((name) => signatures.some((signature) => signature.name === name));
  return [
    `template <> class Owned<${handle}> : public detail::Unique<${handle}> {`,
    "public:\n  using Unique::Unique;",
    ...hidden.map((name) => `  using Unique::${name};`),
    "",
    ...declarations(signatures, "  "),
    "};\n",
  ];
}

function opening(signature, returns, prefix) {
  const { handle, name, qualifier } = signature;
  const head = `inline ${returns} ${handle ? `${className(handle)}::` : ""}${prefix}${name}`;
  return wrapped(head, parameters(signature, false), `${qualifier} {`);
}

function definition(signature) {
  const { call, outputs, passed, returns } = signature;
  const values = outputs.map(({ value }) => value).join(", ");
  return [
    opening(signature, `Result<${returns}>`, "try_"),
    ...outputs.map(({ local }) => `  ${local}`),
    wrapped(`  const twinstep_status returned = ${call.name}`, passed, ";"),
    `  return ${["Result<void>(returned)", `{returned, ${values}}`][outputs.length] ?? `{returned, {${values}}}`};`,
    "}\n",
  ];
}

function throwingDefinition(signature) {
  const names = signature.inputs.map(({ name }) => name);
  return [
    opening(signature, signature.returns, ""),
    wrapped(`  return try_${signature.name}`, names, ".value();"),
    "}\n",
  ];
}

/** @type {(model: Model) => string} */
export function callsFile(model) {
  const signatures = model.functions.filter(({ name }) => !LEFT_OUT.test(name)).map((call) => signatureOf(model, call));
  const of = (handle) => signatures.filter((signature) => signature.handle === handle);
  const several = signatures.filter(({ outputs }) => outputs.length > 1);
  const includes = [
    ["<optional>", "<string>", "<string_view>"],
    ["arguments", "list", "owned", "raw", "result"].map((name) => `"${name}.hpp"`),
  ];
  return headerFile("calls", "The handles, the results that hold lists, and every call.", includes, [
    ...model.handles.map((name) => `template <> class Owned<${name}>;\nusing ${className(name)} = Owned<${name}>;`),
    ...several.map(({ returns }) => `struct ${returns};`),
    "",
    ...viewsInOrder(model).flatMap((struct) => viewClass(model, struct)),
    ...model.handles.flatMap((handle) => handleClass(handle, of(handle))),
    ...several.flatMap(({ returns, outputs }) => [
      `struct ${returns} {`,
      ...outputs.map(({ type, name }) => `  ${declare(type, name)};`),
      "};\n",
    ]),
    ...declarations(of(undefined), ""),
    "\n// The rest of this file defines what is declared above.\n",
    ...signatures.flatMap(definition),
    ...throwing(["", ...signatures.flatMap(throwingDefinition)]),
    "",
  ]);
}
