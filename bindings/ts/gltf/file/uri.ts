// A buffer's URI is the file's word, so it may not lead out of the file's folder.

export const isDataUri = (uri: string): boolean => /^data:/i.test(uri);

const OUTSIDE = "it is outside the glTF file's folder";
export const outsideFolder = (): Error => new Error(OUTSIDE);

/** Some exporters write a file's name as it is, with a percent sign that escapes nothing. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** The path from the folder, with `/` between its names and no `.` or `..`. */
export function pathInFolder(uri: string): string {
  const path = unescaped(uri).replaceAll("\\", "/");
  if (/^(\/|[a-z][a-z\d+.-]*:)/i.test(path)) throw outsideFolder();
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === ".." && names.pop() === undefined) throw outsideFolder();
    if (!["", ".", ".."].includes(name)) names.push(name);
  }
  return names.join("/");
}

/** The address of a buffer of the glTF file at `base`. */
export function urlInFolder(uri: string, base: string): URL {
  const folder = new URL(".", base).href;
  const path = pathInFolder(uri.startsWith(folder) ? uri.slice(folder.length) : uri);
  return new URL(path.split("/").map(encodeURIComponent).join("/"), folder);
}

export function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(",");
  if (!/;base64$/i.test(uri.slice(0, Math.max(comma, 0)))) throw new Error("a data URI must be in base64");
  const text = atob(unescaped(uri.slice(comma + 1)));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
