// Recovery sends a log to Rust an entry at a time, so the log may be a database's cursor of any size.

import { call, callWith, readInput } from "../boundary/call.js";
import { describe, wrongKind } from "../boundary/describe.js";
import { encode, encodeBytes, isBytes, isIterable, MAX_ITERATED, TOO_MANY } from "../boundary/encode.js";
import { Op } from "../boundary/op.js";
import { PhysicsError } from "../error.js";

/** The handle of the kernel that `base` and `log` lead to. */
export function recoverKernel(base: unknown, log: unknown): number {
  const entries = readInput("log", () => (isIterable(log) && !isBytes(log) ? log : undefined));
  if (entries === undefined) throw wrongKind("log", "a list of stored ticks", describe(log));
  const opened = isBytes(base)
    ? call(Op.RecoveryFromSave, 0, (to) => encodeBytes(to, "base", base))
    : callWith(Op.RecoveryFromScene, 0, "base", base);
  const recovery = opened.number();
  try {
    let index = 0;
    for (const entry of entries) {
      if (index === MAX_ITERATED && !Array.isArray(entries)) throw new PhysicsError("budget_exceeded", "log", TOO_MANY);
      applyEntry(recovery, index++, entry);
    }
    return call(Op.RecoveryToKernel, recovery).number();
  } finally {
    call(Op.Dispose, recovery);
  }
}

function applyEntry(recovery: number, index: number, entry: unknown): void {
  const [op, write] = isBytes(entry) ? [Op.RecoveryApplyBytes, encodeBytes] : [Op.RecoveryApply, encode];
  call(op, recovery, (to) => {
    encode(to, "index", index);
    write(to, `log[${index}]`, entry);
  });
}
