// The game's colours. Every texture is painted here, so there are no files to load.

import { CanvasTexture, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace } from "three";

const PLAYER_COLOURS = "#ff5a5f #2f9bff #ffc233 #b86bff #ff8fc7 #35d6e8 #f2f2f2 #ff8a2b #3ddc84 #c6e84a #8f7bff".split(
  " ",
);

export function colourOf(slot: number): string {
  return PLAYER_COLOURS[slot % PLAYER_COLOURS.length] ?? "white";
}

export function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.anisotropy = 8;
  return texture;
}

/** Four tiles, of one metre each. */
const tiles = paint(256, 256, (pen) => {
  pen.fillStyle = "#cdd0d8";
  pen.fillRect(0, 0, 256, 256);
  for (const x of [0, 128]) {
    for (const y of [0, 128]) {
      pen.fillStyle = x === y ? "#ffffff" : "#f0f1f5";
      pen.fillRect(x + 1.5, y + 1.5, 125, 125);
    }
  }
});
tiles.wrapS = tiles.wrapT = RepeatWrapping;
tiles.repeat.set(0.5, 0.5);

const planks = paint(128, 128, (pen) => {
  pen.fillStyle = "#e9b068";
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = "#c98d48";
  for (const y of [38, 63, 88]) pen.fillRect(0, y, 128, 2);
  pen.strokeStyle = "#b9763a";
  pen.lineWidth = 15;
  pen.strokeRect(7, 7, 114, 114);
  pen.stroke(new Path2D("M10 118 118 10"));
});

const stripes = paint(192, 8, (pen) => {
  for (const [i, colour] of ["#ff5a5f", "white", "#2f9bff", "white", "#ffc233", "white"].entries()) {
    pen.fillStyle = colour;
    pen.fillRect(32 * i, 0, 32, 8);
  }
});

const tiled = (color: string) => new MeshStandardMaterial({ color, map: tiles, roughness: 0.9 });

const LOOKS: Record<string, MeshStandardMaterial> = {
  floor: tiled("#c3cbdc"),
  rail: tiled("#7489c9"),
  deck: tiled("#7489c9"),
  stair: tiled("#f0e3d0"),
  ramp: tiled("#3fbfae"),
  gate: tiled("#f0e3d0"),
  lift: tiled("#ffc233"),
  door: new MeshStandardMaterial({ color: "#e8503a", roughness: 0.5 }),
  crate: new MeshStandardMaterial({ map: planks, roughness: 0.8 }),
  ball: new MeshStandardMaterial({ map: stripes, roughness: 0.35 }),
  pad: new MeshStandardMaterial({ color: "#19e3c4", emissive: "#19e3c4", emissiveIntensity: 0.9 }),
  wall: new MeshStandardMaterial({ roughness: 0.85 }),
};
const PLAIN = tiled("#d8d8d8");

/** By the part of an entity's id before the colon. */
export function lookOf(id: string): MeshStandardMaterial {
  return LOOKS[id.split(":")[0] ?? ""] ?? PLAIN;
}
