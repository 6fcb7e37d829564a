// Everything from a file reaches the page as text through here, and never as markup.

/** The page's element with this id, which must be of this type. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

export function setText(id: string, text: string | number): void {
  const target = element(id, HTMLElement);
  // Writing the same text again would clear the user's selection.
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** Text that may be bad news. */
export function setStatus(id: string, text: string, isBad = false): void {
  setText(id, text);
  element(id, HTMLElement).classList.toggle("is-bad", isBad);
}

const MOST_LINES = 200;

export function setList(id: string, lines: readonly string[]): void {
  const shown = lines.slice(0, MOST_LINES);
  if (lines.length > MOST_LINES) shown.push(`and ${lines.length - MOST_LINES} more`);
  const items = shown.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  element(id, HTMLUListElement).replaceChildren(...items);
  setText(`${id}-count`, lines.length);
}

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
