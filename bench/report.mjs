// Results as Markdown tables.

/**
 * @typedef {import("./comparisons.mjs").Comparison} Comparison
 * @typedef {import("./measure.mjs").Result} Result
 */

/** @type {(values: number[]) => number} */
export function median(values) {
  const [sorted, middle] = [values.toSorted((a, b) => a - b), (values.length - 1) / 2];
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** @type {(value: number) => string} */
export const figure = (value) => String(Number(value.toPrecision(3)));

/** @type {(ms: number) => string} */
export const time = (ms) => (ms < 0.1 ? `${figure(ms * 1000)} µs` : `${figure(ms)} ms`);

/** @type {(head: string[], rows: string[][]) => void} */
export function printTable(head, rows) {
  if (rows.length === 0) return;
  console.log(`\n${[head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
}

/** @type {(a: Result, b: Result) => number} */
const byTime = (a, b) => median(a.rounds) - median(b.rounds);

/** @type {(results: Result[]) => string[][]} */
export const timeRows = (results) =>
  results
    .toSorted((a, b) => a.work.localeCompare(b.work) || byTime(a, b))
    .map(({ work, name, rounds, did }) => {
      const counts = Object.entries(did).map(([what, count]) => `${figure(count)} ${what}`);
      return [work, name, time(median(rounds)), counts.join(", ")];
    });

/**
 * A ratio is taken within each round, where both sides met the same machine.
 * @type {(sides: Omit<Comparison, "title">, results: Result[]) => { a: Result, b: Result, ratios: number[] }}
 */
function compare({ over, under }, results) {
  const [a, b] = [over, under].map(
    ([work, names]) => results.filter((result) => result.work === work && names.includes(result.name)).sort(byTime)[0],
  );
  return { a, b, ratios: a.rounds.map((ms, round) => ms / b.rounds[round]) };
}

/** @type {(comparison: Comparison, results: Result[]) => string[]} */
export function comparisonRow({ title, ...sides }, results) {
  const { a, b, ratios } = compare(sides, results);
  return [
    title,
    [a, b].map(({ name, rounds }) => `${name} ${time(median(rounds))}`).join(" / "),
    figure(median(ratios)),
    `${figure(Math.min(...ratios))} to ${figure(Math.max(...ratios))}`,
  ];
}

/**
 * The headline table's rows: each contender's milliseconds at each work, and then each of `ours` against the fastest peer.
 * @type {(peers: Record<string, string[]>, ours: string[], results: Map<string, Result[]>) => string[][]}
 */
export function headlineRows(peers, ours, results) {
  const works = Object.keys(peers);
  const ms = (name) => (work) => {
    const result = results.get(work).find((result) => result.name === name);
    return result ? median(result.rounds).toPrecision(3) : "";
  };
  const speed = (name) => (work) => {
    const { ratios } = compare({ over: [work, peers[work]], under: [work, [name]] }, results.get(work));
    return `${median(ratios).toFixed(2)}×`;
  };
  return [
    ...[...ours, ...new Set(Object.values(peers).flat())].map((name) => [name, ...works.map(ms(name))]),
    ...ours.map((name) => [`Speed of ${name}, against the fastest peer`, ...works.map(speed(name))]),
  ];
}
