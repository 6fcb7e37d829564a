// Tracers, sparks and the launch pad's rings. They are for the eye alone, and no physics knows of them.

import * as THREE from "three";
import { GRAVITY } from "../../shared/level.ts";

const BEAM = new THREE.CylinderGeometry(1, 1, 1, 6).rotateX(Math.PI / 2).translate(0, 0, 0.5);
const CHIP = new THREE.BoxGeometry();
const RING = new THREE.TorusGeometry(1, 0.04, 6, 40).rotateX(Math.PI / 2);

interface Effect {
  mesh: THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>;
  age: number;
  seconds: number;
  /** Given the age, and the share of its life that is left. */
  animate(age: number, left: number): void;
}

export class Effects extends THREE.Group {
  readonly #live = new Set<Effect>();

  tracer(from: THREE.Vector3Like, to: THREE.Vector3Like, colour: string): void {
    const end = new THREE.Vector3().copy(to);
    const mesh = this.#spawn(BEAM, colour, 0.3, (_, left) =>
      mesh.scale.set(0.04 * left, 0.04 * left, end.distanceTo(from)),
    );
    mesh.position.copy(from);
    mesh.lookAt(end);
  }

  burst(at: THREE.Vector3Like, colour: string, size: number): void {
    for (let i = 0; i < 10; i++) {
      const velocity = new THREE.Vector3().randomDirection().multiplyScalar(3.5);
      const mesh = this.#spawn(CHIP, colour, 0.6, (age, left) => {
        mesh.position.copy(at).addScaledVector(velocity, age);
        mesh.position.y += (3 - (GRAVITY / 2) * age) * age;
        mesh.rotation.set(velocity.x * age * 3, velocity.z * age * 3, 0);
        mesh.scale.setScalar(size * left);
      });
    }
  }

  ring(at: THREE.Vector3Like): void {
    const mesh = this.#spawn(RING, "#5cffe4", 1.5, (age, left) => {
      mesh.position.set(at.x, at.y + 1.8 * age, at.z - 0.5 * age);
      mesh.scale.setScalar(0.5 + 0.5 * left);
      mesh.material.opacity = left;
    });
  }

  advance(elapsedSeconds: number): void {
    for (const effect of this.#live) {
      effect.age += elapsedSeconds;
      if (effect.age < effect.seconds) {
        effect.animate(effect.age, 1 - effect.age / effect.seconds);
      } else {
        effect.mesh.removeFromParent().material.dispose();
        this.#live.delete(effect);
      }
    }
  }

  #spawn(geometry: THREE.BufferGeometry, color: string, seconds: number, animate: Effect["animate"]): Effect["mesh"] {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color, transparent: true }));
    this.#live.add({ mesh, age: 0, seconds, animate });
    this.add(mesh);
    return mesh;
  }
}
