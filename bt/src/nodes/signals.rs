//! Leaves for the signals of tree files.

use crate::{Action, Condition, Signal, Status, Tick};

/// Succeeds in the tick for which the game has raised the signal, and otherwise fails.
#[derive(Condition, Clone, Debug)]
pub struct HasSignal {
    /// The signal.
    pub signal: Signal,
}

impl<Ctx> Condition<Ctx> for HasSignal {
    fn check(&self, _: &mut Ctx, _: &mut Tick<Self>) -> bool {
        self.signal.is_raised()
    }
}

/// Runs until the game raises the signal, and then succeeds.
///
/// Each raising lets one waiter of a sequence or a loop pass, and each of several concurrent ones.
#[derive(Action, Clone, Debug)]
#[action(memory = Signal, preempts = false, live, save)]
pub struct WaitSignal {
    /// The signal.
    pub signal: Signal,
}

impl<Ctx> Action<Ctx> for WaitSignal {
    fn start(&self, _: &mut Ctx, tick: &mut Tick<Self>) {
        let is_consumed: bool =
            tick.env.variables.as_ref().is_some_and(|it| it.is_consumed(self.signal));
        let is_pending: bool = self.signal.is_raised() && !is_consumed;
        *tick.memory =
            Signal::with_raise_count(self.signal.get_raise_count() - i64::from(is_pending), false);
    }

    fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        let seen_count: i64 = core::mem::replace(tick.memory, self.signal).get_raise_count();
        let count: i64 = self.signal.get_raise_count();
        // The count restarts from 0 if a reload renames the signal.
        if count == seen_count || (count < seen_count && !self.signal.is_raised()) {
            return Status::Running;
        }
        tick.env.variables.iter_mut().for_each(|variables| variables.consume_signal(self.signal));
        Status::Success
    }
}
