// One entity's colliders as three.js objects.

import * as THREE from "three";
import { deriveMovementParams, type Part, type StoredEntity, type Wheel } from "../../index.js";
import type { Pose } from "../changes.js";
import { geometryOf, quaternion, vector } from "./shapes.js";

/** The three.js layers, which the camera shows or hides. */
export const LAYERS = { solids: 0, triggers: 1, joints: 2, contacts: 3 } as const;

const HUES = { static: 0.61, kinematic: 0.47, dynamic: 0.07, character: 0.3 };
/** Finding the creases of a larger mesh takes too long. */
const MOST_OUTLINED_TRIANGLES = 20_000;
const CREASE_DEGREES = 28;

const TRIGGER = new THREE.MeshBasicMaterial({
  color: "#ffd84d",
  transparent: true,
  opacity: 0.16,
  depthWrite: false,
  side: THREE.DoubleSide,
});
const TRIGGER_EDGE = new THREE.LineBasicMaterial({ color: "#ffd84d" });
const SOLID_EDGE = new THREE.LineBasicMaterial({ color: "#11142a", transparent: true, opacity: 0.55 });

/** The hue tells who moves it, and the shade tells neighbours apart. */
function colourOf({ id, rigidBody, characterMovement, velocity }: StoredEntity): THREE.Color {
  const kind = characterMovement ? "character" : (rigidBody?.bodyType ?? (velocity ? "kinematic" : "static"));
  const shade = [...String(id)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 37) % 101, 7) / 101;
  const saturation = kind === "static" ? 0.16 : 0.75;
  return new THREE.Color().setHSL(
    HUES[kind] + 0.06 * (shade - 0.5),
    saturation,
    0.5 + 0.14 * shade,
    THREE.SRGBColorSpace,
  );
}

function partsOf({ collider, instanceSet }: StoredEntity): Part[] {
  if (instanceSet?.layout === "grid") return [{ ...collider, shape: "box", size: instanceSet.cellSize }];
  if (!collider) return instanceSet ? [{ shape: "box" }] : [];
  const { shape } = collider;
  return typeof shape !== "string" && shape.type === "compound"
    ? shape.parts.map((part) => ({ ...collider, ...part }))
    : [collider];
}

function copiesOf({ instanceSet: set }: StoredEntity): THREE.Matrix4[] | undefined {
  if (set?.layout !== "grid") {
    return set?.instances.map(({ position, rotation, scale }) =>
      new THREE.Matrix4().compose(vector(position), quaternion(rotation), vector(scale)),
    );
  }
  return Array.from({ length: set.cells.length / 3 }, (_, i) =>
    new THREE.Matrix4().setPosition(
      new THREE.Vector3()
        .fromArray(set.cells, 3 * i)
        .addScalar(0.5)
        .multiply(set.cellSize),
    ),
  );
}

/** What of an entity decides how it looks, apart from its pose. */
export function appearanceOf(entity: StoredEntity): string {
  const { collider, instanceSet, transform, rigidBody, characterMovement: movement } = entity;
  const character = movement && [movement.radius, movement.halfHeight, movement.shape, movement.crouchHalfHeight];
  return JSON.stringify([collider, instanceSet, transform.scale, rigidBody?.bodyType, character, entity.vehicle]);
}

export class Figure extends THREE.Group {
  readonly counts = { solids: 0, triggers: 0 };
  readonly #material: THREE.MeshLambertMaterial;
  /** A character's solid when it stands, and when it crouches. */
  readonly #stances: THREE.Object3D[] = [];
  readonly #wheels: { tyre: THREE.Object3D; top: number }[] = [];

