// The npm packages of a release: one for each platform's addon, and twinstep itself, which depends on them optionally.

import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addonName, PLATFORMS } from "../build/platforms.mjs";
import { run } from "../tools/process.mjs";
import { BuildError, DIST, ROOT } from "../tools/support.mjs";

const MANIFEST = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
export const VERSION = MANIFEST.version;
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const tarballOf = (platform) => `twinstep-${platform}-${VERSION}.tgz`;

async function npmPack(cwd, ...args) {
  const printed = await run("npm", ["pack", "--json", "--no-update-notifier", ...args, "."], {
    cwd,
    env: { TWINSTEP_BUILD: "skip" },
  });
  return Object.values(JSON.parse(printed))[0];
}

/** @type {(manifest: object, files: [from: string, to: string][], out: string) => Promise<string>} */
async function pack(manifest, files, out) {
  const missing = files.find(([from]) => !existsSync(from));
  if (missing) throw new BuildError(`${missing[0]} is missing. Run \`npm run build\`.`);
  const folder = mkdtempSync(join(tmpdir(), "twinstep-pack-"));
  try {
    for (const [from, to] of files) cpSync(from, join(folder, to));
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    mkdirSync(out, { recursive: true });
    return join(out, (await npmPack(folder, "--pack-destination", out)).filename);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** @type {(platform: string, dist?: string) => string[]} The names of that platform's addons there. */
export function addonsOf(platform, dist = DIST) {
  return [addonName(platform), ...[addonName(platform, "-avx2")].filter((name) => existsSync(join(dist, name)))];
}

/** @type {(platform: string, out: string, dist?: string) => Promise<string>} Returns the tarball's path. */
export function packAddon(platform, out, dist = DIST) {
  if (!Object.hasOwn(PLATFORMS, platform)) {
    throw new BuildError(`A release has no addon for ${platform}, only for ${Object.keys(PLATFORMS).join(", ")}.`);
  }
  const { version, license, engines } = MANIFEST;
  const description = `Twinstep's Node addon for ${platform}`;
  const manifest = { name: `twinstep-${platform}`, version, description, license, engines, main: addonName(platform) };
  const files = [
    ...[...addonsOf(platform, dist), NOTICES].map((name) => [join(dist, name), name]),
    ...["LICENSE-APACHE", "LICENSE-MIT"].map((name) => [join(ROOT, name), name]),
  ];
  return pack({ ...manifest, ...PLATFORMS[platform] }, files, out);
}

/** Unpacks each platform's package in `out` into `folder`, and returns its files as they would lie in dist/. */
async function unpackAddons(out, folder) {
  const files = [];
  for (const platform of Object.keys(PLATFORMS)) {
    const unpacked = join(folder, platform);
    mkdirSync(unpacked);
    await run("tar", ["-xzf", join(out, tarballOf(platform)), "--strip-components=1"], { cwd: unpacked });
    files.push(...addonsOf(platform, unpacked).map((name) => [join(unpacked, name), `dist/${name}`]), [
      join(unpacked, NOTICES),
      `dist/${NOTICES.replace(".", `.${platform}.`)}`,
    ]);
  }
  return files;
}

/**
 * Packs twinstep twice, from dist/ and the platforms' packages in `out`. `main` is for a registry, and depends on those.
 * `standalone` holds every addon itself, since pnpm refuses a file whose optional dependencies are in no registry.
 *
 * The checkout's package.json cannot list them either: `npm ci` would ask for a version that is not released yet.
 *
 * @type {(out: string) => Promise<{ main: string, standalone: string }>}
 */
export async function packTwinstep(out) {
  const platforms = Object.keys(PLATFORMS);
  const missing = platforms.filter((platform) => !existsSync(join(out, tarballOf(platform))));
  if (missing.length > 0) throw new BuildError(`${out} has no package for ${missing.join(", ")}.`);
  const paths = (await npmPack(ROOT, "--dry-run")).files.map(({ path }) => path);
  const files = [...new Set([...paths, "dist/twinstep.wasm", "dist/character.wasm", `dist/${NOTICES}`])]
    .filter((path) => !path.endsWith(".node"))
    .map((path) => [join(ROOT, path), path]);
  // With no script to run, no package manager has one to refuse.
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = MANIFEST;

  const standalone = join(out, `twinstep-standalone-${VERSION}.tgz`);
  const folder = mkdtempSync(join(tmpdir(), "twinstep-addons-"));
  try {
    renameSync(await pack(manifest, [...files, ...(await unpackAddons(out, folder))], out), standalone);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const optionalDependencies = Object.fromEntries(platforms.map((platform) => [`twinstep-${platform}`, VERSION]));
  return { main: await pack({ ...manifest, optionalDependencies }, files, out), standalone };
}
