//! The impulses that give all the points of one patch their parting speeds at once.

use crate::backend::rapier::patches::MAX_POINTS;

/// A number for each point.
pub(super) type Column = [f64; MAX_POINTS];
/// How much the parting speed of each point grows with a unit of impulse at each point.
pub(super) type Response = [Column; MAX_POINTS];

/// The impulses, none negative, after which every point has made up its `shortfall` in speed, and only points without
/// an impulse have more. This is a linear complementarity problem, solved by Murty's method: guess which points push,
/// and change the first guess that proves wrong. `response` must be positive definite.
pub(super) fn solve(response: &Response, shortfall: &[f64]) -> Column {
    let mut pushes: [bool; MAX_POINTS] = std::array::from_fn(|i| shortfall.get(i).is_some_and(|&speed| speed > 0.0));
    let mut impulses = [0.0; MAX_POINTS];
    // The method tries no guess twice.
    for _ in 0..1 << MAX_POINTS {
        impulses = solve_exactly(response, shortfall, pushes);
        let is_wrong =
            |&i: &usize| if pushes[i] { impulses[i] < 0.0 } else { dot(response[i], impulses) < shortfall[i] };
        let Some(wrong) = (0..shortfall.len()).find(is_wrong) else { break };
        pushes[wrong] = !pushes[wrong];
    }
    impulses.map(|impulse| impulse.max(0.0))
}

pub(super) fn dot(a: Column, b: Column) -> f64 {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The impulses at the points that push which make up exactly their shortfalls, by Gauss-Jordan elimination.
fn solve_exactly(response: &Response, shortfall: &[f64], pushes: [bool; MAX_POINTS]) -> Column {
    let (mut rows, mut speeds) = (*response, [0.0; MAX_POINTS]);
    speeds[..shortfall.len()].copy_from_slice(shortfall);
    let pushing = || (0..MAX_POINTS).filter(|&i| pushes[i]);
    for pivot in pushing() {
        for row in pushing().filter(|&row| row != pivot) {
            let factor = rows[row][pivot] / rows[pivot][pivot];
            rows[row] = std::array::from_fn(|i| rows[row][i] - factor * rows[pivot][i]);
            speeds[row] -= factor * speeds[pivot];
        }
    }
    std::array::from_fn(|i| if pushes[i] { speeds[i] / rows[i][i] } else { 0.0 })
}
