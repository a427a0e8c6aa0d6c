//! All of the crate's `unsafe`, behind an API that is sound whatever its callers do.
#![allow(unsafe_code)]

mod block;
mod direct_arc;

pub use block::{Block, Borrow, Cells, Shared, Slot, StateLayout, is_stateless};
pub use direct_arc::DirectArc;
