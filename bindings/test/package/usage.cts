// Compiled by types.test.mjs, and never run.

import twinstep = require("twinstep");
import character = require("twinstep/character");

export async function sameClass(): Promise<twinstep.Kernel> {
  const imported = await import("twinstep");
  return new imported.Kernel({ entities: [{ id: 0, characterMovement: character.KCC_WALKER }] });
}
