//! Checks each answer against the scene, against the other kinds of query, and against a snapshot.

use serde_json::{Value, json};
use twinstep::{
    BodyType, CollisionSnapshot, Entity, ErrorCode, Filter, Hit, Id, InstanceSet, Kernel, QueryShape, Ray, Result,
    Scene, Shape, Vec3, derive_collision_snapshot,
};

use super::room::{assert_is_refusal, rebuilt};
use crate::support::read;

enum Question {
    Ray(Ray),
    Nearest(Vec3, f64),
    Cast(QueryShape, Vec3, f64),
    Overlap(QueryShape),
}

/// The hits, and what is overlapped.
type Answer = (Vec<Hit>, Vec<Id>);

impl Question {
    fn read(query: &Value, reach: f64) -> Option<Self> {
        let position = read::<Vec3>(&query["position"]).ok()?;
        let shape = read::<Shape>(&query["shape"]).map(|shape| {
            let shape = QueryShape::new(shape, position).size(read(&query["size"]).unwrap_or(Vec3::ONE));
            shape.rotation(read::<twinstep::Quat>(&query["rotation"]).unwrap_or_default())
        });
        Some(match (shape, read::<Vec3>(&query["direction"])) {
            (Ok(shape), Ok(direction)) => Self::Cast(shape, direction, reach),
            (Ok(shape), Err(_)) => Self::Overlap(shape),
            (Err(_), Ok(direction)) => Self::Ray(Ray::new(position, direction).max_distance(reach)),
            (Err(_), Err(_)) => Self::Nearest(position, reach),
        })
    }

    fn of_kernel(&self, kernel: &Kernel, filter: &Filter) -> Result<Answer> {
        let hit = match self {
            Self::Ray(ray) => return Ok((kernel.raycast_all(ray, filter)?, Vec::new())),
            Self::Overlap(shape) => return Ok((Vec::new(), kernel.overlap(shape, filter)?)),
            Self::Nearest(position, reach) => kernel.closest_point(*position, *reach, filter)?,
            Self::Cast(shape, direction, reach) => kernel.shapecast(shape, *direction, *reach, filter)?,
        };
        Ok((Vec::from_iter(hit), Vec::new()))
    }

    fn of_snapshot(&self, snapshot: &CollisionSnapshot, filter: &Filter) -> Answer {
        let hit = match self {
            Self::Ray(ray) => snapshot.raycast(ray, filter),
            Self::Overlap(shape) => return (Vec::new(), snapshot.overlap(shape, filter).unwrap()),
            Self::Nearest(..) => Ok(None),
            Self::Cast(shape, direction, reach) => snapshot.shapecast(shape, *direction, *reach, filter),
        };
        (Vec::from_iter(hit.expect("a snapshot refuses what a kernel answers")), Vec::new())
    }
}

pub fn ask(kernel: &Kernel, query: &Value) {
    let reach = query["maxDistance"].as_f64().unwrap_or(f64::INFINITY);
    let Some(question) = Question::read(query, reach) else { return };
    let mut filter: Filter = read(&query["filter"]).unwrap_or_default();
    filter.at_tick = query["ticksBack"].as_f64().map(|back| kernel.tick() as f64 - back);
    let found = match question.of_kernel(kernel, &filter) {
        Ok(found) => found,
        Err(error) => return assert_is_refusal(&error),
    };
    assert_is_sound(&found, reach, &filter);
    if let Question::Ray(ray) = &question {
        assert_is_each_nearest_in_turn(kernel, ray, &filter, &found.0);
    }
    if filter.at_tick.is_some() {
        return;
    }
    let scene = kernel.pending_scene();
    let fresh = question.of_kernel(&rebuilt(&scene), &filter).unwrap();
    let brief = |(hits, ids): &Answer| (Vec::from_iter(hits.iter().map(|hit| hit.entity.clone())), ids.clone());
    assert_eq!(brief(&found), brief(&fresh), "a fresh kernel finds something else");

    let snapshot = derive_collision_snapshot(&scene.entities).expect("a small level has no snapshot");
    let sent = CollisionSnapshot::from_bytes(&snapshot.to_bytes()).expect("a snapshot's bytes are refused");
    let seen = question.of_snapshot(&snapshot, &filter);
    assert_eq!(seen, question.of_snapshot(&sent, &filter), "a snapshot answers otherwise after its way");
    assert_is_sound(&seen, reach, &filter);
    found.0.iter().chain(&seen.0).for_each(|hit| assert_names_what_exists(hit, &scene, &filter));
    if let (Question::Ray(ray), true) = (&question, query["ordinary"] == true) {
        // Round numbers run along edges, where a hit and a miss are both right.
        let (origin, direction) = (ray.origin + Vec3::new(0.003_1, 0.004_3, 0.005_9), ray.direction);
        let ray = Ray::new(origin, direction + Vec3::new(0.001_7, -0.002_3, 0.001_3)).max_distance(50.0);
        assert_nearest_point_is_no_further(kernel, &ray, &filter);
        assert_snapshot_agrees(kernel, &scene, &snapshot, &ray, filter);
    }
}

