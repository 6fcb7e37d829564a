// The library in each native build that the tests use, and programs linked against it.
//
// A program is linked by rustc or cc themselves, against a build that exists anyway. As a cargo target it would bring
// its own feature set or its own link-time optimisation, and Rapier would be compiled once more.

import { dirname, join } from "node:path";
import { addonRelease } from "../build/rust.mjs";
import { run } from "../tools/process.mjs";
import { tool } from "../tools/programs.mjs";
import { ROOT, TARGET } from "../tools/support.mjs";
import { AARCH64, toolchain } from "../tools/toolchain.mjs";

const BUILDS = {
  // With the features of the C library, which the samples of docs/c.md are written for.
  debug: () => ({ args: ["-p", "twinstep", "--lib", "--features=host-allocator"] }),
  // What the addon that ships is linked from.
  release: () => ({ ...addonRelease(), rustFlags: ["-O"] }),
  aarch64: () => {
    const cc = tool("aarch64-linux-gnu-gcc");
    return {
      target: AARCH64,
      args: ["-p", "twinstep", "--lib", "--release", "--target", AARCH64, "--no-default-features", "--features=capi"],
      env: {
        CARGO_TARGET_DIR: join(TARGET, "aarch64"),
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: cc,
        CARGO_PROFILE_RELEASE_LTO: "off",
      },
      cc,
      // Static, so that qemu needs no system root.
      cFlags: ["-static"],
      rustFlags: ["-O", "--target", AARCH64, `-Clinker=${cc}`, "-Ctarget-feature=+crt-static"],
    };
  },
};

/** The environment for a build that only has to work. Unoptimised, all of Rapier compiles in a fraction of the time. */
export const UNOPTIMISED = { RUSTFLAGS: "-Copt-level=0 -Cdebug-assertions=off" };

const STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

/** Builds the library unless it is fresh. Returns `rust(source, out)` and `c(source, out)`, which link programs. */
export async function library(name) {
  const { target, args, env: settings, cc, cFlags = [], rustFlags = [] } = BUILDS[name]();
  const { cargo, env: found } = toolchain(target);
  const env = { ...found, ...settings };
  const printed = await run(cargo, ["build", "--locked", "--message-format=json-render-diagnostics", ...args], {
    env,
    seconds: 2400,
  });
  const built = printed.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const own = built.findLast((message) => message.target?.name === "twinstep" && message.filenames).filenames;
  const file = (ending) => own.find((path) => path.endsWith(ending));
  const libraries = built.filter((message) => message.filenames && !message.target.kind.includes("custom-build"));
  const folders = new Set(libraries.map(({ filenames }) => dirname(filenames[0])));

  return {
    async rust(source, out, flags = []) {
      const search = [...folders].map((folder) => `-Ldependency=${folder}`);
      const all = ["--edition=2024", ...rustFlags, ...flags, ...search, `--extern=twinstep=${file(".rlib")}`];
      await run(env.RUSTC ?? process.env.RUSTC ?? "rustc", [...all, source, "-o", out], { env });
      return out;
    },
    async c(source, out) {
      const [compiler, standard] = source.endsWith(".cpp") ? ["c++", "-std=c++17"] : ["cc", "-std=c99"];
      const link = [file(".a"), "-lm", "-lpthread", "-ldl", "-o", out];
      await run(cc ?? tool(compiler), [standard, ...STRICT, ...cFlags, `-I${join(ROOT, "include")}`, source, ...link]);
      return out;
    },
  };
}
