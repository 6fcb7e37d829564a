// The C++ form of one C function: whose method it is, what it takes, and what it returns.

import { className, partsOf } from "./model.mjs";

/**
 * @typedef {import("./model.mjs").Model} Model
 * @typedef {import("../declarations.mjs").Call} Call
 * @typedef {import("../declarations.mjs").Variable} Variable
 * @typedef {{ name: string, type: string, optional: boolean, passed: string }} Input
 * @typedef {{ name: string, type: string, local: string, passed: string, value: string }} Output
 */

/** @type {(model: Model, call: Call, param: Variable, count?: Variable) => Input} */
function inputOf(model, call, { name, type }, count) {
  const { base, depth, isConst } = partsOf(type);
  const optional = call.optional.includes(name);
  const as = (cpp, passed = name) => ({ name, optional, type: cpp, passed });
  if (count) {
    const array = /^(char|void)$/.test(base) ? "std::string_view" : `const Array<${base}> &`;
    return as(array, `${name}.data(), ${name}.size()`);
  }
  if (depth === 0) return as(type === "twinstep_bool" ? "bool" : type);
  if (base === "char") return as("const std::string &", `${name}.c_str()`);
  if (model.isHandle(base)) return as(`HandleRef<${isConst ? "const " : ""}${base}>`, `${name}.get()`);
  if (model.hasBuilder(base)) return as(`Ref<const ${base}>`, `${name}.get()`);
  if (base === "void") throw new Error(`C++ has no form for the argument ${name} of ${call.name}: ${type}.`);
  if (optional) return as(`const std::optional<${base}> &`, `${name} ? &*${name} : nullptr`);
  return as(`const ${base} &`, `&${name}`);
}

/** @type {(model: Model, call: Call, param: Variable) => Output} */
function outputOf(model, call, { name, type }) {
  const { base, depth } = partsOf(type);
  const struct = model.struct(base);
  const pointee = type.slice(0, -1);
  const local = struct?.prefixed && depth === 1 ? `auto ${name} = make<${base}>();` : `${pointee}${name}{};`;
  const as = (cpp, value) => ({ name, local, passed: `&${name}`, type: cpp, value });
  if (depth === 1) {
    if (base === "twinstep_bool") return as("bool", `${name} != 0`);
    if (base === "twinstep_hash") return as("std::string", `${name}.hex`);
    if (!struct?.fields.some((field) => field.name === "found")) return as(base, name);
    return as(`std::optional<${base}>`, `${name}.found ? std::optional(${name}) : std::nullopt`);
  }
  if (base === "twinstep_bytes") return as("std::string", `detail::take_bytes(${name})`);
  if (base === "twinstep_list") {
    const item = model.itemOf(call.doc, call.name);
    return as(`List<${item}>`, `detail::take_list<${item}>(${name})`);
  }
  if (model.hasView(base)) return as(className(base), `${className(base)}(detail::take_shared(${name}))`);
  const owned = pointee === `${base} *` && model.isHandle(base) ? className(base) : `Owned<${pointee.slice(0, -2)}>`;
  return as(owned, `${owned}(${name})`);
}

/** @param {Model} model @param {Call} call */
export function signatureOf(model, call) {
  const [handle] = model.handles.filter((name) => call.name.startsWith(`${name}_`)).sort((a, b) => b.length - a.length);
  const self = partsOf(call.params[0].type);
  const isMethod = self.base === handle && self.depth === 1;
  const name = call.name.slice(`${handle ?? "twinstep"}_`.length).replace(/^new(?=_|$)/, "create");

  const params = call.params.slice(isMethod ? 1 : 0);
  const isCount = (i) => params[i]?.type === "size_t" && /^const [^*]*\*$/.test(params[i - 1]?.type ?? "");
  const all = params.flatMap((param, i) => {
    const { base, depth, isConst } = partsOf(param.type);
    if (isCount(i)) return [];
    if (depth === 2 || (depth === 1 && !isConst && !model.isHandle(base))) return outputOf(model, call, param);
    return inputOf(model, call, param, isCount(i + 1) ? params[i + 1] : undefined);
  });
  const [inputs, outputs] = [false, true].map((isOutput) => all.filter((part) => "local" in part === isOutput));

  return {
    call,
    handle,
    name,
    isMethod,
    qualifier: isMethod && self.isConst ? " const" : "",
    /** @type {Input[]} */
    inputs: [...inputs.filter(({ optional }) => !optional), ...inputs.filter(({ optional }) => optional)],
    /** @type {Output[]} */
    outputs,
    /** Several outputs are the members of a struct. */
    returns: outputs.length > 1 ? `${className(call.name)}Result` : (outputs[0]?.type ?? "void"),
    passed: [...(isMethod ? ["this->get()"] : []), ...all.map(({ passed }) => passed)],
  };
}