fn assert_is_sound((hits, ids): &Answer, reach: f64, filter: &Filter) {
    for hit in hits {
        assert!((0.0..=reach.min(f64::MAX)).contains(&hit.distance), "a hit is out of reach: {hit:?}");
        assert!(hit.point.length().is_finite() && (hit.normal.length() - 1.0).abs() < 1e-6, "a bad hit: {hit:?}");
    }
    let mut found = ids.iter().chain(hits.iter().map(|hit| &hit.entity));
    assert!(found.all(|id| !filter.exclude.contains(id)), "an excluded entity is found");
}

/// All the hits of a ray are what single casts give, each passing through those before it.
fn assert_is_each_nearest_in_turn(kernel: &Kernel, ray: &Ray, filter: &Filter, hits: &[Hit]) {
    assert_eq!(kernel.raycast(ray, filter).unwrap().as_ref(), hits.first(), "the first of all hits is not the nearest");
    let (mut filter, brief) = (filter.clone(), |hit: &Hit| (hit.entity.clone(), hit.distance, hit.part));
    for (index, hit) in hits.iter().enumerate() {
        filter.exclude.push(hit.entity.clone());
        let next = kernel.raycast(ray, &filter).unwrap();
        assert_eq!(next.as_ref().map(brief), hits.get(index + 1).map(brief), "a later hit is not the next nearest");
    }
}

fn entity<'a>(scene: &'a Scene, id: &Id) -> Option<&'a Entity> {
    scene.entities.iter().find(|entity| entity.id == *id)
}

/// A hit's part, triangle, instance and cell are the host's own, and the filter lets them through.
fn assert_names_what_exists(hit: &Hit, scene: &Scene, filter: &Filter) {
    let entity = entity(scene, &hit.entity).expect("a hit is on nothing");
    let collider = json!(entity.collider);
    let part = hit.part.map_or(&collider, |part| &collider["shape"]["parts"][part as usize]);
    let setting = |name: &str| part.get(name).unwrap_or(&collider[name]);
    let is_on = |layer: &String| setting("layers").as_array().is_some_and(|own| own.contains(&json!(layer)));
    assert!(
        filter.only_layers.is_empty() || filter.only_layers.iter().any(is_on),
        "a hit is on no such layer: {hit:?}"
    );
    // A character's capsule is no part, and stands in for any shape that it cannot have.
    if entity.owns_kcc_governance() && hit.part.or(hit.triangle).or(hit.instance).is_none() && hit.cell.is_none() {
        return;
    }
    let is_seen = setting("collision") != "none" && (filter.include_triggers || setting("collision") != "trigger");
    assert!(is_seen, "a hit is on what takes no part: {hit:?}");

    let (shape, count) = (&part["shape"], |list: &Value| list.as_array().map(|list| list.len() as u32));
    let is_named = match &entity.instance_set {
        Some(InstanceSet::Grid { cells, .. }) => hit.cell.is_some_and(|cell| cells.to_vec().contains(&cell)),
        Some(InstanceSet::Free { instances }) => hit.instance.is_some_and(|index| (index as usize) < instances.len()),
        _ if shape["type"] == "mesh" => {
            let corners = count(&shape["indices"]).or(count(&shape["vertices"]).map(|numbers| numbers / 3));
            hit.triangle.is_some_and(|triangle| Some(3 * triangle) < corners)
        }
        _ if shape["type"] == "heightfield" => hit.triangle.is_some_and(|triangle| {
            let [rows, columns] = ["rows", "columns"].map(|name| shape[name].as_u64().unwrap() as u32 - 1);
            let (cell, holes) = ([triangle / 2 / columns, triangle / 2 % columns], read::<Vec<u32>>(&shape["holes"]));
            cell[0] < rows && !holes.unwrap_or_default().as_chunks().0.contains(&cell)
        }),
        _ => !shape.is_null() && shape["type"] != "compound" && hit.triangle.or(hit.instance).is_none(),
    };
    assert!(is_named, "a hit names what is not there: {hit:?}");
}

