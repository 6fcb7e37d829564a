// The score, and the figures of the prediction.

import { setText } from "../../common/client/dom.ts";
import { showNews, showScores } from "../../common/client/page.ts";
import { teamOf } from "../shared/pitch.ts";
import type { Standing } from "../shared/protocol.ts";
import type { Session } from "./session.ts";
import { TEAMS } from "./view.ts";

export function showStanding({ goals, drivers }: Standing, before?: Standing): void {
  const rows = TEAMS.map(({ name, colour }, team) => {
    const score = goals[team] ?? 0;
    if (score > (before?.goals[team] ?? score)) showNews(`${name} scores!`);
    const members = drivers.filter((driver, seat) => driver && teamOf(seat) === team);
    return { name: members.join(", ") || name, score, colour };
  });
  showScores(rows);
}

export function showFigures({ room, link, tally, isDesynced }: Session): void {
  if (tally.ticks === 0) return;
  setText("round-trip", `${link.roundTrip.median.toFixed(0)} ms`);
  setText("ahead", room.tick - room.confirmedTick);
  setText("bytes", (tally.bytes / tally.ticks).toFixed(1));
  setText(
    "replays",
    tally.replays > 0 ? `${tally.replays}, of ${Math.round(tally.replayedTicks / tally.replays)} ticks` : 0,
  );
  setText("hashes", isDesynced ? "differ" : `agree, ${tally.ticks} ticks`);
}
