// The kernel's joints for a set of rules. Most need one, and a rope or a cone with further rules needs two.

import type { Joint, JointAxes, JointAxis } from "../../types/entity.js";
import { KERNEL } from "../limits.js";
import { AXES, type Axis, add, after, clamp, inverse, type Pose, perAxis, plain, rotate, UNIT } from "../math.js";
import type { AxisRule, AxisRules, JointRules } from "./joint-axes.js";

export type Constraint = Omit<Joint, "bodyA" | "bodyB">;

const FREE: AxisRule = { min: -Infinity, max: Infinity };
const LOCKED: AxisRule = { min: 0, max: 0 };
const NAMES = { slides: ["x", "y", "z"], turns: ["turnX", "turnY", "turnZ"] } as const;

const isLocked = ({ min, max }: AxisRule) => min === 0 && max === 0;
const inRange = (value: number) => clamp(value, -KERNEL.MAX_COORDINATE, KERNEL.MAX_COORDINATE) + 0;

function limitsOf({ min, max }: AxisRule, isTurn: boolean): { min: number; max: number } | undefined {
  if (min === -Infinity && max === Infinity) return undefined;
  if (!isTurn) return { min: inRange(min), max: inRange(max) };
  // An angle is read between -π and π, so that is where an open end lies.
  const [least, most] = [
    min > -Infinity ? min : Math.min(-Math.PI, max),
    max < Infinity ? max : Math.max(Math.PI, min),
  ];
  return most - least < 2 * Math.PI ? { min: inRange(least), max: inRange(most) } : undefined;
}

function fieldsOf(rule: AxisRule, isTurn: boolean): Exclude<JointAxis, "free"> {
  const limits = limitsOf(rule, isTurn);
  return { ...(limits && { limits }), ...(rule.motor && { motor: rule.motor }) };
}

const isFree = (rule: AxisRule, isTurn: boolean) => Object.keys(fieldsOf(rule, isTurn)).length === 0;

/** `frameA` and `frameB` are the attachment frames, each in its body's. */
export function constraintsOf(
  rules: JointRules,
  frameA: Pose,
  frameB: Pose,
  warn: (text: string) => void,
): Constraint[] {
  const anchors = { anchorA: plain(frameA.position), anchorB: plain(frameB.position) };
  // A slide that is held at one offset is a locked one with its anchor moved.
  const offsets = perAxis((axis) => (rules.slides[axis].min === rules.slides[axis].max ? rules.slides[axis].min : 0));
  const slides = perAxis((axis) => (offsets[axis] === 0 ? rules.slides[axis] : LOCKED));
  const held = { ...anchors, anchorA: add(frameA.position, rotate(frameA.rotation, offsets)).map(inRange) };
  const restRotation = plain(after(frameA.rotation, inverse(frameB.rotation)));
  const along = (axis: Axis) => ({ ...held, restRotation, axis: plain(rotate(frameA.rotation, UNIT[axis])) });

  function byAxes(sliding: AxisRules, turning: AxisRules): Constraint[] {
    const [[slide, ...moreSlides], [turn, ...moreTurns]] = [sliding, turning].map((group) =>
      AXES.filter((axis) => !isLocked(group[axis])),
    ) as [Axis[], Axis[]];
    const turnsFreely = turning.every((rule) => isFree(rule, true));
    if (turnsFreely && sliding.every((rule) => isFree(rule, false))) return [];
    if (slide === undefined) {
      if (turn === undefined) return [{ type: "fixed", ...held, restRotation }];
      if (moreTurns.length === 0) return [{ type: "revolute", ...along(turn), ...fieldsOf(turning[turn], true) }];
      if (turnsFreely) return [{ type: "spherical", ...held }];
    } else if (turn === undefined && moreSlides.length === 0) {
      return [{ type: "prismatic", ...along(slide), ...fieldsOf(sliding[slide], false) }];
    }
    const axes: JointAxes = {};
    for (const axis of AXES) {
      for (const [name, rule, isTurn] of [
        [NAMES.slides[axis], sliding[axis], false],
        [NAMES.turns[axis], turning[axis], true],
      ] as const) {
        if (!isLocked(rule)) axes[name] = isFree(rule, isTurn) ? "free" : fieldsOf(rule, isTurn);
      }
    }
    return [{ type: "generic", ...held, restRotation, frame: plain(frameA.rotation), axes }];
  }

  function withCone({ axis, angle }: { axis: Axis; angle: number }): Constraint[] {
    const { turns } = rules;
    if (!slides.every(isLocked)) {
      warn("its joint slides, so its cone bounds each of its axes alone");
      const bounded = (rule: AxisRule) => ({
        ...rule,
        min: clamp(rule.min, -angle, angle),
        max: clamp(rule.max, -angle, angle),
      });
      return byAxes(
        slides,
        perAxis((other) => (other === axis ? turns[other] : bounded(turns[other]))),
      );
    }
    const twist = limitsOf(turns[axis], true);
    const others = perAxis((other) => (other === axis ? { ...turns[other], ...FREE } : turns[other]));
    return [
      { type: "cone", ...along(axis), swingAngle: angle, ...(twist && { twist }) },
      ...byAxes([FREE, FREE, FREE], others),
    ];
  }

  const all: Constraint[] = rules.cone ? withCone(rules.cone) : byAxes(slides, rules.turns);
  if (rules.rope !== undefined) all.push({ type: "rope", ...anchors, maxDistance: rules.rope });
  if (rules.spring) all.push({ type: "spring", ...anchors, ...rules.spring });
  return all;
}
