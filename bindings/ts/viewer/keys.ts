// The keyboard, as a player's intent.

import type { Vector3 } from "three";
import type { CharacterIntent } from "../index.js";

const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space"],
  sprint: ["ShiftLeft", "ShiftRight"],
  crouch: ["KeyC"],
};

export class Keys {
  /** While it is set, the keys steer and do nothing else. */
  areSteering = false;
  readonly #held = new Set<string>();

  constructor() {
    const steers = (event: KeyboardEvent) =>
      this.areSteering && !event.ctrlKey && !event.metaKey && Object.values(KEYS).flat().includes(event.code);
    addEventListener("keydown", (event) => {
      if (!steers(event)) return;
      event.preventDefault();
      this.#held.add(event.code);
    });
    addEventListener("keyup", (event) => {
      // Releasing the space bar would press the button that has the focus.
      if (steers(event)) event.preventDefault();
      this.#held.delete(event.code);
    });
    addEventListener("blur", () => this.#held.clear());
  }

  /** `forward` is the camera's heading, of length 1. */
  intent(forward: Vector3): Omit<CharacterIntent, "entity"> {
    const holds = (action: keyof typeof KEYS) => KEYS[action].some((code) => this.#held.has(code));
    const [ahead, aside] = [+holds("forward") - +holds("back"), +holds("right") - +holds("left")];
    const move = { x: ahead * forward.x - aside * forward.z, z: ahead * forward.z + aside * forward.x };
    return { move, lift: holds("jump"), sprint: holds("sprint"), crouch: holds("crouch") };
  }
}
