// What `npm test` runs, in order.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../tools/process.mjs";
import { actionlint, cargoDeny } from "../tools/programs.mjs";
import { ROOT, TARGET } from "../tools/support.mjs";
import { AARCH64, oldestToolchain, toolchain, WASM32 } from "../tools/toolchain.mjs";
import { library } from "./library.mjs";
import { runsEverything } from "./plan.mjs";

const ACCEPTANCE = join("..", "shared", "acceptance");
const CHECKS = join("..", "shared", "checks");
const KHRONOS_FILES = join("..", "shared", "gltf", "khr");
const LEVELS = join("..", "shared", "levels");
/** The metres in a unit of each level. */
const LEVEL_SCALES = { "dungeon.obj": "1", "nav_test.obj": "1", "pandora.obj": "0.125" };
/** The groups that are run, by the file that holds them. */
const CHECK_GROUPS = {
  "faults.test.mjs": ["seams", "rest", "energy", "loads", "queries", "leaks", "state", "edits"],
  "shapes.test.mjs": ["shapes", "mass", "materials", "joints"],
  "player.test.mjs": ["capsule", "intents", "momentum", "ground", "pushing", "prediction", "worlds"],
  "predict.test.mjs": ["vehicle", "feed"],
  "gltf.test.mjs": ["gltf"],
};
const C_TOOLS = ["cc", "c++", "make", "readelf", "git", "cmake", "pkg-config", "valgrind"];
const FUZZ = `--manifest-path=${join("fuzz", "Cargo.toml")}`;
const MINT = "--features=twinstep/mint";

/** No command of a stage may take longer, even with nothing compiled and a build running beside it. */
const SECONDS = 1800;

const show = (command, args, env) => run(command, args, { env, seconds: SECONDS, stdio: "inherit" });
const node = (args, env) => show(process.execPath, args, env);

function cargo(args, env) {
  const own = toolchain();
  return show(own.cargo, args, { ...own.env, ...env });
}

function testsIn(folder, { flags = [], env } = {}) {
  const files = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".test.mjs"));
  if (files.length === 0) throw new Error(`${folder} holds no tests`);
  return node(["--test", "--test-reporter=spec", ...flags, ...files.map((name) => join(folder, name))], env);
}

const matrixOn = (...targets) => testsIn("tests/matrix", { env: { TWINSTEP_TARGETS: targets.join(",") } });

const buildPackage = (target) => run(process.execPath, ["scripts/build/main.mjs", target], { seconds: 2400 });

/**
 * The optimised builds. They spend minutes on one core, so they run beside the stages that do not need them. Each has
 * a folder of its own under target/, and `toolchain` is fetched before anything runs.
 */
export const BUILDS = {
  addon: { toolchain: () => toolchain(), run: () => buildPackage("addon") },
  wasm: { toolchain: () => toolchain(WASM32), run: () => buildPackage("wasm") },
  command: { toolchain: () => toolchain(WASM32), run: () => buildPackage("command") },
  avx2: { toolchain: () => toolchain(), run: () => buildPackage("avx2") },
  notices: { toolchain: () => toolchain(), run: () => buildPackage("notices") },
  aarch64: { toolchain: () => toolchain(AARCH64), run: () => library("aarch64") },
};

/**
 * A stage runs by default, or with `when: "all"` under --all, or with `when: "named"` only by its name. `needs` is the
 * kind of machine that it can run on, of those in plan.mjs.
 */
