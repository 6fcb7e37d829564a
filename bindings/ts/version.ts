/** Equal versions give equal bits for equal input, on every target. A client compares it with the server's on joining. */
export const simulationVersion: number = 3;
