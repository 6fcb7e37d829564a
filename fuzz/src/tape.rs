//! The bindings' requests. An input is an operation, a subject, and a tape in a short form that mutates well.

use std::sync::LazyLock;

use serde_json::{Value, json};
use twinstep::internal::wire::tag;
use twinstep_bridge::Session;

use crate::SEED;

/// The strings that the bridge puts before a request's own.
static COMMON_STRINGS: LazyLock<usize> =
    LazyLock::new(|| Session::default().answer(&[0.0, 0.0, 0.0, 5.0, 5.0])[2] as usize);

const ODD_NUMBERS: [f64; 15] = [
    -1.0,
    -0.0,
    0.5,
    1e-6,
    1e-40,
    1e3,
    1e6,
    -1e6,
    1e12,
    4294967296.0,
    9007199254740992.0,
    1e308,
    f64::NAN,
    f64::INFINITY,
    0.05,
];

/// Every field name and string of the sound calls.
static STRINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut strings = Vec::new();
    for value in [serde_json::from_str(SEED).unwrap(), Value::from_iter(calls().into_iter().map(|call| call.2))] {
        gather(&value, &mut strings);
    }
    strings
});

fn gather(value: &Value, strings: &mut Vec<String>) {
    match value {
        Value::String(text) if !strings.contains(text) => strings.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| gather(item, strings)),
        Value::Object(fields) => fields.iter().for_each(|(key, item)| gather(&json!([key, item]), strings)),
        _ => {}
    }
}

/// Sound calls: the operation, the subject and the arguments. The first three make the subjects. A bare 0 stands for
/// a clear flag or the first handle.
fn calls() -> Vec<(u8, u8, Value)> {
    let mut scene: Value = serde_json::from_str(SEED).unwrap();
    let ticks = scene.as_object_mut().unwrap().remove("ticks").unwrap();
    let state = json!({"position": [0, 2, 0], "velocity": [0, -1, 0], "onFloor": false});
    let mut params = json!(twinstep::MovementParams::default());
    (params["gravity"], params["stepHeight"]) = (json!(20), json!(1));
    let intent = json!({"move": {"x": 1, "z": 0}, "buoyancy": 2});
    let changes = json!({"version": 1, "fromTick": 3, "tick": 4, "set": ticks[0]["set"], "addTouching": [[1, 6]],
        "addSensing": [[8, 2]], "removeSensing": [[8, 1]]});
    vec![
        (20, 0, json!([scene["entities"], {"maxTriangles": 900}])),
        (42, 0, json!([scene])),
        (30, 0, json!([0, state, params, 0, 20.0])),
        (47, 1, json!([ticks[0]])),
        (44, 1, json!([9, {"remove": [3], "config": {"solverIterations": 2}}])),
        (11, 0, json!([scene["entities"][6]])),
        (12, 0, json!([0, state, 0, intent, 0, params, 0.05])),
        (21, 0, json!([{"set": [scene["entities"][4]], "remove": [1]}])),
        (34, 2, json!([0, intent, 0, 0, params])),
        (40, 0, json!([scene, changes])),
        (80, 1, json!([{"origin": [0, 9, 0], "direction": [0, -1, 0], "atTick": 3, "exclude": [2], "layers": ["a"]}])),
        (81, 1, json!([{"origins": [0, 9, 0], "directions": [0, -1, 0], "maxDistance": 20}])),
        (82, 1, json!([{"shape": "capsule", "position": [0, 9, 0], "direction": [0, -1, 0], "includeTriggers": true}])),
        (83, 1, json!([{"shape": "box", "size": [3, 3, 3], "position": [0, 1, 0]}])),
        (84, 1, json!([{"origin": [0, 9, 0], "direction": [0, -1, 0], "onlyLayers": ["a"]}])),
        (85, 1, json!([{"position": [1, 2, 1], "maxDistance": 9}])),
        (86, 1, json!([8])),
        (64, 1, json!([8, {"atTick": 4}])),
        (64, 1, json!([9, {"pending": true}])),
        (21, 0, json!([{"set": [scene["entities"][7], scene["entities"][9]]}])),
        (26, 0, json!([{"origin": [1, 9, 1], "direction": [0, -1, 0], "onlyLayers": ["a"]}])),
        (27, 0, json!([{"shape": "sphere", "position": [0, 9, 0], "direction": [0, -1, 0]}])),
        (28, 0, json!([{"shape": "box", "size": [3, 3, 3], "position": [0, 1, 0]}])),
    ]
}

fn shorten(value: &Value, to: &mut Vec<u8>) {
    let index = |text: &String| (*COMMON_STRINGS + STRINGS.iter().position(|known| known == text).unwrap()) as u8;
    match value {
        Value::Null => to.push(tag::NULL),
        Value::Bool(flag) => to.push(if *flag { tag::TRUE } else { tag::FALSE }),
        Value::Number(number) => match number.as_u64() {
            Some(small @ ..240) => to.extend([tag::NUMBER, small as u8]),
            _ => to.extend([tag::NUMBER, u8::MAX].into_iter().chain(number.as_f64().unwrap().to_le_bytes())),
        },
        Value::String(text) => to.extend([tag::STRING, index(text)]),
        Value::Array(items) => {
            to.extend([tag::LIST, items.len() as u8]);
            items.iter().for_each(|item| shorten(item, to));
        }
        Value::Object(fields) => {
            to.extend([tag::OBJECT, fields.len() as u8]);
            for (key, item) in fields {
                to.push(index(key));
                shorten(item, to);
            }
        }
    }
}

static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let input = |(op, subject, arguments): (u8, u8, Value)| {
        let mut input = vec![op, subject];
        for argument in arguments.as_array().unwrap() {
            if *argument == json!(0) { input.push(0) } else { shorten(argument, &mut input) }
        }
        input
    };
    calls().into_iter().map(input).collect()
});

pub fn seeds() -> Vec<Vec<u8>> {
    assert!(*COMMON_STRINGS + STRINGS.len() <= 240, "the short form has no byte left for a string");
    let mut session = Session::default();
    for seed in SEEDS.iter() {
        assert_eq!(session.answer(&expand(seed))[0], 0.0, "the call of operation {} is out of date", seed[0]);
    }
    SEEDS.clone()
}

/// The request that an input stands for.
fn expand(input: &[u8]) -> Vec<f64> {
    let (&[op, subject], mut short) = input.split_first_chunk().unwrap_or((&[0; 2], &[]));
    let mut words = vec![op.into(), subject.into(), 0.0, 0.0, 0.0];
    while let Some(&byte) = short.split_off_first() {
        words.push(match byte {
            ..240 => byte.into(),
            u8::MAX => short.split_off(..8).map_or(0.0, word),
            _ => ODD_NUMBERS[usize::from(byte - 240)],
        });
    }
    words[3] = words.len() as f64;
    for text in STRINGS.iter() {
        words.push(text.len() as f64);
        words.extend(text.as_bytes().chunks(8).map(word));
    }
    words[4] = words.len() as f64;
    words
}

fn word(bytes: &[u8]) -> f64 {
    f64::from_le_bytes(std::array::from_fn(|i| bytes.get(i).copied().unwrap_or(0)))
}

pub fn request(input: &[u8]) {
    static SUBJECTS: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| SEEDS[..3].iter().map(|seed| expand(seed)).collect());
    let (mut session, request) = (Session::default(), expand(input));
    SUBJECTS.iter().take(request[1] as usize + 1).for_each(|request| _ = session.answer(request));
    session.answer(&request);
    // The same words without their header, so that its lengths and the strings are hostile too.
    session.answer(&request[5..]);
}
