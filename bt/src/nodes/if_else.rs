use crate::builder::One;
use crate::{Blueprint, Branch, Composite, Status, Transition, composite};

/// Ticks its first child, a condition, on every tick. Returns the status of its second child if
/// that holds, and of its third if not.
///
/// When the answer changes, the other branch is interrupted. While the condition runs, so does
/// this.
#[derive(Composite, Clone, Copy, Debug, Default)]
#[composite(children = 3..=3, transition = select_branch)]
pub struct IfElse;

/// An [`IfElse`] with its three children.
#[allow(clippy::type_complexity)]
pub fn if_else<C: Blueprint, T: Blueprint, E: Blueprint>(
    condition: C,
    then: T,
    otherwise: E,
) -> Branch<IfElse, One<One<One<(), C>, T>, E>> {
    composite(IfElse).child(condition).child(then).child(otherwise)
}

fn select_branch(index: usize, status: Status) -> Transition {
    match (index, status) {
        (0, Status::Success) => Transition::Child(1),
        (0, _) => Transition::Child(2),
        _ => Transition::pass_through(index, status),
    }
}
