// The TypeScript: its bundles, its declarations and the viewer's page.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DIST, digest, needPackages, publish, ROOT, run } from "../tools/support.mjs";
import { BUNDLES, bundle, SOURCE } from "./bundles.mjs";

const STAMP = join(ROOT, "node_modules", ".cache", "twinstep-ts");

const VIEWER_FILES = ["viewer/index.html", "viewer/style.css"];
const TOOLS = ["esbuild", "typescript", "@types/node", "@types/three"];
const LIBRARIES = ["@gltf-transform/core", "@gltf-transform/extensions", "draco3dgltf", "meshoptimizer", "three"];

async function writeBundle(settings) {
  const { outputFiles } = await bundle(settings);
  for (const { path, contents } of outputFiles) publish(path, contents);
  if (!settings.splits) return;
  // The name of a split-off file changes with its content.
  const folder = dirname(join(DIST, settings.out));
  const scripts = readdirSync(folder).flatMap((name) => (name.endsWith(".js") ? [join(folder, name)] : []));
  for (const script of scripts) if (!outputFiles.some(({ path }) => path === script)) rmSync(script);
}

function declare() {
  const types = join(DIST, "types");
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  rmSync(types, { recursive: true, force: true });
  run(process.execPath, [tsc, "--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", types]);
  for (const program of ["command", "viewer"]) rmSync(join(types, program), { recursive: true });
  // Of the loader, only its options and its result are public.
  for (const name of readdirSync(join(types, "gltf"))) {
    if (!["load.d.ts", "types.d.ts"].includes(name)) rmSync(join(types, "gltf", name), { recursive: true });
  }
  // As at run time, `import` and `require` share the one CommonJS set of classes.
  publish(join(types, "package.json"), '{ "type": "commonjs" }\n');
  for (const entry of ["index", "character", "gltf"])
    publish(join(types, `${entry}.d.mts`), `export * from "./${entry}.js";\n`);
}

export async function buildTypeScript() {
  const sources = readdirSync(SOURCE, { recursive: true }).filter((name) => /\.(ts|html|css)$/.test(name));
  const settings = [
    "tsconfig.json",
    "package-lock.json",
    "scripts/build/typescript.mjs",
    "scripts/build/bundles.mjs",
  ].map((name) => join(ROOT, name));
  const inputs = [...sources.sort().map((name) => join(SOURCE, name)), ...settings].filter(existsSync);
  const outputs = [...BUNDLES.map(({ out }) => out), ...VIEWER_FILES, "types/character.d.mts"].map((name) =>
    join(DIST, name),
  );
  const state = () => digest(...[...inputs, ...outputs].map((path) => (existsSync(path) ? readFileSync(path) : "")));
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === state()) return;
  needPackages(...TOOLS, ...LIBRARIES);
  declare();
  await Promise.all(BUNDLES.map(writeBundle));
  for (const name of VIEWER_FILES) publish(join(DIST, name), readFileSync(join(SOURCE, name)));
  publish(STAMP, state());
}
