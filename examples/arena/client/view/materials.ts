// The game's colours.

import { MeshStandardMaterial } from "three";
import { paint, stripes, tiled } from "../../../common/client/view/textures.ts";
import { kindOf } from "../../shared/level.ts";
import { slotOfLimb } from "../../shared/ragdoll.ts";

const PLAYER_COLOURS = "#ff5a5f #2f9bff #ffc233 #b86bff #ff8fc7 #35d6e8 #f2f2f2 #ff8a2b #3ddc84 #c6e84a #8f7bff".split(
  " ",
);

export function colourOf(slot: number): string {
  return PLAYER_COLOURS[slot % PLAYER_COLOURS.length] ?? "white";
}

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

const hoops = paint(64, 64, (pen) => {
  pen.fillStyle = "#2f7fe0";
  pen.fillRect(0, 0, 64, 64);
  pen.fillStyle = "#eef2fa";
  for (const y of [14, 45]) pen.fillRect(0, y, 64, 5);
  pen.fillRect(0, 19, 6, 26);
});

const LOOKS: Record<string, MeshStandardMaterial> = {
  floor: tiled("#c3cbdc"),
  rail: tiled("#7489c9"),
  deck: tiled("#7489c9"),
  stair: tiled("#f0e3d0"),
  ramp: tiled("#3fbfae"),
  gate: tiled("#f0e3d0"),
  cover: tiled("#f2a38c"),
  terrain: new MeshStandardMaterial({ color: "#6fbf5a", roughness: 1 }),
  seesaw: new MeshStandardMaterial({ color: "#ffc233", roughness: 0.6 }),
  barrel: new MeshStandardMaterial({ map: hoops, roughness: 0.4 }),
  lift: tiled("#ffc233"),
  door: new MeshStandardMaterial({ color: "#e8503a", roughness: 0.5 }),
  crate: new MeshStandardMaterial({ map: planks, roughness: 0.8 }),
  ball: new MeshStandardMaterial({ map: stripes, roughness: 0.35 }),
  pad: new MeshStandardMaterial({ color: "#19e3c4", emissive: "#19e3c4", emissiveIntensity: 0.9 }),
  wall: new MeshStandardMaterial({ roughness: 0.85 }),
};
const PLAIN = tiled("#d8d8d8");
const SKINS = PLAYER_COLOURS.map((color) => new MeshStandardMaterial({ color, roughness: 0.45 }));

export function lookOf(id: string): MeshStandardMaterial {
  return (kindOf(id) === "limb" ? SKINS[slotOfLimb(id)] : LOOKS[kindOf(id)]) ?? PLAIN;
}
