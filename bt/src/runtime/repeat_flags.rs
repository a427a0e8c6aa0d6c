//! Records which nodes have finished in one tick ahead of the running branch.
//!
//! Such a node starts again without interrupting that branch. A flag is set when its node starts
//! and finishes in one tick. When another branch starts to run, the flags below the composite that
//! selected it are cleared, except for the *fresh* ones, which were set in the same tick.

use core::{cell::Cell, ops::Range};

/// The first words of a block, with two bits for each flag.
#[derive(Clone, Copy)]
pub struct RepeatFlags<'b>(pub &'b [Cell<u32>]);

const FLAGS_PER_WORD: u32 = 16;
/// The low bit of each pair is the flag, and the high bit means that it is fresh.
const SET_BITS: u32 = 0x5555_5555;

impl RepeatFlags<'_> {
    pub fn get_word_count(flag_count: u32) -> u32 {
        flag_count.div_ceil(FLAGS_PER_WORD)
    }

    /// Whether the flag at `index` is set, where `get_word` reads the block's words.
    #[inline]
    pub fn is_set(index: u32, get_word: impl FnOnce(usize) -> u32) -> bool {
        get_word((index / FLAGS_PER_WORD) as usize) >> (index % FLAGS_PER_WORD * 2) & 1 == 1
    }

    /// Sets the flag at `index` and makes it fresh.
    pub fn set(self, index: u32) {
        self.update(index..index + 1, |_| u32::MAX);
    }

    pub fn clear(self, index: u32) {
        self.update(index..index + 1, |_| 0);
    }

    pub fn clear_stale(self, range: Range<u32>) {
        self.update(range, |word| word & (word >> 1 | !SET_BITS));
    }

    pub fn clear_fresh(self, range: Range<u32>) {
        self.update(range, |word| word & !(word >> 1) & SET_BITS);
    }

    pub fn make_fresh(self, range: Range<u32>) {
        self.update(range, |word| word | (word & SET_BITS) << 1);
    }

    pub fn make_stale(self, range: Range<u32>) {
        self.update(range, |word| word & SET_BITS);
    }

    /// Replaces the bits of the flags in `range` with those that `transform` returns for their word.
    #[inline]
    fn update(self, range: Range<u32>, transform: impl Fn(u32) -> u32) {
        for index in range.start / FLAGS_PER_WORD..Self::get_word_count(range.end) {
            let get_mask_from =
                |flag: u32| u32::MAX.unbounded_shl(flag.saturating_sub(index * FLAGS_PER_WORD) * 2);
            let mask: u32 = get_mask_from(range.start) & !get_mask_from(range.end);
            self.0[index as usize].update(|word| word & !mask | transform(word) & mask);
        }
    }
}
