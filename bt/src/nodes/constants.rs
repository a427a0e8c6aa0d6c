//! Leaves that always give the same answer.

use crate::node::Completion;
use crate::{Action, Status, Tick};

macro_rules! constant_leaf {
    ($(#[$doc:meta])* $name:ident, $make:ident: $status:ident, $completion:ident $(, $option:ident)?) => {
        $(#[$doc])*
        #[derive(Action, Clone, Copy, Debug, Default)]
        #[action(preempts = false $(, $option)?)]
        pub struct $name;

        $(#[$doc])*
        pub fn $make() -> $name {
            $name
        }

        impl<Ctx> Action<Ctx> for $name {
            const COMPLETION: Completion = Completion::$completion;

            #[inline]
            fn tick(&self, _: &mut Ctx, _: &mut Tick<Self>) -> Status {
                Status::$status
            }
        }
    };
}

constant_leaf! {
    /// Succeeds at once.
    Succeed, succeed: Success, Infallible
}

constant_leaf! {
    /// Fails at once.
    Fail, fail: Failure, Fallible
}

constant_leaf! {
    /// Runs, doing nothing, until it is interrupted.
    Idle, idle: Running, Unknown, never_finishes
}
