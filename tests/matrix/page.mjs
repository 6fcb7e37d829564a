// The matrix's player in a browser. It is served beside the package's dist/, play.mjs and jobs.json.

import * as twinstep from "./dist/browser/index.js";
import { play } from "./play.mjs";

export default async function playAll() {
  await twinstep.init();
  const jobs = await (await fetch("jobs.json")).json();
  return jobs.map((job) => {
    const { hash, save } = play(twinstep, { ...job, save: job.save && Uint8Array.from(job.save) });
    return { hash, save: job.save ? undefined : Array.from(save) };
  });
}
