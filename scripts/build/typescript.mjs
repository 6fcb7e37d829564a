// The TypeScript: a CommonJS bundle for each entry point in Node, a module for each in browsers, and the declarations.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DIST, digest, needPackages, publish, ROOT, run } from "../tools/support.mjs";

const SOURCE = join(ROOT, "bindings", "ts");
const STAMP = join(ROOT, "node_modules", ".cache", "twinstep-ts");

const BUNDLES = [
  { out: "node/index.cjs", entry: "index.ts", wasm: "twinstep", addon: true },
  { out: "node/wasm.cjs", entry: "index.ts", wasm: "twinstep" },
  { out: "node/character.cjs", entry: "character.ts", wasm: "character" },
  { out: "browser/index.js", entry: "index.ts", wasm: "twinstep" },
  { out: "browser/character.js", entry: "character.ts", wasm: "character" },
];

const browserPlatform = {
  name: "browser-platform",
  setup: (build) =>
    build.onResolve({ filter: /platform\/node\.js$/ }, () => ({ path: join(SOURCE, "platform", "browser.ts") })),
};

async function bundle({ out, entry, wasm, addon = false }) {
  const { build } = await import("esbuild");
  const target = out.startsWith("node/")
    ? { platform: "node", format: "cjs", target: "node20" }
    : { platform: "browser", format: "esm", target: "es2022", minify: true, plugins: [browserPlatform] };
  const { outputFiles } = await build({
    ...target,
    absWorkingDir: ROOT,
    entryPoints: [join(SOURCE, entry)],
    bundle: true,
    write: false,
    define: { WASM_PATH: JSON.stringify(`../${wasm}.wasm`), TRY_ADDON: String(addon) },
  });
  publish(join(DIST, out), outputFiles[0].contents);
}

function declare() {
  const types = join(DIST, "types");
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  rmSync(types, { recursive: true, force: true });
  run(process.execPath, [tsc, "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", types]);
  // As at run time, `import` and `require` share the one CommonJS set of classes.
  publish(join(types, "package.json"), '{ "type": "commonjs" }\n');
  for (const entry of ["index", "character"])
    publish(join(types, `${entry}.d.mts`), `export * from "./${entry}.js";\n`);
}

export async function buildTypeScript() {
  const sources = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const settings = ["tsconfig.json", "package-lock.json", "scripts/build/typescript.mjs"].map((name) =>
    join(ROOT, name),
  );
  const inputs = [...sources.sort().map((name) => join(SOURCE, name)), ...settings].filter(existsSync);
  const outputs = [...BUNDLES.map(({ out }) => out), "types/character.d.mts"].map((name) => join(DIST, name));
  const state = () => digest(...[...inputs, ...outputs].map((path) => (existsSync(path) ? readFileSync(path) : "")));
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === state()) return;
  needPackages("esbuild", "typescript", "@types/node");
  declare();
  await Promise.all(BUNDLES.map(bundle));
  publish(STAMP, state());
}
