// The state that is the game's and not the physics'. It is plain JSON, stored with every tick.

export interface Player {
  name: string;
  /** Chooses its colour and its spawn point. */
  slot: number;
  health: number;
  score: number;
  yaw: number;
  pitch: number;
  firedAt?: number;
  /** The prop in its hands. */
  holding?: string;
  /** A person's last tick with a connection. */
  seenAt?: number;
  /** A bot's route, the stop that it is heading for, and since which tick. */
  bot?: { route: number; stop: number; since: number };
}

export interface Game {
  /** Absent in a room of the first release, whose characters are boxes without hitboxes. */
  version?: 2;
  players: Record<string, Player>;
  /** Who stepped on the pad in the last tick. */
  onPad: string[];
  /** Who fell off the edge in the last tick. */
  fallen: string[];
  wallMendsAt?: number;
  /** The limbs of each ragdoll, and the tick at which they go. */
  ragdolls?: { limbs: string[]; until: number }[];
}
