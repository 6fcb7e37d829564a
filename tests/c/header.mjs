// Reads the declarations out of a header that cbindgen wrote.

function declaration(text) {
  const [, type, name, length = ""] = /^(.*?)\s*(\w+)(\[\d+\])?$/.exec(text.trim().replace(/\s+/g, " "));
  return { type: type + length, name };
}

const prose = (comment) => comment.replaceAll("//", "").replace(/\s+/g, " ").trim();
const matches = (text, pattern) => [...text.matchAll(pattern)];

export function parseHeader(text) {
  const structs = matches(text, /((?:^\/\/.*\n)*)^typedef struct \{\n([\s\S]*?)^\} (\w+);/gm).map(
    ([, doc, body, name]) => {
      const fields = body
        .replace(/\/\/.*/g, "")
        .split(";")
        .slice(0, -1)
        .map(declaration);
      const prefixed = fields[0].name === "struct_size";
      return { name, fields, prefixed, grows: prefixed || prose(doc).includes("Later releases may append fields") };
    },
  );
  const functions = matches(text, /((?:^\/\/.*\n)*)^(\w+)\s(twinstep_\w+)\(([^)]*)\);/gm).map(
    ([, doc, returns, name, params]) => ({
      name,
      returns,
      params: params.split(",").map(declaration),
      optional: /Optional: ([\w, ]+)\./.exec(prose(doc))?.[1].split(", ") ?? [],
    }),
  );
  return {
    structs,
    functions,
    handles: matches(text, /^typedef struct (\w+) \1;/gm).map(([, name]) => name),
    aliases: matches(text, /^typedef (\w+) (\w+);/gm).map(([, type, name]) => ({ name, type })),
    constants: matches(text, /^#define (\w+) (.+)/gm).map(([, name, value]) => ({ name, value })),
  };
}
