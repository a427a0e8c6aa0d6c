//! What a node type declares to the compiler through its derive options.

use crate::Status;

/// The options of a node's derive that affect compilation and ticking.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// Starting the node may interrupt the running branch.
    pub preempts: bool,
    /// After a success, the action succeeds again in one tick unless its inputs change.
    pub idempotent: bool,
    /// The policy does not fail in its first tick, even if a test below it does.
    pub never_fails_at_start: bool,
    /// Bound parameters are read on every tick.
    pub live: bool,
    /// A reload that changes its parameters does not restart it.
    pub keeps_run: bool,
    /// While a child runs, the policy only ticks that child.
    pub resumes: bool,
    /// Several children may run at once.
    pub concurrent: bool,
    /// The driver records each child's result.
    pub records_results: bool,
    /// The policy ticks its child at intervals, and repeats the result in between.
    pub periodic: bool,
    /// The deadline also applies while a child runs.
    pub times_out: bool,
    /// The decorator only has `can_start` and `stop`.
    pub gate: bool,
    /// Replaces the policy's `tick`, if its control flow is static.
    pub transition: Option<fn(usize, Status) -> Transition>,
    /// The index of the child whose score the node passes up.
    pub scored_child: Option<usize>,
}

impl Declaration {
    /// Whether the node is static, resumes its running child, and advances after a success.
    pub fn is_static_sequence(&self) -> bool {
        self.resumes && self.get_status_without_children() == Status::Success
    }

    /// The result of a static node without children: success if a success leads to a further child.
    pub fn get_status_without_children(&self) -> Status {
        let after_success = self.transition.map(|transition| transition(0, Status::Success));
        matches!(after_success, Some(Transition::Child(_))).into()
    }
}

/// What is known of an action's result before it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Completion {
    /// An action with hooks.
    Unknown,
    /// It succeeds in its first tick.
    Infallible,
    /// A function that can fail, which counts as a test.
    Fallible,
}

impl Completion {
    /// The completion of a function or closure.
    pub const fn of_function(can_fail: bool) -> Self {
        if can_fail { Self::Fallible } else { Self::Infallible }
    }
}

/// What a node with static control flow does when one of its children finishes.
///
/// A composite or decorator declares a function from the child's index and status to this, in
/// place of a `tick` hook. It starts with its first child. The compiler turns the function into
/// jumps, so the node costs almost nothing in a tick.
///
/// ```
/// use bt::{Transition, prelude::*};
///
/// /// Runs every child in order, and returns the status of the last.
/// #[derive(Composite)]
/// #[composite(resumes, transition = |index, _| Transition::Child(index + 1))]
/// struct RunAll;
///
/// let tree = composite(RunAll).child(fail()).child(succeed()).build::<()>();
/// assert_eq!(tree.spawn(0).tick(&mut (), 0.1), Status::Success);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// Ticks the child with this index, which must be a later one. Past the last child, the node
    /// finishes with the status of the child that has just finished.
    Child(usize),
    /// Finishes with success.
    Succeed,
    /// Finishes with failure.
    Fail,
}

impl Transition {
    /// Ticks the next child after a success, as a sequence does.
    pub fn advance_on_success(index: usize, status: Status) -> Self {
        if status == Status::Success { Self::Child(index + 1) } else { Self::Fail }
    }

    /// Ticks the next child after a failure, as a selector does.
    pub fn advance_on_failure(index: usize, status: Status) -> Self {
        if status == Status::Success { Self::Succeed } else { Self::Child(index + 1) }
    }

    /// Finishes with the child's status.
    pub fn pass_through(_index: usize, status: Status) -> Self {
        if status == Status::Success { Self::Succeed } else { Self::Fail }
    }
}
