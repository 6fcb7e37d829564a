// How every test starts Chromium.

import { tool } from "../../scripts/tools/programs.mjs";

/** It makes no requests of its own, and finds no host but this machine. */
export const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** For Playwright's `launch`, with WebGL in software. */
export function launchOptions(timeout) {
  const args = [...OFFLINE_FLAGS, "--no-proxy-server", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return { executablePath: process.env.CHROMIUM || tool("chromium"), args, timeout };
}
