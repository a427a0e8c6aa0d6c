//! An agent's state: values of many types in one allocation.
//!
//! A block holds cells and plain `u32` words. A cell is empty or holds one value, whose type its
//! tag identifies. Soundness rests on three invariants:
//!
//! - only a [`StateLayout`] creates a [`Slot`], after checking that the type fits the cell;
//! - every access checks that the slot belongs to the block's layout;
//! - a cell has a type's tag only while it holds a value of that type that is not borrowed.

use alloc::alloc::{alloc, dealloc, handle_alloc_error};
use alloc::{sync::Arc, vec::Vec};
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::{alloc::Layout, any::TypeId, cell::Cell, marker::PhantomData, mem, ptr::NonNull};

/// [`EMPTY`], [`BORROWED`], or an index into [`StateLayout::types`] plus 1.
type Tag = u16;
const EMPTY: Tag = 0;
const BORROWED: Tag = Tag::MAX;

/// Whether all values of `T` are identical, so that it needs no cell.
pub const fn is_stateless<T>() -> bool {
    size_of::<T>() == 0 && !mem::needs_drop::<T>()
}

/// The memory layout that all blocks of one tree share.
pub struct StateLayout {
    id: usize,
    layout: Layout,
    cells: Vec<(Offsets, Layout)>,
    words_offset: usize,
    word_count: usize,
    types: Vec<TypeInfo>,
}

#[derive(Clone, Copy, Default)]
struct Offsets {
    tag: usize,
    value: usize,
}

struct TypeInfo {
    id: TypeId,
    clone: unsafe fn(source: NonNull<u8>, target: NonNull<u8>),
    clone_from: unsafe fn(source: NonNull<u8>, target: NonNull<u8>),
    drop: unsafe fn(NonNull<u8>),
}

/// The key to a value of type `T` in the blocks of one layout.
pub struct Slot<T> {
    layout_id: usize,
    offsets: Offsets,
    tag: Tag,
    ty: PhantomData<fn(T) -> T>,
}

impl StateLayout {
    /// A layout with one cell for each of `capacities`, and `word_count` words.
    pub fn new(capacities: &[Layout], word_count: usize) -> Self {
        static LAST_ID: AtomicUsize = AtomicUsize::new(0);
        let last_id = LAST_ID.try_update(Relaxed, Relaxed, |id| id.checked_add(1));
        let mut layout: Layout = Layout::new::<()>();
        let mut append = |field: Layout| -> usize {
            let offset: usize;
            (layout, offset) = layout.extend(field).expect("the state fits in memory");
            offset
        };
        let mut cells: Vec<(Offsets, Layout)> =
            capacities.iter().map(|&capacity| (Offsets::default(), capacity)).collect();
        // Descending alignment avoids padding.
        let mut sorted: Vec<&mut (Offsets, Layout)> = cells.iter_mut().collect();
        sorted.sort_by_key(|(_, capacity)| core::cmp::Reverse(capacity.align()));
        sorted.into_iter().for_each(|(offsets, capacity)| offsets.value = append(*capacity));
        let words_offset: usize = append(Layout::array::<u32>(word_count).expect("the words fit"));
        cells.iter_mut().for_each(|(offsets, _)| offsets.tag = append(Layout::new::<Tag>()));
        let id: usize = last_id.expect("the layout id does not overflow") + 1;
        Self { id, layout, cells, words_offset, word_count, types: Vec::new() }
    }

