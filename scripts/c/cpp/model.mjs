// What the types of the C header are to C++. All of it follows from the header's conventions, so that a new struct or
// function needs no line here.

/** @typedef {import("../declarations.mjs").Header} Header */

/** `twinstep_rigid_body` as `RigidBody`. */
export const className = (name) =>
  name.replace(/^twinstep_/, "").replace(/(?:^|_)([a-z0-9])/g, (_, initial) => initial.toUpperCase());

/** `const twinstep_list **` as its base, its stars and its constness. */
export function partsOf(type) {
  return {
    base: type.replace(/\bconst\b|[ *]/g, ""),
    depth: type.split("*").length - 1,
    isConst: /^const /.test(type),
  };
}

/** A declaration, with no space between a `&` or a `*` and the name. */
export const declare = (type, name) => (/[&*]$/.test(type) ? type + name : `${type} ${name}`);

/** A comment of at most 120 columns, as lines. */
export function comment(text, indent = "") {
  const lines = text.match(new RegExp(`\\S.{0,${116 - indent.length}}(?=\\s|$)`, "g")) ?? [];
  return lines.map((line) => `${indent}// ${line}`);
}

/** A generated header around these lines. */
export function headerFile(name, about, includes, lines) {
  const guard = `TWINSTEP_${name.toUpperCase()}_HPP`;
  return [
    `// ${about} Part of twinstep.hpp.`,
    "// Generated from twinstep.h by `npm run regenerate`. Do not edit.",
    `\n#ifndef ${guard}\n#define ${guard}\n`,
    ...includes.map((group) => group.map((file) => `#include ${file}\n`).join("")),
    "namespace twinstep {\n",
    ...lines,
    "} // namespace twinstep\n\n#endif\n",
  ].join("\n");
}

/** @param {Header} header */
export function modelOf(header) {
  const structs = new Map(header.structs.map((struct) => [struct.name, struct]));
  const variables = [...header.structs.flatMap((s) => s.fields), ...header.functions.flatMap((f) => f.params)];
  const isTaken = (name) =>
    variables.some(({ type, doc }) => type === `const ${name} *` || doc?.includes(`array of \`${name}\``));
  const hasList = (name) => structs.get(name)?.fields.some(({ type }) => type === "twinstep_list") ?? false;

  return {
    ...header,
    struct: (name) => structs.get(name),
    isHandle: (name) => header.handles.includes(name),
    /** A struct with a size that the library reads. */
    hasBuilder: (name) => structs.get(name)?.prefixed === true && isTaken(name),
    /** A struct with a list in it, which C++ sees through a class. */
    hasView: hasList,
    /** The C++ type of the items that `doc` names, for a list or an untyped array called `what`. */
    itemOf(doc, what) {
      const item = /(?:\b[Oo]f|list with an?) `(twinstep_\w+|u?int\d+_t|double|float)`/.exec(doc)?.[1];
      if (!item) throw new Error(`The comment of ${what} must name its items for C++, as in "of \`twinstep_hit\`".`);
      return hasList(item) ? className(item) : item;
    },
  };
}

/** @typedef {ReturnType<typeof modelOf>} Model */
