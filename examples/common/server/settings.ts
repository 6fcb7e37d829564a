// A server's command line.

import { parseArgs } from "node:util";
import { z } from "zod";

/** Each option's message ends the sentence "--option takes …". */
export const wholeNumber = (most: number) => z.coerce.number(`a whole number from 0 to ${most}`).int().min(0).max(most);

export const ADDRESS = { port: wholeNumber(65535).default(2567), host: z.string().default("127.0.0.1") };
export const ADDRESS_USAGE = `  --port N        where to listen (2567); 0 takes a free port
  --host ADDRESS  the address to listen on (127.0.0.1)`;

/** Ends the process for --help, and for an option that is wrong. */
export function readSettings<Schema extends z.ZodObject>(schema: Schema, usage: string): z.output<Schema> {
  const options = Object.fromEntries(Object.keys(schema.shape).map((name) => [name, { type: "string" } as const]));
  try {
    const { values } = parseArgs({ options: { ...options, help: { type: "boolean", short: "h" } } });
    if (!values.help) return schema.parse(values);
    console.log(usage);
    process.exit(0);
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    console.error(`${issue ? `--${issue.path.join()} takes ${issue.message}.` : (error as Error).message}\n\n${usage}`);
    process.exit(2);
  }
}
