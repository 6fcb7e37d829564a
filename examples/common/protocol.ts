// What the clients and the servers of both games agree on.

/** The status of a join that it would not help to repeat. */
export const REFUSED = 422;
/** Closes the connection of a player who has joined again from elsewhere. */
export const REPLACED = 4100;

/** The server's messages that every game has. */
export interface BasicMessages<Welcome, Frame> {
  /** All that a client needs to start from. */
  welcome: Welcome;
  /** One committed tick. */
  frame: Frame;
  notice: string;
}
