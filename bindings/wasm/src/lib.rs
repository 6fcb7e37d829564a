//! The WebAssembly module: one [`Session`] behind plain exports, with no imports.
//!
//! A panic or a failed allocation is a trap here, which abandons the Rust stack and runs no destructor. So this file
//! holds no lock or borrow flag that could stay set: JavaScript puts the stack pointer back and calls [`recover`].

#![allow(unsafe_code, reason = "exports, and the pointer that JavaScript keeps for them")]

use std::cell::Cell;

use twinstep_bridge::Session;

/// An inbox that has grown past this many words is freed, so that one large request does not hold memory for good.
const KEPT_WORDS: usize = 1 << 19;

#[cfg(all(feature = "character", target_arch = "wasm32"))]
mod allocator;

thread_local! {
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// The session, and the memory that JavaScript writes requests into.
#[derive(Default)]
pub struct Module {
    session: Session,
    inbox: Vec<f64>,
}

/// Starts the session, which lives as long as the instance. Every other export takes the pointer that this returns.
#[unsafe(no_mangle)]
pub extern "C" fn connect() -> &'static mut Module {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(Some(panic.to_string()))));
    Box::leak(Box::default())
}

/// Makes the inbox hold at least `words` words, and returns its address; null when the memory cannot grow that far.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(module: &mut Module, words: usize) -> *mut f64 {
    let inbox = &mut module.inbox;
    if inbox.len() < words || inbox.len() > KEPT_WORDS {
        *inbox = Vec::new();
        if inbox.try_reserve_exact(words).is_err() {
            return std::ptr::null_mut();
        }
        inbox.resize(words, 0.0);
    }
    inbox.as_mut_ptr()
}

/// Answers the request in the inbox, and returns the address of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn answer(module: &mut Module) -> *const f64 {
    module.session.answer(&module.inbox).as_ptr()
}

/// Carries on after `answer` trapped, and returns the address of the error.
#[unsafe(no_mangle)]
pub extern "C" fn recover(module: &mut Module) -> *const f64 {
    module.session.recover(LAST_PANIC.take().as_deref().unwrap_or("WebAssembly ran out of memory or stack"));
    module.session.reply().as_ptr()
}
