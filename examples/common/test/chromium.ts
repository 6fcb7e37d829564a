// Chromium, and what the tests of both games ask of a page.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";
import { launchOptions } from "../../../tests/support/chromium.mjs";
import { defer, EXAMPLES, PATIENCE_MS, until } from "./support.ts";

/** A browser with a small window, and the errors that its pages throw. */
export async function openBrowser(t: TestContext, viewport: { width: number; height: number }) {
  const browser = await chromium.launch(launchOptions(PATIENCE_MS));
  defer(t, () => browser.close());
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors: unknown[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  return { context, errors };
}

/** Waits until an element's text matches. */
export function shows(page: Page, selector: string, wanted: RegExp) {
  return until(`${selector} shows ${wanted}`, async () => wanted.exec((await page.textContent(selector)) ?? ""));
}

export async function screenshot(page: Page, game: string, name: string): Promise<void> {
  await page.screenshot({ path: join(EXAMPLES, game, "screenshots", `${name}.png`) });
}

/** Runs in the page, in the task or the animation frame that drew, since the canvas is cleared after that. */
export function countColours(): number {
  const pen = new OffscreenCanvas(64, 36).getContext("2d");
  pen?.drawImage(document.querySelector("canvas") as HTMLCanvasElement, 0, 0, 64, 36);
  return new Set(new Uint32Array(pen?.getImageData(0, 0, 64, 36).data.buffer ?? new ArrayBuffer(0))).size;
}

/** Runs in the page. It fills the cards with the longest texts, and lists what is then covered or out of place. */
function layoutFaults(): string[] {
  const restore = [...document.querySelectorAll("dl > :last-child, #scores span")].map((value) => {
    const text = value.textContent;
    value.textContent = "W".repeat(24);
    return () => (value.textContent = text);
  });
  const boxes = (selector: string) =>
    [...document.querySelectorAll(selector)]
      .filter((part) => part.checkVisibility())
      .map((part) => ({ name: part.id || part.localName, box: part.getBoundingClientRect() }));
  const isInside = (a: DOMRect, b: DOMRect) =>
    a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const meet = (a: DOMRect, b: DOMRect) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const [cards, panel] = [boxes("main > *"), document.getElementById("panel")?.getBoundingClientRect()];
  const faults = [
    ...cards.flatMap((a, i) =>
      cards.slice(0, i).flatMap((b) => (meet(a.box, b.box) ? `${a.name} covers ${b.name}` : [])),
    ),
    ...cards.flatMap(({ name, box }) =>
      isInside(box, new DOMRect(0, 0, innerWidth, innerHeight)) ? [] : `${name} is cut off`,
    ),
    ...boxes("nav > *").flatMap(({ name, box }) => (panel && isInside(box, panel) ? [] : `${name} is out of sight`)),
    ...[...document.querySelectorAll("dl, dd")].flatMap((part) =>
      part.scrollWidth > part.clientWidth ? `${part.id} is too wide` : [],
    ),
  ];
  for (const undo of restore) undo();
  return faults;
}

/** Checks the page in a low window and in a narrow one. `photograph` is given a name for each. */
export async function assertFitsSmallScreens(page: Page, photograph: (name: string) => Promise<unknown>) {
  for (const size of [
    { width: 640, height: 360 },
    { width: 390, height: 640 },
  ]) {
    await page.setViewportSize(size);
    await until("the page has its new size", () => page.evaluate((width) => innerWidth === width, size.width));
    assert.deepEqual(await page.evaluate(layoutFaults), []);
    await photograph(`${size.width}x${size.height}`);
  }
}
