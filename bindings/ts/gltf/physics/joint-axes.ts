// A Khronos joint is a list of limits and drives, each on one to three axes. This sorts them by axis.

import type { Motor } from "../../types/entity.js";
import type { Field } from "../file/field.js";
import { KERNEL } from "../limits.js";
import { type Axis, clamp, mirrorAxis, ONE, perAxis, type V3 } from "../math.js";

export interface AxisRule {
  min: number;
  max: number;
  motor?: Motor;
}

export type AxisRules = readonly [AxisRule, AxisRule, AxisRule];

export interface JointRules {
  slides: AxisRules;
  turns: AxisRules;
  /** How far the anchors may be apart. */
  rope?: number;
  /** Pulls the anchors to a distance. */
  spring?: { restLength: number; stiffness: number; damping: number };
  cone?: { axis: Axis; angle: number };
}

export interface JointContext {
  /** The mirrors of the joint's node. */
  signs: V3;
  /** The mass, or the moment of inertia, that resists a drive on an axis. */
  effectiveMass(axis: Axis, isTurn: boolean): number;
  warn(text: string): void;
}

/** The gains for each kilogram of a spring that stands for a rod. It is critically damped, and gravity stretches it 0.1 mm. */
const ROD = { stiffness: 1e5, damping: 632 };
/** The kernel's springs have no play. A soft limit with up to this much, in metres or radians, is more spring than stop. */
const MAX_SPRING_PLAY = 0.1;
/** More than any joint needs, since a limit can bound each of six axes from both sides. */
const MAX_ITEMS = 64;
const { MAX_COEFFICIENT, MAX_COORDINATE, MAX_SPEED, MIN_SIZE } = KERNEL;

const gain = (field: Field) => field.optional?.number(0) ?? 0;
const limitedGain = (value: number) => clamp(value || 0, 0, MAX_COEFFICIENT);

/** Springs and dampers on one axis add up to one, whose targets are their weighted means. */
function addMotor(rule: AxisRule, added: Motor): void {
  const motors = [rule.motor ?? {}, added];
  const total = (of: (motor: Motor) => number) => motors.reduce((sum, motor) => sum + of(motor), 0);
  const stiffness = total((motor) => limitedGain(motor.stiffness ?? 0));
  const damping = total((motor) => limitedGain(motor.damping ?? 0));
  if (stiffness === 0 && damping === 0) return;
  const mean = (weight: "stiffness" | "damping", target: "targetPosition" | "targetVelocity", sum: number) =>
    sum > 0 ? total((motor) => (limitedGain(motor[weight] ?? 0) / sum) * (motor[target] ?? 0)) + 0 : 0;
  const maxForce = (rule.motor ? (rule.motor.maxForce ?? Infinity) : 0) + (added.maxForce ?? Infinity);
  rule.motor = {
    stiffness: limitedGain(stiffness),
    damping: limitedGain(damping),
    targetPosition: clamp(mean("stiffness", "targetPosition", stiffness), -MAX_COORDINATE, MAX_COORDINATE),
    targetVelocity: clamp(mean("damping", "targetVelocity", damping), -MAX_SPEED, MAX_SPEED),
    ...(maxForce < MAX_COEFFICIENT && { maxForce }),
  };
}

/** -1 where a mirror reverses an axis of the file against that of the kernel's frame. */
const senseOf = (axis: Axis, isTurn: boolean, { signs }: JointContext) =>
  (isTurn ? mirrorAxis(ONE, signs) : signs)[axis];

