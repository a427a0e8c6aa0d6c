//! Moves a brain's state to a tree that may have been edited: reloads, saves and restores.
//!
//! Two [signature trees](signature) are [matched](matching) once, and the result is [cached](cache).
//! For each brain, a [snapshot] of its state then gives a [plan] of what runs in the new tree.

#[cfg(feature = "debug")]
mod bookmarks;
mod cache;
mod matching;
mod plan;
mod reload;
mod report;
#[cfg(feature = "serde")]
mod save;
mod sequence_position;
mod signature;
mod snapshot;
mod variables;

#[cfg(feature = "debug")]
pub use bookmarks::Bookmarks;
pub use report::{DropReason, DroppedState, MigrationReport};
#[cfg(feature = "serde")]
pub use save::{RestoreError, SaveError, SavedBrain};
