// The matrix's job in JavaScript, for Node and for browsers. player.rs and player.c do the same.

/** A scene file's script with its repeats written out. */
export const stepsOf = (file) => file.ticks.flatMap((tick) => Array(tick.repeat).fill(tick));

export function takeStep(kernel, { input, abort }) {
  const output = kernel.prepare(kernel.tick + 1, input);
  if (abort) kernel.abort();
  else kernel.commit();
  return output;
}

/**
 * Runs a scene file, and returns its final hash with a save made after `split` steps. Given such a `save`, it loads
 * that and runs only the steps after it.
 */
export function play({ Kernel, parseSceneFile }, { scene, split, save, mode = "exact" }) {
  const file = parseSceneFile(scene);
  const steps = stepsOf(file);
  const kernel = save ? Kernel.load(save, { mode }) : new Kernel(file.scene);
  if (!save) for (const step of steps.slice(0, split)) takeStep(kernel, step);
  const made = save ?? kernel.save();
  for (const step of steps.slice(split)) takeStep(kernel, step);
  const hash = kernel.stateHash();
  kernel.dispose();
  return { hash, save: made };
}

/** Plays jobs that came as JSON, where a save is an array of bytes, and gives their results in that form. */
export function playAll(twinstep, jobs) {
  return jobs.map((job) => {
    const { hash, save } = play(twinstep, { ...job, save: job.save && Uint8Array.from(job.save) });
    return { hash, save: job.save ? undefined : Array.from(save) };
  });
}
