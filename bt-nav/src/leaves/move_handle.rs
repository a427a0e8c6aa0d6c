use crate::{Agent, MoveId, MoveState, Point, Walks};

/// A leaf's own move, if it has one. Through this a leaf never follows or cancels another's.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct MoveHandle(Option<MoveId>);

impl MoveHandle {
    pub fn to<P: Point>(agent: &mut Agent<P>, point: P, stopping_distance: f32, pace: f32) -> Self {
        let id = agent.move_to(point, stopping_distance);
        agent.set_pace(pace);
        Self(Some(id))
    }

    pub fn has_begun(self) -> bool {
        self.0.is_some()
    }

    /// Idle before it has begun, and once it has been cancelled or replaced.
    pub fn state<P: Point>(self, agent: &Agent<P>) -> MoveState {
        if agent.current_move() == self.0 { agent.state() } else { MoveState::Idle }
    }

    pub fn cancel(self, ctx: &mut impl Walks) {
        if let Some(id) = self.0 {
            ctx.walker_mut().0.cancel(id);
        }
    }
}
