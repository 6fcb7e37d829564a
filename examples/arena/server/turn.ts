// One tick in the making: the rules read the committed world, and write here what should happen next.

import { Vector3 } from "three";
import type { CharacterIntent, Command, EntityPatch, Kernel, StoredEntity, TickInput, Vec3Like } from "twinstep";
import { EYE_HEIGHT } from "../shared/character.ts";
import type { News, Shot } from "../shared/protocol.ts";
import type { Game } from "./game.ts";

export class Turn {
  readonly kernel: Kernel;
  readonly tick: number;
  /** A copy, so that an aborted tick changes nothing. */
  readonly game: Game;
  readonly remove: string[] = [];
  readonly commands: Command[] = [];
  readonly intents: CharacterIntent[] = [];
  readonly shots: Shot[] = [];
  readonly news: News[] = [];
  readonly teleported: string[] = [];
  /** The wall's cells to empty, as x, y, z triples. */
  readonly holes: number[] = [];
  readonly #patches = new Map<EntityPatch["id"], EntityPatch>();

  constructor(kernel: Kernel, game: Game) {
    this.kernel = kernel;
    this.tick = kernel.tick + 1;
    this.game = structuredClone(game);
  }

  get input(): TickInput {
    return { remove: this.remove, set: [...this.#patches.values()], commands: this.commands, intents: this.intents };
  }

  /** A tick takes one patch for each entity, so a later component replaces an earlier one. */
  set(patch: EntityPatch): void {
    this.#patches.set(patch.id, { ...this.#patches.get(patch.id), ...patch });
  }

  changes(id: string): boolean {
    return this.#patches.has(id);
  }

  teleport(entity: string, position: Vec3Like): void {
    this.commands.push({ entity, teleport: { position }, reset: true });
    this.teleported.push(entity);
  }

  entity(id: string): StoredEntity {
    const entity = this.kernel.get(id);
    if (!entity) throw new Error(`${id} is not in the room`);
    return entity;
  }

  position(id: string): Vector3 {
    return new Vector3().copy(this.entity(id).transform.position);
  }

  eye(id: string): Vector3 {
    return this.position(id).add({ x: 0, y: EYE_HEIGHT, z: 0 });
  }
}
