// A frame's news, in words.

import type { Frame } from "../shared/protocol.ts";

/** As the player `ownId` should read it. */
export function newsOf({ news, players }: Frame, ownId: string): string[] {
  const nameOf = (id: string, you: string) =>
    id === ownId ? you : (players.find((player) => player.id === id)?.name ?? "Someone");
  return news.map((item) => {
    if (item.kind === "mend") return "The brick wall has mended itself.";
    if (item.kind === "fall") return `${nameOf(item.victim, "You")} fell out of the arena.`;
    return `${nameOf(item.by, "You")} killed ${nameOf(item.victim, "you")}${item.isHeadshot ? " with a headshot" : ""}.`;
  });
}
