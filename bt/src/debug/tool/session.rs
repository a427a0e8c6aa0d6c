use super::breakpoints::Breakpoints;
use super::socket::{QUEUE, Socket};
use super::{Gathered, Timeline};
use crate::debug::directory::Game;
use crate::debug::wire::{
    AgentInfo, Break, Cost, HEARTBEAT, PauseReason, StatusUpdate, ToGame, ToTool, Trace,
};
use crate::{NodeId, Value};
use alloc::{string::String, vec::Vec};
use core::time::Duration;
use std::sync::mpsc::TryRecvError;
use std::time::Instant;

/// The ticks that a timeline keeps.
const TICKS: usize = 40_000;
const RETRY: Duration = Duration::from_millis(500);
/// After this long with no tick, the watched agent counts as silent.
const SILENCE: Duration = Duration::from_secs(2);

/// How a [`Session`] stands with its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    /// Attached.
    Live,
    /// Attached, but the game is not ticking the watched agent: it has despawned, or the game is
    /// paused.
    AgentSilent,
    /// The game is gone or has not answered yet. The session attaches to the next of its name.
    Lost,
    /// The game said no, for this reason. The session keeps trying.
    Refused(String),
}

/// A tool's link to a running game. Call [`poll`](Self::poll) on every frame.
///
/// It outlives the game: the watched agent and the breakpoints carry over to an edited tree, and to
/// the game's next run.
pub struct Session {
    game: Game,
    socket: Option<Socket>,
    connection: Connection,
    last_effort: Instant,
    agents: Vec<AgentInfo>,
    watched: Option<u64>,
    gathered: Gathered,
    forgotten: usize,
    status: StatusUpdate,
    last_visit: Instant,
    profiling: bool,
    breakpoints: Breakpoints,
}

impl Session {
    /// Starts to attach, and asks for the list of agents.
    pub fn attach(game: Game) -> Self {
        let mut session = Self {
            game,
            socket: None,
            connection: Connection::Lost,
            last_effort: Instant::now(),
            agents: Vec::new(),
            watched: None,
            gathered: Gathered::default(),
            forgotten: 0,
            status: StatusUpdate::default(),
            last_visit: Instant::now(),
            profiling: false,
            breakpoints: Breakpoints::default(),
        };
        session.connect();
        session
    }

    /// Takes in what the game has sent, and tells it that the tool is alive. If this is not called
    /// for three seconds, the game lets go of a held agent.
    pub fn poll(&mut self) {
        for _ in 0..QUEUE {
            match self.socket.as_ref().map(|socket| socket.messages.try_recv()) {
                Some(Ok(message)) => self.take_in(message),
                Some(Err(TryRecvError::Disconnected)) => self.lose(Connection::Lost),
                Some(Err(TryRecvError::Empty)) | None => break,
            }
        }
        let interval = if self.socket.is_some() { HEARTBEAT } else { RETRY };
        if self.last_effort.elapsed() < interval {
            return;
        }
        self.last_effort = Instant::now();
        if self.socket.is_some() {
            return self.send(&ToGame::Ping);
        }
        let namesakes = Game::running().into_iter().filter(|game| game.name == self.game.name);
        if let Some(game) = namesakes.max_by_key(|game| *game == self.game) {
            self.game = game;
            self.connect();
        }
    }

    /// The game that it is, or was last, attached to.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How it stands with the game.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The agents that the game ticked when it was last asked, by id.
    pub fn agents(&self) -> &[AgentInfo] {
        &self.agents
    }

    /// Asks for the list of agents again. The game is slower for the half second that this takes.
    pub fn list_agents(&mut self) {
        self.send(&ToGame::ListAgents);
    }

    /// Watches this agent instead of the last, which is let go.
    pub fn watch(&mut self, agent: Option<u64>) {
        (self.watched, self.last_visit, self.status) =
            (agent, Instant::now(), StatusUpdate::default());
        self.gathered.agents.clear();
        self.send(&ToGame::Watch(agent));
    }

    /// The watched agent's id.
    pub fn watched(&self) -> Option<u64> {
        self.watched
    }

