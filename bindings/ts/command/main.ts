// `npx twinstep`. The module of `bindings/command` reads the arguments, and runs all but `import` and `view`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "./failure.js";
import { print } from "./files.js";
import { type Request, runModule } from "./host.js";
import { importGltf } from "./import.js";
import { view } from "./view.js";

const DIST = join(__dirname, "..");
const MODULE = join(DIST, "command.wasm");
const CANNOT_RUN = 2;

async function carryOut(request: Request): Promise<number> {
  try {
    await (request.command === "import" ? importGltf(request) : view(request, DIST));
    return 0;
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    failure.report(request.json);
    return CANNOT_RUN;
  }
}

async function main(): Promise<number> {
  try {
    if (!existsSync(MODULE)) {
      throw new Error("the command has not been built. Run `npm run build` in a checkout, or install a packed release");
    }
    const { exitCode, request } = runModule(MODULE, process.argv.slice(2));
    return request ? await carryOut(request) : exitCode;
  } catch (error) {
    // Node would exit with 1, which means that two files differ. A panic has printed its own message by now.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    const advice = "the command panicked, or ran out of WebAssembly's 4 GiB; the native command has no such limit";
    print(2, `error: ${isTrap ? advice : error instanceof Error ? error.message : error}\n`);
    return CANNOT_RUN;
  }
}

main().then((exitCode) => {
  process.exitCode = exitCode;
});
