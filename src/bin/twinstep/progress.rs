//! A progress bar on standard error, when that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

const CELLS: usize = 30;
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Wipes its line when dropped.
pub struct Progress {
    ticks: RangeInclusive<u64>,
    /// When to draw next, if at all.
    due: Option<Instant>,
    width: usize,
}

impl Progress {
    pub fn new(ticks: RangeInclusive<u64>, is_wanted: bool) -> Self {
        Self { ticks, due: (is_wanted && io::stderr().is_terminal()).then(Instant::now), width: 0 }
    }

    pub fn show(&mut self, tick: u64) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.due = Some(Instant::now() + REDRAW_INTERVAL);
        let (first, last) = (*self.ticks.start(), *self.ticks.end());
        let share = tick.saturating_sub(first) as f64 / last.saturating_sub(first).max(1) as f64;
        let bar = "#".repeat((share.min(1.0) * CELLS as f64) as usize);
        let line = format!("[{bar:-<CELLS$}] {:3.0}%  tick {tick} of {last}", share * 100.0);
        self.width = line.len();
        let _ = write!(io::stderr(), "\r{line}");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
