// One open file: keeps the stage and the panels in step with its playback, or with a walk through it.

import type { Box3, Ray } from "three";
import type { Id, KernelView, Vec3 } from "../index.js";
import type { Changes } from "./changes.js";
import { counted, element, setList, setStatus, setText } from "./dom.js";
import type { Stage } from "./draw/stage.js";
import { Findings } from "./findings.js";
import type { Inspector } from "./inspector.js";
import type { Keys } from "./keys.js";
import type { Opened } from "./open.js";
import { Playback } from "./playback.js";
import { Walk } from "./walk.js";

/** How long one frame may spend on running ticks, and on checking the file. */
const WORK_MILLISECONDS = 25;
const CHECK_MILLISECONDS = 10;
/** While it plays, reading the whole scene again may take up one part in this many of the time. */
const REREAD_SHARE = 5;
const WALK_DISTANCE = 6;
/** How far above the player's centre the camera looks, in metres. */
const EYE_HEIGHT = 0.4;
const HELP = {
  looking: "Drag to turn, right-drag to pan, scroll to zoom, click to inspect",
  walking: "WASD to walk, Space to jump, Shift to sprint, C to crouch, drag to turn, Esc to stop",
};

export class Session {
  readonly playback: Playback;
  readonly #findings: Findings;
  readonly #bounds: Box3;
  #walk: Walk | undefined;
  #cameraBeforeWalk: (() => void) | undefined;
  /** Where the last click met a solid. A walk starts there. */
  #clicked: Vec3 | undefined;
  #shownView: KernelView | undefined;
  #shownTick = -1;
  #shownCorrections = -1;
  #rereadAt = 0;

  constructor(
    private readonly opened: Opened,
    private readonly stage: Stage,
    private readonly inspector: Inspector,
    private readonly keys: Keys,
  ) {
    this.#findings = new Findings(opened);
    this.playback = new Playback(opened, this.#findings);
    this.#reread();
    const { all, focus } = stage.model.bounds();
    this.#bounds = focus.clone().expandByPoint(focus.min.clone().setY(all.min.y));
    stage.frame(focus);
    this.select(undefined);
    setText("name", opened.name);
    document.title = `${opened.name} – Twinstep viewer`;
    setList("warnings", opened.warnings);
  }

  get isWalking(): boolean {
    return this.#walk !== undefined;
  }

  get #view(): KernelView {
    return this.#walk?.view ?? this.playback.run.view;
  }

  get #changes(): Changes {
    return (this.#walk ?? this.playback).changes;
  }

