//! Exports the stack pointer, which JavaScript puts back after a trap.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=--export=__stack_pointer");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
