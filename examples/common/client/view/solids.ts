// Meshes for Twinstep entities.

import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Collider, Entity, GridInstanceSet, QuatLike, Vec3Like } from "twinstep/character";

function vector(value: Vec3Like): THREE.Vector3 {
  return "x" in value ? new THREE.Vector3().copy(value) : new THREE.Vector3().fromArray(value);
}

export function quaternion(value: QuatLike): THREE.Quaternion {
  return "x" in value
    ? new THREE.Quaternion(value.x, value.y, value.z, value.w)
    : new THREE.Quaternion().fromArray(Array.from(value));
}

function boxOf({ x, y, z }: THREE.Vector3, isLoose: boolean): THREE.BufferGeometry {
  return isLoose ? new RoundedBoxGeometry(x, y, z, 2, 0.04) : new THREE.BoxGeometry(x, y, z);
}

/** The shapes that the games use. */
function geometryOf({ shape, size = [1, 1, 1] }: Collider, isLoose: boolean): THREE.BufferGeometry | undefined {
  const { x, y } = vector(size);
  if (shape === "box") return boxOf(vector(size), isLoose);
  if (shape === "disc") return new THREE.CylinderGeometry(x / 2, x / 2, y, 40);
  if (typeof shape === "string") return undefined;
  if (shape.type === "box") return boxOf(vector(shape.halfExtents).multiplyScalar(2), isLoose);
  if (shape.type === "disc") return new THREE.CylinderGeometry(shape.radius, shape.radius, 2 * shape.halfHeight, 24);
  if (shape.type === "capsule") return new THREE.CapsuleGeometry(shape.radius, 2 * shape.halfHeight, 4, 12);
  if (shape.type === "sphere") return new THREE.SphereGeometry(shape.radius, 32, 20);
  if (shape.type !== "mesh") return undefined;
  const corners = new THREE.Float32BufferAttribute(Array.from(shape.vertices), 3);
  const geometry = new THREE.BufferGeometry().setAttribute("position", corners);
  const faceted = shape.indices ? geometry.setIndex(Array.from(shape.indices)).toNonIndexed() : geometry;
  faceted.computeVertexNormals();
  return faceted;
}

/** Lays the texture on in world metres, so that tiles line up from one solid to the next. */
export function tile(geometry: THREE.BufferGeometry, offset: THREE.Vector3): void {
  const [positions, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const uvs = Array.from({ length: positions.count }, (_, i) => {
    const { x, y, z } = new THREE.Vector3().fromBufferAttribute(positions, i).add(offset);
    return Math.abs(normals.getY(i)) > 0.5 ? [x, z] : Math.abs(normals.getX(i)) > 0.5 ? [z, y] : [x, y];
  });
  geometry.setAttribute("uv", new THREE.Float32BufferAttribute(uvs.flat(), 2));
}

function voxels({ cells, cellSize }: GridInstanceSet, material: THREE.Material): THREE.InstancedMesh {
  const size = vector(cellSize);
  const brick = new RoundedBoxGeometry(size.x, size.y, size.z, 1, 0.035);
  const mesh = new THREE.InstancedMesh(brick, material, cells.length / 3);
  for (let i = 0; i < mesh.count; i++) {
    const cell = new THREE.Vector3().fromArray(cells, 3 * i);
    const shade = THREE.MathUtils.seededRandom(cell.x * 31 + cell.y * 977);
    mesh.setColorAt(i, new THREE.Color().setHSL(0.015 + 0.04 * shade, 0.8, 0.3 + 0.1 * shade));
    mesh.setMatrixAt(i, new THREE.Matrix4().setPosition(cell.addScalar(0.5).multiply(size)));
  }
  return mesh;
}

export function meshOf(entity: Entity, material: THREE.Material): THREE.Mesh | undefined {
  const { transform, collider, rigidBody, instanceSet } = entity;
  const position = vector(transform?.position ?? [0, 0, 0]);
  const isLoose = rigidBody !== undefined && (rigidBody.bodyType ?? "dynamic") === "dynamic";
  const geometry = collider && geometryOf(collider, isLoose);
  if (geometry && !isLoose) tile(geometry, position);
  const mesh =
    instanceSet?.layout === "grid" ? voxels(instanceSet, material) : geometry && new THREE.Mesh(geometry, material);
  if (!mesh) return undefined;
  mesh.position.copy(position);
  mesh.quaternion.copy(quaternion(transform?.rotation ?? [0, 0, 0, 1]));
  mesh.scale.copy(vector(transform?.scale ?? [1, 1, 1]));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
