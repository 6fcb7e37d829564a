/** The page's element with this id, which must be of this type. */
export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

export function setText(id: string, text: string | number): void {
  element(id, HTMLElement).textContent = String(text);
}
