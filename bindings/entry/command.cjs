#!/usr/bin/env node
try {
  require("./built.cjs")("command");
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
}
