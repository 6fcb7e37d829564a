// The command that installs the C library.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { install } from "./c/install.mjs";
import { main } from "./c/support.mjs";

const USAGE = `Usage: node scripts/install-c.mjs --prefix DIR [--profile release|quick|dev] [--avx2]

Runs CMake, and installs DIR/include, DIR/lib and DIR/share/licenses. The folder can be moved afterwards.
--avx2 makes a faster release, with the same results, that runs only on x86-64 processors with AVX2.`;

main(import.meta.url, () => {
  const options = {
    prefix: { type: "string" },
    profile: { type: "string" },
    avx2: { type: "boolean" },
    help: { type: "boolean" },
  };
  const { prefix, profile = "release", avx2, help } = parseArgs({ options }).values;
  if (help) return console.log(USAGE);
  if (!prefix) throw new Error(USAGE);
  if (avx2 && (profile !== "release" || process.arch !== "x64")) throw new Error("--avx2 needs a release on x86-64.");
  console.log(`Building the ${profile} profile, which takes a few minutes the first time.`);
  install(resolve(prefix), profile, { avx2 });
  console.log(`Installed Twinstep in ${resolve(prefix)}`);
});
