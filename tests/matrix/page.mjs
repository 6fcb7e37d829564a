// The matrix's player in a browser. It is served beside the package's dist/, play.mjs and jobs.json.

import * as twinstep from "./dist/browser/index.js";
import { playAll } from "./play.mjs";

export default async function page() {
  await twinstep.init();
  return playAll(twinstep, await (await fetch("jobs.json")).json());
}
