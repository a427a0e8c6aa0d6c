//! The intruder's script.

use bt_nav::{Agent, AgentId, Collider, ColliderError, World, glam::Vec3};

use crate::stage::Stage;

const SNEAKING_SPEED: f32 = 2.2;
const FLEEING_SPEED: f32 = 3.5;
/// The intruder flees after this many hits.
const MAX_HIT_COUNT: u32 = 3;
/// It also flees after standing for this many seconds, since a tree file need not attack.
const STANDING_TIMEOUT: f32 = 5.0;

/// Sneaks up to the guard, stands until it has been hit, flees, and vanishes at the exit.
#[derive(Clone, Copy)]
pub enum Intruder {
    Due { at: f32 },
    Sneaking(AgentId),
    Standing { id: AgentId, since: f32 },
    Fleeing(AgentId),
    Gone { at: f32 },
}

impl Intruder {
    pub fn id(self) -> Option<AgentId> {
        match self {
            Self::Sneaking(id) | Self::Standing { id, .. } | Self::Fleeing(id) => Some(id),
            Self::Due { .. } | Self::Gone { .. } => None,
        }
    }

    pub fn act(
        self,
        world: &mut World,
        stage: &Stage,
        guard: Vec3,
        hit_count: u32,
        time: f32,
    ) -> Result<Self, ColliderError> {
        Ok(match (self, self.id().and_then(|id| world.agent_mut(id))) {
            (Self::Due { at }, _) if time >= at => {
                let body =
                    world.colliders_mut().insert(Collider::capsule(0.4, 1.8), stage.entry)?;
                let agent = Agent::new(stage.entry).with_speed(SNEAKING_SPEED).with_body(body);
                Self::Sneaking(world.spawn(agent))
            }
            (Self::Sneaking(id), Some(agent)) if agent.position().distance(guard) < 2.0 => {
                agent.stop();
                Self::Standing { id, since: time }
            }
            (Self::Standing { id, since }, Some(agent))
                if hit_count >= MAX_HIT_COUNT || time > since + STANDING_TIMEOUT =>
            {
                agent.resume();
                agent.set_speed(FLEEING_SPEED);
                agent.move_to(stage.exit, 0.0);
                Self::Fleeing(id)
            }
            (Self::Sneaking(_), Some(agent)) => {
                agent.move_to(guard, 0.0);
                self
            }
            (Self::Fleeing(id), Some(agent)) if !agent.state().is_moving() => {
                world.despawn(id);
                Self::Gone { at: time }
            }
            _ => self,
        })
    }
}
