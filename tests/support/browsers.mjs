// Opens pages in headless browsers, which reach nothing but this machine's loopback address.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { start } from "../../scripts/tools/process.mjs";
import { tool } from "../../scripts/tools/programs.mjs";
import { OFFLINE_FLAGS } from "./chromium.mjs";
import { scratch } from "./scratch.mjs";

const SECONDS = 600;
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

const FIREFOX_SETTINGS = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.blockedURIs.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.max_script_run_time": 0,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.proxy.type": 1,
  "network.trr.mode": 5,
  "termsofuse.bypassNotification": true,
};

/** Whatever a browser still asks of the outside goes to the test's own server as a proxy, which refuses it. */
const ARGUMENTS = {
  chromium: (port) => [
    ...OFFLINE_FLAGS,
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-hang-monitor",
    `--proxy-server=127.0.0.1:${port}`,
    // Without a way to be driven, some versions end as soon as the page has loaded.
    "--remote-debugging-port=0",
    `--user-data-dir=${scratch()}`,
    // As root it starts only without its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
  firefox(port) {
    const settings = { ...FIREFOX_SETTINGS };
    for (const kind of ["http", "ssl"]) {
      Object.assign(settings, { [`network.proxy.${kind}`]: "127.0.0.1", [`network.proxy.${kind}_port`]: port });
    }
    const lines = Object.entries(settings).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    return ["--headless", "--no-remote", "--profile", scratch({ "user.js": lines.join("") })];
  },
};

/**
 * Opens the page at `url`, or the index.html of `folder`, and returns the `result` of the JSON that the page posts to
 * the address in its `report` parameter. An `error` in that JSON is thrown.
 */
export async function openPage(browser, { folder, url }) {
  const server = createServer(async (request, response) => {
    if (!request.url.startsWith("/")) return response.writeHead(403).end();
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    try {
      if (pathname === "/report") {
        server.emit("report", await text(request));
        return response.writeHead(204).end();
      }
      const content = await readFile(join(folder, pathname));
      response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;
  const page = `${url ?? `${origin}/index.html`}?report=${encodeURIComponent(`${origin}/report`)}`;

  let child;
  try {
    child = start(tool(browser), [...ARGUMENTS[browser](port), page], { env: { HOME: scratch() }, seconds: SECONDS });
    const first = await Promise.race([once(server, "report"), child.ended]);
    if (!Array.isArray(first)) throw new Error(`${browser} gave no result (${first.cause})\n${first.stderr}`);
    const { result, error } = JSON.parse(first[0]);
    if (error) throw new Error(`in ${browser}: ${error}`);
    return result;
  } finally {
    await child?.stop();
    server.close();
    server.closeAllConnections();
  }
}

/** A page for `openPage`. It reports what the default export of `script` resolves to, or why that failed. */
export const pageFor = (script) => `<!doctype html>
<meta charset="utf-8">
<title>Twinstep</title>
<script type="module">
  const report = (outcome) =>
    fetch(new URLSearchParams(location.search).get("report"), { method: "POST", mode: "no-cors", body: JSON.stringify(outcome) });
  import(${JSON.stringify(script)})
    .then((module) => module.default())
    .then((result) => report({ result }), (error) => report({ error: error + "\\n" + error.stack }));
</script>
`;
