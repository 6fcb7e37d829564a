//! A world that forks share until one of them changes it.

use std::sync::{Arc, PoisonError, RwLock};

use crate::backend::World;

pub(crate) struct SharedWorld {
    world: Arc<RwLock<Box<dyn World>>>,
    /// True for the kernel that was forked from. When the world is copied, that kernel keeps the original, whose
    /// buffers have already grown to size.
    is_original: bool,
}

impl SharedWorld {
    pub fn new(world: Box<dyn World>) -> Self {
        Self { world: Arc::new(RwLock::new(world)), is_original: true }
    }

    pub fn share(&self) -> Self {
        Self { world: self.world.clone(), is_original: false }
    }

    pub fn read<T>(&self, read: impl FnOnce(&dyn World) -> T) -> T {
        read(&**self.world.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// The world for changing. If others hold it too, this is where it is copied.
    pub fn own(&mut self) -> &mut dyn World {
        if Arc::get_mut(&mut self.world).is_none() {
            let mut own = self.read(|world| world.fork());
            // It never waits: the reader may be on another thread, or have been cut short by a WebAssembly trap.
            if self.is_original
                && let Ok(mut shared) = self.world.try_write()
            {
                std::mem::swap(&mut own, &mut shared);
            }
            *self = Self::new(own);
        }
        self.is_original = true;
        let lock = Arc::get_mut(&mut self.world).expect("nobody else holds a world that was just copied");
        &mut **lock.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
