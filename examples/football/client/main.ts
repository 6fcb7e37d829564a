// The game's page. It runs the whole kernel, as WebAssembly.

import { init, simulationVersion } from "twinstep";
import { Connection } from "../../common/client/connection.ts";
import { Keyboard } from "../../common/client/keyboard.ts";
import { startView, stopwatch, visitorOfPage } from "../../common/client/page.ts";
import type { ClientMessages, Controls, ServerMessages, Standing } from "../shared/protocol.ts";
import { showFigures, showStanding } from "./panel.ts";
import { Session } from "./session.ts";
import { View } from "./view.ts";

const view = await startView(init, (canvas) => new View(canvas));
const keyboard = new Keyboard();
let standing: Standing | undefined;

function pilot(): Controls {
  const { right, forward, isDown } = keyboard.take();
  return { throttle: forward, steer: right, brake: Number(isDown("Space")) };
}

const connection = new Connection<ClientMessages, ServerMessages, Session>(visitorOfPage(simulationVersion), {
  game: "football",
  onLink(link) {
    link.on("standing", (next) => {
      showStanding(next, standing);
      standing = next;
    });
  },
  onWelcome(link, welcome) {
    standing = welcome.standing;
    showStanding(standing);
    return new Session(link, welcome, pilot);
  },
});

setInterval(() => connection.session && showFigures(connection.session), 200);

const lap = stopwatch();
function loop(): void {
  if (connection.session) view.place(connection.session, lap());
  view.stage.render();
  requestAnimationFrame(loop);
}
loop();

// For the browser's console, and for the tests.
const football = { connection, view };
export type Football = typeof football;
Object.assign(window, { football });
