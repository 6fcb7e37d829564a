// A dynamic body's mass properties, from its motion and its solids.

import type { RigidBody } from "../../types/entity.js";
import { KERNEL } from "../limits.js";
import {
  AXES,
  affineIn,
  after,
  applyBasis,
  clamp,
  cross,
  dot,
  inverse,
  largest,
  mirrorRotation,
  perAxis,
  plain,
  rotate,
  scaled,
  subtract,
  TOLERANCE,
  UNIT,
  UNTURNED,
  type V3,
  ZERO,
} from "../math.js";
import { centroidOf, gyrationOf, type Moments } from "../shapes/moments.js";
import { checkReach } from "../shapes/solids.js";
import type { Warnings } from "../warnings.js";
import type { Motion } from "./described.js";
import type { Group } from "./groups.js";

/** In kilograms a cubic metre, for a body that names no mass: that of water. */
const DENSITY = 1000;
/** An infinite moment that no lock can stand for is this many times the largest finite one. */
const NEARLY_INFINITE = 1e4;

/** How hard a body is to move, for the drives that are given as accelerations. */
export interface Inertia {
  mass: number;
  /** The moment about a unit axis through a point, both in the body's frame. */
  about(axis: V3, point: V3): number;
}

export const IMMOVABLE: Inertia = { mass: Infinity, about: () => Infinity };

/** The fields for moments of which some may be infinite. */
function momentFields({ node }: Group, motion: Motion, moments: V3, warnings: Warnings): RigidBody {
  const rotation = mirrorRotation(motion.inertiaRotation ?? UNTURNED, node.signs);
  const free = AXES.filter((axis) => moments[axis] < Infinity);
  const large = NEARLY_INFINITE * (Math.max(0, ...free.map((axis) => moments[axis])) || 1);
  const limited = (moment: number) => clamp(moment < Infinity ? moment : large, KERNEL.MIN_INERTIA, KERNEL.MAX_INERTIA);
  const fields = { inertia: moments.map(limited), inertiaRotation: plain(rotation) };
  if (free.length === 3) return fields;

  // Locks are on the world's axes. They are exact for a body that cannot turn, or only about one of those.
  const [only] = free;
  const direction = only === undefined ? ZERO : rotate(after(node.pose.rotation, rotation), UNIT[only]);
  const locks = perAxis((axis) => Math.abs(direction[axis]) < TOLERANCE);
  const spin = motion.angularVelocity ?? ZERO;
  const stopsSpin = AXES.some((axis) => locks[axis] && Math.abs(spin[axis]) > TOLERANCE * largest(spin));
  if (free.length < 2 && locks.filter(Boolean).length === 3 - free.length && !stopsSpin) {
    if (only === undefined) return { lockRotations: true };
    return { inertia: [...perAxis(() => limited(moments[only]))], lockRotations: [...locks] };
  }
  warnings.add(node, `its infinite moments of inertia are ${limited(Infinity)} kg·m²`);
  return fields;
}

/** `solid` gives the moments of its solid parts, which is slow for a large hull. */
export function massOf(group: Group, motion: Motion, solid: () => Moments, warnings: Warnings): [RigidBody, Inertia] {
  const { node } = group;
  const { inertia, centerOfMass } = motion;
  const given = group.changes.rigidBody?.mass ?? motion.mass;
  const isHeld = given === Infinity;
  const wanted = given === undefined || isHeld ? DENSITY * solid().volume || 1 : given;
  const mass = clamp(wanted, KERNEL.MIN_MASS, KERNEL.MAX_MASS);
  if (mass !== wanted) warnings.add(node, `its mass of ${wanted} kg is out of range, and is ${mass} kg`);
  if (isHeld && largest(motion.linearVelocity ?? ZERO) > 0) {
    warnings.add(node, "its mass is infinite, so it is held in place and loses its linear velocity");
  }

  const offset = centerOfMass && applyBasis(affineIn(node.pose, node.world).basis, centerOfMass);
  const centre = () => offset ?? centroidOf(solid());
  if (offset) checkReach(node, offset);
  const fields: RigidBody = {
    mass,
    ...(isHeld && { lockTranslations: true }),
    ...(inertia && momentFields(group, motion, inertia, warnings)),
    // With moments of its own, the kernel would put the centre at the origin.
    ...((offset || inertia) && { centerOfMass: plain(centre()) }),
  };

  function ownMoment(axis: V3): number {
    if (!inertia) return solid().volume > 0 ? mass * gyrationOf(solid(), axis) : mass;
    const principal = rotate(inverse(mirrorRotation(motion.inertiaRotation ?? UNTURNED, node.signs)), axis);
    const shares = scaled(principal, principal);
    return AXES.reduce((sum: number, k) => (shares[k] > TOLERANCE * TOLERANCE ? sum + shares[k] * inertia[k] : sum), 0);
  }
  function about(axis: V3, point: V3): number {
    const arm = cross(axis, subtract(centre(), point));
    return ownMoment(axis) + mass * dot(arm, arm);
  }
  return [fields, { mass: isHeld ? Infinity : mass, about }];
}
