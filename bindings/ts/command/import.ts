// `twinstep import`

import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { PhysicsError } from "../error.js";
import { overLimit } from "../gltf/limits.js";
import type { GltfLevel } from "../gltf.js";
import { inFile } from "./failure.js";
import { print, replace } from "./files.js";
import type { Request } from "./host.js";

/** The library's limit on a scene file. */
const MAX_DOCUMENT_BYTES = 2 ** 28;

/** One entity a line, so that a level's changes show in a diff, and a mesh does not take a line for each number. */
function sceneFileOf({ config, entities }: GltfLevel["scene"]): string {
  let bytes = 0;
  const lines = entities.map((entity) => {
    const line = `\n    ${JSON.stringify(entity)}`;
    bytes += Buffer.byteLength(line) + 1;
    if (bytes > MAX_DOCUMENT_BYTES) throw overLimit("", bytes, "bytes of a scene file", MAX_DOCUMENT_BYTES);
    return line;
  });
  return `{\n  "config": ${JSON.stringify(config)},\n  "entities": [${lines.join(",")}\n  ]\n}\n`;
}

/** A model's buffers and textures are files of their own, which a mistyped name would destroy. None of them is JSON. */
function refuseOtherFile(output: string): void {
  const stats = statSync(output, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return;
  const text = readFileSync(output, "utf8");
  try {
    JSON.parse(text);
  } catch {
    throw new PhysicsError("invalid_argument", "", "this file is no scene and may be the model's; choose another name");
  }
}

export async function importGltf({ file, scene: output, json }: Request & { command: "import" }): Promise<void> {
  const [{ loadGltf }, { Kernel }] = await Promise.all([import("../gltf.js"), import("../index.js")]);
  if (output !== null) await inFile(output, () => refuseOtherFile(output));
  // An absolute path cannot be mistaken for a URL.
  const { scene, warnings } = await inFile(file, () => loadGltf(resolve(file)));
  const text = await inFile(file, () => sceneFileOf(scene));
  const hash = await inFile(file, () => new Kernel(scene).stateHash());
  if (!json || output === null) for (const warning of warnings) print(2, `warning: ${warning}\n`);
  if (output === null) {
    await inFile("standard output", () => print(1, json ? `${JSON.stringify(scene)}\n` : text));
    return;
  }
  await inFile(output, () => replace(output, text));
  const entities = scene.entities.length;
  const summary = `wrote ${entities} ${entities === 1 ? "entity" : "entities"} to ${output}\nhash ${hash}`;
  print(1, `${json ? JSON.stringify({ entities, hash, warnings }) : summary}\n`);
}
