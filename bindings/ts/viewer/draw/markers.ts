import * as THREE from "three";

/** Points and lines of one colour, drawn over everything. */
export class Markers extends THREE.Group {
  readonly #points: THREE.Points;
  readonly #lines: THREE.LineSegments;

  constructor(color: string, layer: number) {
    super();
    const look = { color, depthTest: false, transparent: true };
    this.#points = new THREE.Points(
      new THREE.BufferGeometry(),
      new THREE.PointsMaterial({ ...look, size: 6, sizeAttenuation: false }),
    );
    this.#lines = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial(look));
    this.add(this.#points, this.#lines);
    for (const child of this.children) Object.assign(child, { renderOrder: 1, frustumCulled: false }).layers.set(layer);
  }

  /** `ends` has two points for each line. */
  show(points: THREE.Vector3[], ends: THREE.Vector3[]): void {
    for (const [object, vertices] of [
      [this.#points, points],
      [this.#lines, ends],
    ] as const) {
      object.geometry.dispose();
      object.geometry = new THREE.BufferGeometry().setFromPoints(vertices);
    }
  }
}
