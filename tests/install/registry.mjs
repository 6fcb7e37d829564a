// A release, and an npm registry on the loopback address that holds it and nothing else.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { addonName, PLATFORM, PLATFORMS } from "../../scripts/build/platforms.mjs";
import { packAddon, packTwinstep } from "../../scripts/release/packages.mjs";
import { run } from "../../scripts/tools/process.mjs";
import { scratch } from "../support/scratch.mjs";

/** Packs dist/ as a release. The other platforms' addons are placeholders, which nothing here may load. */
export async function packRelease() {
  const out = scratch();
  const placeholder = (platform) => scratch({ [addonName(platform)]: "", "THIRD-PARTY-NOTICES.txt": "" });
  const addons = {};
  for (const platform of Object.keys(PLATFORMS)) {
    addons[platform] = await packAddon(platform, out, platform === PLATFORM ? undefined : placeholder(platform));
  }
  return { ...(await packTwinstep(out)), addons };
}

/** Serves these tarballs until the process ends, and returns the address. */
export async function serve(tarballs) {
  const routes = new Map();
  const server = createServer(({ url }, response) => {
    response
      .writeHead(routes.has(url) ? 200 : 404, { "content-type": "application/json" })
      .end(routes.get(url) ?? "{}");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const path of tarballs) {
    const [bytes, manifest] = [
      readFileSync(path),
      JSON.parse(await run("tar", ["-xzOf", path, "package/package.json"])),
    ];
    const { name, version } = manifest;
    const file = `/${name}/-/${basename(path)}`;
    const dist = { tarball: origin + file, integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}` };
    // Some package managers pass over a version that is only hours old.
    const time = { [version]: "2000-01-01T00:00:00.000Z" };
    const versions = { [version]: { ...manifest, dist } };
    routes.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, versions, time }));
    routes.set(file, bytes);
  }
  return `${origin}/`;
}
