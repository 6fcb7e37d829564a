// The list of entities, and the fields of the selected one.

import type { Id, KernelView } from "../index.js";
import { element, setText } from "./dom.js";

const MOST_OPTIONS = 2000;
const MOST_ITEMS = 16;
/** Of a vector's components. */
const DECIMALS = 3;

const isNumbers = (values: unknown[]) => values.every((value) => typeof value === "number");

/** Indented lines of names and values, with vectors on one line and long lists cut short. */
function describe(value: unknown, indent: string): string {
  if (typeof value === "number") return ` ${Number.isInteger(value) ? value : Number(value.toPrecision(6))}`;
  if (typeof value !== "object" || value === null) return ` ${JSON.stringify(value)}`;
  const isList = Array.isArray(value);
  const items: unknown[] = isList ? value : Object.values(value);
  if (isList && items.length > MOST_ITEMS && isNumbers(items.slice(0, MOST_ITEMS))) return ` ${items.length} numbers`;
  const isFlat = isList ? items.every((item) => typeof item !== "object") : "x" in value && isNumbers(items);
  const short = (item: unknown) => (typeof item === "number" ? Number(item.toFixed(DECIMALS)) : JSON.stringify(item));
  if (isFlat) return ` [${items.map(short).join(", ")}]`;
  const entries = Object.entries(isList ? value.slice(0, MOST_ITEMS) : value);
  const lines = entries.map(([key, item]) => `\n${indent}${key}:${describe(item, `${indent}  `)}`);
  return lines.join("") + (entries.length < items.length ? `\n${indent}and ${items.length - entries.length} more` : "");
}

export class Inspector {
  selected: Id | undefined;
  readonly #list = element("entities", HTMLSelectElement);
  #ids: Id[] = [];

  constructor(onChoose: (id: Id | undefined) => void) {
    this.#list.addEventListener("change", () => onChoose(this.#ids[this.#list.selectedIndex - 1]));
    this.list([]);
  }

  list(all: Id[]): void {
    const ids = all.slice(0, MOST_OPTIONS);
    if (this.#list.length > 0 && ids.length === this.#ids.length && ids.every((id, i) => id === this.#ids[i])) return;
    this.#ids = ids;
    const first = all.length > ids.length ? `The first ${ids.length} entities` : "Click an entity, or choose one";
    this.#list.replaceChildren(new Option(first), ...ids.map((id) => new Option(String(id))));
  }

  show(view: KernelView): void {
    const { selected } = this;
    this.#list.selectedIndex = selected === undefined ? 0 : this.#ids.indexOf(selected) + 1;
    const entity = selected === undefined ? undefined : view.get(selected);
    const absent = selected === undefined ? "" : `There is no entity ${JSON.stringify(selected)} at this tick.`;
    setText("fields", entity ? describe(entity, "").trim() : absent);
  }
}