    /// A slot in the cell at index `cell`. Without a cell, it is valid only for a stateless type.
    pub fn create_slot<T: Clone + Send + Sync + 'static>(
        &mut self,
        cell: Option<usize>,
    ) -> Slot<T> {
        let Some((offsets, capacity)) = cell.map(|index| self.cells[index]) else {
            return Slot { layout_id: 0, offsets: Offsets::default(), tag: EMPTY, ty: PhantomData };
        };
        assert!(size_of::<T>() <= capacity.size() && align_of::<T>() <= capacity.align());
        let tag: Tag = self.register_type(TypeInfo {
            id: TypeId::of::<T>(),
            // SAFETY: callers pass an initialised `T`, and uninitialised memory for one.
            clone: |source, target| unsafe {
                target.cast().write(source.cast::<T>().as_ref().clone())
            },
            // SAFETY: callers pass two initialised `T`s, and have exclusive access to `target`.
            clone_from: |source, target| unsafe {
                target.cast::<T>().as_mut().clone_from(source.cast().as_ref())
            },
            // SAFETY: callers pass an initialised `T` that nothing uses afterwards.
            drop: |value| unsafe { value.cast::<T>().drop_in_place() },
        });
        Slot { layout_id: self.id, offsets, tag, ty: PhantomData }
    }

    fn register_type(&mut self, info: TypeInfo) -> Tag {
        let index: usize = self.types.iter().position(|it| it.id == info.id).unwrap_or_else(|| {
            self.types.push(info);
            self.types.len() - 1
        });
        assert!(index + 1 < BORROWED.into(), "a tree has fewer than {BORROWED} state types");
        index as Tag + 1
    }

    #[inline]
    fn get_type(&self, tag: Tag) -> Option<&TypeInfo> {
        self.types.get(usize::from(tag.checked_sub(1)?))
    }

    /// A number that no other layout of this process has.
    #[cfg(feature = "debug")]
    pub fn get_id(&self) -> usize {
        self.id
    }

    /// The size of each block, in bytes.
    pub fn get_size(&self) -> usize {
        self.layout.size()
    }
}

/// A finished layout, with the data that its blocks share.
pub struct Shared<D> {
    layout: StateLayout,
    pub data: D,
}

impl<D> Shared<D> {
    pub fn new(layout: StateLayout, data: D) -> Arc<Self> {
        Arc::new(Self { layout, data })
    }

    pub fn get_layout(&self) -> &StateLayout {
        &self.layout
    }
}

/// One agent's cells and words.
pub struct Block<D> {
    /// Immutable while a block holds it, so the layout is fixed.
    shared: Arc<Shared<D>>,
    base: NonNull<u8>,
}

// SAFETY: a block owns its values, and `create_slot` requires `Send`.
unsafe impl<D: Send + Sync> Send for Block<D> {}
// SAFETY: `&Block` gives only shared access to its values, and `create_slot` requires `Sync`.
unsafe impl<D: Send + Sync> Sync for Block<D> {}

impl<D> Block<D> {
    /// A block whose cells are empty and whose words are 0.
    pub fn new(shared: Arc<Shared<D>>) -> Self {
        let layout: Layout = shared.layout.layout;
        let mut base: NonNull<u8> = layout.dangling_ptr();
        if layout.size() > 0 {
            // SAFETY: the size is not zero.
            base = NonNull::new(unsafe { alloc(layout) })
                .unwrap_or_else(|| handle_alloc_error(layout));
            let first: usize = shared.layout.words_offset;
            // SAFETY: the words and the tags extend from `first` to the end of the allocation.
            unsafe { base.add(first).write_bytes(0, layout.size() - first) };
        }
        Self { shared, base }
    }

    #[inline]
    pub fn get_shared(&self) -> &Arc<Shared<D>> {
        &self.shared
    }

    /// The slot's value, if its cell holds one.
    pub fn get<T>(&self, slot: &Slot<T>) -> Option<&T> {
        let (tag, value) = (!is_stateless::<T>()).then(|| self.view().locate(slot))?;
        if tag.get() != slot.tag {
            return None;
        }
        // SAFETY: the tag is that of `T`, and mutation requires `&mut self`.
        Some(unsafe { value.as_ref() })
    }

    pub fn get_word(&self, index: usize) -> u32 {
        self.view().get_words()[index].get()
    }

