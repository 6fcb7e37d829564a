// A level is a list of triangles, each of three [x, y, z] corners, anticlockwise when seen from outside. Y is up.

import { readFileSync } from "node:fs";

/** A level that cannot be used. Its message is for the user. */
export class LevelError extends Error {}

/** A convex polygon as triangles. */
export const fan = (corners) => corners.slice(2).map((corner, i) => [corners[0], corners[i + 1], corner]);

/** A walled yard, with a plateau in the middle and a ramp up each of its sides. */
export function builtInLevel() {
  const side = [
    ...fan([
      [0, 0, 0],
      [20, 0, 20],
      [20, 0, -20],
    ]), // floor
    ...fan([
      [20, 0, -20],
      [20, 0, 20],
      [20, 4, 20],
      [20, 4, -20],
    ]), // outer wall
    ...fan([
      [0, 3, 0],
      [5, 3, 5],
      [5, 3, -5],
    ]), // plateau
    ...fan([
      [5, 0, 5],
      [5, 0, -5],
      [5, 3, -5],
      [5, 3, 5],
    ]), // its cliff
    ...fan([
      [5, 3, -2],
      [5, 3, 2],
      [14, 0, 2],
      [14, 0, -2],
    ]), // ramp
    ...fan([
      [5, 0, 2],
      [14, 0, 2],
      [5, 3, 2],
    ]),
    ...fan([
      [5, 0, -2],
      [5, 3, -2],
      [14, 0, -2],
    ]),
  ];
  const turns = [
    ([x, y, z]) => [x, y, z],
    ([x, y, z]) => [z, y, -x],
    ([x, y, z]) => [-x, y, -z],
    ([x, y, z]) => [-z, y, x],
  ];
  return turns.flatMap((turn) => side.map((triangle) => triangle.map(turn)));
}

/** The faces of a Wavefront OBJ file. */
export function readObj(path) {
  const points = [];
  const triangles = [];
  for (const [index, line] of readText(path)
    .split(/\r\n?|\n/)
    .entries()) {
    const [kind, ...words] = line.split("#")[0].trim().split(/\s+/);
    const fault = (what) => new LevelError(`line ${index + 1}: ${what}`);
    if (kind === "v") {
      const point = words.slice(0, 3).map(Number);
      if (point.length < 3 || !point.every(Number.isFinite)) throw fault("a vertex needs three finite numbers");
      points.push(point);
    } else if (kind === "f") {
      if (words.length < 3) throw fault("a face needs at least three corners");
      const corners = words.map((word) => {
        // Vertices count from 1, or back from the latest one when negative.
        const number = Number(word.split("/")[0]);
        const corner = points[number < 0 ? points.length + number : number - 1];
        if (!corner) throw fault(`"${word}" is not one of the ${points.length} vertices so far`);
        return corner;
      });
      for (const triangle of fan(corners)) triangles.push(triangle);
    }
  }
  if (triangles.length === 0)
    throw new LevelError('no faces found; expected a Wavefront OBJ file, with "v" and "f" lines');
  return triangles;
}

function readText(path) {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new LevelError({ ENOENT: "no such file", EISDIR: "a folder, not a file" }[error.code] ?? error.message);
  }
}
