// Every texture is painted by code, so there are no files to load.

import { CanvasTexture, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace } from "three";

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

export const stripes = paint(192, 8, (pen) => {
  for (const [i, colour] of ["#ff5a5f", "white", "#2f9bff", "white", "#ffc233", "white"].entries()) {
    pen.fillStyle = colour;
    pen.fillRect(32 * i, 0, 32, 8);
  }
});

export const tiled = (color: string) => new MeshStandardMaterial({ color, map: tiles, roughness: 0.9 });
