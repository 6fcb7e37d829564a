// The JavaScript: a CommonJS bundle for each entry point in Node, a module for each in browsers, the command and its
// viewer. The libraries that they use are bundled, so the package has no dependencies.

import { join } from "node:path";
import { DIST, ROOT } from "../tools/support.mjs";

export const SOURCE = join(ROOT, "bindings", "ts");

export const BUNDLES = [
  { out: "node/index.cjs", entry: "index.ts", wasm: "twinstep", addon: true },
  { out: "node/wasm.cjs", entry: "index.ts", wasm: "twinstep" },
  { out: "node/character.cjs", entry: "character.ts", wasm: "character" },
  { out: "node/gltf.cjs", entry: "gltf.ts" },
  { out: "node/command.cjs", entry: "command/main.ts" },
  { out: "browser/index.js", entry: "index.ts", wasm: "twinstep" },
  { out: "browser/character.js", entry: "character.ts", wasm: "character" },
  // These two load their decoders of compressed geometry from files of their own, when a level needs one.
  { out: "browser/gltf/index.js", entry: "gltf.ts", splits: true },
  { out: "viewer/main.js", entry: "viewer/main.ts", wasm: "twinstep", splits: true },
];

const browserPlatform = {
  name: "browser-platform",
  setup(build) {
    build.onResolve({ filter: /platform\/node\.js$/ }, () => ({ path: join(SOURCE, "platform", "browser.ts") }));
    build.onResolve({ filter: /^\.\/disk\.js$/ }, () => ({ path: join(SOURCE, "gltf", "file", "no-disk.ts") }));
    // The libraries name Node's modules in branches that a browser never takes, and a user's bundler would warn of them.
    build.onResolve({ filter: /^node:/ }, ({ path, importer }) =>
      importer.includes("node_modules") ? { path, namespace: "absent" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: "" }));
  },
};

/** The command loads the package's entry points when it needs them, and holds no copy. */
const ownEntries = {
  name: "own-entries",
  setup: (build) =>
    build.onResolve({ filter: /^\.\.\/(index|gltf)\.js$/ }, ({ path }) => ({
      path: path.replace(/^\.\.\/(\w+)\.js$/, "./$1.cjs"),
      external: true,
    })),
};

/** Builds one of BUNDLES in memory. Returns esbuild's `outputFiles` and `metafile`. */
export async function bundle({ out, entry, wasm, addon = false, splits = false }) {
  const { build } = await import("esbuild");
  const target = out.startsWith("node/")
    ? {
        platform: "node",
        format: "cjs",
        target: "node20",
        plugins: [ownEntries],
        supported: { "dynamic-import": false },
      }
    : { platform: "browser", format: "esm", target: "es2022", minify: true, plugins: [browserPlatform] };
  const [, folder, name, extension] = /^(.*)\/(\w+)(\.\w+)$/.exec(out);
  return build({
    ...target,
    absWorkingDir: ROOT,
    entryPoints: { [name]: join(SOURCE, entry) },
    outdir: join(DIST, folder),
    outExtension: { ".js": extension },
    splitting: splits,
    loader: { ".wasm": "binary" },
    bundle: true,
    write: false,
    metafile: true,
    define: { WASM_PATH: JSON.stringify(`../${wasm}.wasm`), TRY_ADDON: String(addon) },
  });
}

/** The folders of the npm packages that have code in a bundle. */
export async function bundledPackages() {
  const outputs = (await Promise.all(BUNDLES.map(bundle))).flatMap(({ metafile }) => Object.values(metafile.outputs));
  const used = outputs.flatMap(({ inputs }) => Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0));
  const folders = used.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => join(ROOT, folder));
}
