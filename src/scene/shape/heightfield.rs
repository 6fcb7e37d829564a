//! Terrain as a grid of heights. Both lanes and every fork read one copy, and make triangles only where they look.

use std::fmt;
use std::sync::Arc;

use super::height_ranges::HeightRanges;
use crate::base::limits::{MAX_COORDINATE, MAX_HEIGHTFIELD_SAMPLES};
use crate::base::{Bounds, Digest, Distance, Feed, PhysicsError, Result, Vec3, check};

/// Immutable terrain, centred on its entity, with rows along z and columns along x. Cloning and comparing cost the
/// same for any size.
#[derive(Clone)]
pub struct Heightfield(Arc<HeightfieldData>);

struct HeightfieldData {
    rows: u32,
    columns: u32,
    spacing: f64,
    heights: Vec<f64>,
    holes: Holes,
    /// Or why it cannot be used.
    ranges: Result<HeightRanges>,
    digest: [u8; 32],
}

/// A bit for each cell, row by row. It is empty without holes.
#[derive(Default)]
struct Holes(Vec<u64>);

impl Heightfield {
    /// `rows` × `columns` heights, row by row, `spacing` apart. `holes` has the row and the column of each cell to leave
    /// out. A fault in the data is reported when the heightfield is used, with its full path.
    pub fn new(rows: u32, columns: u32, spacing: f64, mut heights: Vec<f64>, holes: &[u32]) -> Self {
        heights.shrink_to_fit();
        let (holes, ranges) = match inspect([rows, columns], spacing, &mut heights, holes) {
            Ok(holes) => (holes, Ok(HeightRanges::new([rows, columns], &heights))),
            Err(fault) => (Holes::default(), Err(fault)),
        };
        let mut digest = Digest::new("heightfield");
        digest.put(&rows).put(&columns).put(&spacing).bulk(&heights, f64::to_le_bytes).bulk(&holes.0, u64::to_le_bytes);
        Self(Arc::new(HeightfieldData { rows, columns, spacing, heights, holes, ranges, digest: digest.finish() }))
    }

    /// How many samples there are along z.
    pub fn rows(&self) -> u32 {
        self.0.rows
    }

    /// How many samples there are along x.
    pub fn columns(&self) -> u32 {
        self.0.columns
    }

