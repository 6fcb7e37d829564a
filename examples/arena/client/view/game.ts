// Turns a session into a picture.

import * as THREE from "three";
import { type Aim, directionOf } from "../../shared/aim.ts";
import { DOOR, EYE_HEIGHT, lift, PAD, PROPS, SCENERY, TICK_RATE_HZ, wall } from "../../shared/level.ts";
import type { Frame, Shot } from "../../shared/protocol.ts";
import type { Session, Sight } from "../session.ts";
import { Effects } from "./effects.ts";
import { CAPSULE } from "./figure.ts";
import { colourOf } from "./materials.ts";
import { DebugLines, Stage } from "./stage.ts";

const CAMERA_DISTANCE = 5.5;
const RING_EVERY_SECONDS = 0.4;

export class GameView {
  readonly stage: Stage;
  /** Where the server last had the player's character. */
  readonly ghost = new THREE.Mesh(
    CAPSULE,
    new THREE.MeshBasicMaterial({ color: "white", transparent: true, depthWrite: false }),
  );
  readonly kernelLines = new DebugLines("#ff1fa8");
  readonly snapshotLines = new DebugLines("#00c853");
  /** The point that the player aims from, as it was last drawn. */
  readonly eye = new THREE.Vector3();
  readonly #effects = new Effects();
  /** Frames whose shots are shown once the picture has reached their tick. */
  #waiting: Frame[] = [];
  #cameraDistance = CAMERA_DISTANCE;
  #sinceRing = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
    for (const entity of [...SCENERY, ...PROPS, DOOR, PAD, lift(0)]) this.stage.put(entity);
    this.stage.scene.add(this.ghost, this.kernelLines, this.snapshotLines, this.#effects);
  }

  receive(frame: Frame): void {
    if (frame.wall) this.stage.put(wall(frame.wall));
    this.#waiting = [...this.#waiting.slice(-TICK_RATE_HZ), frame];
  }

  /** Puts everything in its place for the next picture. */
  place(session: Session, aim: Aim, elapsedSeconds: number): void {
    const sight = session.look(elapsedSeconds);
    const { predictor, authority, snapshot } = session.prediction;
    const me = { ...authority, ...aim, position: sight.own.position, velocity: predictor.state.velocity };
    this.stage.show(sight.bodies, [me, ...sight.players.filter(({ id }) => id !== me.id)], elapsedSeconds);
    this.#placeLift(sight);
    this.#placeCamera(me.id, sight, aim, elapsedSeconds);
    this.ghost.position.copy(authority.position);
    this.ghost.material.opacity = Math.min(this.ghost.position.distanceTo(me.position), 0.4);
    if (this.snapshotLines.visible) this.snapshotLines.show(snapshot.debugLines());

    for (const frame of this.#waiting.filter(({ tick }) => tick <= sight.tick)) {
      for (const shot of frame.shots) this.#showShot(shot, frame, me.id);
    }
    this.#waiting = this.#waiting.filter(({ tick }) => tick > sight.tick);
    this.#sinceRing += elapsedSeconds;
    if (this.#sinceRing > RING_EVERY_SECONDS) {
      this.#sinceRing = 0;
      this.#effects.ring(this.stage.solids.get("pad")?.position ?? this.eye);
    }
    this.#effects.advance(elapsedSeconds);
  }

  /** The player's own tracer does not wait for the server. What it hit does. */
  showOwnShot({ id, prediction }: Session, direction: THREE.Vector3): void {
    const others = [...this.stage.figures].filter(([other]) => other !== id).flatMap(([, figure]) => figure.children);
    const meshes = [...this.stage.solids.values(), ...others.filter((part) => part instanceof THREE.Mesh)];
    const to = this.eye.clone().addScaledVector(direction, this.#reach(direction, 80, meshes));
    this.#effects.tracer(this.stage.figures.get(id)?.muzzle ?? this.eye, to, colourOf(prediction.authority.slot));
  }

  /**
   * The player lives ahead of the server and everyone else behind it, so the lift is in two places. It is drawn in the
   * player's time when the player is near, and in the others' time from afar.
   */
  #placeLift({ own, tick }: Sight): void {
    const [x, , z] = lift(0).transform.position;
    const farness = THREE.MathUtils.smoothstep(Math.hypot(own.position.x - x, own.position.z - z), 2.7, 7);
    const { position } = lift(THREE.MathUtils.lerp(own.tick, tick, farness)).transform;
    this.stage.solids.get("lift")?.position.set(...position);
  }

  #placeCamera(id: string, { own }: Sight, aim: Aim, elapsedSeconds: number): void {
    const { camera, solids, figures } = this.stage;
    const back = directionOf(aim).negate();
    this.eye.copy(own.position).y += EYE_HEIGHT;
    const walls = [...SCENERY, { id: "lift" }].flatMap(({ id }) => solids.get(String(id)) ?? []);
    const free = Math.max(this.#reach(back, CAMERA_DISTANCE, walls) - 0.3, 0);
    this.#cameraDistance = Math.min(free, THREE.MathUtils.damp(this.#cameraDistance, free, 5, elapsedSeconds));
    camera.position.copy(this.eye).addScaledVector(back, this.#cameraDistance);
    camera.rotation.set(aim.pitch, aim.yaw, 0, "YXZ");
    const figure = figures.get(id);
    if (figure) figure.label.visible = false;
  }

  #reach(direction: THREE.Vector3, most: number, meshes: THREE.Object3D[]): number {
    return new THREE.Raycaster(this.eye, direction, 0, most).intersectObjects(meshes, false)[0]?.distance ?? most;
  }

  #showShot({ by, from, to, hit }: Shot, { players }: Frame, ownId: string): void {
    const colour = colourOf(players.find(({ id }) => id === by)?.slot ?? 0);
    if (by !== ownId) this.#effects.tracer(this.stage.figures.get(by)?.muzzle ?? from, to, colour);
    if (hit === null) return;
    this.#effects.burst(to, hit === "wall" ? "#e0603c" : colour, hit === "wall" ? 0.3 : 0.12);
    this.stage.figures.get(hit)?.flash();
  }
}
