//! The strings that JavaScript has cached. Each is sent once and then by number, so a tick creates no strings.

#[derive(Default)]
pub(crate) struct Names {
    count: usize,
    /// The character build has no ticks, so it spares its download this map and sends each name anew.
    #[cfg(feature = "kernel")]
    numbers: rustc_hash::FxHashMap<Box<str>, usize>,
}

impl Names {
    /// Keeps the first `count` names. JavaScript has dropped the later ones, or never read them.
    #[inline]
    pub fn keep(&mut self, count: usize) {
        if count < self.count {
            self.count = count;
            #[cfg(feature = "kernel")]
            self.numbers.retain(|_, number| *number < count);
        }
    }

    /// A name's number, and whether JavaScript has yet to learn it.
    #[cfg_attr(not(feature = "kernel"), allow(unused_variables, reason = "only the map needs the name"))]
    pub fn number(&mut self, name: &str) -> (usize, bool) {
        #[cfg(feature = "kernel")]
        {
            if let Some(&number) = self.numbers.get(name) {
                return (number, false);
            }
            self.numbers.insert(name.into(), self.count);
        }
        self.count += 1;
        (self.count - 1, true)
    }
}
