// The keyboard and the mouse.

import { MathUtils } from "three";
import { Keyboard } from "../../common/client/keyboard.ts";
import type { Aim } from "../shared/aim.ts";
import type { Action } from "../shared/protocol.ts";
import type { Steering } from "./session.ts";

const RADIANS_PER_PIXEL = 0.0024;

export class Controls {
  readonly aim: Aim = { yaw: 0, pitch: -0.12 };
  readonly #keyboard: Keyboard;

  constructor(canvas: HTMLCanvasElement, act: (kind: Action["kind"]) => void) {
    const isLocked = () => document.pointerLockElement === canvas;
    this.#keyboard = new Keyboard((code) => {
      if (code === "KeyE") act("grab");
      if (code === "KeyF") act("fire");
    });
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

  readonly pilot = (): Steering => {
    const { right, forward, isDown } = this.#keyboard.take();
    const [sin, cos] = [Math.sin(this.aim.yaw), Math.cos(this.aim.yaw)];
    return {
      move: { x: right * cos - forward * sin, z: -forward * cos - right * sin },
      lift: isDown("Space"),
      sprint: isDown("ShiftLeft", "ShiftRight"),
      crouch: isDown("KeyC"),
      ...this.aim,
    };
  };
}
