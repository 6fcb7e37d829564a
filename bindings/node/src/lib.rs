//! The Node addon: one [`Session`] for each time that it is loaded, and a thread pool for its rooms.

// The registration that `#[napi]` generates is unsafe and undocumented.
#![allow(unsafe_code, missing_docs)]

mod pool;

use std::cell::RefCell;
use std::rc::Rc;

use napi::bindgen_prelude::{AsyncTask, JsObjectValue, Object};
use napi::{Env, Error, JsValue, Result, Unknown, check_status, sys};
use napi_derive::napi;
use twinstep_bridge::Session;

use pool::{Batch, Pool};

/// It keeps small blocks of one size together, and Rapier's contacts are many such. Only where it has been tested.
#[cfg(all(feature = "mimalloc", target_os = "linux", target_arch = "x86_64"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Whether this processor has all of x86-64-v3 that the AVX2 build of the addon may use.
#[napi]
pub fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        // The C compiler may use FMA in mimalloc.
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("f16c") && has!("lzcnt") && has!("movbe")
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Starts a session. `bindings/ts/backend/native.ts` describes the functions of the object that it returns.
#[napi(catch_unwind)]
pub fn connect(env: &Env) -> Result<Object<'_>> {
    let shared = Rc::new(RefCell::new(Session::default()));
    let mut addon = Object::new(env)?;

    let session = shared.clone();
    let answer = env.create_function_from_closure::<(), _, _>("answer", move |call| {
        let message = words_of(call.env, call.get(0)?)?;
        let mut session = session.borrow_mut();
        session.answer(message);
        let needed = copy_reply(&session, message);
        let change = session.take_memory_change();
        drop(session);
        if change != 0 {
            call.env.adjust_external_memory(change)?;
        }
        Ok(needed)
    })?;
    addon.set_named_property("answer", answer)?;

    let session = shared.clone();
    let reply = env.create_function_from_closure::<(), _, _>("reply", move |call| {
        Ok(copy_reply(&session.borrow(), call.get(0)?))
    })?;
    addon.set_named_property("reply", reply)?;

    let pool = Rc::new(RefCell::new(Pool::default()));
    // Bun and Deno never finalise the functions of a worker that ends, so what these hold would stay for good.
    env.add_env_cleanup_hook((shared.clone(), pool.clone()), |(session, pool)| drop((session.take(), pool.take())))?;

    let work = env.create_function_from_closure::<(), _, _>("work", move |call| {
        let (handles, threads): (&[u32], u32) = (call.get(0)?, call.get(1)?);
        Ok(AsyncTask::new(Batch::new(&shared, handles, threads as usize, &pool.borrow())))
    })?;
    addon.set_named_property("work", work)?;
    Ok(addon)
}

/// The words of an `ArrayBuffer`, which Node hands over much faster than those of a typed array.
fn words_of<'call>(env: &Env, buffer: Unknown<'call>) -> Result<&'call mut [f64]> {
    let (mut start, mut bytes) = (std::ptr::null_mut(), 0);
    // SAFETY: both handles are those of the running call, and Node checks the value's type.
    check_status!(unsafe { sys::napi_get_arraybuffer_info(env.raw(), buffer.raw(), &mut start, &mut bytes) })?;
    let start = start.cast::<f64>();
    if start.is_null() || !start.is_aligned() {
        return Err(Error::from_reason("the request's buffer is detached or not aligned"));
    }
    // SAFETY: the buffer is not shared, and no JavaScript runs while the slice is in use. Any bits are an `f64`.
    Ok(unsafe { std::slice::from_raw_parts_mut(start, bytes / size_of::<f64>()) })
}

/// Returns 0 once the reply is copied, or the length that `to` must have.
fn copy_reply(session: &Session, to: &mut [f64]) -> u32 {
    let reply = session.reply();
    to.get_mut(..reply.len()).map_or(reply.len() as u32, |start| {
        start.copy_from_slice(reply);
        0
    })
}