export const STAGES = {
  lint: {
    about: "rustfmt, clippy, Biome, tsc, actionlint and cargo deny",
    when: "all",
    tools: ["c++"],
    async run() {
      await cargo(["fmt", "--all", "--check"]);
      await cargo(["fmt", "--check", FUZZ]);
      await show("npm", ["run", "--silent", "lint"]);
      await show("npm", ["run", "--silent", "typecheck"]);
      // Its optional checkers are off, so that the result does not depend on what else is installed.
      await show(await actionlint(), ["-shellcheck=", "-pyflakes=", ".github/workflows/release.yml"]);
      await show(await cargoDeny(), ["--locked", "--workspace", "check", "licenses", "sources"], toolchain().env);
      const clippy = (...args) => cargo(["clippy", "--locked", ...args, "--", "-D", "warnings"]);
      await clippy("--workspace", "--all-targets", MINT);
      await clippy("-p", "twinstep", "-p", "twinstep-wasm", "--no-default-features");
      await clippy(FUZZ, "--target-dir", TARGET);
    },
  },
  build: {
    about: "The build scripts: the stored profile's note, which addon dist/ holds, and which stages a machine runs",
    run: () => testsIn("tests/build"),
  },
  rust: {
    about: "cargo test, over the whole workspace",
    // The addon has no Rust tests, and its macros want features that would compile Rapier once more for this stage.
    run: () => cargo(["test", "--locked", "--workspace", "--exclude=twinstep-node", MINT, "--no-fail-fast", "--quiet"]),
  },
  crate: {
    about: "rustdoc, the version pins, and the packed crate in a dependent's debug build on the oldest supported Rust",
    needs: "Linux or macOS",
    toolchain: oldestToolchain,
    async run() {
      await cargo(["doc", "--locked", "--no-deps", "--workspace"], { RUSTDOCFLAGS: "-D warnings" });
      await testsIn("tests/crate");
    },
  },
  start: {
    about: "npm start in a fresh checkout, and the golden corpus on its quick addon",
    needs: "Linux or macOS",
    tools: ["git", "cc"],
    toolchain: () => toolchain(),
    run: () => testsIn("tests/start"),
  },
  c: {
    about: "The C and C++ install, the harness under valgrind, unusual floats and the ABI guards",
    needs: "Linux",
    tools: C_TOOLS,
    builds: ["addon"],
    run: () => node(["scripts/c/test.mjs"]),
  },
  room: {
    about: "The room of npm start",
    builds: ["addon"],
    run: () => testsIn("tests/room"),
  },
  node: {
    about: "The TypeScript API, on the addon and on WebAssembly",
    tools: runsEverything(process) ? ["objdump"] : [],
    builds: ["addon", "wasm", "avx2"],
    run: () => node(["bindings/test/run.mjs"]),
  },
  gltf: {
    about: "twinstep/gltf, in Node and in Chromium",
    tools: ["chromium"],
    builds: ["addon", "wasm"],
    run: () => testsIn("tests/gltf"),
  },
  command: {
    about: "npx twinstep, and its viewer in Chromium",
    tools: ["chromium"],
    builds: ["addon", "wasm", "command"],
    run: () => testsIn("tests/command"),
  },
  docs: {
    about: "The code samples in README.md and docs/",
    needs: "Linux or macOS",
    tools: ["cc", "c++"],
    builds: ["addon", "wasm"],
    run: () => testsIn("tests/docs"),
  },
  matrix: {
    about: "The golden corpus on every target, and each target's saves on every other",
    needs: "x86-64 Linux",
    tools: ["cc", "chromium", "firefox", "qemu-aarch64", "qemu-x86_64", "aarch64-linux-gnu-gcc"],
    builds: ["addon", "wasm", "avx2", "aarch64"],
    run: () => testsIn("tests/matrix"),
  },
  install: {
    about: "The npm package outside the checkout: packed, released, from git, under Vite and under tsc",
    needs: "Linux or macOS",
    tools: ["git", "chromium"],
    builds: ["addon", "wasm", "command", "avx2", "notices"],
    run: () => testsIn("tests/install"),
  },
  arena: {
    about: "The arena: its rules, killed servers, two processes on Redis and PostgreSQL, and two players in Chromium",
    needs: "Linux or macOS",
    tools: ["chromium", "initdb"],
    builds: ["addon", "wasm"],
    run: () => node(["examples/common/scripts/test.mjs", "arena"], { TWINSTEP_BUILD: "skip" }),
  },
  football: {
    about: "Car football: its rules, its prediction at 150 ms, and a player in Chromium",
    needs: "Linux or macOS",
    tools: ["chromium"],
    builds: ["addon", "wasm"],
    run: () => node(["examples/common/scripts/test.mjs", "football"], { TWINSTEP_BUILD: "skip" }),
  },
  acceptance: {
    about: `The checks in ${ACCEPTANCE} and ${CHECKS}, on both entry points`,
    when: existsSync(join(ROOT, ACCEPTANCE)) ? "all" : "named",
    builds: ["addon", "wasm"],
    async run() {
      await testsIn(ACCEPTANCE, { env: { TWINSTEP_ENTRY: "twinstep" } });
      // The targets group starts from the addon, and loads WebAssembly itself.
      const flags = ["--test-name-pattern=^(room|character|bodies|rollback):"];
      await testsIn(ACCEPTANCE, { flags, env: { TWINSTEP_ENTRY: "twinstep/wasm" } });
      for (const [name, scale] of Object.entries(LEVEL_SCALES)) {
        await node([join("tests", "levels", "slides.mjs"), join(LEVELS, name), scale]);
      }
      await node(["--test-reporter=spec", join("tests", "levels", "khronos.mjs"), KHRONOS_FILES]);
      for (const [file, names] of Object.entries(CHECK_GROUPS)) {
        const groups = `--test-name-pattern=^(${names.join("|")}):`;
        for (const entry of ["twinstep", "twinstep/wasm"]) {
          await node(["--test", "--test-reporter=spec", groups, join(CHECKS, file)], { TWINSTEP_ENTRY: entry });
        }
      }
    },
  },
  threads: {
    about: "The golden corpus and a large pile, in a build with threads",
    when: "all",
    // Last, since it compiles the library again in the folder that other stages read.
    run: () =>
      cargo([
        "test",
        "--locked",
        "--workspace",
        "--exclude=twinstep-node",
        `${MINT},twinstep/threads`,
        "--test=threads",
        "--quiet",
      ]),
  },
  corpus: {
    about: "The matrix on the addon, and on the C library in TWINSTEP_PREFIX, for any operating system",
    // It stands in for the matrix where that cannot run.
    when: runsEverything(process) ? "named" : undefined,
    builds: ["addon", "avx2"],
    run: () => matrixOn("addon", ...(process.env.TWINSTEP_PREFIX ? ["c-shared", "c-static"] : [])),
  },
  runtimes: {
    about: "The matrix on Bun, Deno, JavaScriptCore and workerd, and workers that end",
    when: "named",
    needs: "x86-64 Linux",
    tools: ["jsc"],
    builds: ["addon", "wasm"],
    async run() {
      await matrixOn("addon", "bun", "bun-wasm", "deno", "deno-wasm", "jsc", "workerd", "workerd-2024");
      await testsIn("tests/matrix/slow");
    },
  },
  cross: {
    about: "The matrix on the Windows addon under wine, and on the Linux addon under an old glibc",
    when: "named",
    needs: "x86-64 Linux",
    tools: ["cc", "readelf", "wine", "x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-dlltool"],
    builds: ["addon"],
    run: () => matrixOn("addon", "windows", "old-glibc"),
  },
  managers: {
    about: "The README's install lines on npm 10 to 12, pnpm and Bun",
    when: "named",
    needs: "x86-64 Linux",
    tools: ["git"],
    builds: ["addon", "wasm", "notices"],
    run: () => testsIn("tests/install/managers"),
  },
  fetch: {
    about: "A C++ project that clones and compiles the library by FetchContent, with nothing compiled before",
    when: "named",
    needs: "Linux",
    tools: C_TOOLS,
    run: () => node(["scripts/c/test.mjs", "fetch"], { TWINSTEP_COLD: "1" }),
  },
};
