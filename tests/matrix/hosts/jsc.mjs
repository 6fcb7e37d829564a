// The matrix's player in JavaScriptCore's shell, with the files that page.mjs has. The shell has no web APIs, so it first
// gets the little of them that the package uses.

globalThis.TextEncoder = class {
  encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
  encodeInto(text, into) {
    const bytes = this.encode(text);
    into.set(bytes);
    return { read: text.length, written: bytes.length };
  }
};
globalThis.TextDecoder = class {
  decode = (bytes) => decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
};

const [twinstep, { playAll }] = [await import("./dist/browser/index.js"), await import("./play.mjs")];
await twinstep.init(new WebAssembly.Module(readFile("dist/twinstep.wasm", "binary")));
print(JSON.stringify(playAll(twinstep, JSON.parse(readFile("jobs.json")))));