    #[inline]
    pub fn get_cells(&mut self) -> Cells<'_, D> {
        self.view()
    }

    /// Private because only a caller with `&mut self` may write through the result.
    #[inline]
    fn view(&self) -> Cells<'_, D> {
        Cells { block: self, single_threaded: PhantomData }
    }

    /// Drops the values of the first `cell_count` cells, and sets every word to 0.
    pub fn clear(&mut self, cell_count: usize) {
        let cells: Cells<D> = self.get_cells();
        cells.get_words().iter().for_each(|word| word.set(0));
        for &(offsets, _) in cells.block.shared.layout.cells.iter().take(cell_count) {
            // SAFETY: the offsets are from the block's layout.
            unsafe { cells.drop_value(offsets) };
        }
    }
}

impl<D> Clone for Block<D> {
    fn clone(&self) -> Self {
        let mut clone: Self = Self::new(self.shared.clone());
        clone.clone_from(self);
        clone
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.shared, &source.shared) {
            *self = Self::new(source.shared.clone());
        }
        let (source, target, layout) = (source.view(), self.view(), &source.shared.layout);
        target.get_words().iter().zip(source.get_words()).for_each(|(to, from)| to.set(from.get()));
        for &(offsets, _) in &layout.cells {
            // SAFETY: both blocks have this layout. The source's tag identifies its value, and is
            // copied only after the value, in case `clone` panics.
            unsafe {
                let ((source_tag, from), (target_tag, to)) =
                    (source.at(offsets), target.at(offsets));
                match layout.get_type(source_tag.get()) {
                    Some(info) if target_tag == source_tag => (info.clone_from)(from, to),
                    Some(info) => {
                        target.drop_value(offsets);
                        (info.clone)(from, to);
                        target_tag.set(source_tag.get());
                    }
                    None => target.drop_value(offsets),
                }
            }
        }
    }
}

impl<D> Drop for Block<D> {
    fn drop(&mut self) {
        self.clear(usize::MAX);
        if self.shared.layout.get_size() > 0 {
            // SAFETY: `new` allocated it with this layout.
            unsafe { dealloc(self.base.as_ptr(), self.shared.layout.layout) };
        }
    }
}

/// Single-threaded access to a block, in which each cell is borrowed separately as a `RefCell` is.
pub struct Cells<'b, D> {
    block: &'b Block<D>,
    single_threaded: PhantomData<&'b Cell<()>>,
}

impl<D> Clone for Cells<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Cells<'_, D> {}