  select(id: Id | undefined): void {
    this.inspector.selected = id;
    this.inspector.show(this.#view);
    this.stage.model.select(id);
    this.stage.isStale = true;
  }

  /** Selects what a ray meets. Another click on the same spot goes on to what is behind. */
  pick({ origin, direction }: Ray, includeTriggers: boolean): void {
    const hits = this.#view.raycastAll({ origin, direction, includeTriggers }).filter(({ distance }) => distance > 0);
    const point = this.#view.raycast({ origin, direction })?.point;
    const isSameSpot = JSON.stringify(point) === JSON.stringify(this.#clicked);
    const after = isSameSpot ? hits.findIndex(({ entity }) => entity === this.inspector.selected) : -1;
    this.#clicked = point;
    this.select(hits[after + 1]?.entity);
  }

  startWalk(): void {
    const { stage, playback } = this;
    const copy = playback.run.view.fork();
    try {
      this.#walk = new Walk(copy, this.#bounds, this.#clicked, this.opened.animation);
    } catch (error) {
      copy.dispose();
      throw error;
    }
    playback.isPlaying = false;
    const [target, distance] = [stage.orbit.target.clone(), stage.distance];
    this.#cameraBeforeWalk = () => stage.lookAt(target, distance);
    stage.lookAt(this.#walk.position, WALK_DISTANCE);
    this.select(this.#walk.id);
  }

  stopWalk(): void {
    if (!this.#walk) return;
    this.#walk.view.dispose();
    this.#walk = undefined;
    this.playback.changes.isEdited = true;
    this.#cameraBeforeWalk?.();
    this.select(undefined);
  }

  /** Call it once a frame. */
  update(elapsedSeconds: number): void {
    const [walk, deadline] = [this.#walk, performance.now() + WORK_MILLISECONDS];
    if (walk) {
      walk.work(elapsedSeconds, deadline, this.keys.intent(this.stage.heading));
      this.stage.lookAt({ ...walk.position, y: walk.position.y + EYE_HEIGHT });
    } else {
      this.playback.work(elapsedSeconds, deadline);
    }
    this.#findings.work(performance.now() + CHECK_MILLISECONDS);
    // The ticks on the way to a distant one are not worth drawing.
    if (walk || this.playback.isPlaying || this.playback.hasArrived) this.#showRoom();
    this.#showControls();
    if (this.stage.isStale) this.stage.draw(this.#cameraReach());
  }

  dispose(): void {
    this.#walk?.view.dispose();
    this.playback.dispose();
    this.#findings.dispose();
  }

  /** Keeps the camera on the player's side of any wall. */
  #cameraReach(): number {
    if (!this.#walk) return Infinity;
    const { camera, orbit, distance } = this.stage;
    const ray = { origin: orbit.target, direction: camera.position.clone().sub(orbit.target), maxDistance: distance };
    return Math.max(0.9 * (this.#view.raycast({ ...ray, exclude: [this.#walk.id] })?.distance ?? Infinity), 0.1);
  }

  #reread(): void {
    const started = performance.now();
    const { entities } = this.#view.scene();
    this.stage.model.setEntities(entities, this.#changes.poses);
    this.inspector.list(entities.map(({ id }) => id));
    setText("summary", `${this.opened.kind}, ${counted(entities.length, "entity", "entities")}`);
    this.#changes.isEdited = false;
    this.#changes.poses.clear();
    this.#rereadAt = started + REREAD_SHARE * (performance.now() - started);
  }

  #showRoom(): void {
    const [view, changes, { model }] = [this.#view, this.#changes, this.stage];
    const rereads = changes.isEdited && (!this.playback.isPlaying || performance.now() >= this.#rereadAt);
    if (!rereads && view === this.#shownView && view.tick === this.#shownTick) return;
    const { selected } = this.inspector;
    const isSelectedStale = rereads || (selected !== undefined && changes.poses.has(selected));
    if (rereads) this.#reread();
    const contactsBefore = model.counts.contacts;
    const hasMoved = model.setPoses(changes.poses);
    changes.poses.clear();
    model.updateMarkers(view, this.stage.distance / 40);
    this.stage.isStale ||= rereads || hasMoved || model.counts.contacts !== contactsBefore;
    if (isSelectedStale) this.inspector.show(view);
    [this.#shownView, this.#shownTick] = [view, view.tick];
    for (const [kind, count] of Object.entries(model.counts)) setText(`count-${kind}`, count);
    setText("tick", view.tick);
    setText("hash", view.stateHash().slice(0, 16));
  }

  #showControls(): void {
    const { playback, isWalking } = this;
    const { verdict, corrections } = this.#findings;
    setStatus("verdict", verdict.text, verdict.isBad);
    if (corrections.length !== this.#shownCorrections) setList("corrections", corrections);
    this.#shownCorrections = corrections.length;
    setText("play", playback.isPlaying ? "Pause" : "Play");
    setText("walk", isWalking ? "Stop walking" : "Walk");
    setText("help", isWalking ? HELP.walking : playback.hasArrived || playback.isPlaying ? HELP.looking : "Seeking…");
    this.keys.areSteering = isWalking;
    const scrubber = element("scrubber", HTMLInputElement);
    const wanted = { min: String(playback.firstTick), max: String(playback.endTick), value: String(playback.target) };
    for (const key of ["min", "max", "value"] as const) if (scrubber[key] !== wanted[key]) scrubber[key] = wanted[key];
    element("walk", HTMLButtonElement).toggleAttribute("disabled", false);
    for (const control of [scrubber, element("play", HTMLButtonElement)])
      control.toggleAttribute("disabled", isWalking);
  }
}
