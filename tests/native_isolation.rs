//! Native isolation: only the adapter names Rapier or its parts, and one line in the project steps its world.

use std::path::Path;

const ADAPTER: [&str; 2] = ["src/collision/", "src/backend/rapier/"];
const STEP_OWNER: &str = "src/backend/rapier/step.rs";
const NATIVE_CRATES: [&str; 3] = ["rapier3d", "parry3d", "glamx"];
/// What advances or half advances a Rapier world.
const STEPPING: [&str; 4] = [".step(", "::step(", "step_with_events", "detect_collisions"];

/// A file's path from the root, and its lines without comments.
type Source = (String, Vec<String>);

fn source(path: &str, text: &str) -> Source {
    (path.into(), text.lines().map(|line| line.split("//").next().unwrap_or_default().to_owned()).collect())
}

fn collect(path: &str, sources: &mut Vec<Source>) {
    let full = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if path.ends_with(".rs") || path.ends_with("Cargo.toml") {
        sources.push(source(path, &std::fs::read_to_string(full).unwrap()));
    } else if full.is_dir() && !path.ends_with("/target") && !path.ends_with("/node_modules") {
        for entry in full.read_dir().unwrap() {
            collect(&format!("{path}/{}", entry.unwrap().file_name().display()), sources);
        }
    }
}

fn shipped() -> Vec<Source> {
    let mut sources = Vec::new();
    ["src", "bindings"].into_iter().for_each(|root| collect(root, &mut sources));
    sources
}

fn faults(sources: &[Source]) -> Vec<String> {
    let (mut faults, mut steppers) = (Vec::new(), Vec::new());
    for (path, line) in sources.iter().flat_map(|(path, lines)| lines.iter().map(move |line| (path, line))) {
        let native = NATIVE_CRATES.iter().any(|name| line.contains(name));
        if !ADAPTER.iter().any(|folder| path.starts_with(folder)) {
            faults.extend(native.then(|| format!("{path} names a native crate")));
        } else if native && line.trim_start().starts_with("pub") && !line.trim_start().starts_with("pub(super)") {
            faults.push(format!("{path} exports a native name"));
        } else if STEPPING.iter().any(|call| line.contains(call)) {
            steppers.push(path.as_str());
        }
    }
    steppers.sort_unstable();
    faults.extend((steppers != [STEP_OWNER]).then(|| format!("the world is stepped in {steppers:?}")));
    faults
}

#[test]
fn rapier_stays_inside_the_adapter_which_steps_it_in_one_place() {
    assert_eq!(faults(&shipped()), [""; 0]);
}

#[test]
fn the_proof_catches_a_leak_and_a_second_step() {
    let planted = |path: &str, line: &str| faults(&[shipped(), vec![source(path, line)]].concat());
    assert_eq!(planted("src/kernel/x.rs", "use rapier3d::prelude::*;"), ["src/kernel/x.rs names a native crate"]);
    assert_eq!(planted("bindings/Cargo.toml", "parry3d = \"1\""), ["bindings/Cargo.toml names a native crate"]);
    let path = "src/backend/rapier/x.rs";
    assert_eq!(planted(path, "pub(crate) use rapier3d::math::Vector;"), [format!("{path} exports a native name")]);
    assert_eq!(planted(path, "self.physics.step();"), [format!("the world is stepped in {:?}", [STEP_OWNER, path])]);
    assert_eq!(faults(&[]), ["the world is stepped in []"]);
}
