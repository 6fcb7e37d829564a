// A bar chart of milliseconds a tick, as SVG.

const [LEFT, WIDTH, ROW] = [190, 430, 22];

/** `groups` maps a scene's name to pairs of a contender and its time. Each scene has a scale of its own. */
export function chart(groups) {
  const parts = [];
  let y = 4;
  for (const [scene, bars] of Object.entries(groups)) {
    const longest = Math.max(...bars.map(([, ms]) => ms));
    y += ROW;
    parts.push(`<text x="12" y="${y}" font-weight="bold">${scene}: milliseconds a tick, lower is better</text>`);
    for (const [name, ms] of bars.toSorted((a, b) => a[1] - b[1])) {
      y += ROW;
      const [width, fill] = [Math.round((WIDTH * ms) / longest), name.startsWith("twinstep") ? "#1f6feb" : "#9aa4af"];
      parts.push(
        `<text x="${LEFT - 8}" y="${y}" text-anchor="end">${name}</text>` +
          `<rect x="${LEFT}" y="${y - 13}" width="${width}" height="17" fill="${fill}"/>` +
          `<text x="${LEFT + width + 6}" y="${y}">${ms.toPrecision(3)}</text>`,
      );
    }
    y += ROW / 2;
  }
  const size = `width="${LEFT + WIDTH + 50}" height="${y + 6}"`;
  const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`;
  return [head, `<rect ${size} fill="#fff"/>`, ...parts, "</svg>", ""].join("\n");
}