  constructor(
    entity: StoredEntity,
    readonly appearance: string,
  ) {
    super();
    // The offset keeps the faces behind their own outlines.
    const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.#material = new THREE.MeshLambertMaterial({
      color: colourOf(entity),
      flatShading: true,
      side: THREE.DoubleSide,
      ...offset,
    });
    const scaled = new THREE.Group();
    scaled.scale.copy(entity.transform.scale);
    const copies = copiesOf(entity);
    const parts = partsOf(entity).filter(({ collision }) => collision !== "none");
    const isGoverned = entity.characterMovement?.enableKcc;
    for (const part of parts) {
      if (!isGoverned || part.collision === "trigger" || parts.length > 1)
        scaled.add(this.#part(part, scaled.scale, copies));
    }
    this.add(scaled);
    if (isGoverned) this.#addStances(entity);
    for (const wheel of entity.vehicle?.wheels ?? []) this.#addWheel(wheel);
  }

  set isSelected(isSelected: boolean) {
    this.#material.emissive.set(isSelected ? "#1d4fa0" : "#000000");
  }

  /** Returns whether that changed anything. */
  place({ position, rotation, isCrouched = false, wheels = [] }: Pose): boolean {
    const turned = rotation ? quaternion(rotation) : this.quaternion;
    const [standing, crouching] = this.#stances;
    const isSame =
      this.position.equals(position) &&
      this.quaternion.equals(turned) &&
      (crouching?.visible ?? isCrouched) === isCrouched;
    this.position.copy(position);
    this.quaternion.copy(turned);
    if (standing && crouching) [standing.visible, crouching.visible] = [!isCrouched, isCrouched];
    // The controller's shape stays upright however its entity is turned.
    for (const stance of this.#stances) stance.quaternion.copy(turned).invert();
    for (const [i, { tyre, top }] of this.#wheels.entries()) {
      const report = wheels[i];
      if (!report) continue;
      tyre.position.y = top - report.suspensionLength;
      tyre.rotation.set(report.rotation, -report.steer, 0, "YXZ");
    }
    return !isSame;
  }

  discard(): void {
    this.removeFromParent();
    this.#material.dispose();
    this.traverse((object) => {
      if (object instanceof THREE.Mesh || object instanceof THREE.LineSegments) object.geometry.dispose();
      if (object instanceof THREE.InstancedMesh) object.dispose();
    });
  }

  #addWheel({ position, radius, suspensionLength = radius }: Wheel): void {
    const onItsSide = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    const tyre = this.#part(
      { shape: { type: "disc", radius, halfHeight: radius / 4 }, rotation: onItsSide },
      this.scale,
    );
    const top = tyre.position.copy(vector(position)).y;
    tyre.position.y -= suspensionLength;
    this.#wheels.push({ tyre, top });
    this.add(tyre);
  }

  #addStances(entity: StoredEntity): void {
    const { radius, halfHeight, crouchHalfHeight, shape = "box" } = deriveMovementParams(entity);
    for (const half of [halfHeight, crouchHalfHeight ?? halfHeight]) {
      const stance = this.#part({ shape, size: [2 * radius, 2 * (half + radius), 2 * radius] }, this.scale);
      this.#stances.push(stance);
      this.add(stance);
    }
  }

  #part(part: Part, entityScale: THREE.Vector3, copies?: THREE.Matrix4[]): THREE.Object3D {
    const rotation = quaternion(part.rotation);
    const along = (x: number, y: number, z: number) =>
      vector([x, y, z]).applyQuaternion(rotation).multiply(entityScale).length();
    const geometry = geometryOf(
      part.shape,
      vector(part.size ?? [1, 1, 1]),
      vector([along(1, 0, 0), along(0, 1, 0), 1]),
    );
    geometry.applyQuaternion(rotation).translate(...vector(part.position).toArray());
    const isTrigger = part.collision === "trigger";
    const material = isTrigger ? TRIGGER : this.#material;
    const mesh = copies
      ? new THREE.InstancedMesh(geometry, material, copies.length)
      : new THREE.Mesh(geometry, material);
    if (mesh instanceof THREE.InstancedMesh) for (const [i, copy] of copies?.entries() ?? []) mesh.setMatrixAt(i, copy);
    if (!copies && (geometry.index ?? geometry.getAttribute("position")).count <= 3 * MOST_OUTLINED_TRIANGLES) {
      mesh.add(
        new THREE.LineSegments(
          new THREE.EdgesGeometry(geometry, CREASE_DEGREES),
          isTrigger ? TRIGGER_EDGE : SOLID_EDGE,
        ),
      );
    }
    const kind = isTrigger ? "triggers" : "solids";
    this.counts[kind] = 1;
    mesh.traverse(({ layers }) => layers.set(LAYERS[kind]));
    return mesh;
  }
}
