//! The tool's side. It trusts nothing that a socket or a file says.

mod agent_snapshot;
mod breakpoints;
mod recording;
mod session;
mod socket;
mod timeline;
mod why;

pub use agent_snapshot::{AgentSnapshot, NodeState};
pub use recording::{Recording, RecordingError};
pub use session::{Connection, Session};
pub use timeline::Timeline;

use super::wire::{AgentInfo, Trace};
use crate::Outline;
use alloc::{collections::BTreeMap, sync::Arc};

/// Gathers traces into timelines.
#[derive(Default)]
struct Gathered {
    trees: BTreeMap<u64, Arc<Outline>>,
    agents: BTreeMap<u64, (AgentInfo, Timeline)>,
}

impl Gathered {
    /// Gives nothing if the trace makes no sense.
    fn add(&mut self, trace: Trace) -> Option<()> {
        match trace {
            Trace::Tree { id, tree } => _ = self.trees.insert(id, Arc::new(tree.to_outline()?)),
            Trace::Runs { agent, tree } => {
                let outline = self.trees.get(&tree)?.clone();
                let (known, timeline) = self
                    .agents
                    .entry(agent.id)
                    .or_insert_with(|| (agent.clone(), Timeline::default()));
                *known = agent;
                timeline.begin(tree, outline);
            }
            Trace::Tick { agent, time, events, running, values } => {
                self.agents.get_mut(&agent)?.1.push(time, events, running, values)?
            }
        }
        Some(())
    }
}
