// The camera, the light and the canvas. It draws only when asked, since a still room need cost nothing.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Vec3 } from "../../index.js";
import { Model } from "./model.js";

const FIELD_OF_VIEW = 50;
const FIRST_DIRECTION = new THREE.Vector3(0.55, 0.6, 1).normalize();

export class Stage {
  readonly model = new Model();
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly orbit: OrbitControls;
  isStale = true;
  readonly #scene = new THREE.Scene();
  readonly #renderer: THREE.WebGLRenderer;
  /** The camera as it was last drawn from, which may be nearer to its target than the user has put it. */
  readonly #eye = new THREE.PerspectiveCamera();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    const sun = new THREE.DirectionalLight("#ffffff", 1.7);
    sun.position.set(0.35, 1, 0.6);
    const lights = [sun, new THREE.HemisphereLight("#e6eeff", "#4a4560", 1.5)];
    for (const light of lights) light.layers.enableAll();
    this.#scene.add(this.model, ...lights).background = new THREE.Color("#2b3354");
    this.camera.layers.enableAll();
    this.orbit = new OrbitControls(this.camera, canvas);
    const redraw = () => {
      this.isStale = true;
    };
    this.orbit.addEventListener("change", redraw);
    canvas.addEventListener("webglcontextrestored", redraw);
    new ResizeObserver(redraw).observe(canvas);
  }

  get distance(): number {
    return this.orbit.getDistance();
  }

  /** The way that the camera faces over the ground. */
  get heading(): THREE.Vector3 {
    const angle = this.orbit.getAzimuthalAngle();
    return new THREE.Vector3(-Math.sin(angle), 0, -Math.cos(angle));
  }

  frame(bounds: THREE.Box3): void {
    const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
    const narrowest = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) * Math.min(this.#aspect(), 1);
    this.lookAt(center, (radius || 1) / Math.sin(Math.atan(narrowest)), FIRST_DIRECTION);
  }

  /** `direction` leads from the target to the camera, and stays as it is when absent. */
  lookAt(target: Vec3, distance = this.distance, direction?: THREE.Vector3): void {
    const offset = (direction?.clone() ?? this.camera.position.clone().sub(this.orbit.target)).setLength(distance);
    this.orbit.target.copy(target);
    this.camera.position.copy(target).add(offset);
    this.orbit.update();
  }

  /** The ray through a point of the page. */
  rayAt(x: number, y: number): THREE.Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), this.#eye);
    return caster.ray;
  }

  /** Draws from at most `reach` away from the target. */
  draw(reach = Infinity): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      !this.#renderer.getSize(new THREE.Vector2()).equals(new THREE.Vector2(width, height)) ||
      this.#renderer.getPixelRatio() !== ratio
    ) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    const distance = Math.min(this.distance, reach);
    this.camera.aspect = this.#aspect();
    const eye = Object.assign(this.#eye.copy(this.camera), { near: distance / 100, far: 1000 * this.distance });
    eye.position.sub(this.orbit.target).setLength(distance).add(this.orbit.target);
    eye.updateProjectionMatrix();
    this.#renderer.render(this.#scene, eye);
    this.isStale = false;
  }

  #aspect(): number {
    return Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
  }
}
