// The entry points are checked in, so that a package which was never built can say so.

const { existsSync } = require("node:fs");
const { join } = require("node:path");

module.exports = function built(entry) {
  const bundle = join(__dirname, "..", "..", "dist", "node", `${entry}.cjs`);
  if (existsSync(bundle)) return require(bundle);
  const message =
    "Twinstep has not been built. In a checkout, run `npm ci` and `npm run build`. Installed from git, it builds " +
    "itself, which needs Rust 1.94 or later and the package manager's consent: remove it, then use " +
    "`bun add --trust URL`, `pnpm add --allow-build=twinstep@URL URL`, or npm without --ignore-scripts. " +
    "A packed release needs neither. " +
    "A server's bundler must leave twinstep external.";
  throw Object.assign(new Error(message), { name: "PhysicsError", code: "unsupported", path: "" });
};
