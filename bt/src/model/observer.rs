use crate::{NodeId, Outcome, Outline};
use core::fmt;

/// Is told what a brain does: see [`Brain::observed`](crate::Brain::observed). A closure over
/// [`Event`] is one.
pub trait Observer {
    /// Called for each event, in the order in which they happen.
    fn event(&mut self, event: Event);

    /// Called before each tick of a node, whether or not it starts.
    fn enter(&mut self, _node: NodeId) {}

    /// Called after that tick.
    fn leave(&mut self, _node: NodeId) {}
}

impl<F: FnMut(Event)> Observer for F {
    fn event(&mut self, event: Event) {
        self(event);
    }
}

/// Something that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The node. Look it up in [`Tree::outline`](crate::Tree::outline).
    pub node: NodeId,
    /// What happened.
    pub change: Change,
    /// The agent's clock, in seconds.
    pub time: f64,
}

/// What an [`Event`] reports. Each `Started` is followed by exactly one of the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Change {
    /// An action's `can_start` said no, so it failed without starting.
    Declined,
    /// The node started.
    Started,
    /// It finished with success.
    Succeeded,
    /// It finished with failure.
    Failed,
    /// It was stopped while running.
    Interrupted(Cause),
}

impl Change {
    /// Why the node stopped, if it did.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Declined | Self::Started => None,
            Self::Succeeded => Some(Outcome::Succeeded),
            Self::Failed => Some(Outcome::Failed),
            Self::Interrupted(_) => Some(Outcome::Interrupted),
        }
    }

    /// The change in words, such as `interrupted by chase`.
    pub fn describe(self, outline: &Outline) -> impl fmt::Display {
        let name = |node| outline[node].name().escape_debug();
        fmt::from_fn(move |f| match self {
            Self::Declined => f.write_str("declined"),
            Self::Started => f.write_str("started"),
            Self::Succeeded => f.write_str("succeeded"),
            Self::Failed => f.write_str("failed"),
            Self::Interrupted(Cause::Halted) => f.write_str("halted"),
            Self::Interrupted(
                Cause::TakenOver { by: node } | Cause::Ancestor { node, after: None },
            ) => write!(f, "interrupted by {}", name(node)),
            Self::Interrupted(Cause::Ancestor { node, after: Some(child) }) => {
                write!(f, "interrupted by {} after {}", name(node), name(child))
            }
        })
    }
}

/// Why a running node was interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "debug", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cause {
    /// Another branch took over.
    TakenOver {
        /// The node in that branch that is starting or now runs.
        by: NodeId,
    },
    /// An ancestor finished, or halted it.
    Ancestor {
        /// The ancestor.
        node: NodeId,
        /// Its child that had just finished, such as a guard that failed, if any.
        after: Option<NodeId>,
    },
    /// The game halted or reset the brain.
    Halted,
}
