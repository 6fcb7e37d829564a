# Builds the addon on each operating system, and holds it to the golden corpus's recorded hashes.
name: targets

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  corpus:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: rustup default stable
      - run: npm ci
      - name: Build the addon, and run the corpus on it
        run: node scripts/test/main.mjs corpus
      - uses: actions/upload-artifact@v4
        with:
          name: addon-${{ matrix.os }}
          path: dist/*.node
          if-no-files-found: error
