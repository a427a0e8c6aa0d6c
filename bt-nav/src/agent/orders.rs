//! What the game asks of an agent, and how that is going.

use glam::Vec3;

use super::Agent;
use crate::{
    IntoPoint, Path, Point,
    math::{
        clamp_non_negative,
        point::{MAX_COORDINATE, storable},
    },
};

/// Names one call of [`Agent::move_to`], so that its caller can cancel that move and no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct MoveId(u32);

/// How an [`Agent`]'s latest move is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MoveState {
    /// There has been no move, or it was cancelled.
    #[default]
    Idle,
    /// The move waits for its path.
    Pending,
    /// The agent is walking.
    UnderWay,
    /// The agent is within the stopping distance of its destination, or as near as others who
    /// stand there let it come.
    Arrived,
    /// There is no path, the agent has walked a partial one to its end, or it is stuck. At the
    /// edge of the loaded tiles, an agent first waits 30 seconds for more to load.
    Failed,
}

impl MoveState {
    /// Whether the move is pending or under way.
    #[inline]
    pub fn is_moving(self) -> bool {
        matches!(self, Self::Pending | Self::UnderWay)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Order {
    number: u32,
    pub state: MoveState,
    pub destination: Vec3,
    pub stopping_distance: f32,
    /// The share of the top speed to walk at.
    pub pace: f32,
    pub is_stopped: bool,
    pub is_stuck: bool,
}

impl<P: Point> Agent<P> {
    /// Starts a move, in place of any other, to the walkable point nearest `destination`. It
    /// arrives when the rest of the path is `stopping_distance` long.
    ///
    /// This can be called on every frame: a destination that moves patches the path in use.
    #[doc(alias = "set_destination")]
    pub fn move_to(&mut self, destination: impl IntoPoint<P>, stopping_distance: f32) -> MoveId {
        self.order = Order {
            number: self.order.number.wrapping_add(1),
            state: MoveState::Pending,
            destination: storable(destination),
            stopping_distance: clamp_non_negative(stopping_distance, MAX_COORDINATE),
            pace: 1.0,
            is_stopped: self.order.is_stopped,
            is_stuck: false,
        };
        MoveId(self.order.number)
    }

    /// Has the latest move go at a share of the top speed, from 0 to 1.
    pub fn set_pace(&mut self, share: f32) {
        self.order.pace = clamp_non_negative(share, 1.0);
    }

    /// Ends that move, and the agent brakes. If another has replaced it, nothing happens.
    pub fn cancel(&mut self, id: MoveId) {
        if id == MoveId(self.order.number) {
            self.order.state = MoveState::Idle;
        }
    }

    /// Brakes, and holds the agent until [`resume`](Self::resume). It keeps its move, and takes
    /// new ones.
    #[doc(alias = "pause")]
    pub fn stop(&mut self) {
        self.order.is_stopped = true;
    }

    /// Lets a [stopped](Self::stop) agent go on.
    pub fn resume(&mut self) {
        self.order.is_stopped = false;
    }

    /// Whether [`stop`](Self::stop) holds the agent.
    pub fn is_stopped(&self) -> bool {
        self.order.is_stopped
    }

    /// Whether the latest move failed because the agent got no nearer for four seconds, or
    /// twelve in a throng, or for eight [turns](Self::take_turn).
    pub fn is_stuck(&self) -> bool {
        self.order.is_stuck
    }

    /// The latest move, unless it was cancelled.
    pub fn current_move(&self) -> Option<MoveId> {
        (self.order.state != MoveState::Idle).then_some(MoveId(self.order.number))
    }

    /// How the latest move is going.
    pub fn state(&self) -> MoveState {
        self.order.state
    }

    /// Where the latest move leads, unless it was cancelled.
    pub fn destination(&self) -> Option<P> {
        self.current_move().map(|_| P::from_3d(self.order.destination))
    }

    /// The path of the latest move, once it has one. It may begin behind the agent.
    pub fn path(&self) -> Option<&Path<P>> {
        let is_planned = !matches!(self.order.state, MoveState::Idle | MoveState::Pending);
        self.route.path().filter(|_| is_planned)
    }

    /// The corners of its [`path`](Self::path) that the agent has yet to pass, and the end.
    pub fn corners_ahead(&self) -> impl Iterator<Item = P> {
        let corners = self.path().into_iter().flat_map(|_| self.route.corners_ahead());
        corners.map(|(_, corner)| P::from_3d(corner.position))
    }

    /// The horizontal length from the agent to the end of its [`path`](Self::path).
    pub fn remaining_distance(&self) -> Option<f32> {
        self.path().map(|_| self.route.remaining(self.position))
    }

    pub(super) fn give_up(&mut self) {
        (self.order.state, self.order.is_stuck) = (MoveState::Failed, true);
        self.stuck_detector = Default::default();
        self.forget_route();
    }
}
