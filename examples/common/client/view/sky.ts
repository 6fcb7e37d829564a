// The backdrop and the light.

import * as THREE from "three";
import { paint } from "./textures.ts";

const HAZE = "#ffd9b8";

/** Shadows fall within `reach` metres of the origin. */
export function addSky(scene: THREE.Scene, reach: number): void {
  const sky = paint(512, 256, (pen) => {
    const gradient = pen.createLinearGradient(0, 0, 0, 256);
    const stops = { "#2453b8": 0, "#4f97ec": 0.34, "#a9d0f5": 0.45, [HAZE]: 0.51, "#e7a9b4": 0.6, "#6a6bb5": 0.9 };
    for (const [colour, at] of Object.entries(stops)) gradient.addColorStop(at, colour);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 512, 256);
  });
  sky.mapping = THREE.EquirectangularReflectionMapping;
  scene.background = sky;
  scene.fog = new THREE.Fog(HAZE, 45, 240);

  const sun = new THREE.DirectionalLight("#ffeed8", 2.7);
  sun.position.set(-24, 27, 18).setLength(1.4 * reach);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.04;
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 2.8 * reach });
  scene.add(sun, new THREE.HemisphereLight("#dbe8ff", "#d9bcb8", 1.75), clouds());
}

function clouds(): THREE.InstancedMesh {
  const [count, puffs] = [26, 5];
  const material = new THREE.MeshLambertMaterial({ color: "#8d8a94", emissive: "#c9bccb" });
  const mesh = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 14, 9), material, count * puffs);
  const random = (seed: number) => THREE.MathUtils.seededRandom(seed * 7919);
  const puff = new THREE.Object3D();
  for (let i = 0; i < mesh.count; i++) {
    const [cloud, along] = [Math.floor(i / puffs) + 1, (i % puffs) - 2];
    const distance = 85 + 60 * random(cloud);
    const size = (6.5 - 1.5 * Math.abs(along)) * (0.75 + 0.5 * random(i + 100));
    const angle = (cloud / count) * 2 * Math.PI + (along * 5.5) / distance;
    puff.position.setFromCylindricalCoords(distance, angle, 55 * random(cloud + 50) - 22 + size * 0.4);
    puff.scale.set(size, size * 0.6, size);
    puff.updateMatrix();
    mesh.setMatrixAt(i, puff.matrix);
  }
  return mesh;
}
