//! Test a tree with no game: scripted leaves stand in for real ones, and a [`Rig`] checks what
//! each tick did.
//!
//! ```
//! use bt::prelude::*;
//! use bt::testing::{Rig, scripted_action, scripted_condition};
//!
//! let tree = selector()
//!     .child(scripted_action("chase", [Status::Running]).guard(scripted_condition("see", [false, true])))
//!     .child(scripted_action("patrol", [Status::Running]))
//!     .build::<()>();
//!
//! let mut rig = Rig::new(tree.spawn(0));
//! rig.tick(&mut (), 0.1).assert_running(["patrol"]);
//! rig.tick(&mut (), 0.1).assert_stopped("patrol", Outcome::Interrupted).assert_started("chase");
//! ```

use crate::{
    Action, Blueprint, BorrowedContext, Brain, Change, Condition, Context, Event, History, Labelled,
};
use crate::{NodeInfo, Observer, Outcome, Status, Tick, model::spelling::same_name};
use alloc::vec::Vec;
use core::fmt;

/// Returns its statuses in turn, one each time it is ticked, and then keeps to the last.
#[derive(Action, Clone, Debug)]
#[action(memory = usize, save)]
pub struct ScriptedAction(#[param(skip)] Vec<Status>);

/// A [`ScriptedAction`] with this label. With an empty script it runs for ever.
pub fn scripted_action(
    label: &str,
    script: impl IntoIterator<Item = Status>,
) -> Labelled<ScriptedAction> {
    ScriptedAction(script.into_iter().collect()).label(label)
}

impl<Ctx> Action<Ctx> for ScriptedAction {
    fn tick(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> Status {
        next_line(&self.0, tick.memory).unwrap_or(Status::Running)
    }
}

/// Gives its answers in turn, one each time it is checked, and then keeps to the last.
#[derive(Condition, Clone, Debug)]
#[condition(memory = usize, save)]
pub struct ScriptedCondition(#[param(skip)] Vec<bool>);

/// A [`ScriptedCondition`] with this label. With an empty script it never holds.
pub fn scripted_condition(
    label: &str,
    script: impl IntoIterator<Item = bool>,
) -> Labelled<ScriptedCondition> {
    ScriptedCondition(script.into_iter().collect()).label(label)
}

impl<Ctx> Condition<Ctx> for ScriptedCondition {
    fn check(&self, _: &mut Ctx, tick: &mut Tick<Self>) -> bool {
        next_line(&self.0, tick.memory).unwrap_or(false)
    }
}

fn next_line<T: Copy>(script: &[T], position: &mut usize) -> Option<T> {
    let line = script.get(*position).or(script.last()).copied();
    *position = position.saturating_add(1);
    line
}

/// A brain under test. Its assertions are about the latest tick, and name nodes by their label,
/// else their type: `SeeTarget`, `see_target` and `see-target` are one. One that fails prints
/// the tree with its statuses.
pub struct Rig<C: Context> {
    brain: Brain<C>,
    history: History,
    events: Vec<Event>,
    status: Option<Status>,
}

impl<C: Context> Rig<C> {
    /// Puts a brain under test. Its leaves may be real or scripted.
    pub fn new(brain: Brain<C>) -> Self {
        Self { brain, history: History::default(), events: Vec::new(), status: None }
    }

    /// Ticks the brain, and notes what happens.
    pub fn tick(&mut self, ctx: &mut BorrowedContext<C>, dt: f32) -> &Self {
        self.events.clear();
        let mut note = |event| {
            self.events.push(event);
            self.history.event(event);
        };
        self.status = Some(self.brain.observed(&mut note).tick(ctx, dt));
        self
    }

    /// The brain, to read its variables.
    pub fn brain(&self) -> &Brain<C> {
        &self.brain
    }

    /// The brain, to set a variable or send a signal before the next tick.
    pub fn brain_mut(&mut self) -> &mut Brain<C> {
        &mut self.brain
    }

    /// Everything that happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Panics unless the tree returned this.
    #[track_caller]
    pub fn assert_status(&self, status: Status) -> &Self {
        self.check(
            self.status == Some(status),
            format_args!("the status {status:?}, not {:?}", self.status),
        )
    }

    /// Panics unless exactly these leaves are running, from left to right.
    #[track_caller]
    pub fn assert_running<const N: usize>(&self, leaves: [&str; N]) -> &Self {
        let running = self.brain.running().into_iter().map(|node| &self.brain.outline()[node]);
        let found: Vec<_> = running.filter(|node| node.children.is_empty()).collect();
        let agree =
            found.len() == N && found.iter().zip(leaves).all(|(node, name)| is_named(node, name));
        let found: Vec<_> = found.into_iter().map(NodeInfo::name).collect();
        self.check(agree, format_args!("{leaves:?} to be running, not {found:?}"))
    }

    /// Panics unless a node of this name started.
    #[track_caller]
    pub fn assert_started(&self, name: &str) -> &Self {
        let started = self.changes(name).any(|change| change == Change::Started);
        self.check(started, format_args!("{name:?} to start"))
    }

    /// Panics unless a node of this name stopped for this reason.
    #[track_caller]
    pub fn assert_stopped(&self, name: &str, why: Outcome) -> &Self {
        let stopped = self.changes(name).any(|change| change.outcome() == Some(why));
        self.check(stopped, format_args!("{name:?} to stop as {why:?}"))
    }

    /// Panics if a node of this name was tried, started or stopped.
    #[track_caller]
    pub fn assert_undisturbed(&self, name: &str) -> &Self {
        self.check(self.changes(name).next().is_none(), format_args!("{name:?} to be left alone"))
    }

    #[track_caller]
    fn changes(&self, name: &str) -> impl Iterator<Item = Change> {
        let outline = self.brain.outline();
        let known = outline.nodes().iter().any(|node| is_named(node, name));
        self.check(known, format_args!("a node named {name:?}"));
        self.events
            .iter()
            .filter(move |event| is_named(&outline[event.node], name))
            .map(|event| event.change)
    }

    #[track_caller]
    fn check(&self, holds: bool, expected: fmt::Arguments) -> &Self {
        assert!(holds, "expected {expected}\n\n{}", self.brain.diagram().with(&self.history));
        self
    }
}

fn is_named(node: &NodeInfo, name: &str) -> bool {
    node.label
        .as_ref()
        .map_or_else(|| same_name(&node.description.name, name), |label| label == name)
}
