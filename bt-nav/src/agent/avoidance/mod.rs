//! Local avoidance: the neighbours of one frame, and an agent's velocity among them.

mod half_planes;
mod look_ahead;
mod neighbour;
mod neighbours;
mod query;

pub(crate) use self::{
    neighbour::Neighbour,
    neighbours::Neighbours,
    query::{Intent, ObstacleAvoidanceQuery},
};
