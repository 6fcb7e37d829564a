// A player, as a little robot.

import * as THREE from "three";
import { paint } from "../../../common/client/view/textures.ts";
import { centreHeight, HEAD } from "../../shared/character.ts";
import { STANDING } from "../../shared/level.ts";
import { MAX_HEALTH, type PlayerFrame } from "../../shared/protocol.ts";
import { colourOf } from "./materials.ts";

export const CAPSULE = new THREE.CapsuleGeometry(0.35, 1.1, 6, 16);
const TRUNK = new THREE.CapsuleGeometry(0.33, 0.36, 8, 20);
const SKULL = new THREE.SphereGeometry(HEAD.radius, 20, 14);
const VISOR = new THREE.CapsuleGeometry(0.1, 0.2, 4, 12).rotateZ(Math.PI / 2);
const LIMB = new THREE.CapsuleGeometry(0.12, 0.22, 4, 10).translate(0, -0.17, 0);
const PACK = new THREE.CapsuleGeometry(0.11, 0.34, 4, 10);
const BARREL = new THREE.CylinderGeometry(0.085, 0.06, 0.7, 10).rotateX(Math.PI / 2).translate(0, 0, -0.25);
const DARK = new THREE.MeshStandardMaterial({ color: "#252b40", roughness: 0.4 });
const LIGHT = new THREE.MeshStandardMaterial({ color: "#eef2fa", roughness: 0.4 });

export class Figure extends THREE.Group {
  readonly label = new THREE.Sprite();
  readonly #skin = new THREE.MeshStandardMaterial({ roughness: 0.45, emissive: "white", emissiveIntensity: 0 });
  readonly #trunk: THREE.Mesh;
  readonly #head: THREE.Mesh;
  readonly #gun: THREE.Mesh;
  readonly #legs: THREE.Mesh[];
  #labelled = "";
  #stride = 0;

  constructor() {
    super();
    this.#trunk = this.#part(TRUNK, this.#skin, 0, -0.08, 0);
    this.#head = this.#part(SKULL, this.#skin, 0, HEAD.height, 0);
    this.#head.add(this.#part(VISOR, DARK, 0, 0.02, -0.17));
    for (const x of [-0.11, 0.11]) this.#trunk.add(this.#part(PACK, LIGHT, x, 0.1, 0.34));
    this.#gun = this.#part(BARREL, DARK, 0.43, 0.15, -0.05);
    this.#legs = [-0.15, 0.15].map((x) => this.#part(LIMB, DARK, x, -0.5, 0));
    this.label.scale.set(2.2, 0.69, 1);
    this.add(this.label);
  }

  get muzzle(): THREE.Vector3 {
    return this.#gun.localToWorld(new THREE.Vector3(0, 0, -0.6));
  }

  show(player: PlayerFrame, elapsedSeconds: number): void {
    const { position, velocity, name, slot, health, yaw, pitch } = player;
    // The head goes down with the top of the capsule, as its hitbox does.
    const drop = STANDING - centreHeight(player);
    this.#head.position.y = HEAD.height - drop;
    this.#trunk.scale.y = 1 - 1.2 * drop;
    this.label.position.y = 1.35 - drop;
    for (const leg of this.#legs) leg.position.y = drop - 0.5;
    this.position.copy(position);
    this.rotation.y = yaw;
    this.#gun.rotation.x = pitch;
    const speed = Math.min(Math.hypot(velocity.x, velocity.z), 8);
    this.#stride += 2.4 * speed * elapsedSeconds;
    for (const [i, leg] of this.#legs.entries()) leg.rotation.x = (speed / 7) * Math.sin(this.#stride + i * Math.PI);
    this.#skin.emissiveIntensity *= Math.exp(-8 * elapsedSeconds);
    if (this.#labelled !== `${slot} ${health} ${name}`) this.#dress(name, slot, health);
  }

  flash(): void {
    this.#skin.emissiveIntensity = 1;
  }

  discard(): void {
    this.removeFromParent();
    for (const resource of [this.#skin, this.label.material, this.label.material.map]) resource?.dispose();
  }

  #dress(name: string, slot: number, health: number): void {
    this.#labelled = `${slot} ${health} ${name}`;
    this.#skin.color.set(colourOf(slot));
    this.label.material.map?.dispose();
    this.label.material.needsUpdate = true;
    this.label.material.map = paint(256, 80, (pen) => {
      Object.assign(pen, { font: "bold 34px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
      Object.assign(pen, { fillStyle: "white", strokeStyle: "#252b40", lineWidth: 7 });
      pen.strokeText(name, 128, 38, 240);
      pen.fillText(name, 128, 38, 240);
      for (let i = 0; i < MAX_HEALTH; i++) {
        pen.fillStyle = i < health ? colourOf(slot) : "#252b4080";
        pen.fillRect(130 + 30 * (i - MAX_HEALTH / 2), 54, 26, 11);
      }
    });
  }

  #part(geometry: THREE.BufferGeometry, material: THREE.Material, x: number, y: number, z: number): THREE.Mesh {
    const mesh = new THREE.Mesh(geometry, material);
    mesh.position.set(x, y, z);
    mesh.castShadow = true;
    this.add(mesh);
    return mesh;
  }
}
