//! Behaviour trees for game AI, for any engine.
//!
//! Build a [`Tree`] once, give each agent a [`Brain`], and tick it with whatever the game can
//! lend: a [`Context`](trait@Context). The built-in nodes are in [`nodes`]. Your own are an
//! [`Action`](trait@Action), a [`Condition`](trait@Condition), a [`Decorator`](trait@Decorator)
//! or a [`Composite`](trait@Composite).
//!
//! ```
//! use bt::prelude::*;
//!
//! #[derive(Context)]
//! struct Guard<'a> {
//!     ammo: &'a mut u32,
//! }
//!
//! #[bt::condition]
//! fn has_ammo(guard: &Guard) -> bool {
//!     *guard.ammo > 0
//! }
//!
//! let shoot = action(|guard: &mut Guard| *guard.ammo -= 1);
//! let reload = action(|guard: &mut Guard| *guard.ammo = 6);
//! let tree = selector()
//!     .child(sequence().child(HasAmmo).child(shoot))
//!     .child(sequence().child(wait(1.5)).child(reload))
//!     .build::<Guard>();
//!
//! let (mut brain, mut ammo) = (tree.spawn(0), 1);
//! for _ in 0..4 {
//!     brain.tick(&mut Guard { ammo: &mut ammo }, 1.0);
//! }
//! assert_eq!(ammo, 6);
//! ```
#![no_std]

extern crate alloc;
#[cfg(feature = "files")]
extern crate std;
// The derives name `::bt`, also for the built-in nodes.
extern crate self as bt;

// The layers, from the bottom up. Each imports only those before it.
mod model;

mod node;

mod runtime;

mod compile;

mod builder;

pub mod nodes;

mod migration;

#[cfg(feature = "files")]
pub mod file;

#[cfg(feature = "debug")]
pub mod debug;
mod derive_support;
pub mod testing;

pub use bt_derive::{Action, Composite, Condition, Context, Decorator, Param, action, condition};
pub use builder::{Blueprint, Boxed, Branch, Decorated, Labelled, Node, composite};
pub use compile::BuildError;
#[cfg(feature = "serde")]
pub use migration::{RestoreError, SaveError, SavedBrain};
pub use model::{
    Cause, Change, Constraint, ControlFlowInfo, Deadline, Description, Diagram, Event, History,
    IntoStatus, Kind, NodeId, NodeInfo, Observer, Outcome, Outline, Param, ParamInfo, ParamType,
    Rng, Stagger, Status, Timer, Value, Variable,
};
pub use node::{
    Action, BorrowContext, BorrowedContext, Child, Children, Composite, Condition, Context,
    Decorator, Describe, Output, Signal, State, Tick, Transition,
};
pub use nodes::modifiers::Modifiers;
pub use rand;
pub use runtime::{Brain, Key, ObservedBrain, Tree, VariableError, tick_batch};

#[doc(hidden)]
pub mod __private {
    pub use crate::derive_support::*;
}

/// What most programs need: `use bt::prelude::*;`.
pub mod prelude {
    pub use crate::nodes::{
        action, concurrent_sequence, condition, fail, idle, if_else, log, memory_selector,
        parallel, race, random_selector, random_sequence, reactive_sequence, selector, sequence,
        stepped_sequence, succeed, switch, utility_selector, wait, wait_between, wait_until,
    };
    pub use crate::{
        Action, Blueprint, Boxed, Brain, Child, Children, Composite, Condition, Context, Decorator,
        Key, Modifiers, Node, Outcome, Output, Param, Status, Tick, Timer, Tree, composite,
    };
}
