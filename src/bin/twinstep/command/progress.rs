//! A progress bar on standard error, when that is a terminal.

use std::io::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::system;

const CELLS: usize = 30;
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Wipes its line when dropped.
pub struct Progress {
    ticks: RangeInclusive<u64>,
    /// When to draw next, if at all.
    due: Option<Duration>,
    width: usize,
}

impl Progress {
    pub fn new(ticks: RangeInclusive<u64>, is_wanted: bool) -> Self {
        Self { ticks, due: (is_wanted && system::stderr_is_terminal()).then(system::uptime), width: 0 }
    }

    pub fn show(&mut self, tick: u64) {
        if self.due.is_none_or(|due| system::uptime() < due) {
            return;
        }
        self.due = Some(system::uptime() + REDRAW_INTERVAL);
        let (first, last) = (*self.ticks.start(), *self.ticks.end());
        let share = tick.saturating_sub(first) as f64 / last.saturating_sub(first).max(1) as f64;
        let bar = "#".repeat((share.min(1.0) * CELLS as f64) as usize);
        let line = format!("[{bar:-<CELLS$}] {:3.0}%  tick {tick} of {last}", share * 100.0);
        self.width = line.len();
        let _ = write!(system::stderr(), "\r{line}");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(system::stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
