// The host's options, and its answers about nodes.

import { describe, wrongKind } from "../boundary/describe.js";
import { Field } from "./file/field.js";
import type { TreeNode } from "./file/tree.js";
import type { GltfNodeChanges, GltfOptions } from "./types.js";

function refuseUnknown(object: Field, known: string[]): void {
  const unknown = object.keys().find((key) => !known.includes(key));
  if (unknown !== undefined) throw object.get(unknown).fault(`unknown field; expected ${known.join(", ")}`);
}

export function checkOptions(options: unknown): GltfOptions {
  const given = new Field(options, "options");
  refuseUnknown(given, ["node", "readBuffer", "signal"]);
  for (const { exists, value, path } of [given.get("node"), given.get("readBuffer")]) {
    if (exists && typeof value !== "function") throw wrongKind(path, "a function", describe(value));
  }
  const { exists, value, path } = given.get("signal");
  if (exists && !(value instanceof AbortSignal)) throw wrongKind(path, "an AbortSignal", describe(value));
  return options ?? {};
}

/** Leaves out what is `undefined`, which would otherwise hide the file's value. */
function defined(object: Field): object {
  return Object.fromEntries(
    object.keys().flatMap((key) => (object.get(key).exists ? [[key, object.get(key).value]] : [])),
  );
}

/** The host's changes to a node, or `undefined` to leave it out. The kernel checks the fields of the components. */
export function askHost(options: GltfOptions, { index, name, json, pose }: TreeNode): GltfNodeChanges | undefined {
  if (!options.node) return {};
  const extras = json.get("extras").value;
  const [[x, y, z], [qx, qy, qz, w]] = [pose.position, pose.rotation];
  const answer = options.node({
    index,
    name,
    extras: typeof extras === "object" && !Array.isArray(extras) ? { ...extras } : {},
    hasMesh: json.get("mesh").exists,
    position: { x, y, z },
    rotation: { x: qx, y: qy, z: qz, w },
  });
  if (typeof answer === "boolean") return answer ? {} : undefined;
  const changes = new Field(answer, `options.node(nodes[${index}])`);
  if (answer instanceof Promise) throw wrongKind(changes.path, "changes or false", "a Promise");
  refuseUnknown(changes, ["shape", "collider", "rigidBody"]);
  const [shape, collider, rigidBody] = [changes.get("shape"), changes.get("collider"), changes.get("rigidBody")];
  rigidBody.get("bodyType").optional?.oneOf(["static", "kinematic", "dynamic"]);
  rigidBody.get("mass").optional?.number(0);
  for (const field of [collider.get("shape"), collider.get("size")]) {
    if (field.exists) throw field.fault("a collider's geometry comes from the file");
  }
  return {
    ...(shape.exists && { shape: shape.oneOf(["mesh", "convex", "none"]) }),
    ...(collider.exists && { collider: defined(collider) }),
    ...(rigidBody.exists && { rigidBody: defined(rigidBody) }),
  };
}
