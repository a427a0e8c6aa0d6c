//! Ticks with an observer.

use super::fast_path::FastPathExit;
use crate::{BorrowedContext, Brain, Cause, Change, Context, Event, NodeId, Observer, Status};
use core::cell::{Cell, RefCell};

/// What the driver reports to an observer.
#[derive(Clone, Copy)]
pub enum Notification {
    Enter(NodeId),
    Leave(NodeId),
    Change(NodeId, Change),
}

pub type Notify<'n> = &'n dyn Fn(Notification);

/// A brain with an observer: see [`Brain::observed`].
#[must_use = "nothing is observed until this is ticked or halted"]
pub struct ObservedBrain<'o, C: Context> {
    pub(super) brain: &'o mut Brain<C>,
    pub(super) observer: &'o mut dyn Observer,
}

impl<C: Context> ObservedBrain<'_, C> {
    /// As [`Brain::tick`].
    pub fn tick(self, ctx: &mut BorrowedContext<C>, dt: f32) -> Status {
        self.brain.env.advance_clock(dt);
        self.with_notify(|brain, notify| {
            brain.complete_tick(ctx, Some(notify), FastPathExit::Unused)
        })
    }

    /// As [`Brain::halt`].
    pub fn halt(self, ctx: &mut BorrowedContext<C>) {
        self.with_notify(|brain, notify| brain.halt_and_notify(ctx, Some(notify)));
    }

    fn with_notify<R>(self, call: impl FnOnce(&mut Brain<C>, Notify) -> R) -> R {
        let (tree, time) = (self.brain.tree(), self.brain.now());
        let observer: RefCell<&mut dyn Observer> = RefCell::new(self.observer);
        let last_finished: Cell<Option<NodeId>> = Cell::new(None);
        call(self.brain, &|notification| match notification {
            Notification::Enter(node) => observer.borrow_mut().enter(node),
            Notification::Leave(node) => observer.borrow_mut().leave(node),
            Notification::Change(node, mut change) => {
                match &mut change {
                    Change::Started => last_finished.set(None),
                    Change::Declined | Change::Succeeded | Change::Failed => {
                        last_finished.set(Some(node))
                    }
                    Change::Interrupted(Cause::Ancestor { node: ancestor, after }) => {
                        *after = last_finished
                            .get()
                            .filter(|&it| tree.outline()[it].parent == Some(*ancestor));
                    }
                    Change::Interrupted(_) => {}
                }
                observer.borrow_mut().event(Event { node, change, time });
            }
        })
    }
}
