// Puts quicker code with the same results in place of what Rust's WebAssembly target leaves slow.

/** Bytes in a vector. */
const VECTOR = 16;
/** A block of up to 256 bytes is covered by this many vectors from its start, and as many from its end. */
const COUNTS = [1, 2, 4, 8];
const [TO, SOURCE, LENGTH] = [0, 1, 2];

/** `module` is one of Binaryen's, with its names. */
export function addShortcuts(binaryen, module) {
  const { i32, v128 } = binaryen;
  const parameter = (index) => module.local.get(index, i32);
  const lengthUpTo = (bytes) => module.i32.le_u(parameter(LENGTH), module.i32.const(bytes));

  /** The offset and base address of each vector that covers the block at parameter `start`. */
  const cover = (start, count) =>
    Array.from({ length: count }, (_, i) => [
      [i * VECTOR, parameter(start)],
      [
        i * VECTOR,
        module.i32.sub(module.i32.add(parameter(start), parameter(LENGTH)), module.i32.const(count * VECTOR)),
      ],
    ]).flat();
  const store = (count, value) => cover(TO, count).map(([at, base], i) => module.v128.store(at, 1, base, value(i)));

  /** Engines leave WebAssembly for each `memory.copy` and `memory.fill`, which costs more than a small struct does. */
  function replaceBulk(name, instruction, small) {
    const bulk = () => instruction(...[TO, SOURCE, LENGTH].map(parameter));
    const sized = COUNTS.reduceRight(
      (larger, count) => module.if(lengthUpTo(2 * count * VECTOR), module.block(null, small(count)), larger),
      bulk(),
    );
    const locals = Array(2 * COUNTS.at(-1)).fill(v128);
    module.removeFunction(name);
    const body = module.if(lengthUpTo(VECTOR - 1), bulk(), sized);
    module.addFunction(name, binaryen.createType([i32, i32, i32]), binaryen.none, locals, body);
  }

  const features = module.getFeatures();
  module.runPasses(["llvm-memory-copy-fill-lowering"]);
  module.setFeatures(features);
  // Everything is loaded before anything is stored, since the blocks may overlap.
  replaceBulk("__memory_copy", module.memory.copy, (count) => [
    ...cover(SOURCE, count).map(([at, base], i) => module.local.set(LENGTH + 1 + i, module.v128.load(at, 1, base))),
    ...store(count, (i) => module.local.get(LENGTH + 1 + i, v128)),
  ]);
  replaceBulk("__memory_fill", module.memory.fill, (count) =>
    store(count, () => module.i8x16.splat(parameter(SOURCE))),
  );

  // On stable Rust, libm works a square root out in integers. The instruction rounds alike.
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = new binaryen.Function(module.getFunctionByIndex(index));
    if (/4libm4math4sqrt5sqrtf/.test(each.name)) each.body = module.f32.sqrt(module.local.get(0, binaryen.f32));
  }
}
