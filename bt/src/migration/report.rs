use crate::{NodeId, Outline};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// What a [reload](crate::Brain::reload) or a restore has done with a brain's state.
///
/// Its ids are those of the new tree. It is empty if the brain already ran that tree.
///
/// ```
/// use bt::prelude::*;
///
/// let mut brain = parallel().child(wait(5.0)).child(idle()).build::<()>().spawn(0);
/// brain.tick(&mut (), 0.0);
///
/// let edited = parallel().child(wait(3.0)).build::<()>();
/// let report = brain.reload(&edited, &mut ());
/// assert_eq!(report.describe(edited.outline()).to_string(), "\
/// kept: parallel
/// kept: parallel > wait
/// dropped the run of parallel > 2: idle, which was removed
/// ");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MigrationReport {
    /// The nodes that continue their run, or were not running and keep their memory.
    pub kept: Vec<NodeId>,
    /// The running nodes that a reload has stopped and started, because their parameters changed.
    pub restarted: Vec<NodeId>,
    /// The new ancestors of running nodes.
    pub started: Vec<NodeId>,
    /// The nodes of the old tree whose run or memory is lost.
    pub dropped: Vec<DroppedState>,
    /// The variables whose written value is lost: they are gone, or their new type cannot hold it.
    pub dropped_variables: Vec<String>,
}

/// The state of one node that a migration has dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedState {
    /// The node's [path](Outline::path) in the old tree. A save holds no labels, so a restore names
    /// each node by its type, or as `?` if the new tree lacks that type.
    pub node: String,
    /// Whether its run is lost, or its result under a running `parallel` or random composite.
    pub has_run: bool,
    /// Whether its memory is lost.
    pub has_memory: bool,
    /// Why.
    pub reason: DropReason,
}

/// Why a node's state was not carried over to an edited tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropReason {
    /// The new tree does not have the node.
    Removed,
    /// It is not certain which node of the new tree it is. An id or a label prevents this.
    Ambiguous,
    /// The node is there, but cannot run beside the other running nodes, has declined to start with
    /// its new parameters, or has a state of another type.
    Incompatible,
}

impl MigrationReport {
    /// The report as text, with one line for each entry. `outline` is that of the new tree.
    pub fn describe(&self, outline: &Outline) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            for (verb, nodes) in
                [("kept", &self.kept), ("restarted", &self.restarted), ("started", &self.started)]
            {
                nodes.iter().try_for_each(|&node| writeln!(f, "{verb}: {}", outline.path(node)))?;
            }
            self.dropped.iter().try_for_each(|dropped| writeln!(f, "{dropped}"))?;
            self.dropped_variables
                .iter()
                .try_for_each(|name| writeln!(f, "dropped the value of `{name}`"))
        })
    }
}

impl fmt::Display for DroppedState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let state: &str = match (self.has_run, self.has_memory) {
            (true, true) => "run and memory",
            (true, false) => "run",
            (false, _) => "memory",
        };
        let reason: &str = match self.reason {
            DropReason::Removed => "was removed",
            DropReason::Ambiguous => "is ambiguous in the new tree",
            DropReason::Incompatible => "cannot continue in the new tree",
        };
        write!(f, "dropped the {state} of {}, which {reason}", self.node)
    }
}
