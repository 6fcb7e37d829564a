# Builds each platform's addons and C library on a machine of its kind, holds them to the golden corpus there, and packs
# them. A tag that starts with v also gets a draft release with the files.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: win32-x64-msvc, runner: windows-2025 }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: linux-x64-gnu, runner: ubuntu-24.04 }
          - { platform: linux-arm64-gnu, runner: ubuntu-24.04-arm }
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: endsWith(matrix.platform, '-gnu')
        uses: mamba-org/setup-micromamba@v2
      - name: Link against an old glibc
        if: endsWith(matrix.platform, '-gnu')
        run: node scripts/release/main.mjs old-glibc >> "$GITHUB_ENV"
      - name: Build, run the corpus, and pack
        if: ${{ !endsWith(matrix.platform, '-musl') }}
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          scripts/release/platform.sh
      # Actions cannot run inside an Alpine container on Arm, so only this step does.
      - name: The same on Alpine
        if: endsWith(matrix.platform, '-musl')
        run: >-
          docker run --rm --volume "$PWD:/twinstep" --workdir /twinstep rust:alpine
          sh -c "apk add build-base cmake nodejs npm && scripts/release/platform.sh"
      - uses: actions/upload-artifact@v6
        with:
          name: platform-${{ matrix.platform }}
          path: release/*-${{ matrix.platform }}*
          if-no-files-found: error

  package:
    needs: platform
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: rustup default stable
      - run: npm ci --ignore-scripts
      - run: npm run build
      - name: Run the corpus on the WebAssembly
        run: node --test tests/matrix/matrix.test.mjs
        env:
          TWINSTEP_TARGETS: wasm
      - uses: actions/download-artifact@v7
        with:
          pattern: platform-*
          merge-multiple: true
          path: release
      - run: node scripts/release/main.mjs package release
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: release
          if-no-files-found: error

  draft:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --repo "$GITHUB_REPOSITORY" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
