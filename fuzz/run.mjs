// Fuzzes one parser. It needs a C++ compiler, on Linux or macOS. Inputs and findings are kept in fuzz/found.
//
//   node fuzz/run.mjs scene|snapshot|save|recording|tick|feed|tape [SECONDS]
//   node fuzz/run.mjs TARGET FILE      runs one finding again

import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGETS = ["scene", "snapshot", "save", "recording", "tick", "feed", "tape"];
const here = fileURLToPath(new URL(".", import.meta.url));
const [target, what = "600"] = process.argv.slice(2);
if (!TARGETS.includes(target)) throw new Error(`Expected a target: ${TARGETS.join(", ")}`);

function run(command, args, env) {
  const { status, error } = spawnSync(command, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

const corpus = join(here, "found", target);
mkdirSync(corpus, { recursive: true });
run("cargo", ["build", "--manifest-path", join(here, "Cargo.toml"), "--target-dir", join(here, "target")], {
  RUSTC_WRAPPER: join(here, "instrument.sh"),
});
const search = [corpus, `-max_total_time=${what}`, "-max_len=8192", `-artifact_prefix=${corpus}-`];
run(
  join(here, "target", "debug", "twinstep-fuzz"),
  [...(/^\d+$/.test(what) ? search : [what]), "-timeout=120", "-rss_limit_mb=2048", "-print_final_stats=1"],
  { FUZZ_TARGET: target, FUZZ_CORPUS: corpus },
);
