// The arena's command line.

import { join } from "node:path";
import { z } from "zod";
import { ADDRESS, ADDRESS_USAGE, wholeNumber } from "../../common/server/settings.ts";

export const USAGE = `Usage: npm run arena -- [OPTION...]

${ADDRESS_USAGE}
  --bots N        bots in a new room, up to 3 (3)
  --rewind S      how many seconds back a shot may be judged, up to 30 (1)
  --data FOLDER   for the SQLite file and the recordings (examples/arena/data)
  --postgres URL  stores the rooms in this PostgreSQL database, and not in SQLite
  --redis URL     shares rooms with the other processes that use this Redis and the same database`;

export const Settings = z.object({
  ...ADDRESS,
  bots: wholeNumber(3).default(3),
  rewind: z.coerce.number("a number from 0 to 30").min(0).max(30).default(1),
  data: z.string().default(join(import.meta.dirname, "../data")),
  postgres: z
    .url({ protocol: /^postgres(ql)?$/, error: "an address such as postgres://user@127.0.0.1/arena" })
    .optional(),
  redis: z.url({ protocol: /^rediss?$/, error: "an address such as redis://127.0.0.1:6379" }).optional(),
});
export type Settings = z.infer<typeof Settings>;
