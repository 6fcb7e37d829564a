// player.mjs ENTRY BACKEND (SCENE SPLIT save|load FILE)...: the arguments of player.rs, after the import to play on.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { play } from "./play.mjs";

const [entry, backend, ...words] = process.argv.slice(2);
const twinstep = await import(entry);
assert.equal(twinstep.backendKind, backend);

while (words.length > 0) {
  const [scene, split, verb, file] = words.splice(0, 4);
  const given = verb === "load" ? readFileSync(file) : undefined;
  const { hash, save } = play(twinstep, { scene: readFileSync(scene), split: Number(split), save: given });
  if (verb === "save") writeFileSync(file, save);
  console.log(hash);
}
