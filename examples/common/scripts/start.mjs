// `npm run arena` and `npm run football`: installs, builds and starts the game that the first argument names.

import { BuildError } from "../../../scripts/tools/support.mjs";
import { isNewEnough, prepare } from "./prepare.mjs";

const [game] = process.argv.splice(2, 1);

if (!isNewEnough()) {
  console.error(`This game needs Node 22 (from 22.18) or 24 and later, and this is ${process.version}.
Twinstep itself runs on Node 20. Get a newer one from https://nodejs.org, or from conda-forge:

    micromamba create -y -n games -c conda-forge nodejs=22
    micromamba run -n games npm run ${game}`);
  process.exit(1);
}

try {
  prepare(process.execPath, game);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exit(1);
}
await import(`../../${game}/server/main.ts`);