function addLimit(rules: JointRules, limit: Field, context: JointContext): void {
  const isTurn = !limit.get("linearAxes").exists;
  const listed = limit.get(isTurn ? "angularAxes" : "linearAxes");
  if (listed.length === 0 || listed.length > 3) throw limit.fault("expected one to three linearAxes or angularAxes");
  const axes = [...new Set(Array.from(listed.items(), (axis) => axis.integer(0, 2) as Axis))];
  const [min, max] = [
    limit.get("min").optional?.number() ?? -Infinity,
    limit.get("max").optional?.number() ?? Infinity,
  ];
  if (min > max) throw limit.fault(`its min of ${min} is above its max of ${max}`);
  const isOneAxis = axes.length === 1;
  // Over several axes the range is of a distance or an angle, which is never negative.
  const [least, most] = isOneAxis ? [min, max] : [Math.max(min, 0), max < MIN_SIZE ? 0 : max];
  const soft = limit.get("stiffness").optional && {
    stiffness: limitedGain(gain(limit.get("stiffness"))),
    damping: limitedGain(gain(limit.get("damping"))),
  };
  const isDistance = !isTurn && axes.length === 3 && most > 0;
  const group = isTurn ? rules.turns : rules.slides;

  if (isDistance && least === most) {
    if (!soft) context.warn("its joint's fixed distance is held by a stiff spring");
    const mass = context.effectiveMass(0, false);
    const rod = { stiffness: limitedGain(ROD.stiffness * mass), damping: limitedGain(ROD.damping * mass) };
    rules.spring = { restLength: Math.min(most, MAX_COORDINATE), ...(soft ?? rod) };
    return;
  }
  const [middle, play] = isOneAxis ? [(least + most) / 2, most - least] : [0, 2 * most];
  if (soft && play <= MAX_SPRING_PLAY) {
    if (play > 0) context.warn("a soft limit of its joint has a narrow range, and is a spring to its middle");
    for (const axis of axes)
      addMotor(group[axis], { ...soft, targetPosition: middle * senseOf(axis, isTurn, context) });
    return;
  }
  if (soft?.stiffness === 0 && soft.damping === 0) return;
  if (soft) context.warn("a soft limit of its joint has a wide range, and is hard");
  if (!isOneAxis && least > 0) context.warn("a limit of its joint on several axes loses its minimum");
  if (!isOneAxis && most >= (isTurn ? Math.PI : MAX_COORDINATE)) return;

  if (isDistance) {
    rules.rope = Math.min(rules.rope ?? Infinity, most);
  } else if (isTurn && axes.length === 2 && most > 0 && !rules.cone) {
    rules.cone = { axis: (3 - axes.reduce((sum: number, axis) => sum + axis, 0)) as Axis, angle: most };
  } else {
    if (!isOneAxis && most > 0) context.warn("a round limit of its joint bounds each of its axes alone");
    for (const axis of axes) {
      const sense = senseOf(axis, isTurn, context);
      const ends = [sense * (isOneAxis ? least : -most), sense * most];
      const rule = group[axis];
      [rule.min, rule.max] = [Math.max(rule.min, Math.min(...ends)), Math.min(rule.max, Math.max(...ends))];
      if (rule.min > rule.max) throw limit.fault("it leaves no range that the earlier limits allow");
    }
  }
}

function addDrive(rules: JointRules, drive: Field, context: JointContext): void {
  const isTurn = drive.get("type").oneOf(["linear", "angular"]) === "angular";
  const axis = drive.get("axis").integer(0, 2) as Axis;
  // The kernel's gains are forces.
  const factor =
    drive.get("mode").oneOf(["force", "acceleration"]) === "force" ? 1 : context.effectiveMass(axis, isTurn);
  const target = (key: string) => senseOf(axis, isTurn, context) * (drive.get(key).optional?.number() ?? 0);
  addMotor((isTurn ? rules.turns : rules.slides)[axis], {
    stiffness: factor * gain(drive.get("stiffness")),
    damping: factor * gain(drive.get("damping")),
    targetPosition: target("positionTarget"),
    targetVelocity: target("velocityTarget"),
    maxForce: drive.get("maxForce").optional?.number(0) ?? Infinity,
  });
}

export function readRules(description: Field, context: JointContext): JointRules {
  const free = () => perAxis((): AxisRule => ({ min: -Infinity, max: Infinity }));
  const rules: JointRules = { slides: free(), turns: free() };
  const [limits, drives] = [description.get("limits"), description.get("drives")];
  for (const list of [limits, drives]) {
    if (list.length > MAX_ITEMS)
      throw list.fault(`${list.length} are over the limit of ${MAX_ITEMS}`, "budget_exceeded");
  }
  for (const limit of limits.items()) addLimit(rules, limit, context);
  for (const drive of drives.items()) addDrive(rules, drive, context);
  return rules;
}
