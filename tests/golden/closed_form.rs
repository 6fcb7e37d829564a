//! The recordings against textbook physics, so that recording again cannot bless a wrong result.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use libm::{asin, atan2, exp, hypot};

use crate::recording::{facts, read};

const G: f64 = 9.81;
const TICK: f64 = 0.05;
/// The height of a default character's centre above its floor: radius, half height and skin.
const STAND: f64 = 0.35 + 0.55 + 0.001;

/// One entity of one recording.
struct Track(String, &'static str);

fn track(scene: &str, entity: &'static str) -> Track {
    Track(read(scene, "expected"), entity)
}

impl Track {
    fn all(&self, field: &str) -> Vec<(u64, Vec<f64>)> {
        let own = facts(&self.0).into_iter().filter(|fact| (fact.entity, fact.field) == (self.1, field));
        own.map(|fact| (fact.tick, fact.value.split(',').map(|n| n.parse().unwrap()).collect())).collect()
    }

    /// The field as last reported by this tick.
    fn at(&self, tick: u64, field: &str) -> Vec<f64> {
        self.all(field).into_iter().rfind(|(at, _)| *at <= tick).unwrap().1
    }

    fn last(&self, field: &str) -> Vec<f64> {
        self.at(u64::MAX, field)
    }

    /// How far it has turned about Y.
    fn yaw(&self) -> f64 {
        2.0 * asin(self.last("rotation")[1])
    }

    fn apex(&self, from_tick: u64, to_tick: u64) -> f64 {
        (from_tick..=to_tick).map(|tick| self.at(tick, "position")[1]).fold(f64::MIN, f64::max)
    }
}

#[track_caller]
fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "expected {expected} within {tolerance}, got {actual}");
}

#[track_caller]
fn close(actual: Vec<f64>, expected: [f64; 3], tolerance: f64) {
    actual.into_iter().zip(expected).for_each(|(actual, expected)| near(actual, expected, tolerance));
}

#[test]
fn bodies_fall_on_parabolas() {
    // Semi-implicit Euler leads the parabola by g h t / 2, where h is a substep over the 4 solver iterations.
    let drop = |t: f64| G * t * (t + TICK / 12.0) / 2.0;
    for (entity, scale, up) in [("stone", 1.0, 0.0), ("anvil", 1.0, 0.0), ("balloon", -0.5, 0.0), ("shell", 1.0, 5.0)] {
        let body = track("free-fall", entity);
        for (tick, t) in (1..=20).map(|tick| (tick, tick as f64 * TICK)) {
            near(body.at(tick, "position")[1], 50.0 + up * t - scale * drop(t), 1e-4);
            near(body.at(tick, "linear")[1], up - scale * G * t, 1e-4);
        }
    }
    near(track("free-fall", "puck").last("linear")[0], 4.0 * exp(-1.0), 0.02);
    near(track("free-fall", "puck").last("angular")[1], 3.0 * exp(-2.0), 0.02);
    near(track("config-changes", "stone").last("linear")[1], -G * 0.5 + 5.0 * 0.6 - G * 0.1, 1e-4);
}

#[test]
fn shapes_rest_at_their_half_heights() {
    let heights = [("box", 0.5), ("sphere", 0.5), ("disc", 0.2), ("capsule", 1.0), ("slab", 0.5), ("marble", 0.2)];
    for (entity, height) in heights.into_iter().chain([("coin", 0.1), ("log", 0.3)]) {
        near(track("shapes-at-rest", entity).last("position")[1], height, 1e-3);
    }
    near(track("mesh-seams", "bubble").last("position")[1], -0.3, 1e-3);
    near(track("free-instances", "crate").last("position")[1], 1.0, 1e-3);
    near(track("grid-edits", "crate").at(8, "position")[1], 1.5, 1e-3);
    near(track("layers", "debris").last("position")[1], 0.5, 1e-3);
    near(track("layers", "blue").last("linear")[1], -G * 16.0 * TICK, 1e-3);
}

#[test]
fn friction_and_restitution_are_the_means_of_the_pair() {
    for (entity, friction) in [("rough", 0.5), ("smooth", 0.25)] {
        near(track("materials", entity).last("position")[0], 16.0 / (2.0 * friction * G), 0.02);
    }
    near(track("materials", "rubber").apex(14, 26) - 0.5, 2.0 * 0.5 * 0.5, 0.05);
    close(track("mesh-seams", "crate").last("position"), [4.7, 0.5, 0.0], 1e-3);
}

#[test]
fn commands_obey_newton_with_a_scalar_inertia() {
    let last = |entity, field| track("commands", entity).last(field);
    close(last("pushed", "linear"), [40.0 * TICK / 2.0, 0.0, 0.0], 1e-4);
    close(last("struck", "linear"), [5.0, 0.0, 0.0], 1e-4);
    close(last("struck", "angular"), [0.0, 2.0, 0.0], 1e-4);
    close(last("turned", "angular"), [0.0, 0.0, 80.0 * TICK / 4.0], 1e-4);
    close(last("levered", "angular"), [0.0, -0.5, 0.0], 1e-4);
    near(track("commands", "thrown").at(6, "position")[0], 300.0, 1e-2);
    close(last("thrown", "position"), [0.0, 20.0, 0.4], 1e-4);
    close(track("axis-locks", "bead").last("position"), [1.0, 5.0, 0.0], 1e-4);
    close(track("axis-locks", "top").last("angular"), [0.0, 2.0, 0.0], 1e-4);
}

