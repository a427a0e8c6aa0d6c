#[cfg(feature = "serde")]
mod restore_error;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "serde")]
mod saved_level;

#[cfg(feature = "serde")]
pub use self::{restore_error::RestoreError, saved::SavedWorld};
use crate::{
    Agent, Colliders, Crowd, Grid, Level, NavView, Navmesh, Noises, Point,
    collections::arena::{Arena, Key},
};

/// Names an agent in a [`World`]. Once that is despawned the id names nothing, even after its place
/// has been reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentId(Key);

/// A level with its agents, colliders and noises, for a game that has no ECS to keep them in.
///
/// On each frame, tick each agent's brain with its [`view`](Self::view), and then
/// [`step`](Self::step) the world. The [crate's example](crate) does so.
///
/// A clone goes on exactly as the original would, and shares the level's ground with it: keep one
/// for each frame that you may have to roll back.
#[derive(Clone, Debug)]
pub struct World<L: Level = Navmesh> {
    level: L,
    colliders: Colliders<L::Point>,
    noises: Noises<L::Point>,
    crowd: Crowd,
    agents: Arena<Agent<L::Point>>,
}

impl<L: Level> World<L> {
    /// A level with no one on it yet.
    pub fn new(level: L) -> Self {
        Self {
            level,
            colliders: Colliders::new(),
            noises: Noises::new(),
            crowd: Crowd::new(),
            agents: Arena::new(),
        }
    }

    /// The level.
    pub fn level(&self) -> &L {
        &self.level
    }

    /// The level, to change its cells or doors or to [update](Navmesh::update) it.
    /// Agents notice on their next step.
    pub fn level_mut(&mut self) -> &mut L {
        &mut self.level
    }

    /// Everything that can be sensed.
    pub fn colliders(&self) -> &Colliders<L::Point> {
        &self.colliders
    }

    /// The colliders, to add, move or remove some.
    pub fn colliders_mut(&mut self) -> &mut Colliders<L::Point> {
        &mut self.colliders
    }

    /// Everything that can be heard.
    pub fn noises(&self) -> &Noises<L::Point> {
        &self.noises
    }

    /// The noises, to make one.
    pub fn noises_mut(&mut self) -> &mut Noises<L::Point> {
        &mut self.noises
    }

    /// The crowd that the agents walk in, to set its budget.
    pub fn crowd_mut(&mut self) -> &mut Crowd {
        &mut self.crowd
    }

    /// Adds an agent. If it has a [body](Agent::with_body), each step moves that along with it.
    pub fn spawn(&mut self, agent: Agent<L::Point>) -> AgentId {
        AgentId(self.agents.insert(|_| agent))
    }

    /// Removes an agent and its body.
    pub fn despawn(&mut self, id: AgentId) -> Option<Agent<L::Point>> {
        let agent = self.agents.remove(id.0)?;
        if let Some(body) = agent.body() {
            self.colliders.remove(body);
        }
        Some(agent)
    }

    /// An agent, unless it has been despawned.
    pub fn agent(&self, id: AgentId) -> Option<&Agent<L::Point>> {
        self.agents.get(id.0)
    }

    /// Every agent, in the order in which they take their turns.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent<L::Point>)> {
        self.agents.iter().map(|(key, agent)| (AgentId(key), agent))
    }

    /// An agent to give orders to, unless it has been despawned.
    pub fn agent_mut(&mut self, id: AgentId) -> Option<&mut Agent<L::Point>> {
        self.agents.get_mut(id.0)
    }

    /// The context to tick an agent's brain with, unless it has been despawned.
    pub fn view(&mut self, id: AgentId) -> Option<NavView<'_, L>> {
        Some(
            NavView::new(self.agents.get_mut(id.0)?, &self.level, &self.colliders)
                .with_noises(&self.noises),
        )
    }

    /// Walks every agent for `dt` seconds, as one [`Crowd`], and lets the noises fade.
    pub fn step(&mut self, dt: f32) {
        self.crowd.prepare(&self.level, self.agents.values_mut());
        self.agents.values_mut().for_each(|agent| self.crowd.step(agent, &self.level, dt));
        self.end_frame(dt);
    }

    fn end_frame(&mut self, dt: f32) {
        for (_, agent) in self.agents.iter() {
            if let Some(body) = agent.body() {
                // The game may have removed the body, or put the agent nowhere. Neither is a
                // reason to hold up the others.
                self.colliders.set_position(body, agent.position()).ok();
            }
        }
        self.noises.advance(dt);
    }
}

impl<P: Point> World<Grid<P>> {
    /// For a turn-based game, in place of [`step`](Self::step): each agent in order
    /// [takes its turn](Agent::take_turn), and keeps out of the others' cells. To noises a turn is
    /// a second, and brains are best ticked with that too.
    pub fn take_turn(&mut self) {
        let cells = self.agents().filter_map(|(_, agent)| self.level.stand_at(agent.position()));
        let mut occupied = cells.collect();
        for agent in self.agents.values_mut() {
            agent.take_turn(&self.level, &mut occupied);
        }
        self.end_frame(1.0);
    }
}
