// The server's command line.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";

const USAGE = `Usage: npm run arena -- [OPTION...]

  --port N        where to listen (2567); 0 takes a free port
  --host ADDRESS  the address to listen on (127.0.0.1)
  --bots N        bots in a new room, up to 3 (3)
  --rewind S      how many seconds back a shot may be judged, up to 30 (1)
  --data FOLDER   for the database and the recordings (examples/arena/data)
  --redis URL     shares rooms with the other processes that use this Redis and this folder`;

const Settings = z.object({
  port: z.coerce.number().int().min(0).max(65535).default(2567),
  host: z.string().default("127.0.0.1"),
  bots: z.coerce.number().int().min(0).max(3).default(3),
  rewind: z.coerce.number().min(0).max(30).default(1),
  data: z.string().default(join(import.meta.dirname, "../data")),
  redis: z.url().optional(),
});
export type Settings = z.infer<typeof Settings>;

export function readSettings(): Settings {
  const options = Object.fromEntries(Object.keys(Settings.shape).map((name) => [name, { type: "string" } as const]));
  try {
    const { values } = parseArgs({ options: { ...options, help: { type: "boolean", short: "h" } } });
    if (!values.help) return Settings.parse(values);
    console.log(USAGE);
    process.exit(0);
  } catch (error) {
    console.error(`${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}
