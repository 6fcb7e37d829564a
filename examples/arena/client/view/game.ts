// Turns a moment of the game into a picture.

import * as THREE from "three";
import type { CollisionSnapshot, Entity } from "twinstep/character";
import { Stage } from "../../../common/client/view/stage.ts";
import type { Aim } from "../../shared/aim.ts";
import { centreHeight, holdingPose } from "../../shared/character.ts";
import { kindOf, lift, STANDING, TICK_RATE_HZ, wall } from "../../shared/level.ts";
import type { Frame, PlayerFrame, Pose, Shot } from "../../shared/protocol.ts";
import { limbOf } from "../../shared/ragdoll.ts";
import type { Session, Sight } from "../session.ts";
import type { Timeline } from "../timeline.ts";
import { ChaseCamera } from "./camera.ts";
import { Effects } from "./effects.ts";
import { CAPSULE, Figure } from "./figure.ts";
import { DebugLines } from "./lines.ts";
import { colourOf, lookOf } from "./materials.ts";

const RING_EVERY_SECONDS = 0.4;

export class GameView {
  readonly stage: Stage;
  readonly figures = new Map<string, Figure>();
  /** Where the server last had the player's character. */
  readonly ghost = new THREE.Mesh(
    CAPSULE,
    new THREE.MeshBasicMaterial({ color: "white", transparent: true, depthWrite: false }),
  );
  readonly kernelLines = new DebugLines("#ff1fa8");
  readonly snapshotLines = new DebugLines("#00c853");
  readonly #camera = new ChaseCamera();
  /** The point that the player aims from, as it was last drawn. */
  readonly eye = this.#camera.eye;
  readonly #effects = new Effects();
  #drawnTick = 0;
  #drawnWall: number[] | undefined;
  /** From the player to the prop that it holds. */
  #grip: THREE.Vector3 | undefined;
  #sinceRing = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, 29, lookOf);
    this.stage.scene.add(this.ghost, this.kernelLines, this.snapshotLines, this.#effects);
  }

  setLevel(level: Entity[]): void {
    for (const id of this.stage.solids.keys()) this.stage.remove(id);
    for (const entity of [...level, lift(0)]) this.stage.put(entity);
    this.#drawnWall = undefined;
  }

  /** Puts everything in its place for the next picture of the game. */
  placeLive(session: Session, aim: Aim, elapsedSeconds: number): void {
    const sight = session.look(elapsedSeconds);
    const { authority, snapshot } = session.prediction;
    const own = { ...sight.own, ...aim };
    // The wall is drawn as the player's own character meets it.
    const now = { ...sight, own, wall: session.timeline.latest.wall ?? [] };
    for (const frame of this.#place(now, session.timeline, snapshot, elapsedSeconds)) {
      for (const shot of frame.shots) this.#showShot(shot, frame, shot.by !== own.id);
    }
    this.#placeHeld(own, snapshot, elapsedSeconds);
    this.ghost.position.copy(authority.position);
    this.ghost.scale.y = centreHeight(authority) / STANDING;
    this.ghost.material.opacity = Math.min(this.ghost.position.distanceTo(own.position), 0.4);
    if (this.snapshotLines.visible) this.snapshotLines.show(snapshot.debugLines());
  }

  /** The same for a replay. It returns the frames that have passed since the last picture. */
  placeReplay(sight: Sight, timeline: Timeline, snapshot: CollisionSnapshot, elapsedSeconds: number): Frame[] {
    const then = snapshot.with({ set: [lift(sight.tick), wall(sight.wall)] });
    const passed = this.#place(sight, timeline, then, elapsedSeconds);
    then.dispose();
    for (const frame of passed) for (const shot of frame.shots) this.#showShot(shot, frame, true);
    this.ghost.material.opacity = 0;
    return passed;
  }

