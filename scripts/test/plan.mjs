// Which stages a machine can run.

/**
 * @typedef {{ platform: string, arch: string, lacks: (tools: string[]) => string[] }} Machine
 * @typedef {{ needs?: keyof typeof SYSTEMS, tools?: string[] }} Stage
 */

/** @satisfies {Record<string, (machine: Machine) => boolean>} What a stage's `needs` may say. */
const SYSTEMS = {
  "x86-64 Linux": ({ platform, arch }) => platform === "linux" && arch === "x64",
  Linux: ({ platform }) => platform === "linux",
  "Linux or macOS": ({ platform }) => platform !== "win32",
};

/** Where every stage runs, so that a missing tool is a failure there and nothing is ever left out. */
export const runsEverything = SYSTEMS["x86-64 Linux"];

/** @type {(stage: Stage, machine: Machine) => string | undefined} Why the stage is left out there, if it is. */
export function obstacle({ needs, tools = [] }, machine) {
  if (runsEverything(machine)) return undefined;
  if (needs && !SYSTEMS[needs](machine)) return `it needs ${needs}`;
  const missing = machine.lacks(tools);
  return missing.length > 0 ? `it needs ${missing.join(", ")}` : undefined;
}
