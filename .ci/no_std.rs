//! The static library that `check-targets` builds to prove that `bt` does not link `std`.

#![no_std]

use bt::prelude::*;
use core::alloc::{GlobalAlloc, Layout};
use core::panic::PanicInfo;

/// Fails every allocation. The library is built, and never run.
struct NullAllocator;

// SAFETY: an allocator may always report failure by returning null.
unsafe impl GlobalAlloc for NullAllocator {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: NullAllocator = NullAllocator;

#[panic_handler]
fn handle_panic(_: &PanicInfo) -> ! {
    loop {}
}

/// Ticks a new brain once, and returns whether it is running.
#[unsafe(no_mangle)]
pub extern "C" fn tick_new_brain(dt: f32) -> bool {
    sequence().child(wait(1.0)).build::<()>().spawn(0).tick(&mut (), dt) == Status::Running
}
