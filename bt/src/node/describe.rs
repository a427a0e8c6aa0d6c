use super::Declaration;
#[cfg(feature = "serde")]
use super::codec::Codec;
use crate::{Deadline, Description, Param, Value};
use alloc::vec::Vec;

/// A declared node: its state types and its description. The derives write it.
///
/// ```
/// use bt::{Describe, Value, prelude::*};
///
/// /// Refills the magazine.
/// #[derive(Action)]
/// struct Reload {
///     #[param(default = 1.5, min = 0.0)]
///     seconds: f32,
/// }
///
/// let description = Reload::description();
/// assert_eq!(description.name, "reload");
/// assert_eq!(description.doc, "Refills the magazine.");
/// assert_eq!(description.params[0].default, Some(Value::Number(1.5)));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not declared as a node",
    note = "derive `Action`, `Condition`, `Decorator` or `Composite` for it"
)]
pub trait Describe: Sized + Send + Sync + 'static {
    /// An agent's state for this node from start to stop.
    type Run: State;
    /// An agent's state for this node between runs.
    type Memory: State;

    #[doc(hidden)]
    type Role;
    #[doc(hidden)]
    const DECLARATION: Declaration;
    #[doc(hidden)]
    #[allow(clippy::type_complexity)]
    const DEADLINE: Option<fn(&Self, &Self::Run) -> Deadline> = None;
    #[doc(hidden)]
    #[cfg(feature = "serde")]
    #[allow(clippy::type_complexity)]
    const CODECS: Option<(Codec<Self::Run>, Codec<Self::Memory>)> = None;

    /// What is true of every node of this type.
    fn description() -> Description;

    /// This node's parameter values, in the order of [`Description::params`].
    fn arguments(&self) -> Vec<Value>;
}

/// What a node's `run` and `memory` must be. Every fitting type implements it.
pub trait State: Default + Clone + Send + Sync + 'static {}

impl<T: Default + Clone + Send + Sync + 'static> State for T {}

/// The [`Describe::Role`] of an action.
pub enum ActionRole {}
/// The [`Describe::Role`] of a condition.
pub enum ConditionRole {}
/// The [`Describe::Role`] of a decorator.
pub enum DecoratorRole {}
/// The [`Describe::Role`] of a composite.
pub enum CompositeRole {}

/// A node that a tree file can make.
#[diagnostic::on_unimplemented(
    message = "a tree file cannot make the node `{Self}`",
    note = "it must be derived, and each `#[param(skip)]` field needs `Default` or a `default`"
)]
pub trait FromArguments: Describe {
    /// Creates the node, or returns `None` if a parameter rejects its argument.
    fn from_arguments(arguments: &mut Arguments) -> Option<Self>;

    /// A copy of the parameters, with the other fields at their defaults.
    fn duplicate(&self) -> Self;

    /// Calls [`Param::assign`] on the parameter at index `param`.
    fn assign(&mut self, param: usize, value: &Value);

    /// Tells the parameter at index `param` the index of its variable.
    fn link(&mut self, param: usize, variable: usize);
}

/// The initial value of each of a node's parameters, or `None` for an output.
pub struct Arguments<'a> {
    pub(crate) values: &'a [Option<Value>],
    pub(crate) taken_count: usize,
}

impl Arguments<'_> {
    /// Converts the next argument.
    pub fn take<T: Param>(&mut self) -> Option<T> {
        let value: &Option<Value> = self.values.get(self.taken_count)?;
        self.taken_count += 1;
        value.as_ref().map_or_else(T::create_output, T::from_value)
    }
}
