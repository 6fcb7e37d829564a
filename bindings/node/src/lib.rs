//! The Node addon: one [`Session`] for each time that it is loaded, and a thread pool for its rooms.

// The registration that `#[napi]` generates is unsafe and undocumented; nothing written here is.
#![allow(unsafe_code, missing_docs)]

mod pool;

use std::cell::RefCell;
use std::rc::Rc;

use napi::bindgen_prelude::{AsyncTask, JsObjectValue, Object};
use napi::{Env, Result};
use napi_derive::napi;
use twinstep_bridge::Session;

use pool::{Batch, Pool};

/// Starts a session. `bindings/ts/backend/native.ts` describes the functions of the object that it returns.
#[napi(catch_unwind)]
pub fn connect(env: &Env) -> Result<Object<'_>> {
    let shared = Rc::new(RefCell::new(Session::default()));
    let mut addon = Object::new(env)?;

    let session = shared.clone();
    let answer = env.create_function_from_closure::<(), _, _>("answer", move |call| {
        let message: &mut [f64] = call.get(0)?;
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

    let pool = Pool::default();
    let work = env.create_function_from_closure::<(), _, _>("work", move |call| {
        let (handles, threads): (&[u32], u32) = (call.get(0)?, call.get(1)?);
        Ok(AsyncTask::new(Batch::new(&shared, handles, threads as usize, &pool)))
    })?;
    addon.set_named_property("work", work)?;
    Ok(addon)
}

/// Returns 0 once the reply is copied, or the length that `to` must have.
fn copy_reply(session: &Session, to: &mut [f64]) -> u32 {
    let reply = session.reply();
    to.get_mut(..reply.len()).map_or(reply.len() as u32, |start| {
        start.copy_from_slice(reply);
        0
    })
}
