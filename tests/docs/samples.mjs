// Reads the code samples of a Markdown page. docs/development.md gives the convention.

const LANGUAGES = { ts: "ts", typescript: "ts", js: "js", javascript: "js", c: "c", cpp: "cpp", rust: "rust" };
const MARKS = ["continued", "no-run", "fragment"];

function* blocksOf(text) {
  for (const match of text.matchAll(/^( *)(`{3,})([^`\n]*)\n([\s\S]*?)^\1\2$/gm)) {
    const [, indent, , info, body] = match;
    const [language, ...marks] = info.trim().split(/[\s,]+/);
    const code = body.replaceAll(new RegExp(`^${indent}`, "gm"), "");
    yield { language, marks, code, line: text.slice(0, match.index).split("\n").length };
  }
}

/** The page's programs: `{ language, line, code, runs, outputs }`, where `outputs` are what it is said to print. */
export function programsOf(text) {
  const programs = [];
  let latest;
  for (const { language: word, marks, code, line } of blocksOf(text)) {
    const fault = (what) => new Error(`line ${line}: ${what}`);
    const language = LANGUAGES[word];
    if (word === "text" && marks.includes("output")) {
      if (!latest?.runs) throw fault("this output follows no sample that runs");
      latest.outputs.push(code);
    }
    if (!language) continue;
    const unknown = marks.find((mark) => !MARKS.includes(mark));
    if (unknown) throw fault(`"${unknown}" is not one of ${MARKS.join(", ")}`);

    latest = undefined;
    if (marks.includes("fragment")) continue;
    const runs = !marks.includes("no-run");
    const before = marks.includes("continued")
      ? programs.findLast((program) => program.language === language)
      : { code: "", runs };
    if (!before) throw fault(`there is no earlier ${language} sample to continue`);
    if (before.line && before.runs === runs) {
      latest = before;
      latest.code += code;
    } else {
      // A part that cannot run starts a program of its own, so that the parts before it still do.
      latest = { language, line, code: before.code + code, runs: runs && before.runs, outputs: [] };
      programs.push(latest);
    }
  }
  return programs;
}
