// The three.js scene that the game draws.

import * as THREE from "three";
import type { Entity } from "twinstep/character";
import type { Pose } from "../../shared/protocol.ts";
import { type Appearance, Figure } from "./figure.ts";
import { addSky } from "./sky.ts";
import { meshOf } from "./solids.ts";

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

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(60, 1, 0.1, 400);
  readonly solids = new Map<string, THREE.Mesh>();
  readonly figures = new Map<string, Figure>();
  readonly #renderer: THREE.WebGLRenderer;

  constructor(canvas: HTMLCanvasElement) {
    // ?plain is for a machine without a graphics card.
    const isFine = !new URLSearchParams(location.search).has("plain");
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: isFine });
    this.#renderer.shadowMap.enabled = isFine;
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    addSky(this.scene);
    this.#resize();
    addEventListener("resize", () => this.#resize());
  }

  /** Adds an entity's mesh, in place of any that it had. */
  put(entity: Entity): void {
    const id = String(entity.id);
    this.remove(id);
    const mesh = meshOf(entity);
    if (!mesh) return;
    this.solids.set(id, mesh);
    this.scene.add(mesh);
  }

  remove(id: string): void {
    const mesh = this.solids.get(id);
    mesh?.removeFromParent().geometry.dispose();
    if (mesh instanceof THREE.InstancedMesh) mesh.dispose();
    this.solids.delete(id);
  }

  show(bodies: Pose[], players: Appearance[], elapsedSeconds: number): void {
    for (const { id, position, rotation } of bodies) {
      this.solids.get(id)?.position.copy(position);
      this.solids.get(id)?.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    }
    for (const [id, figure] of this.figures) {
      if (players.some((player) => player.id === id)) continue;
      figure.discard();
      this.figures.delete(id);
    }
    for (const player of players) {
      const figure = this.figures.get(player.id) ?? new Figure();
      if (!figure.parent) this.scene.add(figure);
      this.figures.set(player.id, figure);
      figure.show(player, elapsedSeconds);
    }
  }

  render(): void {
    this.#renderer.render(this.scene, this.camera);
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
