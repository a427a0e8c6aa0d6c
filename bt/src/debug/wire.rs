//! What passes between a game and a tool. [`Trace`] is also the format of recordings.
//!
//! Each message is its length, as four little-endian bytes, and then CBOR.

use super::tree_info::TreeInfo;
use crate::migration::Bookmark;
use crate::node::codec::{decode, encode};
use crate::{Change, NodeId, Value};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::time::Duration;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::io::{self, Read, Write};

pub const PROTOCOL_VERSION: u32 = 1;

pub const RECORDING_MAGIC: &[u8; 12] = b"bt-recording";
pub const RECORDING_VERSION: u32 = 1;
pub const RECORDING_BYTES: u64 = 1 << 30;

/// The longest messages.
pub const TO_GAME_BYTES: u32 = 1 << 24;
pub const TO_TOOL_BYTES: u32 = 1 << 26;

/// Each side speaks this often, and gives up on the other after `TIMEOUT` of silence.
pub const HEARTBEAT: Duration = Duration::from_millis(100);
pub const TIMEOUT: Duration = Duration::from_secs(3);

/// A tool opens with the game's token and then its own `PROTOCOL_VERSION`, as bare bytes.
pub type Token = [u8; 16];

#[derive(Serialize, Deserialize)]
pub enum ToGame {
    Ping,
    ListAgents,
    Watch(Option<u64>),
    Breakpoints(Vec<(Bookmark, Break)>),
    Pause,
    Step,
    Resume,
    Set { tree: u64, variable: usize, value: Value },
    Profile(bool),
}

#[derive(Serialize, Deserialize)]
pub enum ToTool {
    Refused(String),
    Agents(Vec<AgentInfo>),
    Trace(Trace),
    StatusUpdate(StatusUpdate),
}

#[derive(Default, Serialize, Deserialize)]
pub struct StatusUpdate {
    /// How often the game has come to tick the watched agent, also while that was held.
    pub visits: u64,
    pub now: f64,
    pub hold: Option<PauseReason>,
    /// The tree that is being profiled, and the cost of each of its nodes with all below it.
    pub profile: Option<(u64, Vec<Cost>)>,
}

#[derive(Serialize, Deserialize)]
pub enum Trace {
    Tree {
        id: u64,
        tree: Arc<TreeInfo>,
    },
    /// From now on the agent runs this tree, with every variable at its default.
    Runs {
        agent: AgentInfo,
        tree: u64,
    },
    /// A tick that was not the same as the one before.
    Tick {
        agent: u64,
        time: f64,
        events: Vec<(NodeId, Change)>,
        running: Vec<NodeId>,
        values: Vec<(usize, Value)>,
    },
}

/// An agent, as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentInfo {
    /// The game's own id for it.
    pub id: u64,
    /// What the game calls it, which may be nothing.
    pub name: String,
    /// The name of its tree.
    pub tree: String,
}

/// What a breakpoint waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Break {
    /// The node starts.
    Start,
    /// It succeeds.
    Success,
    /// It fails, or declines to start.
    Failure,
}

impl Break {
    pub(super) fn of(change: Change) -> Option<Self> {
        match change {
            Change::Started => Some(Self::Start),
            Change::Succeeded => Some(Self::Success),
            Change::Failed | Change::Declined => Some(Self::Failure),
            Change::Interrupted(_) => None,
        }
    }
}

/// Why the watched agent's brain is not being ticked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PauseReason {
    /// It was paused, or has taken a step.
    Paused,
    /// Its last tick met this breakpoint.
    Breakpoint(NodeId, Break),
}

/// What a node has cost, over all agents, since profiling began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// How often it was ticked.
    pub calls: u64,
    /// The time spent in it.
    pub time: Duration,
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let body = encode(message).expect("a message is plain data");
    [&(body.len() as u32).to_le_bytes(), &body[..]].concat()
}

pub fn send(mut to: impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(&frame(message))
}

pub fn receive<T: DeserializeOwned>(mut from: impl Read, limit: u32) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length);
    if length > limit {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "a message is too long"));
    }
    // Grows as the bytes come, whatever the length claims.
    let mut body = Vec::new();
    if from.take(length.into()).read_to_end(&mut body)? < length as usize {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    decode(&body).map_err(|reason| io::Error::new(io::ErrorKind::InvalidData, reason))
}
