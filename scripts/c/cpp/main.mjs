// Generates the C++ headers that follow from the C one.

import { parseHeader } from "../declarations.mjs";
import { buildersFile } from "./builders.mjs";
import { callsFile } from "./calls.mjs";
import { modelOf } from "./model.mjs";

/** @type {(header: string) => Record<string, string>} The text of each, by its path under include/. */
export function generateCpp(header) {
  const model = modelOf(parseHeader(header));
  return { "twinstep/builders.hpp": buildersFile(model), "twinstep/calls.hpp": callsFile(model) };
}
