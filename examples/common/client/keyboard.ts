// The keys. Each press goes to the game or to the page's controls, never to both.

/** The keys with which a browser works a button, a checkbox or a slider. */
const SHARED_KEYS = /^(Space|Arrow.*)$/;

export class Keyboard {
  readonly #held = new Set<string>();
  /** Keys pressed since the last step, so that a tap between two steps counts. */
  readonly #tapped = new Set<string>();
  /** Whether the focus got where it is by Tab. A control that was clicked has the focus too, but does not need it. */
  #isTabbing = false;

  constructor(onPress: (code: string) => void = () => {}) {
    addEventListener("pointerdown", () => {
      this.#isTabbing = false;
    });
    addEventListener("keydown", (event) => {
      const { code, target } = event;
      this.#isTabbing ||= code === "Tab";
      if (SHARED_KEYS.test(code) && target instanceof HTMLElement) {
        if (this.#isTabbing && target !== document.body) return;
        target.blur();
        event.preventDefault();
      }
      if (event.repeat) return;
      this.#held.add(code);
      this.#tapped.add(code);
      onPress(code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
  }

  /** The keys for one step. `right` and `forward` are -1, 0 or 1, from WASD or the arrows. */
  take() {
    const down = new Set([...this.#held, ...this.#tapped]);
    this.#tapped.clear();
    const isDown = (...codes: string[]) => codes.some((code) => down.has(code));
    const right = Number(isDown("KeyD", "ArrowRight")) - Number(isDown("KeyA", "ArrowLeft"));
    const forward = Number(isDown("KeyW", "ArrowUp")) - Number(isDown("KeyS", "ArrowDown"));
    return { right, forward, isDown };
  }
}