  /** The player's own tracer does not wait for the server. What it hit does. */
  showOwnShot({ id, slot }: PlayerFrame, direction: THREE.Vector3): void {
    const others = [...this.figures].filter(([other]) => other !== id).flatMap(([, figure]) => figure.children);
    const meshes = [...this.stage.solids.values(), ...others.filter((part) => part instanceof THREE.Mesh)];
    const [hit] = new THREE.Raycaster(this.eye, direction, 0, 80).intersectObjects(meshes, false);
    const to = this.eye.clone().addScaledVector(direction, hit?.distance ?? 80);
    this.#effects.tracer(this.figures.get(id)?.muzzle ?? this.eye, to, colourOf(slot));
  }

  #place(sight: Sight, timeline: Timeline, snapshot: CollisionSnapshot, elapsedSeconds: number): Frame[] {
    const { own, tick } = sight;
    if (sight.wall !== this.#drawnWall) this.stage.put(wall(sight.wall));
    this.#drawnWall = sight.wall;
    this.#placeBodies(sight.bodies);
    this.#placeFigures(own, sight.players, elapsedSeconds);
    this.#placeLift(sight);
    this.#camera.follow(own, snapshot, elapsedSeconds);
    this.stage.camera.position.copy(this.#camera.position);
    this.stage.camera.rotation.set(own.pitch, own.yaw, 0, "YXZ");

    this.#sinceRing += elapsedSeconds;
    if (this.#sinceRing > RING_EVERY_SECONDS) {
      this.#sinceRing = 0;
      this.#effects.ring(this.stage.solids.get("pad")?.position ?? this.eye);
    }
    this.#effects.advance(elapsedSeconds);
    // After a jump in time, only the last second's shots are shown.
    const passed = timeline.between(Math.max(this.#drawnTick, tick - TICK_RATE_HZ), tick);
    this.#drawnTick = tick;
    return passed;
  }

  #placeBodies(bodies: Pose[]): void {
    const { stage } = this;
    for (const id of stage.solids.keys()) {
      if (kindOf(id) === "limb" && !bodies.some((body) => body.id === id)) stage.remove(id);
    }
    for (const body of bodies) {
      const newLimb = !stage.solids.has(body.id) && limbOf(body.id);
      if (newLimb) stage.put(newLimb);
      stage.pose(body.id, body);
    }
  }

  #placeFigures(own: PlayerFrame, players: PlayerFrame[], elapsedSeconds: number): void {
    const shown = [own, ...players.filter(({ id }) => id !== own.id)];
    for (const [id, figure] of this.figures) {
      if (shown.some((player) => player.id === id)) continue;
      figure.discard();
      this.figures.delete(id);
    }
    for (const player of shown) {
      const figure = this.figures.get(player.id) ?? new Figure();
      if (!figure.parent) this.stage.scene.add(figure);
      this.figures.set(player.id, figure);
      figure.show(player, elapsedSeconds);
      figure.label.visible = player !== own;
    }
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

  /** The player's own prop is drawn in the player's time. The server's pose would trail by a round trip. */
  #placeHeld(own: PlayerFrame, snapshot: CollisionSnapshot, elapsedSeconds: number): void {
    const mesh = this.stage.solids.get(own.holding ?? "");
    this.#grip = mesh && (this.#grip ?? mesh.position.clone().sub(own.position));
    if (!mesh || !this.#grip) return;
    const { position, rotation } = holdingPose(snapshot, own.id, own.position, own);
    this.#grip.lerp(position.sub(own.position), 1 - Math.exp(-18 * elapsedSeconds));
    mesh.position.addVectors(own.position, this.#grip);
    mesh.quaternion.copy(rotation);
  }

  #showShot({ by, from, to, hit }: Shot, { players }: Frame, needsTracer: boolean): void {
    const colour = colourOf(players.find(({ id }) => id === by)?.slot ?? 0);
    if (needsTracer) this.#effects.tracer(this.figures.get(by)?.muzzle ?? from, to, colour);
    if (hit === null) return;
    this.#effects.burst(to, hit === "wall" ? "#e0603c" : colour, hit === "wall" ? 0.3 : 0.12);
    this.figures.get(hit)?.flash();
  }
}
