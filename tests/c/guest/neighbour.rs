//! Another Rust library in the same program. Its runtime is linked into its own object, as by any release with LTO.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(String::from("on purpose")))).is_err().into()
}
