// Installs the C library outside the checkout, and runs every check in tests/c against that install.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { install } from "./install.mjs";
import { exists, main, root, run } from "./support.mjs";

const directory = join(root, "tests", "c");
const GROUPS = readdirSync(directory).flatMap((name) => /^(.*)\.test\.mjs$/.exec(name)?.[1] ?? []);

const USAGE = `Usage: node scripts/c/test.mjs [--profile dev|release] [${GROUPS.join("|")}]...`;

/** Each tool, and the Debian package that has it. */
const TOOLS = [
  [process.env.CC ?? "cc", "build-essential"],
  [process.env.CXX ?? "c++", "build-essential"],
  ["make", "build-essential"],
  ["nm", "binutils"],
  ["readelf", "binutils"],
  ["git", "git"],
  ["cmake", "cmake"],
  ["pkg-config", "pkg-config"],
  ["valgrind", "valgrind"],
];

function needTools() {
  if (process.platform !== "linux") throw new Error("The C checks need Linux, for valgrind and the ELF tools.");
  const missing = TOOLS.filter(([tool]) => !exists(tool));
  if (missing.length === 0) return;
  const [tools, packages] = [0, 1].map((column) => [...new Set(missing.map((row) => row[column]))]);
  throw new Error(
    `The C checks need ${tools.join(", ")}. On Debian or Ubuntu:\n    sudo apt-get install ${packages.join(" ")}`,
  );
}

/** The example's hash is compared with the Node API's. A package that is already built is left as it is. */
function needNodePackage() {
  if (spawnSync(process.execPath, ["--eval", 'require("twinstep")'], { cwd: root }).status === 0) return;
  console.log("Building the Node addon.");
  run(process.execPath, [join("scripts", "build", "main.mjs"), "--dev", "addon"]);
}

main(import.meta.url, () => {
  const options = { profile: { type: "string" }, help: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.some((name) => !GROUPS.includes(name))) throw new Error(USAGE);
  const groups = positionals.length > 0 ? positionals : GROUPS;
  needTools();
  if (groups.includes("install")) needNodePackage();

  const work = mkdtempSync(join(tmpdir(), "twinstep-c-"));
  try {
    console.log("Building the C library.");
    install(join(work, "staged"), values.profile ?? "dev");
    // An install must go on working after it is moved.
    renameSync(join(work, "staged"), join(work, "prefix"));
    const files = groups.map((name) => join(directory, `${name}.test.mjs`));
    const env = { ...process.env, TWINSTEP_C_WORK: work };
    const { status } = spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...files], {
      env,
      stdio: "inherit",
    });
    process.exitCode = status ?? 1;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
});