#[test]
fn fast_bodies_stop_or_swap_their_momentum() {
    let last = |entity, field| track("fast-bodies", entity).last(field)[0];
    near(last("bullet", "position"), -0.11, 0.01);
    near(last("ghost", "position"), 26.0, 1e-3);
    near(last("left", "linear"), -100.0, 0.5);
    near(last("right", "linear"), 100.0, 0.5);
    near(last("target", "linear"), 100.0, 0.5);
}

#[test]
fn riders_take_the_speed_of_what_carries_them() {
    near(track("moving-deck", "crate").at(16, "linear")[0], 2.0, 0.02);
    near(track("moving-deck", "crate").last("position")[0], 1.6, 0.02);
    near(track("turntable", "table").yaw(), 1.2, 1e-3);
    near(track("turntable", "crate").last("angular")[1], 1.0, 0.01);
    close(track("grab-and-throw", "crate").at(13, "linear"), [10.0, -G * 6.0 * TICK, 0.0], 1e-3);
    near(track("crowd", "crate").last("linear")[0], 3.0, 0.05);
}

#[test]
fn joints_end_at_their_limits_targets_and_lengths() {
    for (entity, angle) in [("opening", 1.1), ("closing", -0.3), ("servo", 0.8)] {
        near(track("hinges", entity).yaw(), angle, 2e-3);
    }
    near(track("hinges", "wheel").last("angular")[1], 2.0 * 24.0 * TICK, 1e-3);
    close(track("sliders", "dropping").last("position"), [-FRAC_1_SQRT_2, -FRAC_1_SQRT_2, 0.0], 2e-3);
    near(track("sliders", "piston").at(20, "position")[1], 1.0, 5e-3);
    near(track("sliders", "piston").last("linear")[1], -1.0, 5e-3);
    near(track("hanging", "weight").last("position")[1], 9.0 - 2.0 * G / 200.0, 2e-3);
    near(track("hanging", "bucket").at(24, "position")[1], 8.0, 5e-3);
    near(track("welds", "b").last("linear")[0], 8.0 / 4.0, 1e-3);
    near(2.0 * asin(track("welds", "b").last("rotation")[0]), 0.6, 1e-3);
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    let (bob, swing) = (track("hanging", "bob"), atan2(0.6, 0.8));
    let path = bob.all("position");
    path.iter().for_each(|(_, at)| near(hypot(at[0], at[1] - 10.0), 1.0, 1e-3));
    // About the pivot its inertia is m l² + m, since its own is its mass.
    let half_period = PI * (2.0 / G).sqrt() * (1.0 + swing * swing / 16.0);
    let (tick, far_side) = path.iter().min_by(|a, b| a.1[0].total_cmp(&b.1[0])).unwrap();
    near(*tick as f64 * TICK, half_period, TICK / 2.0);
    near(far_side[0], -0.6, 5e-3);
}

#[test]
fn characters_follow_their_equations() {
    let hero = track("walk-and-jump", "hero");
    assert_eq!([1, 2, 3, 6, 7].map(|tick| hero.at(tick, "velocity")[0]), [2.0, 4.0, 6.0, 6.0, 0.0]);
    // The step of the take-off has no gravity, so the speeds are 6, 5, ... 1.
    near(hero.apex(8, 20), STAND + 21.0 * TICK, 1e-6);
    near(hero.last("position")[0], 4.5 - 0.351, 1e-6);
    near(hero.last("velocity")[1], (30.0 - 20.0) * 4.0 * TICK, 1e-6);
    let at = |scene, entity| track(scene, entity).last("position");
    close(at("walk-and-jump", "hanging"), [-5.0, 4.0, 0.0], 0.0);
    close(at("late-input", "hero"), [(2.5 + 4.0 * 5.0) * TICK, STAND, 0.0], 1e-6);
    close(at("platforms", "rider"), [1.0, 0.5 + STAND, -1.0], 1e-6);
    close(at("stairs-and-pillars", "stopped"), [1.0 - 0.351, STAND, -1.0], 1e-6);
    close(at("stairs-and-pillars", "stepping"), [(2.5 + 17.0 * 5.0) * TICK, 0.6 + 0.751, 1.0], 1e-6);
    close(at("crowd", "polite"), [2.0 - 0.701, STAND, 5.0], 1e-6);
    near(at("grid-edits", "hero")[1], STAND - 1.0, 1e-6);
    near(track("launch-pads", "flying").at(10, "position")[0], 4.0 * 9.0 * TICK, 1e-6);
}
