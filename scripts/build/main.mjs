// Builds the npm package into dist/, skipping what is fresh.

import { parseArgs } from "node:util";
import { BuildError } from "../tools/support.mjs";
import { ToolchainError } from "../tools/toolchain.mjs";
import { buildNotices } from "./notices.mjs";
import {
  buildAddon,
  buildAvx2Addon,
  buildCharacterModule,
  buildCommandModule,
  buildFullModule,
  buildQuickAddon,
} from "./rust.mjs";
import { buildTypeScript } from "./typescript.mjs";

const USAGE = `Usage: npm run build -- [--dev] [TARGET...]

  addon       the Node addon
  avx2        that, and on x86-64 a faster one for processors with AVX2
  wasm        both WebAssembly modules
  character   the WebAssembly of twinstep/character alone
  command     the WebAssembly of \`npx twinstep\`, and that of its viewer
  notices     the licences of the libraries in the package
  ts          the JavaScript and its declarations, which every target includes
  quick       what \`npm start\` runs: a lightly optimised addon, unless the one in dist/ is up to date

With no target it builds all but quick. --dev uses Cargo's dev profile: soon rebuilt, larger and slower to run.`;

const TARGETS = {
  ts: [],
  addon: [buildAddon],
  avx2: [buildAddon, buildAvx2Addon],
  wasm: [buildFullModule, buildCharacterModule],
  character: [buildCharacterModule],
  command: [buildFullModule, buildCommandModule],
  notices: [buildNotices],
  quick: [buildQuickAddon],
};
const PACKAGE = Object.keys(TARGETS).filter((name) => name !== "quick");

function parse() {
  try {
    const options = { dev: { type: "boolean" }, help: { type: "boolean", short: "h" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
    if (unknown !== undefined) throw new Error(`Unknown target "${unknown}".`);
    return { ...values, names: positionals.length > 0 ? positionals : PACKAGE };
  } catch (error) {
    throw new BuildError(`${error.message}\n\n${USAGE}`);
  }
}

try {
  const { help, dev, names } = parse();
  if (help) console.log(USAGE);
  else for (const step of new Set([buildTypeScript, ...names.flatMap((name) => TARGETS[name])])) await step({ dev });
} catch (error) {
  if (!(error instanceof BuildError || error instanceof ToolchainError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
