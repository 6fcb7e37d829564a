//! Makes a failing list of operations as small as it can be.

use serde_json::Value;

/// Drops items and fields, at any depth, for as long as `fails` holds.
pub fn shrink(operations: Vec<Value>, fails: impl Fn(&[Value]) -> bool) -> Vec<Value> {
    let fails = |whole: &Value| whole.as_array().is_some_and(|operations| fails(operations));
    let mut whole = Value::Array(operations);
    loop {
        let before = whole.clone();
        shrink_at(&mut whole, "", &fails);
        if whole == before {
            return whole.as_array().cloned().unwrap_or_default();
        }
    }
}

fn shrink_at(whole: &mut Value, pointer: &str, fails: &impl Fn(&Value) -> bool) {
    let parts = |whole: &Value| match whole.pointer(pointer) {
        Some(Value::Array(items)) => (0..items.len()).map(|i| i.to_string()).collect(),
        Some(Value::Object(fields)) => fields.keys().cloned().collect(),
        _ => Vec::new(),
    };
    for part in parts(whole).iter().rev() {
        let mut smaller = whole.clone();
        match smaller.pointer_mut(pointer) {
            Some(Value::Array(items)) => drop(items.remove(part.parse().unwrap())),
            Some(Value::Object(fields)) => drop(fields.remove(part)),
            _ => unreachable!("only lists and objects have parts"),
        }
        if fails(&smaller) {
            *whole = smaller;
        }
    }
    for part in parts(whole) {
        shrink_at(whole, &format!("{pointer}/{part}"), fails);
    }
}

#[test]
fn only_the_cause_is_left() {
    let operations = serde_json::json!([{"a": 1}, {"b": [1, 7, 2], "c": 3}, {"d": 4}]);
    let has_seven = |operations: &[Value]| operations.iter().any(|operation| operation.to_string().contains('7'));
    assert_eq!(shrink(operations.as_array().unwrap().clone(), has_seven), [serde_json::json!({"b": [7]})]);
}
