import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const parent = realpathSync(mkdtempSync(join(tmpdir(), "twinstep-")));
process.on("exit", () => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));

/** A new folder outside the checkout that holds `files`, given by name. It goes when the process ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(parent, "t"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
