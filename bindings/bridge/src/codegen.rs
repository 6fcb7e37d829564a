//! Generates TypeScript's table of calls from the manifest, and fails when it is stale.

use std::path::Path;
use std::{env, fs};

use crate::calls::CODES;

#[test]
fn the_typescript_table_of_calls_is_current() {
    let members: String = CODES.iter().map(|(name, code)| format!("  {name} = {code},\n")).collect();
    let generated = format!(
        "// Generated from bindings/bridge/src/calls.rs by `npm run regenerate`. Do not edit.\n\n\
         /** The code of each call. */\nexport enum Op {{\n{members}}}\n"
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ts/boundary/op.ts");
    if env::var_os("TWINSTEP_RECORD").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == generated;
    assert!(is_current, "bindings/ts/boundary/op.ts is stale. Run `npm run regenerate`.");
}
