//! Live debugging: watch any agent of a running game, and learn why it did what it did.
//!
//! A game ticks its brains through a [`Debugger`], which can listen for the editor and record to a
//! file. A tool attaches with a [`Session`] or opens a [`Recording`]. Either gives it an agent's
//! [`Timeline`], and an [`AgentSnapshot`] at any point of that.

mod directory;
mod game;
mod tool;
mod tree_info;
mod wire;

pub use directory::Game;
pub use game::{AgentId, Debugger};
pub use tool::{
    AgentSnapshot, Connection, NodeState, Recording, RecordingError, Session, Timeline,
};
pub use wire::{AgentInfo, Break, Cost, PauseReason};
