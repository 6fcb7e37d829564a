// Reads the declarations out of a header that cbindgen wrote.

/**
 * @typedef {{ type: string, name: string }} Variable
 * @typedef {Variable & { doc: string }} Field
 * @typedef {{ name: string, doc: string, fields: Field[], prefixed: boolean, grows: boolean }} Struct
 * @typedef {{ name: string, doc: string, returns: string, params: Variable[], optional: string[] }} Call
 * @typedef {ReturnType<typeof parseHeader>} Header
 */

/** @type {(text: string) => Variable} */
function declaration(text) {
  const [, type, name, length = ""] = /^(.*?)\s*(\w+)(\[\d+\])?$/.exec(text.trim().replace(/\s+/g, " "));
  return { type: type + length, name };
}

const prose = (comment) => comment.replaceAll("//", "").replace(/\s+/g, " ").trim();
const matches = (text, pattern) => [...text.matchAll(pattern)];

/** @param {string} text */
export function parseHeader(text) {
  /** @type {Struct[]} */
  const structs = matches(text, /((?:^\/\/.*\n)*)^typedef struct \{\n([\s\S]*?)^\} (\w+);/gm).map(
    ([, doc, body, name]) => {
      const fields = matches(body, /((?:^ *\/\/.*\n)*)^([^/;]+);\n/gm).map(([, doc, field]) => ({
        ...declaration(field),
        doc: prose(doc),
      }));
      const prefixed = fields[0].name === "struct_size";
      const grows = prefixed || prose(doc).includes("Later releases may append fields");
      return { name, doc: prose(doc), fields, prefixed, grows };
    },
  );
  /** @type {Call[]} */
  const functions = matches(text, /((?:^\/\/.*\n)*)^(?:TWINSTEP_\w+\s)*(\w+)\s(twinstep_\w+)\(([^)]*)\);/gm).map(
    ([, doc, returns, name, params]) => ({
      name,
      doc: prose(doc),
      returns,
      params: params.split(",").map(declaration),
      optional: /Optional: ([\w, ]+)\./.exec(prose(doc))?.[1].split(", ") ?? [],
    }),
  );
  const callbacks = matches(text, /^typedef ([\w *]+)\(\*(\w+)\)\(([^)]*)\);/gm).map(([, returns, name, params]) => {
    const types = params.split(",").map((param) => declaration(param).type);
    return { name, type: `${returns}(*)(${types.join(", ")})` };
  });
  return {
    structs,
    functions,
    handles: matches(text, /^typedef struct (\w+) \1;/gm).map(([, name]) => name),
    aliases: [...matches(text, /^typedef (\w+) (\w+);/gm).map(([, type, name]) => ({ name, type })), ...callbacks],
    constants: matches(text, /^#define (\w+) (.+)/gm).map(([, name, value]) => ({ name, value })),
  };
}
