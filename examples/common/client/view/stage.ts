// The three.js scene, with a mesh for each entity that is put on it.

import * as THREE from "three";
import type { Entity, Quat, Vec3 } from "twinstep/character";
import { addSky } from "./sky.ts";
import { meshOf, quaternion } from "./solids.ts";

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(60, 1, 0.1, 400);
  readonly solids = new Map<string, THREE.Mesh>();
  readonly #renderer: THREE.WebGLRenderer;
  readonly #lookOf: (id: string) => THREE.Material;

  /** `reach` is how far the level extends from its middle. */
  constructor(canvas: HTMLCanvasElement, reach: number, lookOf: (id: string) => THREE.Material) {
    // ?plain is for a machine without a graphics card.
    const isFine = !new URLSearchParams(location.search).has("plain");
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: isFine });
    this.#renderer.shadowMap.enabled = isFine;
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#lookOf = lookOf;
    addSky(this.scene, reach);
    this.#resize();
    addEventListener("resize", () => this.#resize());
  }

  /** Adds an entity's mesh, in place of any that it had. */
  put(entity: Entity): THREE.Mesh | undefined {
    const id = String(entity.id);
    this.remove(id);
    const mesh = meshOf(entity, this.#lookOf(id));
    if (!mesh) return undefined;
    this.solids.set(id, mesh);
    this.scene.add(mesh);
    return mesh;
  }

  remove(id: string): void {
    const mesh = this.solids.get(id);
    mesh?.removeFromParent().geometry.dispose();
    if (mesh instanceof THREE.InstancedMesh) mesh.dispose();
    this.solids.delete(id);
  }

  pose(id: string, { position, rotation }: { position: Vec3; rotation: Quat }): void {
    const mesh = this.solids.get(id);
    mesh?.position.copy(position);
    mesh?.quaternion.copy(quaternion(rotation));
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
