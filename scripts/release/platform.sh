#!/bin/sh
# Builds this machine's addons and C library, holds them to the golden corpus, and packs them into release/.
set -eu
cd "$(dirname "$0")/../.."

npm ci --ignore-scripts
node scripts/install-c.mjs --prefix target/prefix
node scripts/build/main.mjs avx2 notices
TWINSTEP_PREFIX=target/prefix node scripts/test/main.mjs --no-build corpus
node scripts/release/main.mjs platform target/prefix release
