// `twinstep view`

import { spawn } from "node:child_process";
import { inFile } from "./failure.js";
import { print } from "./files.js";
import type { Request } from "./host.js";
import { readShown, serve } from "./server.js";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => print(2, "note: no browser could be started; open that address in one\n"))
    .unref();
}

export async function view({ file, port, open, json }: Request & { command: "view" }, dist: string): Promise<void> {
  if (file !== null) await inFile(file, () => readShown(file));
  const url = await inFile(`port ${port ?? 0}`, () => serve(dist, file ?? undefined, port ?? 0));
  print(1, json ? `${JSON.stringify({ url })}\n` : `${file ?? "The viewer"} is at ${url}\nPress Ctrl+C to stop.\n`);
  if (open) openBrowser(url);
}
