use bt::debug::{AgentInfo, Connection, Recording, Session, Timeline};

/// Where agents and their timelines come from.
pub enum Feed {
    Game(Box<Session>),
    Recorded { name: String, recording: Recording, agents: Vec<AgentInfo>, watched: Option<u64> },
}

impl Feed {
    pub fn recorded(name: String, recording: Recording) -> Self {
        Self::Recorded {
            name,
            agents: recording.agents().cloned().collect(),
            recording,
            watched: None,
        }
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        match self {
            Self::Game(session) => Some(session),
            Self::Recorded { .. } => None,
        }
    }

    /// Whether it is a game that is there to take commands.
    pub fn is_answering(&self) -> bool {
        matches!(self, Self::Game(it) if matches!(it.connection(), Connection::Live | Connection::AgentSilent))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Game(session) => &session.game().name,
            Self::Recorded { name, .. } => name,
        }
    }

    pub fn agents(&self) -> &[AgentInfo] {
        match self {
            Self::Game(session) => session.agents(),
            Self::Recorded { agents, .. } => agents,
        }
    }

    pub fn watched(&self) -> Option<u64> {
        match self {
            Self::Game(session) => session.watched(),
            Self::Recorded { watched, .. } => *watched,
        }
    }

    pub fn watch(&mut self, agent: u64) {
        match self {
            Self::Game(session) => session.watch(Some(agent)),
            Self::Recorded { watched, .. } => *watched = Some(agent),
        }
    }

    /// The watched agent's, with how many steps have been dropped from its start.
    pub fn timeline(&self) -> Option<(&Timeline, usize)> {
        match self {
            Self::Game(session) => Some((session.timeline()?, session.forgotten_steps())),
            Self::Recorded { recording, watched, .. } => {
                Some((recording.timeline((*watched)?)?, 0))
            }
        }
    }
}