impl<'b, D> Cells<'b, D> {
    #[inline]
    pub fn get_data(self) -> &'b D {
        &self.block.shared.data
    }

    #[inline]
    pub fn get_words(self) -> &'b [Cell<u32>] {
        let StateLayout { words_offset, word_count, .. } = self.block.shared.layout;
        // SAFETY: the layout has this many aligned words there, which `Block::new` initialised.
        unsafe {
            NonNull::slice_from_raw_parts(self.block.base.add(words_offset).cast(), word_count)
                .as_ref()
        }
    }

    /// # Safety
    /// `offsets` are those of a cell of the block's layout.
    #[inline]
    unsafe fn at(self, offsets: Offsets) -> (&'b Cell<Tag>, NonNull<u8>) {
        // SAFETY: then both lie in the block, and `Block::new` initialised the tag.
        unsafe {
            (self.block.base.add(offsets.tag).cast().as_ref(), self.block.base.add(offsets.value))
        }
    }

    /// # Safety
    /// As [`Self::at`], and no value of the block is borrowed.
    unsafe fn drop_value(self, offsets: Offsets) {
        // SAFETY: the old tag identifies the value. It is cleared first, in case `drop` panics.
        unsafe {
            let (tag, value) = self.at(offsets);
            if let Some(info) = self.block.shared.layout.get_type(tag.replace(EMPTY)) {
                (info.drop)(value);
            }
        }
    }

    #[inline]
    fn locate<T>(self, slot: &Slot<T>) -> (&'b Cell<Tag>, NonNull<T>) {
        assert!(
            slot.layout_id == self.block.shared.layout.id,
            "the slot belongs to another layout"
        );
        // SAFETY: the slot's cell is from this layout.
        let (tag, value) = unsafe { self.at(slot.offsets) };
        (tag, value.cast())
    }

    /// Whether [`Self::borrow`] would have to store a value.
    #[inline]
    pub fn is_missing<T>(self, slot: &Slot<T>) -> bool {
        !is_stateless::<T>() && self.locate(slot).0.get() != slot.tag
    }

    /// Moves the slot's value out of its cell. A stateless type is never stored.
    #[inline]
    pub fn take<T>(self, slot: &Slot<T>) -> Option<T> {
        let (tag, value) = (!is_stateless::<T>()).then(|| self.locate(slot))?;
        (tag.get() == slot.tag).then(|| {
            tag.set(EMPTY);
            // SAFETY: the cell held a `T`, and clearing its tag has given up ownership.
            unsafe { value.read() }
        })
    }

    /// Stores `value` in the slot's cell, which must be empty.
    #[inline]
    pub fn put<T>(self, slot: &Slot<T>, value: T) {
        if !is_stateless::<T>() {
            let (tag, target) = self.locate(slot);
            assert!(tag.get() == EMPTY, "the cell is occupied");
            // SAFETY: `create_slot` has checked that a `T` fits, and nothing borrows an empty cell.
            unsafe { target.write(value) };
            tag.set(slot.tag);
        }
    }

    /// Borrows the slot's value, if its cell holds one. A stateless type is never stored.
    #[inline]
    pub fn try_borrow<T>(self, slot: &Slot<T>) -> Option<Borrow<'b, T>> {
        let (tag, value) = (!is_stateless::<T>()).then(|| self.locate(slot))?;
        (tag.get() == slot.tag).then(|| Borrow {
            value,
            lock: Some((tag, tag.replace(BORROWED))),
            invariance: PhantomData,
        })
    }

    /// Borrows the slot's value. If its cell is empty, `create` supplies the value.
    #[inline(always)]
    pub fn borrow<T>(self, slot: &Slot<T>, create: impl FnOnce() -> T) -> Borrow<'b, T> {
        if is_stateless::<T>() {
            mem::forget(create());
            return Borrow { value: NonNull::dangling(), lock: None, invariance: PhantomData };
        }
        self.try_borrow(slot).unwrap_or_else(|| {
            core::hint::cold_path();
            self.put(slot, create());
            self.try_borrow(slot).expect("the value has just been stored")
        })
    }
}

/// Exclusive access to one cell's value.
pub struct Borrow<'b, T> {
    value: NonNull<T>,
    /// The cell's tag, which is [`BORROWED`], and its value afterwards. `None` if `T` is stateless.
    lock: Option<(&'b Cell<Tag>, Tag)>,
    invariance: PhantomData<&'b mut T>,
}

impl<T> Borrow<'_, T> {
    /// Drops the value, and leaves its cell empty.
    #[inline]
    pub fn remove(mut self) {
        if let Some((tag, _)) = self.lock.take() {
            // SAFETY: the value is initialised, and the empty tag gives up the cell's ownership.
            let value: T = unsafe { self.value.read() };
            tag.set(EMPTY);
            drop(value);
        }
    }
}

impl<T> Deref for Borrow<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the value is initialised, and no access succeeds while its tag is `BORROWED`.
        unsafe { self.value.as_ref() }
    }
}

impl<T> DerefMut for Borrow<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`.
        unsafe { self.value.as_mut() }
    }
}

impl<T> Drop for Borrow<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if let Some((cell_tag, tag)) = self.lock {
            cell_tag.set(tag);
        }
    }
}
