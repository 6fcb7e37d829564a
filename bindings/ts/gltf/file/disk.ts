// Reads files in Node. The build puts `no-disk.ts` in its place for browsers.

import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Budget } from "../limits.js";
import { outsideFolder } from "./uri.js";

export interface Disk {
  read(file: string | URL, budget: Budget): Promise<Uint8Array>;
  /** Reads `path` from the folder of `file`. */
  readBeside(file: string | URL, path: string, budget: Budget): Promise<Uint8Array>;
}

export async function readRegularFile(file: string | URL, budget: Budget): Promise<Uint8Array> {
  const found = await stat(file);
  // A pipe or a device may never end.
  if (!found.isFile()) throw new Error(found.isDirectory() ? "it is a folder" : "it is not a regular file");
  budget.spend(found.size, "");
  return readFile(file);
}

export async function readBeside(file: string | URL, path: string, budget: Budget): Promise<Uint8Array> {
  const folder = await realpath(dirname(typeof file === "string" ? file : fileURLToPath(file)));
  // A symbolic link that came with the file could lead anywhere.
  const target = await realpath(join(folder, path));
  const way = relative(folder, target);
  if (way.split(sep)[0] === ".." || isAbsolute(way)) throw outsideFolder();
  return readRegularFile(target, budget);
}

export const disk: Disk | undefined = { read: readRegularFile, readBeside };
