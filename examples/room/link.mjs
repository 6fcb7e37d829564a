/** One direction of a simulated connection: messages go as JSON, and arrive in order after a delay. */
export class Link {
  #inFlight = [];
  #latencyMs;

  constructor(latencyMs) {
    this.#latencyMs = latencyMs;
  }

  send(nowMs, message) {
    this.#inFlight.push({ dueMs: nowMs + this.#latencyMs, text: JSON.stringify(message) });
  }

  *receive(nowMs) {
    while (this.#inFlight[0]?.dueMs <= nowMs) yield JSON.parse(this.#inFlight.shift().text);
  }
}
