use super::{AgentId, agent_info};
use crate::debug::wire::AgentInfo;
use crate::{Brain, Context};
use core::time::Duration;
use std::{collections::HashMap, time::Instant};

/// For how long a list of agents is gathered, once the game has been round them all. Staggered
/// ones need the time.
const COLLECTION_PERIOD: Duration = Duration::from_millis(600);
const LISTED_AGENTS: usize = 500_000;

/// A list of agents, gathered as the game ticks them.
#[derive(Default)]
pub struct AgentListCollector {
    /// When the last new agent came before any came again.
    began: Option<Instant>,
    has_gone_round: bool,
    pub agents: HashMap<u64, AgentInfo>,
}

impl AgentListCollector {
    pub fn count<C: Context>(&mut self, agent: &dyn AgentId, brain: &Brain<C>) {
        if self.agents.len() >= LISTED_AGENTS || self.agents.contains_key(&agent.id()) {
            self.has_gone_round = true;
            return;
        }
        self.agents.insert(agent.id(), agent_info(agent, brain));
        if !self.has_gone_round {
            self.began = Some(Instant::now());
        }
    }

    pub fn is_complete(&self) -> bool {
        self.began.is_some_and(|began| began.elapsed() >= COLLECTION_PERIOD)
    }
}
