// The fixed layouts of a tick's output, of many hits and of contacts.
// `output.rs` and `query.rs` in the bridge's handlers write them.

import type { Reader } from "../boundary/reader.js";
import { readState } from "../character/layouts.js";
import type { Hits } from "../types/calls.js";
import type { Contact } from "../types/query.js";
import type {
  CharacterReport,
  Correction,
  Effect,
  Impact,
  PhysicsEvent,
  TickOutput,
  VehicleReport,
  WheelReport,
} from "../types/tick.js";

export function readTickOutput(from: Reader): TickOutput {
  const tick = from.number();
  const epochRestarted = from.flag();
  const ids = from.ids();
  const moved = {
    ids,
    positions: from.numbers(3 * ids.length),
    rotations: from.numbers(4 * ids.length),
    linearVelocities: from.numbers(3 * ids.length),
    angularVelocities: from.numbers(3 * ids.length),
  };
  const characters: CharacterReport[] = [];
  for (let left = from.number(); left > 0; left--) characters.push(readReport(from));
  const vehicles: VehicleReport[] = [];
  for (let left = from.number(); left > 0; left--) vehicles.push(readVehicle(from));
  const events = readEvents(from);
  const [impacts, effects, corrections] = from.flag() ? from.json<[Impact[], Effect[], Correction[]]>() : [[], [], []];
  return { tick, epochRestarted, moved, characters, vehicles, events, impacts, effects, corrections };
}

export function readEvents(from: Reader): PhysicsEvent[] {
  const events: PhysicsEvent[] = [];
  for (let left = from.number(); left > 0; left--)
    events.push({ type: from.id() as string, a: from.id(), b: from.id() });
  return events;
}

function readVehicle(from: Reader): VehicleReport {
  const entity = from.id();
  const speed = from.number();
  const wheels: WheelReport[] = [];
  for (let left = from.number(); left > 0; left--) {
    wheels.push({
      ground: from.flag() ? from.id() : null,
      suspensionLength: from.number(),
      rotation: from.number(),
      steer: from.number(),
      slip: from.number(),
    });
  }
  return { entity, speed, wheels };
}

function readReport(from: Reader): CharacterReport {
  const entity = from.id();
  const { position, velocity, onFloor, crouched, airSeconds, ground } = readState(from);
  const sequence = from.optional();
  const report: CharacterReport = { entity, position, velocity, onFloor };
  if (sequence !== undefined) report.sequence = sequence;
  if (crouched !== undefined) report.crouched = crouched;
  if (airSeconds !== undefined) report.airSeconds = airSeconds;
  if (ground !== undefined) report.ground = ground;
  return report;
}

export function readContacts(from: Reader): Contact[] {
  return Array.from({ length: from.number() }, () => ({
    entity: from.id(),
    point: from.vector(),
    normal: from.vector(),
    impulse: from.number(),
  }));
}

export function readHits(from: Reader): Hits {
  const count = from.number();
  const distances = from.numbers(count);
  const points = from.numbers(3 * count);
  const normals = from.numbers(3 * count);
  const entities = new Array(count);
  for (let i = 0; i < count; i++) entities[i] = distances[i] === Infinity ? null : from.id();
  return { entities, distances, points, normals };
}
