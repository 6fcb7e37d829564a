// The Windows addon in Windows' own Node, under wine. It has a release's Rust target, but the quick profile, and is linked
// with MinGW's libraries, since Microsoft's are not to be had on Linux.

import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { addonName } from "../../../scripts/build/platforms.mjs";
import { run } from "../../../scripts/tools/process.mjs";
import { condaPrefix, tool } from "../../../scripts/tools/programs.mjs";
import { TARGET } from "../../../scripts/tools/support.mjs";
import { RUST_VERSION } from "../../../scripts/tools/toolchain.mjs";
import { scratch } from "../../support/scratch.mjs";
import { here, playerWithAddon, program } from "../players.mjs";

const [LINUX, WINDOWS] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"];
const FOLDER = join(TARGET, "windows");
const mingw = (...args) => run(tool("x86_64-w64-mingw32-gcc"), args);

const pathOf = async (library) => (await mingw(`-print-file-name=${library}`)).trim();

async function linkArguments() {
  const [runtime, exceptions] = ["runtime.o", "libvcruntime140.a"].map((name) => join(FOLDER, name));
  mkdirSync(FOLDER, { recursive: true });
  await mingw("-c", here("windows", "runtime.s"), "-o", runtime);
  await run(tool("x86_64-w64-mingw32-dlltool"), ["-d", here("windows", "vcruntime140.def"), "-l", exceptions], {
    cwd: FOLDER,
  });
  // MinGW's import libraries, under the names that Rust's standard library asks for.
  for (const name of ["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp", "msvcrt"]) {
    cpSync(await pathOf(`lib${name}.a`), join(FOLDER, `${name}.lib`));
  }
  const names = ["dllcrt2.o", "libmingw32.a", "libmingwex.a", "libgcc.a"];
  const files = await Promise.all(names.map(pathOf));
  const asMingw = ["-lldmingw", "-entry:DllMainCRTStartup", "-alternatename:__image_base__=__ImageBase"];
  return [...asMingw, `-libpath:${FOLDER}`, runtime, exceptions, ...files];
}

async function buildAddon() {
  // A standard library fits only the compiler that built it.
  const rust = await condaPrefix("rust", RUST_VERSION, { platform: "linux-64", also: [`rust-std-${LINUX}`] });
  const std = await condaPrefix(`rust-std-${WINDOWS}`, RUST_VERSION, { platform: "win-64" });
  const flags = [
    `--sysroot=${join(std, "Library")}`,
    `-Clinker=${join(rust, "lib", "rustlib", LINUX, "bin", "rust-lld")}`,
    ...(await linkArguments()).map((argument) => `-Clink-arg=${argument}`),
  ];
  const env = {
    RUSTC: join(rust, "bin", "rustc"),
    CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"),
    // blake3 then does without its assembly, which needs Microsoft's assembler.
    CARGO_FEATURE_PURE: "1",
  };
  const args = [
    "build",
    "--locked",
    "-p=twinstep-node",
    "--profile=quick",
    `--target=${WINDOWS}`,
    `--target-dir=${FOLDER}`,
  ];
  await run(join(rust, "bin", "cargo"), args, { env, seconds: 2400 });
  return join(FOLDER, WINDOWS, "quick", "twinstep_node.dll");
}

/** Under wine, Node can write to files but not to pipes. Waiting for wine's server leaves nothing running. */
const THROUGH_FILES =
  '"$@" >out.txt 2>err.txt; status=$?; wineserver --wait; cat out.txt; cat err.txt >&2; exit $status';

export async function windowsPlayer() {
  const player = playerWithAddon(await buildAddon(), addonName("win32-x64-msvc"));
  const node = join(await condaPrefix("nodejs", 22, { platform: "win-64" }), "node.exe");
  const libraries = scratch();
  await mingw(
    "-shared",
    here("windows", "bcryptprimitives.c"),
    "-ladvapi32",
    "-o",
    join(libraries, "bcryptprimitives.dll"),
  );
  return program(["sh", "-c", THROUGH_FILES, "sh", tool("wine"), node, player, "twinstep", "native"], {
    // Outside the checkout, since it links to the root folder, and tools that scan the checkout follow that link.
    WINEPREFIX: scratch(),
    WINEPATH: libraries,
    WINEDEBUG: "-all",
    // Wine would otherwise offer to download .NET and a browser engine, and write menu entries.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    // Wine 8 calls itself Windows 7.
    NODE_SKIP_PLATFORM_CHECK: "1",
  });
}
