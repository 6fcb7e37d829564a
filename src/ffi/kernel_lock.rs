//! Shares a kernel between threads: any number read at once, or one writes. It also repairs the kernel after a panic.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::{ErrorCode, Kernel, PhysicsError, Result};

pub(super) struct KernelLock {
    kernel: RwLock<Kernel>,
    /// Only a writer's panic poisons the lock, but a reader's can leave a query tree or the hasher half built.
    reader_panicked: AtomicBool,
}

pub(super) struct ReadGuard<'a> {
    kernel: RwLockReadGuard<'a, Kernel>,
    panicked: &'a AtomicBool,
}

impl KernelLock {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self { kernel: kernel.into(), reader_panicked: false.into() }
    }

    fn needs_repair(&self) -> bool {
        self.kernel.is_poisoned() || self.reader_panicked.load(Ordering::Acquire)
    }

    pub(super) fn write(&self) -> Result<RwLockWriteGuard<'_, Kernel>> {
        let mut kernel = self.kernel.write().unwrap_or_else(PoisonError::into_inner);
        if self.needs_repair() {
            if !crate::kernel::recover(&mut kernel) {
                let detail =
                    "this kernel was lost to a fault inside a commit; free it, and build one from what was stored";
                return Err(PhysicsError::new(ErrorCode::Internal, "kernel", detail));
            }
            self.kernel.clear_poison();
            self.reader_panicked.store(false, Ordering::Release);
        }
        Ok(kernel)
    }

    pub(super) fn read(&self) -> Result<ReadGuard<'_>> {
        let mut kernel = self.kernel.read().unwrap_or_else(PoisonError::into_inner);
        if self.needs_repair() {
            drop(kernel);
            kernel = RwLockWriteGuard::downgrade(self.write()?);
        }
        Ok(ReadGuard { kernel, panicked: &self.reader_panicked })
    }
}

impl Deref for ReadGuard<'_> {
    type Target = Kernel;

    fn deref(&self) -> &Kernel {
        &self.kernel
    }
}

impl Drop for ReadGuard<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.panicked.store(true, Ordering::Release);
        }
    }
}