fn assert_nearest_point_is_no_further(kernel: &Kernel, ray: &Ray, filter: &Filter) {
    let Some(hit) = kernel.raycast(ray, filter).unwrap() else { return };
    let nearest = kernel.closest_point(ray.origin, hit.distance + 1e-3, filter).unwrap();
    let nearest = nearest.unwrap_or_else(|| panic!("no point is as near as a ray's hit: {hit:?}"));
    let error = (nearest.point - ray.origin).length() - nearest.distance;
    assert!(error.abs() < 1e-3, "the nearest point is not at its distance: {nearest:?}");
}

fn assert_snapshot_agrees(kernel: &Kernel, scene: &Scene, snapshot: &CollisionSnapshot, ray: &Ray, filter: Filter) {
    // A snapshot holds no mover, and holds a free set as triangles.
    let differs = |entity: &&Entity| {
        entity.velocity.is_some()
            || entity.character_movement.is_some()
            || entity.rigid_body.as_ref().is_some_and(|body| body.body_type == BodyType::Dynamic)
            || matches!(entity.instance_set, Some(InstanceSet::Free { .. }))
    };
    let others = Vec::from_iter(scene.entities.iter().filter(differs).map(|entity| entity.id.clone()));
    let filter = filter.include_triggers(false).exclude(others);
    let hits = [kernel.raycast(ray, &filter), snapshot.raycast(ray, &filter)].map(Result::unwrap);
    let [own, seen] = hits.each_ref().map(|hit| hit.as_ref().map_or(ray.max_distance, |hit| hit.distance));
    assert!((own - seen).abs() < 1e-3 * own.max(1.0), "a snapshot and its kernel disagree: {hits:?}");
}

pub fn assert_reads_pending(kernel: &Kernel, before: &Scene, pending: &Scene) {
    for id in before.entities.iter().chain(&pending.entities).map(|entity| &entity.id) {
        assert!(kernel.get_pending(id).as_ref() == entity(pending, id), "a pending entity is not the scene's: {id}");
    }
    for id in pending.entities.iter().map(|entity| &entity.id) {
        let contacts = kernel.contacts(id);
        assert!(contacts.is_sorted_by(|a, b| a.entity < b.entity), "contacts are out of order: {contacts:?}");
        for contact in contacts {
            let is_finite = (contact.point.length() + contact.impulse).is_finite() && contact.impulse >= 0.0;
            assert!(is_finite && (contact.normal.length() - 1.0).abs() < 1e-3, "a bad contact: {contact:?}");
            let back = kernel.contacts(&contact.entity);
            assert!(back.iter().any(|back| back.entity == *id), "a contact is one-sided: {id} has {contact:?}");
        }
    }
}

/// Each of the last ticks is either forgotten or read back as it was.
pub fn assert_remembers(kernel: &Kernel, past: &[Scene]) {
    let recent = &past[past.len().saturating_sub(6)..];
    for (then, other) in recent.iter().zip(recent.iter().rev()) {
        for id in then.entities.iter().chain(&other.entities).map(|entity| &entity.id) {
            match kernel.get_at(id, then.tick as f64) {
                Ok(found) => {
                    assert_eq!(found.as_ref(), entity(then, id), "an earlier entity differs: at {}", then.tick);
                }
                Err(error) => {
                    let is_forgotten = error.code() == ErrorCode::TickNotRetained && then.tick < kernel.oldest_tick();
                    assert!(is_forgotten, "a retained tick is refused: {error}");
                }
            }
        }
    }
}
