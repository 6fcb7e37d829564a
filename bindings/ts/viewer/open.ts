// Opens a file of any kind, by its content.

import { isGltf } from "../gltf/file/container.js";
import { download } from "../gltf/file/download.js";
import { Budget, MAX_FILE_BYTES } from "../gltf/limits.js";
import { type GltfLevel, loadGltf } from "../gltf.js";
import { Kernel, parseSceneFile, Replay } from "../index.js";
import { type Animation, idleRun, type Run, recordedRun, scriptedRun } from "./runs.js";

export interface Opened {
  name: string;
  kind: "Scene file" | "Save" | "Recording" | "glTF file";
  warnings: string[];
  /** Infinite for a file that has no ticks of its own. */
  lastTick: number;
  /** Whether a recording's hashes can be checked. */
  hasHashes?: boolean;
  animation?: Animation;
  /** A new run from the file's first state. */
  start(): Run;
}

type Content = Omit<Opened, "name">;

function fromRecording(bytes: Uint8Array): Content {
  using replay = new Replay(bytes);
  const { lastTick, truncated, verified } = replay;
  const warnings = truncated ? [`The recording was cut off after tick ${lastTick}.`] : [];
  return { kind: "Recording", warnings, lastTick, hasHashes: verified, start: () => recordedRun(new Replay(bytes)) };
}

function fromSave(bytes: Uint8Array): Content {
  using kernel = Kernel.load(bytes);
  const warnings = kernel.loadedExactly
    ? []
    : ["The save was rebuilt from its scene, so it does not continue bit for bit."];
  return { kind: "Save", warnings, lastTick: Infinity, start: () => idleRun(Kernel.load(bytes)) };
}

function fromSceneFile(bytes: Uint8Array): Content {
  const { scene, ticks } = parseSceneFile(bytes);
  const count = ticks.reduce((sum, { repeat, abort }) => sum + (abort ? 0 : repeat), 0);
  const start = () => (count > 0 ? scriptedRun(new Kernel(scene), ticks) : idleRun(new Kernel(scene)));
  return { kind: "Scene file", warnings: [], lastTick: count > 0 ? scene.tick + count : Infinity, start };
}

function fromLevel({ scene, warnings, posesAt }: GltfLevel): Content {
  const start = () => idleRun(new Kernel(scene), posesAt);
  return { kind: "glTF file", warnings, lastTick: Infinity, animation: posesAt, start };
}

async function open(name: string, bytes: Uint8Array, loadLevel: () => Promise<GltfLevel>): Promise<Opened> {
  const magic = String.fromCharCode(...bytes.subarray(0, 8));
  if (magic === "TWSTRECD") return { name, ...fromRecording(bytes) };
  if (magic === "TWSTSAVE") return { name, ...fromSave(bytes) };
  if (magic === "TWSTTICK") throw new Error("a stored tick holds only changes, and no room to show");
  if (magic === "TWSTSNAP") throw new Error("a collision snapshot holds no room to show");
  return { name, ...(isGltf(name, bytes) ? fromLevel(await loadLevel()) : fromSceneFile(bytes)) };
}

export function nameOf(address: string): string {
  const name = address.slice(address.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export async function openAddress(address: string): Promise<Opened> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin) throw new Error("the viewer opens only files from its own server");
  const { bytes } = await download(url, new Budget("bytes", MAX_FILE_BYTES), { cache: "no-store" });
  return open(nameOf(address), bytes, () => loadGltf(url));
}

/** Of several files, the one to show. The others are its buffers. */
export const mainOf = (files: File[]): File | undefined =>
  files.find(({ name }) => /\.(gltf|glb)$/i.test(name)) ?? files[0];

export async function openFiles(main: File, files: File[]): Promise<Opened> {
  const budget = new Budget("bytes", MAX_FILE_BYTES);
  async function read(file: File): Promise<Uint8Array> {
    budget.spend(file.size, "");
    return new Uint8Array(await file.arrayBuffer());
  }
  function readBuffer(path: string): Promise<Uint8Array> {
    const buffer = files.find(({ name }) => name === path.split("/").at(-1));
    if (!buffer) throw new Error("drop it together with the glTF file");
    return read(buffer);
  }
  const bytes = await read(main);
  return open(main.name, bytes, () => loadGltf(bytes, { readBuffer }));
}
