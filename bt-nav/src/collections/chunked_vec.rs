//! An array whose clones share each chunk until they write to it.

use std::{ops::Index, sync::Arc};

/// `N` is the number of elements in a chunk, and is best a power of two.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChunkedVec<T, const N: usize> {
    /// The last one is padded with copies of its last element.
    chunks: Vec<Arc<[T; N]>>,
    len: usize,
}

impl<T: Copy + PartialEq, const N: usize> ChunkedVec<T, N> {
    pub fn from_fn(len: usize, get_element: impl Fn(usize) -> T) -> Self {
        let create_chunk = |start: usize| {
            Arc::new(std::array::from_fn(|it| get_element((start + it).min(len - 1))))
        };
        Self { chunks: (0..len).step_by(N).map(create_chunk).collect(), len }
    }

    pub fn from_slice(elements: &[T]) -> Self {
        Self::from_fn(elements.len(), |index| elements[index])
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Copies the element's chunk if it is shared.
    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.chunks[index / N])[index % N]
    }

    /// Returns the old element. A shared chunk is copied only if `value` differs from that.
    #[inline]
    pub fn replace(&mut self, index: usize, value: T) -> T {
        let old: T = self[index];
        if old != value {
            *self.get_mut(index) = value;
        }
        old
    }

    /// The indices at which it differs from `other`, which must be as long. Shared chunks are
    /// skipped.
    #[cfg(feature = "serde")]
    pub fn find_differences(&self, other: &Self) -> impl Iterator<Item = usize> {
        let chunks =
            (0..self.chunks.len()).filter(|&it| !Arc::ptr_eq(&self.chunks[it], &other.chunks[it]));
        let indices = chunks.flat_map(|chunk| chunk * N..self.len.min((chunk + 1) * N));
        indices.filter(|&index| self[index] != other[index])
    }
}

impl<T, const N: usize> Index<usize> for ChunkedVec<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / N][index % N]
    }
}
