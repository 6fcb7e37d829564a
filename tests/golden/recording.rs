//! The text of a golden recording: writing it, reading it back, and naming where two first differ.
//!
//! Each line is `TICK ENTITY field=value ...`, with numbers rounded to 6 decimals. The last two are `tick N` and
//! `hash HEX`.

use std::path::PathBuf;

use twinstep::{Id, SceneFile, TickOutput};

pub fn path(name: &str, extension: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "golden", name].iter().collect::<PathBuf>().with_extension(extension)
}

pub fn read(name: &str, extension: &str) -> String {
    let path = path(name, extension);
    std::fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
}

/// The names of the corpus's files with this extension, sorted.
pub fn names(extension: &str) -> Vec<String> {
    let files = std::fs::read_dir(path("", "")).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|file| file.extension().is_some_and(|found| found == extension));
    let mut names: Vec<_> = files.map(|file| file.file_stem().unwrap().to_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

/// Runs a scene file.
pub fn record(scene: &str) -> twinstep::Result<String> {
    let mut run = SceneFile::parse(scene.as_bytes())?.start()?;
    let mut text = String::new();
    while let Some(output) = run.advance()? {
        text.extend(lines(&output).iter().map(|line| format!("{} {line}\n", output.tick)));
    }
    Ok(format!("{text}tick {}\nhash {}\n", run.kernel().tick(), run.kernel().state_hash()))
}

fn numbers(values: &[f64]) -> String {
    let rounded: Vec<_> = values.iter().map(|value| ((value * 1e6 + 0.5).floor() / 1e6 + 0.0).to_string()).collect();
    rounded.join(",")
}

/// A name goes without its quotes, unless it could be taken for a number.
fn label(id: &Id) -> String {
    id.name().filter(|name| name.parse::<u64>().is_err()).map_or_else(|| id.to_string(), str::to_owned)
}

fn lines(output: &TickOutput) -> Vec<String> {
    let mut lines = Vec::from_iter(output.epoch_restarted.then(|| "room epochRestarted=true".to_owned()));
    let moved = &output.moved;
    for (i, id) in moved.ids.iter().enumerate() {
        let of = |all: &[f64], width: usize| numbers(&all[i * width..][..width]);
        let (position, rotation) = (of(&moved.positions, 3), of(&moved.rotations, 4));
        let (linear, angular) = (of(&moved.linear_velocities, 3), of(&moved.angular_velocities, 3));
        lines.push(format!("{} position={position} rotation={rotation} linear={linear} angular={angular}", label(id)));
    }
    for character in &output.characters {
        let (id, state) = (label(&character.entity), character.state);
        let [position, velocity] = [state.position, state.velocity].map(|v| numbers(&v.to_array()));
        let sequence = character.sequence.map_or(String::new(), |sequence| format!(" sequence={sequence}"));
        lines.push(format!("{id} position={position} velocity={velocity} onFloor={}{sequence}", state.on_floor));
    }
    for vehicle in &output.vehicles {
        let wheels = vehicle.wheels.iter().zip(0..).map(|(wheel, i)| {
            let state = numbers(&[wheel.suspension_length, wheel.rotation, wheel.steer, wheel.slip]);
            format!(" wheel{i}={},{state}", wheel.ground.as_ref().map_or("-".into(), label))
        });
        lines.push(format!(
            "{} speed={}{}",
            label(&vehicle.entity),
            numbers(&[vehicle.speed]),
            String::from_iter(wheels)
        ));
    }
    lines.extend(output.events.iter().map(|e| format!("{} {}={}", label(&e.a), e.kind.as_str(), label(&e.b))));
    for impact in &output.impacts {
        let [point, normal] = [impact.point, impact.normal].map(|v| numbers(&v.to_array()));
        let (a, b, blow) = (label(&impact.a), label(&impact.b), numbers(&[impact.speed, impact.impulse]));
        let parts = [impact.part_a, impact.part_b].map(|part| part.map_or("-".into(), |index| index.to_string()));
        lines.push(format!("{a} impact={b} point={point} towards={normal} blow={blow} parts={}", parts.join(",")));
    }
    for effect in &output.effects {
        lines.push(format!(
            "{} {}={}",
            label(&effect.entity),
            effect.kind.as_str(),
            numbers(&effect.velocity.to_array())
        ));
    }
    lines.extend(output.corrections.iter().map(|c| format!("{} correction={}", label(&c.entity), c.code.as_str())));
    lines
}

/// One field of one entity in one tick.
#[derive(Clone, Copy, PartialEq)]
pub struct Fact<'a> {
    pub tick: u64,
    pub entity: &'a str,
    pub field: &'a str,
    pub value: &'a str,
}

pub fn facts(recording: &str) -> Vec<Fact<'_>> {
    let mut facts = Vec::new();
    for mut words in recording.lines().map(|line| line.split(' ')) {
        if let (Some(Ok(tick)), Some(entity)) = (words.next().map(str::parse), words.next()) {
            let fields = words.map(|word| word.split_once('=').unwrap_or((word, "")));
            facts.extend(fields.map(|(field, value)| Fact { tick, entity, field, value }));
        }
    }
    facts
}

/// Says where a run first departs from its recording.
pub fn first_difference(expected: &str, actual: &str) -> Option<String> {
    let (wanted, got) = (facts(expected), facts(actual));
    let same = wanted.iter().zip(&got).take_while(|(a, b)| a == b).count();
    let (wanted, got) = (&wanted[same..], &got[same..]);
    let place = |fact: &Fact| format!("tick {}, entity {}, {}", fact.tick, fact.entity, fact.field);
    match (wanted.first(), got.first()) {
        (Some(a), Some(b)) if place(a) == place(b) => {
            Some(format!("{}: expected {}, got {}", place(a), a.value, b.value))
        }
        (Some(a), b) if b.is_none_or(|b| a.tick <= b.tick && got.iter().all(|other| place(other) != place(a))) => {
            Some(format!("{}: expected {}, got nothing", place(a), a.value))
        }
        (_, Some(b)) => Some(format!("{}: expected nothing, got {}", place(b), b.value)),
        _ => {
            let mut ends = expected.lines().rev().zip(actual.lines().rev());
            let (a, b) = ends.find(|(a, b)| a != b).or((expected != actual).then_some(("the same text", "another")))?;
            Some(format!("every tick agrees to 6 decimals, but expected {a}, got {b}"))
        }
    }
}
