//! What an attached tool has asked for. It goes when the tool does, and with it any hold.

use super::profiler::{Profile, Stopwatch};
use super::{AgentId, agent_list::AgentListCollector, trace_encoder::TraceEncoder};
use crate::debug::wire::{AgentInfo, Break, PauseReason, StatusUpdate, ToGame, ToTool};
use crate::migration::Bookmark;
use crate::{Brain, Change, Context, NodeId, Value};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use std::{collections::HashMap, sync::mpsc::SyncSender};

const PENDING_EDITS: usize = 64;

pub struct Link {
    queue: SyncSender<ToTool>,
    agent_list: Option<AgentListCollector>,
    watched: Option<Watched>,
    breakpoints: Vec<(Bookmark, Break)>,
    profiling: bool,
    profile: Option<Profile>,
}

#[derive(Default)]
struct Watched {
    id: u64,
    /// The tree that it ran when it was last seen.
    tree: u64,
    encoder: TraceEncoder,
    visits: u64,
    now: f64,
    hold: Option<PauseReason>,
    may_step: bool,
    /// By tree and variable.
    edits: BTreeMap<(u64, usize), Value>,
    /// The breakpoints, found in this tree.
    resolved: Option<(u64, BTreeSet<(NodeId, Break)>)>,
}

impl Link {
    pub fn new(queue: SyncSender<ToTool>) -> Self {
        Self {
            queue,
            agent_list: None,
            watched: None,
            breakpoints: Vec::new(),
            profiling: false,
            profile: None,
        }
    }

    pub fn watched(&self) -> Option<u64> {
        self.watched.as_ref().map(|watched| watched.id)
    }

    pub fn needs_everyone(&self) -> bool {
        self.agent_list.is_some() || self.profiling
    }

    pub fn is_holding(&self) -> bool {
        self.watched.as_ref().is_some_and(|watched| watched.hold.is_some() && !watched.may_step)
    }

    pub fn obey(&mut self, command: ToGame) {
        match (command, &mut self.watched) {
            (ToGame::ListAgents, _) => _ = self.agent_list.get_or_insert_default(),
            (ToGame::Watch(id), watched) => {
                *watched = id.map(|id| Watched { id, ..Watched::default() })
            }
            (ToGame::Breakpoints(breakpoints), watched) => {
                self.breakpoints = breakpoints;
                if let Some(watched) = watched {
                    watched.resolved = None;
                }
            }
            (ToGame::Profile(on), _) => (self.profiling, self.profile) = (on, None),
            (ToGame::Pause, Some(watched)) => _ = watched.hold.get_or_insert(PauseReason::Paused),
            (ToGame::Step, Some(watched)) => {
                (watched.hold, watched.may_step) = (Some(PauseReason::Paused), true)
            }
            (ToGame::Resume, Some(watched)) => (watched.hold, watched.may_step) = (None, false),
            (ToGame::Set { tree, variable, value }, Some(watched))
                if watched.edits.len() < PENDING_EDITS =>
            {
                watched.edits.insert((tree, variable), value);
            }
            _ => {}
        }
    }

    /// The state of the watched agent, and the profile to fill it in from outside the lock.
    pub fn get_status_update(&self) -> (StatusUpdate, Option<Profile>) {
        let status = self.watched.as_ref().map(|watched| StatusUpdate {
            visits: watched.visits,
            now: watched.now,
            hold: watched.hold,
            profile: None,
        });
        (status.unwrap_or_default(), self.profile.clone())
    }

    /// The list of agents, once it is complete.
    pub fn take_agent_list(&mut self) -> Option<HashMap<u64, AgentInfo>> {
        self.agent_list
            .take_if(|agent_list| agent_list.is_complete())
            .map(|agent_list| agent_list.agents)
    }

    /// Whether the brain may be ticked.
    pub fn before_tick<C: Context>(&mut self, agent: &dyn AgentId, brain: &mut Brain<C>) -> bool {
        if let Some(agent_list) = &mut self.agent_list {
            agent_list.count(agent, brain);
        }
        let holding = self.is_holding();
        let Some(watched) = self.watched.as_mut().filter(|watched| watched.id == agent.id()) else {
            return true;
        };
        let tree = brain.get_tree_id();
        if core::mem::replace(&mut watched.tree, tree) != tree {
            // The node of a breakpoint is another in the new tree.
            watched.hold = watched.hold.map(|_| PauseReason::Paused);
        }
        (watched.visits, watched.may_step) = (watched.visits + 1, false);
        for ((edited, variable), value) in core::mem::take(&mut watched.edits) {
            if edited == tree {
                brain.set_value(variable, value);
            }
        }
        if self.profiling && self.profile.as_ref().is_none_or(|profile| profile.tree != tree) {
            self.profile = Some(Profile::new(tree, brain.outline().nodes().len()));
        }
        if holding {
            watched.encoder.tick(agent, brain, None, |trace| {
                self.queue.try_send(ToTool::Trace(trace)).is_ok()
            });
        }
        !holding
    }

    pub fn stopwatch_for<C: Context>(&self, brain: &Brain<C>) -> Option<Stopwatch> {
        self.profile
            .as_ref()
            .filter(|profile| profile.tree == brain.get_tree_id())
            .map(Profile::stopwatch)
    }

    pub fn after_tick<C: Context>(
        &mut self,
        agent: &dyn AgentId,
        brain: &Brain<C>,
        events: &[(NodeId, Change)],
    ) {
        let Some(watched) = self.watched.as_mut().filter(|watched| watched.id == agent.id()) else {
            return;
        };
        watched.now = brain.now();
        watched.encoder.tick(agent, brain, Some(events), |trace| {
            self.queue.try_send(ToTool::Trace(trace)).is_ok()
        });

        watched.resolved.take_if(|(tree, _)| *tree != brain.get_tree_id());
        let (_, breakpoints) = watched.resolved.get_or_insert_with(|| {
            let signatures = &brain.get_program().signatures;
            let found = self
                .breakpoints
                .iter()
                .filter_map(|(bookmark, when)| Some((bookmark.find_in(signatures)?, *when)));
            (brain.get_tree_id(), found.collect())
        });
        let mut met = events.iter().filter_map(|&(node, change)| Some((node, Break::of(change)?)));
        if let Some((node, when)) = met.find(|event| breakpoints.contains(event)) {
            watched.hold = Some(PauseReason::Breakpoint(node, when));
        }
    }
}
