#!/bin/sh
# Wraps rustc, and adds libFuzzer's coverage to our own crates alone: the search stays in our code, on stable Rust.
case " $* " in
*" --crate-name twinstep"*)
  exec "$@" -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares
  ;;
*) exec "$@" ;;
esac
