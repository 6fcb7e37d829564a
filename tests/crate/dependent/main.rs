//! A program that depends on the packed crate, plays the golden corpus, and prints one line for each scene.
//! `package.test.mjs` puts `golden/` and `tests/golden/recording.rs` beside it.

mod recording;

use recording::{first_difference, names, read, record};

fn main() {
    for name in names("json") {
        let fault = match record(&read(&name, "json")) {
            Ok(actual) => first_difference(&read(&name, "expected"), &actual),
            Err(error) => Some(error.to_string()),
        };
        println!("{name}: {}", fault.as_deref().unwrap_or("as recorded"));
    }
}
