import type { Budget } from "../limits.js";

/** Fetches a file, and stops as soon as it is known to be over the budget. `url` is where any redirects led. */
export async function download(
  address: string | URL,
  budget: Budget,
  settings: RequestInit,
): Promise<{ bytes: Uint8Array; url: string }> {
  const response = await fetch(address, settings);
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const announced = Number(response.headers.get("content-length"));
    if (announced > budget.left) budget.spend(announced, "");
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      budget.spend(next.value.length, "");
      chunks.push(next.value);
    }
  } catch (error) {
    // The first failure is the one to report.
    await reader?.cancel().catch(() => {});
    throw error;
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  // A development server answers every unknown path with its index page.
  if (/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new Error("the server answered with a web page");
  }
  return { bytes, url: response.url };
}
