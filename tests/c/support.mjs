// What the C checks share. scripts/c/test.mjs has installed the library in `prefix`, outside the checkout.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/c/support.mjs";

const work = process.env.TWINSTEP_C_WORK;
if (!work) throw new Error("Run these checks through `node scripts/c/test.mjs`.");

export const prefix = join(work, "prefix");
export const sharedLibrary = join(prefix, "lib", "libtwinstep.so");
export const CC = process.env.CC ?? "cc";
export const CXX = process.env.CXX ?? "c++";
export const STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"];

export const here = (...parts) => join(root, "tests", "c", ...parts);
export const scratch = () => mkdtempSync(join(work, "check-"));
export const output = (...args) => run(...args).stdout;

/** Compiles source text against the install, as far as warnings go. Throws with what the compiler said. */
export function compile(language, input, flags = []) {
  const [compiler, standard] = language === "c++" ? [CXX, "-std=c++17"] : [CC, "-std=c99"];
  // gcc finds a dropped status in C only when it generates code.
  const depth = language === "c++" ? ["-fsyntax-only"] : ["-c", "-o", "/dev/null"];
  const found = pkgConfig("--cflags", "twinstep");
  run(compiler, [standard, ...STRICT, ...depth, ...flags, ...found, "-x", language, "-"], {
    input,
    env: { ...process.env, LC_ALL: "C" },
  });
}

export function pkgConfig(...args) {
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, "lib", "pkgconfig") };
  return output("pkg-config", args, { env }).trim().split(/\s+/);
}

/** Builds a C99 or C++17 program as a user would, and returns its path. */
export function build(sources, { library = "twinstep", flags = [] } = {}) {
  const cwd = scratch();
  const [compiler, standard] = sources[0].endsWith(".cpp") ? [CXX, "-std=c++17"] : [CC, "-std=c99"];
  const link = library === "twinstep" ? [`-Wl,-rpath,${join(prefix, "lib")}`] : [];
  const found = pkgConfig("--cflags", "--libs", library);
  run(compiler, [standard, ...STRICT, ...sources, ...flags, ...found, ...link, "-o", "program"], { cwd });
  return join(cwd, "program");
}

/** The dynamic symbols that a file defines or uses, without their versions. */
export function symbols(file, which) {
  const lines = output("nm", ["--dynamic", `--${which}-only`, file])
    .trim()
    .split("\n");
  return lines.map((line) => line.split(" ").at(-1).split("@")[0]).sort();
}

/** Runs a program under valgrind. Any bad access, and any block that is left at the end, fails it. */
export function underValgrind(program) {
  // A program that fails leaves everything behind, which would bury its own message.
  run(program, []);
  const leaks = ["--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all"];
  return output("valgrind", [
    "--quiet",
    "--error-exitcode=99",
    `--suppressions=${here("valgrind.supp")}`,
    ...leaks,
    program,
  ]);
}
