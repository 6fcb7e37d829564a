// The matrix's player as a Cloudflare Worker, with the files that page.mjs has. `workerd test` calls it with no socket.

import * as twinstep from "./dist/browser/index.js";
import module from "./dist/twinstep.wasm";
import jobs from "./jobs.json";
import { playAll } from "./play.mjs";

export default {
  async test() {
    await twinstep.init(module);
    console.log(
      JSON.stringify({ hasFinalizers: "FinalizationRegistry" in globalThis, results: playAll(twinstep, jobs) }),
    );
  },
};
