//! The guard's tree: built in code, or loaded from a file.

use std::path::Path;

use bt::file::{LoadError, Registry, Watcher};
use bt::prelude::*;
use bt_nav::{Chase, Patrol, SeeTarget};

use crate::guard::{self, Attack};

/// How far the guard sees, in metres.
pub const SIGHT: f32 = 4.0;

/// The typed tree in one line.
pub const FORMULA: &str = "selector(reactive_sequence(SeeTarget, Chase, Attack), Patrol)";

pub type Guard = guard::Guard<'static>;

pub enum Mind {
    Typed(Tree<Guard>),
    Loaded(Registry<Guard>, Watcher<Guard>),
}

impl Mind {
    /// The twin of `examples/assets/hero.bt.kdl`.
    pub fn typed() -> Self {
        let combat = reactive_sequence()
            .child(SeeTarget::within(SIGHT))
            .child(Chase::default())
            .child(Attack::default());
        Self::Typed(selector().child(combat).child(Patrol::within(3.0)).build())
    }

    pub fn load(file: &Path) -> Result<Self, LoadError> {
        let registry: Registry<Guard> = guard::create_registry();
        let watcher = Watcher::new(&registry, file, None)?;
        Ok(Self::Loaded(registry, watcher))
    }

    pub fn tree(&self) -> &Tree<Guard> {
        match self {
            Self::Typed(tree) => tree,
            Self::Loaded(_, watcher) => watcher.tree(),
        }
    }

    /// Whether the file has changed and been loaded again.
    pub fn poll(&mut self) -> Result<bool, LoadError> {
        match self {
            Self::Typed(_) => Ok(false),
            Self::Loaded(registry, watcher) => watcher.poll(registry),
        }
    }
}
