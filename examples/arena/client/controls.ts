// The keyboard and the mouse.

import { MathUtils } from "three";
import type { Aim } from "../shared/aim.ts";
import type { Action } from "../shared/protocol.ts";
import type { Pilot } from "./session.ts";

const RADIANS_PER_PIXEL = 0.0024;

export class Controls {
  readonly aim: Aim = { yaw: 0, pitch: -0.12 };
  readonly #held = new Set<string>();
  /** Keys pressed since the last step, so that a tap between two steps counts. */
  readonly #tapped = new Set<string>();

  constructor(canvas: HTMLCanvasElement, act: (kind: Action["kind"]) => void) {
    const isLocked = () => document.pointerLockElement === canvas;
    addEventListener("keydown", (event) => {
      if (event.code === "Space" && isLocked()) event.preventDefault();
      if (event.repeat) return;
      this.#held.add(event.code);
      this.#tapped.add(event.code);
      if (event.code === "KeyE") act("grab");
      if (event.code === "KeyF") act("fire");
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (!isLocked()) return;
      this.aim.yaw = (this.aim.yaw - movementX * RADIANS_PER_PIXEL) % (2 * Math.PI);
      this.aim.pitch = MathUtils.clamp(this.aim.pitch - movementY * RADIANS_PER_PIXEL, -1.4, 1.4);
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", async ({ button }) => {
      if (isLocked()) return act(button === 0 ? "fire" : "grab");
      try {
        await canvas.requestPointerLock();
      } catch {
        // A browser refuses for a moment after Esc. The next click will do.
      }
    });
  }

  readonly pilot: Pilot = () => {
    const isDown = (...codes: string[]) => codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
    const right = Number(isDown("KeyD", "ArrowRight")) - Number(isDown("KeyA", "ArrowLeft"));
    const back = Number(isDown("KeyS", "ArrowDown")) - Number(isDown("KeyW", "ArrowUp"));
    const [sin, cos, lift] = [Math.sin(this.aim.yaw), Math.cos(this.aim.yaw), isDown("Space")];
    this.#tapped.clear();
    return { move: { x: right * cos + back * sin, z: back * cos - right * sin }, lift, ...this.aim };
  };
}
