// A room as three.js objects: its colliders, its joints and its contacts.

import * as THREE from "three";
import type { Id, KernelView, StoredEntity } from "../../index.js";
import { type Pose, poseOf } from "../changes.js";
import { appearanceOf, Figure, LAYERS } from "./figure.js";
import { Markers } from "./markers.js";
import { vector } from "./shapes.js";

/** Contacts are asked for one body at a time. */
const MOST_BODIES_WITH_CONTACTS = 2000;
/** A solid that is this many times as large as all the others together is their ground, and is left out of the frame. */
const GROUND_RATIO = 3;
const MOST_GROUNDS = 3;

const diagonal = (box: THREE.Box3) => box.getSize(new THREE.Vector3()).length();
const unionOf = (boxes: THREE.Box3[]) => boxes.reduce((all, box) => all.union(box), new THREE.Box3());

export class Model extends THREE.Group {
  readonly counts = { solids: 0, triggers: 0, joints: 0, contacts: 0 };
  readonly #figures = new Map<Id, Figure>();
  readonly #jointMarkers = new Markers("#ff4fc3", LAYERS.joints);
  readonly #contactMarkers = new Markers("#ff3b3b", LAYERS.contacts);
  #jointed: StoredEntity[] = [];
  #moving: Id[] = [];
  #selected: Id | undefined;

  constructor() {
    super();
    this.add(this.#jointMarkers, this.#contactMarkers);
  }

  /** Makes it show exactly these entities, and keeps the figures of those that look as they did. */
  setEntities(entities: StoredEntity[], latest: Map<Id, Pose>): void {
    const gone = new Map(this.#figures);
    for (const entity of entities) {
      const appearance = appearanceOf(entity);
      let figure = gone.get(entity.id);
      if (figure?.appearance === appearance) gone.delete(entity.id);
      else figure = new Figure(entity, appearance);
      if (!figure.parent) this.add(figure);
      // A scene does not say where wheels are.
      figure.place({ ...latest.get(entity.id), ...poseOf(entity) });
      this.#figures.set(entity.id, figure);
    }
    for (const [id, figure] of gone) {
      figure.discard();
      if (this.#figures.get(id) === figure) this.#figures.delete(id);
    }
    this.#jointed = entities.filter(({ joint }) => joint);
    const moving = entities.filter(
      ({ rigidBody, characterMovement }) => characterMovement || rigidBody?.bodyType === "dynamic",
    );
    this.#moving = moving.slice(0, MOST_BODIES_WITH_CONTACTS).map(({ id }) => id);
    for (const kind of ["solids", "triggers"] as const) {
      this.counts[kind] = [...this.#figures.values()].reduce((sum, { counts }) => sum + counts[kind], 0);
    }
    this.select(this.#selected);
  }

  /** Returns whether any of them differs from what is shown. */
  setPoses(poses: Map<Id, Pose>): boolean {
    let hasChanged = false;
    for (const [id, pose] of poses) hasChanged = (this.#figures.get(id)?.place(pose) ?? false) || hasChanged;
    return hasChanged;
  }

  select(id: Id | undefined): void {
    this.#selected = id;
    for (const [other, figure] of this.#figures) figure.isSelected = other === id;
  }

  /** Draws each joint from one body through its two anchors to the other, and each contact with its normal. */
  updateMarkers(view: KernelView, normalLength: number): void {
    const paths = this.#jointed.flatMap(({ id, joint }) => {
      const [a, b] = [this.#figures.get(joint?.bodyA ?? id), joint && this.#figures.get(joint.bodyB)];
      if (!joint || !a || !b) return [];
      const anchor = (body: Figure, local: THREE.Vector3) => local.applyQuaternion(body.quaternion).add(body.position);
      return [[a.position, anchor(a, vector(joint.anchorA)), anchor(b, vector(joint.anchorB)), b.position] as const];
    });
    this.#jointMarkers.show(
      paths.flatMap(([, onA, onB]) => [onA, onB]),
      paths.flatMap(([a, onA, onB, b]) => [a, onA, onA, onB, onB, b]),
    );

    const asked = new Set<Id>();
    const contacts = this.#moving.flatMap((id) => {
      asked.add(id);
      return view.contacts(id).filter(({ entity }) => !asked.has(entity));
    });
    this.#contactMarkers.show(
      contacts.map(({ point }) => vector(point)),
      contacts.flatMap(({ point, normal }) => [
        vector(point),
        vector(point).addScaledVector(vector(normal), normalLength),
      ]),
    );
    Object.assign(this.counts, { joints: paths.length, contacts: contacts.length });
  }

  /** The box round everything, and that round what is worth looking at first. */
  bounds(): { all: THREE.Box3; focus: THREE.Box3 } {
    const boxes = [...this.#figures.values()].map((figure) => {
      const box = new THREE.Box3().setFromObject(figure);
      return box.isEmpty() ? box.expandByPoint(figure.position) : box;
    });
    if (boxes.length === 0) boxes.push(new THREE.Box3(vector([-1, -1, -1]), vector([1, 1, 1])));
    boxes.sort((a, b) => diagonal(b) - diagonal(a));
    const all = unionOf(boxes);
    let focus = all;
    for (const [index, box] of boxes.slice(0, MOST_GROUNDS).entries()) {
      const rest = unionOf(boxes.slice(index + 1));
      if (diagonal(rest) > 0 && diagonal(box) > GROUND_RATIO * diagonal(rest))
        focus = rest.expandByScalar(diagonal(rest) / 2);
    }
    return { all, focus };
  }
}
