// Serves the viewer and one file on the loopback address, and nothing else.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { messageOf } from "../boundary/describe.js";
import { isGltf, parseContainer } from "../gltf/file/container.js";
import { readBeside, readRegularFile } from "../gltf/file/disk.js";
import { isDataUri, pathInFolder } from "../gltf/file/uri.js";
import { Budget, MAX_FILE_BYTES } from "../gltf/limits.js";

const LOOPBACK = "127.0.0.1";
const FILES = "/file/";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const newBudget = () => new Budget("bytes", MAX_FILE_BYTES);

export const readShown = (file: string): Promise<Uint8Array> => readRegularFile(file, newBudget());

function isNamedBy(uri: unknown, path: string): boolean {
  try {
    return typeof uri === "string" && !isDataUri(uri) && pathInFolder(uri) === path;
  } catch {
    // It leads out of the folder, which the page will report.
    return false;
  }
}

/** The file, or a buffer that it names. Both are read anew each time, so that a reload shows a new export. */
async function readFileOrBuffer(file: string, path: string): Promise<Uint8Array | undefined> {
  const bytes = await readShown(file);
  if (path === basename(file)) return bytes;
  const buffers = isGltf(file, bytes) ? [...parseContainer(bytes).json.get("buffers").items()] : [];
  return buffers.some((buffer) => isNamedBy(buffer.get("uri").value, path))
    ? readBeside(file, path, newBudget())
    : undefined;
}

/** Starts the server, and returns its address. `dist` holds the viewer's folder and the kernel's WebAssembly. */
export async function serve(dist: string, file: string | undefined, port: number): Promise<string> {
  const names = ["twinstep.wasm", ...readdirSync(join(dist, "viewer")).map((name) => `viewer/${name}`)];
  const assets = new Map(names.map((name) => [`/${name.replace(/index\.html$/, "")}`, join(dist, name)]));
  const query =
    file === undefined ? "" : `?${new URLSearchParams({ file: FILES + encodeURIComponent(basename(file)) })}`;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    response.setHeader("cross-origin-resource-policy", "same-origin").setHeader("content-type", "text/plain");
    // A page of another site can reach this port under a name of its own that resolves to the loopback address.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) return response.writeHead(403).end();
    if (request.method !== "GET") return response.writeHead(405, { allow: "GET" }).end();
    const path = decodeURIComponent(new URL(request.url ?? "/", `http://${LOOPBACK}`).pathname);
    if (path === "/") return response.writeHead(302, { location: `/viewer/${query}` }).end();
    const asset = assets.get(path);
    const isShown = file !== undefined && path.startsWith(FILES);
    const content = asset ? await readFile(asset) : isShown && (await readFileOrBuffer(file, path.slice(FILES.length)));
    if (!content) return response.writeHead(404).end();
    return response.setHeader("content-type", TYPES[extname(asset ?? "")] ?? "application/octet-stream").end(content);
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error: unknown) => response.writeHead(404).end(messageOf(error))),
  );
  await once(server.listen(port, LOOPBACK), "listening");
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