    /// The distance from one sample to the next, in metres.
    pub fn spacing(&self) -> f64 {
        self.0.spacing
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[f64] {
        &self.0.heights
    }

    /// The row and the column of each cell that is left out, in order and once each.
    pub fn holes(&self) -> Vec<u32> {
        let cells = (0..64 * self.0.holes.0.len() as u32).filter(|&cell| self.0.holes.contains(cell));
        cells.flat_map(|cell| [cell / (self.columns() - 1), cell % (self.columns() - 1)]).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.0.ranges.as_ref().map(drop).map_err(Clone::clone)
    }

    #[allow(clippy::ok_expect, reason = "for size")]
    fn ranges(&self) -> &HeightRanges {
        // Showing the error would put the code that formats it for debugging into a browser's download.
        self.0.ranges.as_ref().ok().expect("a heightfield is checked before it is used")
    }

    pub(crate) fn triangle_count(&self) -> usize {
        let holes: u32 = self.0.holes.0.iter().map(|word| word.count_ones()).sum();
        2 * ((self.rows() - 1) * (self.columns() - 1) - holes) as usize
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(self.heights()) + size_of_val(&self.0.holes.0[..]) + self.ranges().memory_bytes()
    }

    fn point(&self, [row, column]: [u32; 2], height: f64, scale: Vec3) -> Vec3 {
        let centred = |index: u32, count: u32| (f64::from(index) - f64::from(count - 1) / 2.0) * self.spacing();
        Vec3::new(centred(column, self.columns()), height, centred(row, self.rows())).scaled(scale)
    }

    pub(crate) fn bounds(&self, scale: Vec3) -> Bounds {
        let [low, high] = self.ranges().whole();
        Bounds::spanning(self.point([0, 0], low, scale), self.point([self.rows() - 1, self.columns() - 1], high, scale))
    }

    /// Visits the scaled triangles whose boxes `distance` accepts, roughly the nearest first. Cell (r, c) has the
    /// triangles 2 (r · (columns - 1) + c) and the next, as in a three.js plane.
    pub(crate) fn search(&self, scale: Vec3, distance: Distance, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        let block_distance = |[first, last]: [[u32; 2]; 2], [low, high]: [f64; 2]| {
            distance(&Bounds::spanning(self.point(first, low, scale), self.point(last, high, scale)))
        };
        let mut visit_cell = |cell| self.search_cell(cell, scale, distance, visit);
        self.ranges().search(self.heights(), &block_distance, &mut visit_cell);
    }

    /// The same for the triangles whose boxes meet a region. A small one costs the same in any size of field.
    pub(crate) fn visit(&self, scale: Vec3, region: &Bounds, visit: &mut dyn FnMut(u32, [Vec3; 3])) {
        /// Past this many cells it pays to leave out blocks by their heights.
        const FEW_CELLS: usize = 64;
        let meets = |bounds: &Bounds| bounds.meets(region).then_some(0.0);
        let cells = |low: f64, high: f64, scale: f64, samples: u32| {
            let [a, b] = [low, high].map(|at| at / (scale * self.spacing()) + f64::from(samples - 1) / 2.0);
            (a.min(b) - 1e-6) as u32..((a.max(b) + 1.0 + 1e-6) as u32).min(samples - 1)
        };
        let rows = cells(region.min.z, region.max.z, scale.z, self.rows());
        let columns = cells(region.min.x, region.max.x, scale.x, self.columns());
        if rows.len() * columns.len() > FEW_CELLS {
            return self.search(scale, &meets, visit);
        }
        for row in rows {
            columns.clone().for_each(|column| self.search_cell([row, column], scale, &meets, visit));
        }
    }

    fn search_cell(
        &self,
        [row, column]: [u32; 2],
        scale: Vec3,
        distance: Distance,
        visit: &mut dyn FnMut(u32, [Vec3; 3]),
    ) {
        let cell = row * (self.columns() - 1) + column;
        if self.0.holes.contains(cell) {
            return;
        }
        let [a, b, c, d] = [[row, column], [row + 1, column], [row + 1, column + 1], [row, column + 1]]
            .map(|at| self.point(at, self.heights()[(at[0] * self.columns() + at[1]) as usize], scale));
        for (index, corners) in [(2 * cell, [a, b, d]), (2 * cell + 1, [b, c, d])] {
            if distance(&Bounds::of_points(corners)).is_some() {
                visit(index, corners);
            }
        }
    }
}

impl Holes {
    fn contains(&self, cell: u32) -> bool {
        self.0.get(cell as usize / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }
}

fn inspect([rows, columns]: [u32; 2], mut spacing: f64, heights: &mut [f64], holes: &[u32]) -> Result<Holes> {
    for (count, path) in [(rows, "rows"), (columns, "columns")] {
        check::range(&mut count.into(), 2.0, (MAX_HEIGHTFIELD_SAMPLES / 2) as f64, path)?;
    }
    let samples = (rows as usize).saturating_mul(columns as usize);
    check::count(samples, MAX_HEIGHTFIELD_SAMPLES, "samples", "heights")?;
    check::size(&mut spacing, "spacing")?;
    if heights.len() != samples {
        let detail = format!("expected {rows} rows of {columns}, which is {samples} numbers, got {}", heights.len());
        return Err(PhysicsError::invalid("heights", detail));
    }
    for (i, height) in heights.iter_mut().enumerate() {
        check::range(height, -MAX_COORDINATE, MAX_COORDINATE, "").map_err(|e| e.within_item("heights", i))?;
    }
    if !holes.len().is_multiple_of(2) {
        let detail = format!("expected a row and a column for each cell, got {} numbers", holes.len());
        return Err(PhysicsError::invalid("holes", detail));
    }
    for (i, &index) in holes.iter().enumerate() {
        let last = [rows, columns][i % 2] - 2;
        check::at_most(index.into(), last.into(), "").map_err(|e| e.within_item("holes", i))?;
    }
    let mut bits = vec![0; if holes.is_empty() { 0 } else { samples.div_ceil(64) }];
    for cell in holes.as_chunks().0.iter().map(|&[row, column]| row * (columns - 1) + column) {
        bits[cell as usize / 64] |= 1 << (cell % 64);
    }
    Ok(Holes(bits))
}

impl PartialEq for Heightfield {
    fn eq(&self, other: &Self) -> bool {
        // The hash leaves out holes that were refused.
        self.0.digest == other.0.digest && self.0.ranges.is_ok() == other.0.ranges.is_ok()
    }
}

impl Feed for Heightfield {
    fn feed(&self, to: &mut Digest) {
        to.bytes(&self.0.digest);
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Heightfield({} × {})", self.rows(), self.columns())
    }
}
