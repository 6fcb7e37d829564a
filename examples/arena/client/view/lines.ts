import * as THREE from "three";

/** Draws what `debugLines()` returns, as it is. */
export class DebugLines extends THREE.LineSegments {
  constructor(color: string) {
    super(undefined, new THREE.LineBasicMaterial({ color, depthTest: false, transparent: true, opacity: 0.8 }));
  }

  show(lines: Float32Array): void {
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(lines, 3));
  }
}
