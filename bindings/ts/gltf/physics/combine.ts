// Of two combine rules, glTF takes the earlier of average, minimum, maximum and multiply, and the kernel takes the later
// of average, min, multiply and max. So the colliders get those of the kernel's rules that give the file's results.

import type { Warnings } from "../warnings.js";
import { COMBINE_RULES, type CombineRule } from "./described.js";
import type { Group, Member } from "./groups.js";

const KERNEL_RULES = ["average", "min", "multiply", "max"] as const;
type KernelRule = (typeof KERNEL_RULES)[number];
const SAME_RULE = { average: "average", minimum: "min", maximum: "max", multiply: "multiply" } as const;

/** A wrong pair with the level shows more than one between two bodies, and either more than a changed rule. */
const COSTS = { withLevel: 10_000, betweenBodies: 100, changed: 1 };

/** The colliders that have one rule, and are all dynamic or all not. */
interface Kind {
  rule: CombineRule | undefined;
  isDynamic: boolean;
  members: Member[];
  groups: Set<Group>;
}

type Choice = Map<Kind, KernelRule>;

const ownRule = ({ rule }: Kind): KernelRule => SAME_RULE[rule ?? "average"];
const wanted = (a: Kind, b: Kind) => COMBINE_RULES.find((rule) => rule === a.rule || rule === b.rule) ?? "average";

function given(choice: Choice, a: Kind, b: Kind): KernelRule {
  return KERNEL_RULES.findLast((rule) => rule === choice.get(a) || rule === choice.get(b)) ?? "average";
}

/** The dynamic kinds that `kind` can touch, and combines wrongly with. */
function wrongPartners(kind: Kind, dynamic: Kind[], choice: Choice): Kind[] {
  const canTouch = (other: Kind) =>
    kind.groups.size > 1 || other.groups.size > 1 || [...kind.groups][0] !== [...other.groups][0];
  return dynamic.filter((other) => canTouch(other) && given(choice, kind, other) !== SAME_RULE[wanted(kind, other)]);
}

/** Tries every rule for each of the at most five dynamic kinds. The others touch only those, so each has a best rule. */
function choose(kinds: Kind[], dynamic: Kind[]): Choice {
  let best = { cost: Infinity, choice: new Map() as Choice };
  for (let code = 0; code < 1 << (2 * dynamic.length) && best.cost > 0; code++) {
    const choice: Choice = new Map(dynamic.map((kind, i) => [kind, KERNEL_RULES[(code >> (2 * i)) & 3] as KernelRule]));
    const costOf = (kind: Kind) =>
      wrongPartners(kind, dynamic, choice).length * (kind.isDynamic ? COSTS.betweenBodies : COSTS.withLevel) +
      (choice.get(kind) === ownRule(kind) ? 0 : COSTS.changed);
    for (const kind of kinds.filter(({ isDynamic }) => !isDynamic)) {
      const costs = KERNEL_RULES.map((rule) => choice.set(kind, rule) && costOf(kind));
      choice.set(kind, KERNEL_RULES[costs.indexOf(Math.min(...costs))] as KernelRule);
    }
    const cost = kinds.reduce((sum, kind) => sum + costOf(kind), 0);
    if (cost < best.cost) best = { cost, choice };
  }
  return best.choice;
}

/** The kernel's rule for each collider that needs one. */
export function combineRules(
  groups: Iterable<Group>,
  property: "friction" | "restitution",
  warnings: Warnings,
): Map<Member, KernelRule> {
  const byKey = new Map<string, Kind>();
  for (const group of groups) {
    for (const member of group.members.filter(({ isTrigger }) => !isTrigger)) {
      const [rule, isDynamic] = [member.material?.[`${property}Combine`], group.type === "dynamic"];
      const kind: Kind = byKey.get(`${rule} ${isDynamic}`) ?? { rule, isDynamic, members: [], groups: new Set() };
      byKey.set(`${rule} ${isDynamic}`, kind);
      kind.members.push(member);
      kind.groups.add(group);
    }
  }
  const kinds = [...byKey.values()];
  const dynamic = kinds.filter(({ isDynamic }) => isDynamic);
  const choice = choose(kinds, dynamic);

  const rules = new Map<Member, KernelRule>();
  for (const kind of kinds) {
    const rule = choice.get(kind) ?? "average";
    if (rule !== "average") for (const member of kind.members) rules.set(member, rule);
    for (const other of wrongPartners(kind, dynamic, choice)) {
      if (kind.isDynamic && dynamic.indexOf(other) < dynamic.indexOf(kind)) continue;
      const pair = `${property} with ${other.members.at(-1)?.node.label}`;
      const outcome = `"${given(choice, kind, other)}", not "${wanted(kind, other)}"`;
      warnings.add(
        kind.members[0]?.node,
        `its ${pair}, and that of all pairs with their rules, combines by ${outcome}`,
      );
    }
  }
  return rules;
}
