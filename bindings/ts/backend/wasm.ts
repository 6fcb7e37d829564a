import type { Backend } from "../boundary/call.js";
import { KEPT_WORDS } from "../boundary/writer.js";
import { PhysicsError } from "../error.js";

/** The exports of `bindings/wasm`. Addresses are in bytes, and come back signed. */
interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  connect(): number;
  reserve(module: number, words: number): number;
  answer(module: number): number;
  recover(module: number): number;
}

/** A request up to this long is copied through one cached view, which is faster than making a view of its length. */
const SHORT_REQUEST = 64;

/** Every room lives in the one instance, so that they share snapshots and level geometry. */
export function wasmBackend(instance: WebAssembly.Instance): Backend {
  const { memory, __stack_pointer: stack, connect, reserve, answer, recover } = instance.exports as unknown as Exports;
  const stackTop: number = stack.value;
  const module = connect();
  let heap = new Float64Array(memory.buffer);
  let inbox = 0;
  let inboxWords = 0;
  let lastRequest: Float64Array = heap;
  let shortView = lastRequest;

  /** Growing the memory detaches every view of it. */
  function currentHeap(): Float64Array {
    if (heap.length === 0) heap = new Float64Array(memory.buffer);
    return heap;
  }

  function resizeInbox(length: number): void {
    const words = length > KEPT_WORDS / 4 ? length : 2 * length + SHORT_REQUEST;
    inboxWords = 0;
    inbox = reserve(module, words) >>> 3;
    if (inbox === 0) throw new PhysicsError("budget_exceeded", "", "WebAssembly has no memory left for this input");
    inboxWords = words;
  }

  /** Returns the address of the error. Repairing a kernel can run out of memory too; the second try then drops it. */
  function recoverFromTrap(): number {
    stack.value = stackTop;
    for (let tries = 2; ; tries--) {
      try {
        return recover(module);
      } catch (cause) {
        stack.value = stackTop;
        if (tries === 1) throw new PhysicsError("internal", "", "WebAssembly ran out of memory or stack", { cause });
      }
    }
  }

  return {
    answer(request, length, reply) {
      if (length > inboxWords || inboxWords > KEPT_WORDS) resizeInbox(length);
      if (lastRequest !== request) {
        lastRequest = request;
        shortView = request.subarray(0, SHORT_REQUEST);
      }
      currentHeap().set(length <= SHORT_REQUEST ? shortView : request.subarray(0, length), inbox);
      try {
        reply.at = answer(module) >>> 3;
      } catch {
        reply.at = recoverFromTrap() >>> 3;
      }
      reply.words = currentHeap();
    },
    work: () => Promise.resolve(),
  };
}
