// The page of `twinstep view`: it connects the controls to the open file's session.

import { messageOf } from "../boundary/describe.js";
import { init } from "../index.js";
import { element, setStatus } from "./dom.js";
import { LAYERS } from "./draw/figure.js";
import { Stage } from "./draw/stage.js";
import { Inspector } from "./inspector.js";
import { Keys } from "./keys.js";
import { mainOf, nameOf, type Opened, openAddress, openFiles } from "./open.js";
import { Session } from "./session.js";

const INVITATION = "Drop a scene file, a save, a recording or a glTF file here.";
/** A longer frame counts as this long, so that a page that was hidden does not race to catch up. */
const LONGEST_FRAME_SECONDS = 0.25;
/** A press that moves further than this many pixels is a drag. */
const CLICK_PIXELS = 4;

function start(): void {
  const canvas = element("view", HTMLCanvasElement);
  const [scrubber, picker] = [element("scrubber", HTMLInputElement), element("picker", HTMLInputElement)];
  const [stage, keys] = [new Stage(canvas), new Keys()];
  const inspector = new Inspector((id) => session?.select(id));
  let session: Session | undefined;
  let latestRequest = 0;

  /** The file that was open stays so if this one fails. */
  async function show(name: string, open: () => Promise<Opened>): Promise<void> {
    const request = ++latestRequest;
    setStatus("notice", `Opening ${name}…`);
    try {
      await init();
      const opened = await open();
      if (request !== latestRequest) return;
      const next = new Session(opened, stage, inspector, keys);
      session?.dispose();
      session = next;
      session.update(0);
      setStatus("notice", "");
    } catch (error) {
      if (request === latestRequest) setStatus("notice", `Cannot open ${name}: ${messageOf(error)}`, true);
    }
  }

  function showFiles(list: FileList | null | undefined): void {
    const files = Array.from(list ?? []);
    const main = mainOf(files);
    if (main) show(main.name, () => openFiles(main, files));
  }

  function toggleWalk(): void {
    try {
      setStatus("notice", "");
      if (session?.isWalking) session.stopWalk();
      else session?.startWalk();
    } catch (error) {
      setStatus("notice", `Cannot walk here: ${messageOf(error)}`, true);
    }
  }

  let drawnAt = performance.now();
  function frame(now: number): void {
    requestAnimationFrame(frame);
    const elapsedSeconds = Math.min(Math.max(now - drawnAt, 0) / 1000, LONGEST_FRAME_SECONDS);
    drawnAt = now;
    try {
      session?.update(elapsedSeconds);
    } catch (error) {
      setStatus("notice", messageOf(error), true);
      session?.stopWalk();
    }
  }
  requestAnimationFrame(frame);

  element("play", HTMLButtonElement).addEventListener("click", () => session?.playback.toggle());
  element("walk", HTMLButtonElement).addEventListener("click", toggleWalk);
  scrubber.addEventListener("input", () => session?.playback.seek(scrubber.valueAsNumber));
  addEventListener("keydown", ({ code, target }) => {
    if (code === "Escape") session?.stopWalk();
    const isOnPage = target === document.body || target === scrubber;
    if (code === "Space" && isOnPage && !session?.isWalking) session?.playback.toggle();
  });

  for (const [kind, layer] of Object.entries(LAYERS)) {
    const box = element(`show-${kind}`, HTMLInputElement);
    const apply = () => {
      stage.camera.layers[box.checked ? "enable" : "disable"](layer);
      stage.isStale = true;
    };
    box.addEventListener("change", apply);
    apply();
  }

  let pressed = { x: 0, y: 0 };
  canvas.addEventListener("pointerdown", ({ x, y }) => {
    pressed = { x, y };
    if (session) setStatus("notice", "");
  });
  canvas.addEventListener("click", ({ x, y }) => {
    if (Math.hypot(x - pressed.x, y - pressed.y) > CLICK_PIXELS) return;
    session?.pick(stage.rayAt(x, y), stage.camera.layers.isEnabled(LAYERS.triggers));
  });

  picker.addEventListener("change", () => {
    showFiles(picker.files);
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    showFiles(event.dataTransfer?.files);
  });

  const address = new URLSearchParams(location.search).get("file");
  if (address) show(nameOf(address), () => openAddress(address));
  else setStatus("notice", INVITATION);
}

try {
  start();
} catch (error) {
  setStatus("notice", `The viewer needs WebGL 2: ${messageOf(error)}`, true);
}
