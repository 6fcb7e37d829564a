//! Exports the stack pointer, which JavaScript puts back after a trap, and has the linker write calls compactly.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=--export=__stack_pointer");
        // The linker can do this only where it also strips the debug information.
        if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
            println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
