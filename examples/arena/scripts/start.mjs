// `npm run arena`: installs, builds and starts the game.

import { BuildError } from "../../../scripts/tools/support.mjs";
import { isNewEnough, prepare } from "./prepare.mjs";

if (!isNewEnough()) {
  console.error(`The arena needs Node 22 (from 22.18) or 24 and later, and this is ${process.version}.
Twinstep itself runs on Node 20. Get a newer one from https://nodejs.org, or from conda-forge:

    micromamba create -y -n arena -c conda-forge nodejs=22
    micromamba run -n arena npm run arena`);
  process.exit(1);
}

try {
  prepare(process.execPath);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exit(1);
}
await import("../server/main.ts");
