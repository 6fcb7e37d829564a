// Draws the predicted room.

import * as THREE from "three";
import type { Entity } from "twinstep";
import { tile } from "../../common/client/view/solids.ts";
import { Stage } from "../../common/client/view/stage.ts";
import { stripes, tiled } from "../../common/client/view/textures.ts";
import { CHASSIS, car, carId, GOAL, HALF_LENGTH, HALF_WIDTH, PITCH, SEATS, teamOf, WHEELS } from "../shared/pitch.ts";
import type { Session } from "./session.ts";

export const TEAMS = [
  { name: "Blue", colour: "#2f9bff" },
  { name: "Orange", colour: "#ff8a2b" },
] as const;

const PAINTS = TEAMS.map(({ colour }) => new THREE.MeshStandardMaterial({ color: colour, roughness: 0.35 }));
const DARK = new THREE.MeshStandardMaterial({ color: "#252b40", roughness: 0.5, flatShading: true });
const CHALK = new THREE.MeshBasicMaterial({ color: "#e9f7e4" });
const BOARDS = tiled("#7489c9");
const LOOKS: Record<string, THREE.Material> = {
  grass: tiled("#58b25a"),
  ball: new THREE.MeshStandardMaterial({ map: stripes }),
};
const TYRE = new THREE.CylinderGeometry(0.4, 0.4, 0.35, 10).rotateZ(Math.PI / 2);
const BOARD_HEIGHT = 1.6;

function lookOf(id: string): THREE.Material {
  const [kind = "", number] = id.split(":");
  return (kind === "car" || kind === "net" ? PAINTS[teamOf(Number(number))] : LOOKS[kind]) ?? BOARDS;
}

function part(
  parent: THREE.Object3D,
  geometry: THREE.BufferGeometry,
  material: THREE.Material,
  at: THREE.Vector3Tuple,
) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(...at);
  mesh.castShadow = material !== CHALK;
  parent.add(mesh);
  return mesh;
}

export class View {
  readonly stage: Stage;
  /** Points from the player's car to the ball, which is often out of sight. */
  readonly #arrow = new THREE.Mesh(
    new THREE.ConeGeometry(0.3, 0.9, 4)
      .rotateX(Math.PI / 2)
      .scale(1, 0.3, 1)
      .translate(0, 0, 2.8),
    CHALK,
  );
  readonly #tyres = new Map<string, THREE.Mesh[]>();
  /** The direction in which the camera looks, which trails the car's. */
  #ahead: THREE.Vector3 | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, 42, lookOf);
    for (const entity of PITCH.entities) this.#addScenery(entity);
    const { scene } = this.stage;
    scene.add(this.#arrow);
    part(scene, new THREE.RingGeometry(5.8, 6, 48).rotateX(-Math.PI / 2), CHALK, [0, 0.02, 0]);
    const line = new THREE.PlaneGeometry(2 * HALF_WIDTH, 0.2).rotateX(-Math.PI / 2);
    for (const z of [-HALF_LENGTH + 0.1, 0, HALF_LENGTH - 0.1]) part(scene, line, CHALK, [0, 0.02, z]);
    for (const [team, paint] of PAINTS.entries()) {
      const z = team ? HALF_LENGTH : -HALF_LENGTH;
      part(scene, new THREE.BoxGeometry(GOAL.width + 0.8, 0.4, 0.5), paint, [0, GOAL.height + 0.2, z]);
      for (const side of [-1, 1]) {
        part(scene, new THREE.BoxGeometry(0.45, GOAL.height, 0.5), paint, [
          side * (GOAL.width / 2 + 0.18),
          GOAL.height / 2,
          z,
        ]);
      }
    }
    for (const seat of SEATS) this.#addCar(seat);
  }

  place(session: Session, elapsedSeconds: number): void {
    const { stage } = this;
    const alpha = session.update();
    session.room.ease(elapsedSeconds);
    for (const id of ["ball", ...SEATS.map(carId)]) {
      const pose = session.room.drawPose(id, alpha);
      Object.assign(stage.solids.get(id) ?? {}, { visible: !!pose });
      if (pose) stage.pose(id, pose);
    }
    for (const { entity, wheels } of session.vehicles) {
      for (const [i, { suspensionLength, rotation, steer }] of wheels.entries()) {
        const tyre = this.#tyres.get(String(entity))?.[i];
        tyre?.position.setY((WHEELS[i]?.position[1] ?? 0) - suspensionLength);
        tyre?.rotation.set(rotation, -steer, 0, "YXZ");
      }
    }
    const [own, ball] = [stage.solids.get(carId(session.seat)), stage.solids.get("ball")];
    if (!own || !ball) return;
    this.#arrow.position.copy(own.position);
    this.#arrow.lookAt(ball.position);
    this.#follow(own, elapsedSeconds);
  }

  /** Walls are drawn as low boards, so that the camera sees over them. */
  #addScenery(entity: Entity): void {
    const [kind] = String(entity.id).split(":");
    const mesh = kind === "lid" || kind === "goal" ? undefined : this.stage.put(entity);
    if (!mesh || (kind !== "wall" && kind !== "net")) return;
    const share = BOARD_HEIGHT / (2 * mesh.position.y);
    mesh.geometry.scale(1, share, 1);
    mesh.position.y *= share;
    tile(mesh.geometry, mesh.position);
  }

  #addCar(seat: number): void {
    const body = this.stage.put(car(seat));
    if (!body) return;
    body.visible = false;
    part(body, new THREE.BoxGeometry(1.4, 0.45, 1.4), DARK, [0, CHASSIS[1] / 2 + 0.2, -0.2]);
    part(body, new THREE.BoxGeometry(1.9, 0.08, 0.4), DARK, [0, CHASSIS[1] / 2 + 0.25, -1.45]);
    this.#tyres.set(
      carId(seat),
      WHEELS.map(({ position }) => part(body, TYRE, DARK, [...position])),
    );
  }

  #follow(own: THREE.Object3D, elapsedSeconds: number): void {
    const front = own.getWorldDirection(new THREE.Vector3()).setY(0);
    this.#ahead = (this.#ahead ?? front).lerp(front, 1 - Math.exp(-5 * elapsedSeconds)).normalize();
    const { camera } = this.stage;
    camera.position
      .copy(own.position)
      .addScaledVector(this.#ahead, -9)
      .setY(own.position.y + 4.5);
    camera.lookAt(own.position.clone().addScaledVector(this.#ahead, 6));
  }
}
