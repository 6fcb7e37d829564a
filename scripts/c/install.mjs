// Builds the C library and installs it, with its headers, pkg-config files and CMake package.
import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIBRARY_PROFILE, profileFlags } from "../build/profile.mjs";
import { AVX2_FLAGS } from "../build/rust.mjs";
import { THREAD_FEATURES } from "../build/source.mjs";
import { describeRustc } from "../tools/toolchain.mjs";
import { cmakeConfig, cmakeVersion, pkgConfig } from "./package.mjs";
import { headerPath, needCargo, root, run } from "./support.mjs";

/** Where this platform keeps each library under the prefix, by the end of the name that cargo gives it. */
function platform(abi) {
  if (process.platform === "win32") {
    const [shared, imports, archive] = ["bin/twinstep.dll", "lib/twinstep.lib", "lib/twinstep_static.lib"];
    return { shared, imports, archive, built: { ".dll": shared, ".dll.lib": imports, "twinstep.lib": archive } };
  }
  const mac = process.platform === "darwin";
  const [name, ending] = mac ? [`libtwinstep.${abi}.dylib`, ".dylib"] : [`libtwinstep.so.${abi}`, ".so"];
  const [shared, archive, soname] = [`lib/${name}`, "lib/libtwinstep.a", mac ? `@rpath/${name}` : name];
  return {
    shared,
    archive,
    soname,
    symlink: { path: `lib/libtwinstep${ending}`, to: name },
    linkArgument: `-Wl,${mac ? "-install_name" : "-soname"},${soname}`,
    built: { [ending]: shared, ".a": archive },
  };
}

/**
 * @typedef {object} BuildOptions
 * @property {boolean} [avx2]
 * @property {string[]} [flags] For the compiler, in place of those of the stored profile.
 * @property {string} [folder] Where Cargo builds.
 */

/** Returns the files that cargo made, and the system libraries that the static one needs. */
function build({ profile, avx2, flags, folder }, linkArgument) {
  const isRelease = profile === "release";
  const tuning = isRelease ? [...(avx2 ? AVX2_FLAGS : []), ...(flags ?? profileFlags(LIBRARY_PROFILE))] : [];
  // A build script's link argument would reach every library that depends on the crate, so the name is given here.
  // Without the rlib among the crate types, cargo also applies link-time optimisation.
  const cargo = ["rustc", "--locked", "--package=twinstep", "--lib", "--crate-type=cdylib,staticlib"];
  const rustc = ["--print=native-static-libs", ...(linkArgument ? [`-Clink-arg=${linkArgument}`] : [])];
  const args = [
    ...cargo,
    `--profile=${profile}`,
    // The target is named so that the flags do not reach build scripts and macros.
    ...(isRelease ? [`--target=${describeRustc().host}`] : []),
    ...(folder ? [`--target-dir=${folder}`] : []),
    ...THREAD_FEATURES,
    "--color=never",
    "--message-format=json-render-diagnostics",
    "--",
    ...rustc,
  ];
  const { stdout, stderr } = run("cargo", args, {
    env: { ...process.env, ...(tuning.length > 0 && { CARGO_ENCODED_RUSTFLAGS: tuning.join("\x1f") }) },
  });
  const messages = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? [JSON.parse(line)] : []));
  const artifact = messages.findLast((message) => message.target?.name === "twinstep" && message.filenames);
  const libraries = /native-static-libs: ([^\n\r]*)/.exec(stderr)?.[1].split(" ");
  if (!artifact || !libraries) throw new Error(`cargo did not report the libraries that it built:\n${stderr}`);
  // The compiler adds its own runtime, in the form that suits the rest of the link.
  const system = new Set(libraries.filter((name) => !/^(-lc|-lgcc_s|-lSystem|\/defaultlib:.*)$/.test(name)));
  return {
    files: artifact.filenames,
    system: [...system],
    version: /(\d+\.\d+\.\d+)[^#@]*$/.exec(artifact.package_id)[1],
  };
}

/** @type {(prefix: string, profile: string, options?: BuildOptions) => void} */
export function install(prefix, profile, options) {
  needCargo();
  const abi = /define TWINSTEP_ABI_VERSION (\d+)/.exec(readFileSync(headerPath, "utf8"))[1];
  const layout = platform(abi);
  mkdirSync(prefix, { recursive: true });
  const { files, system, version } = build({ profile, ...options }, layout.linkArgument);

  // Overwriting a library in place would crash the programs that have it loaded.
  const fresh = (path) => {
    const destination = join(prefix, path);
    mkdirSync(dirname(destination), { recursive: true });
    rmSync(destination, { force: true });
    return destination;
  };
  for (const [ending, path] of Object.entries(layout.built)) {
    const file = files.find((name) => name.endsWith(ending));
    if (!file) throw new Error(`cargo built no ${ending} file, only ${files.join(", ")}`);
    copyFileSync(file, fresh(path));
  }
  if (layout.symlink) symlinkSync(layout.symlink.to, fresh(layout.symlink.path));
  for (const path of ["include/twinstep.h", "include/twinstep.hpp"]) copyFileSync(join(root, path), fresh(path));

  const facts = { ...layout, system, version };
  writeFileSync(fresh("lib/pkgconfig/twinstep.pc"), pkgConfig(facts, "shared"));
  writeFileSync(fresh("lib/pkgconfig/twinstep-static.pc"), pkgConfig(facts, "static"));
  writeFileSync(fresh("lib/cmake/twinstep/twinstep-config.cmake"), cmakeConfig(facts));
  writeFileSync(fresh("lib/cmake/twinstep/twinstep-config-version.cmake"), cmakeVersion(facts));
}
