//! What agents can see and hear, and what they make of it.

mod collider;
mod colliders;
mod layer;
mod noises;
mod physics;
mod targets;

pub use self::{
    collider::Collider,
    colliders::{ColliderError, Colliders},
    noises::{Noise, Noises},
    physics::{ColliderId, Overlap, Physics},
    targets::{Slot, Target, Targets},
};

/// Eyes are at this share of a body's height.
pub(crate) const EYE_LEVEL: f32 = 0.9;
