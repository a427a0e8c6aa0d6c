use alloc::sync::Arc;
use core::{ops::Deref, ptr::NonNull};

/// An [`Arc`] that also stores the address of its value. Dereferencing an `Arc<dyn Trait>` has to
/// compute that from the vtable, which lengthens a tick's chain of dependent loads.
pub struct DirectArc<T: ?Sized> {
    value: NonNull<T>,
    owner: Arc<T>,
}

// SAFETY: it gives only the access that an `Arc<T>` gives, under the same bounds.
unsafe impl<T: ?Sized + Send + Sync> Send for DirectArc<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: ?Sized + Send + Sync> Sync for DirectArc<T> {}

impl<T: ?Sized> From<Arc<T>> for DirectArc<T> {
    fn from(owner: Arc<T>) -> Self {
        Self { value: NonNull::from_ref(&*owner), owner }
    }
}

impl<T: ?Sized> Clone for DirectArc<T> {
    fn clone(&self) -> Self {
        self.owner.clone().into()
    }
}

impl<T: ?Sized> Deref for DirectArc<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `owner` keeps the value alive and immutable.
        unsafe { self.value.as_ref() }
    }
}