    /// What the watched agent has done, over its last 20,000 changed ticks or more.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.gathered.agents.get(&self.watched?).map(|(_, timeline)| timeline)
    }

    /// How many steps have been dropped from the start of timelines, for a tool that holds an index.
    pub fn forgotten_steps(&self) -> usize {
        self.forgotten
    }

    /// The watched agent's clock.
    pub fn now(&self) -> f64 {
        self.status.now
    }

    /// Why the watched agent is held, if it is.
    pub fn hold(&self) -> Option<PauseReason> {
        self.status.hold
    }

    /// Holds the watched agent.
    pub fn pause(&mut self) {
        self.send(&ToGame::Pause);
    }

    /// Lets it have one tick, and holds it.
    pub fn step(&mut self) {
        self.send(&ToGame::Step);
    }

    /// Lets it go on.
    pub fn resume(&mut self) {
        self.send(&ToGame::Resume);
    }

    /// Writes one of the watched agent's [variables](crate::Outline::variables), if the value fits it.
    pub fn set_variable(&mut self, variable: usize, value: Value) {
        if let Some(tree) = self.timeline().map(|timeline| timeline.tree) {
            self.send(&ToGame::Set { tree, variable, value });
        }
    }

    /// The breakpoints in the watched agent's present tree.
    pub fn breakpoints(&self) -> impl Iterator<Item = (NodeId, Break)> {
        self.breakpoints.in_present_tree()
    }

    /// Sets or clears a breakpoint. The agent is held after the tick that meets it.
    pub fn set_breakpoint(&mut self, node: NodeId, when: Break, on: bool) {
        if self.breakpoints.set(node, when, on) {
            self.send(&self.breakpoints.command());
        }
    }

    /// Starts or stops timing the nodes of the watched agent's tree, in every agent that runs it.
    pub fn set_profiling(&mut self, on: bool) {
        self.profiling = on;
        self.send(&ToGame::Profile(on));
    }

    /// While profiling, each node's calls and its own time, without that of the nodes below it.
    pub fn profile(&self) -> Option<Vec<Cost>> {
        let timeline = self.timeline().filter(|_| self.profiling)?;
        let nodes = timeline.latest()?.outline().nodes();
        let (_, costs) = self
            .status
            .profile
            .as_ref()
            .filter(|(tree, costs)| *tree == timeline.tree && costs.len() == nodes.len())?;
        let own = nodes.iter().zip(costs).map(|(node, cost)| {
            let time = node
                .children
                .iter()
                .fold(cost.time, |time, child| time.saturating_sub(costs[child.index()].time));
            Cost { time, ..*cost }
        });
        Some(own.collect())
    }

    fn connect(&mut self) {
        self.socket = Socket::open(&self.game).ok();
        self.last_visit = Instant::now();
        self.send(&self.breakpoints.command());
        for command in
            [ToGame::Watch(self.watched), ToGame::Profile(self.profiling), ToGame::ListAgents]
        {
            self.send(&command);
        }
    }

    fn send(&self, command: &ToGame) {
        if let Some(socket) = &self.socket {
            socket.send(command);
        }
    }

    fn lose(&mut self, connection: Connection) {
        self.socket = None;
        self.connection = connection;
        self.status = StatusUpdate { now: self.status.now, ..StatusUpdate::default() };
    }

    fn take_in(&mut self, message: ToTool) {
        match message {
            ToTool::Refused(reason) => self.lose(Connection::Refused(reason)),
            ToTool::Agents(agents) => {
                self.agents = agents;
                self.agents.sort_unstable_by_key(|agent| agent.id);
            }
            ToTool::StatusUpdate(status) => {
                if status.visits != self.status.visits
                    || status.hold.is_some()
                    || self.watched.is_none()
                {
                    self.last_visit = Instant::now();
                }
                self.status = status;
                self.connection = if self.last_visit.elapsed() < SILENCE {
                    Connection::Live
                } else {
                    Connection::AgentSilent
                };
            }
            ToTool::Trace(trace) => self.take_trace(trace),
        }
    }

    fn take_trace(&mut self, trace: Trace) {
        // One for an agent that was watched before may still be on its way, and is dropped.
        if !matches!(&trace, Trace::Runs { agent, .. } if Some(agent.id) != self.watched) {
            self.gathered.add(trace);
        }
        let Some((_, timeline)) = self.gathered.agents.values_mut().next() else { return };
        self.forgotten += timeline.trim(TICKS);
        if let Some(scene) = timeline.latest()
            && self.breakpoints.move_to(scene.outline())
        {
            self.send(&self.breakpoints.command());
        }
    }
}
