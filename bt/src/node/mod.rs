//! The traits that nodes implement, and the values that their hooks receive.

#[cfg(feature = "serde")]
pub mod codec;
mod context;
mod declaration;
mod describe;
mod environment;
mod leaf;
mod output;
mod policy;
mod signal;
mod tick;
mod variables;

pub use context::{BorrowContext, BorrowedContext, Context};
pub use declaration::{Completion, Declaration, Transition};
pub use describe::{
    ActionRole, Arguments, CompositeRole, ConditionRole, DecoratorRole, Describe, FromArguments,
    State,
};
pub use environment::Environment;
pub use leaf::{Action, Condition};
pub use output::Output;
pub use policy::{Child, Children, Composite, Decorator};
pub use signal::Signal;
pub use tick::Tick;
pub use variables::Variables;
