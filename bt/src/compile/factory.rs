//! Checks that a node type has logic for a context, and erases the type.
#![allow(missing_docs, reason = "only the derives name these")]

use crate::node::{ActionRole, Completion, CompositeRole, ConditionRole, DecoratorRole};
use crate::runtime::{ActionBehavior, Behavior, ConditionBehavior, Policy, PolicyBehavior};
use crate::runtime::{Binding, NodeInstance, NodeKind};
use crate::{Action, BorrowedContext, Condition, Context, Describe};
use alloc::sync::Arc;

/// A context for which the node `N` implements the trait of its `Role`.
///
/// The context is `Self` so that rustc waits until it has inferred the context. With a bound such
/// as `N: Action<BorrowedContext<C>>`, it rejects `.boxed()` at once.
pub trait CompileNode<N: Describe, Role>: Context + Sized {
    const KIND: NodeKind;
    const COMPLETION: Completion = Completion::Unknown;

    fn create_behavior(instance: NodeInstance<N, impl Binding<N>>) -> Arc<dyn Behavior<Self>>;
}

impl<C: Context, N> CompileNode<N, ActionRole> for C
where
    N: for<'a, 'w, 's> Action<BorrowedContext<'a, 'w, 's, C>>,
{
    const KIND: NodeKind = NodeKind::Action;
    const COMPLETION: Completion = <N as Action<BorrowedContext<C>>>::COMPLETION;

    fn create_behavior(instance: NodeInstance<N, impl Binding<N>>) -> Arc<dyn Behavior<C>> {
        Arc::new(ActionBehavior(instance))
    }
}

impl<C: Context, N> CompileNode<N, ConditionRole> for C
where
    N: for<'a, 'w, 's> Condition<BorrowedContext<'a, 'w, 's, C>>,
{
    const KIND: NodeKind = NodeKind::Condition;
    const COMPLETION: Completion = Completion::Fallible;

    fn create_behavior(instance: NodeInstance<N, impl Binding<N>>) -> Arc<dyn Behavior<C>> {
        Arc::new(ConditionBehavior(instance))
    }
}

macro_rules! impl_for_policy_roles {
    ($($role:ty),+) => {$(
        impl<C: Context, N: Describe<Role = $role>> CompileNode<N, $role> for C
        where
            $role: for<'a, 'w, 's> Policy<N, BorrowedContext<'a, 'w, 's, C>>,
        {
            const KIND: NodeKind = NodeKind::of_policy(&N::DECLARATION);

            fn create_behavior(instance: NodeInstance<N, impl Binding<N>>) -> Arc<dyn Behavior<C>> {
                Arc::new(PolicyBehavior(instance))
            }
        }
    )+};
}

impl_for_policy_roles!(DecoratorRole, CompositeRole);
