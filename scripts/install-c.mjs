// The command that installs the C library.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { install } from "./c/install.mjs";
import { main } from "./c/support.mjs";

const USAGE = `Usage: node scripts/install-c.mjs --prefix DIR [--profile release|dev]

Installs DIR/include, DIR/lib, DIR/lib/pkgconfig and DIR/lib/cmake/twinstep. The folder can be moved afterwards.`;

main(import.meta.url, () => {
  const options = { prefix: { type: "string" }, profile: { type: "string" }, help: { type: "boolean" } };
  const { prefix, profile = "release", help } = parseArgs({ options }).values;
  if (help) return console.log(USAGE);
  if (!prefix) throw new Error(USAGE);
  console.log(`Building the ${profile} profile, which takes a few minutes the first time.`);
  install(resolve(prefix), profile);
  console.log(`Installed Twinstep in ${resolve(prefix)}`);
});
