//! The host's own allocator. A program has one global allocator, so only the C library's build, which has the feature
//! `host-allocator`, claims that place.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use super::boundary::{export, invalid};
use super::pointers::{init, prefixed, read_prefixed};
use super::status::twinstep_status;
use crate::{ErrorCode, PhysicsError};

/// Returns `size` bytes, never 0, at a multiple of `alignment`, a power of two. Returning NULL ends the process.
pub type twinstep_allocate_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Takes back a block, with the size and the alignment that it was asked for with.
pub type twinstep_deallocate_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>;

/// Where the library gets its memory. Any thread may call the functions, several at once, and as late as its own exit.
/// They must neither throw nor call the library.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct twinstep_allocator {
    pub struct_size: usize,
    pub allocate: twinstep_allocate_fn,
    pub deallocate: twinstep_deallocate_fn,
    /// Passed to both.
    pub context: *mut c_void,
}
prefixed!(twinstep_allocator);

struct HostAllocator {
    allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    deallocate: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    context: *mut c_void,
}

// SAFETY: the host vouches that any thread may call its functions with its context.
unsafe impl Send for HostAllocator {}
// SAFETY: as above.
unsafe impl Sync for HostAllocator {}

/// The host's allocator, or else the system's. The first block settles which, so each goes back to where it came from.
struct Heap(OnceLock<Option<HostAllocator>>);

#[cfg_attr(feature = "host-allocator", global_allocator)]
static HEAP: Heap = Heap(OnceLock::new());

impl Heap {
    #[inline]
    fn host(&self) -> Option<&HostAllocator> {
        self.0.get_or_init(|| None).as_ref()
    }
}

// SAFETY: every call goes to the one allocator that `host` settled on, and the host vouches for its own.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.host() {
            Some(host) => unsafe { (host.allocate)(host.context, layout.size(), layout.align()) }.cast(),
            None => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.host() {
            Some(host) => unsafe { (host.deallocate)(host.context, block.cast(), layout.size(), layout.align()) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if self.host().is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        // SAFETY: a block that is not null has the layout's size.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if self.host().is_none() {
            return unsafe { System.realloc(block, layout, size) };
        }
        // SAFETY: the trait's caller vouches that `size` suits the alignment, and both blocks hold the bytes copied.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_allocator_init(allocator: *mut twinstep_allocator, size: usize) -> twinstep_status {
    unsafe { init(allocator, size) }
}

/// Makes the library take all of its memory from the host, for the rest of the process. Call it once, and first: it is
/// `TWINSTEP_ERROR_UNSUPPORTED` once any call has allocated, as every call that fails does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn twinstep_set_allocator(allocator: *const twinstep_allocator) -> twinstep_status {
    export(|| {
        let given = unsafe { read_prefixed(allocator) }.map_err(|e| e.within("allocator"))?;
        let missing = |path| invalid(path, "expected a function, got NULL");
        let host = HostAllocator {
            allocate: given.allocate.ok_or_else(|| missing("allocator.allocate"))?,
            deallocate: given.deallocate.ok_or_else(|| missing("allocator.deallocate"))?,
            context: given.context,
        };
        let unsupported = |detail| PhysicsError::new(ErrorCode::Unsupported, "allocator", detail);
        if !cfg!(feature = "host-allocator") {
            return Err(unsupported("this library was built without the Cargo feature host-allocator"));
        }
        HEAP.0.set(Some(host)).map_err(|_| unsupported("an allocator is in use already; set it before any other call"))
    })
}
