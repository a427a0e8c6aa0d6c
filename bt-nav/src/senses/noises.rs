use glam::Vec3;

use crate::{ColliderId, IntoPoint, Point, math::clamp_non_negative};

/// A sound that agents within its range hear, walls or no walls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Noise<P = Vec3> {
    /// Where it comes from.
    pub position: P,
    /// How far it carries, in metres.
    pub range: f32,
    /// A listener hears one layer.
    pub layer: u32,
    /// How much longer it lasts, in seconds.
    pub seconds: f32,
    /// Who makes it. An agent does not hear its own body.
    pub source: Option<ColliderId>,
}

impl<P: Point> Noise<P> {
    /// A noise on layer 0. It lasts a quarter of a second, so that agents who do not think on every
    /// frame still hear it.
    pub fn new(position: impl IntoPoint<P>, range: f32) -> Self {
        Self { position: position.into_point(), range, layer: 0, seconds: 0.25, source: None }
    }
}

/// The noises that can be heard now. Each listener looks through all of them.
///
/// ```
/// use bt_nav::{Noise, Noises};
///
/// let mut noises = Noises::new();
/// noises.emit(Noise::new([3.0, 4.0], 6.0));
/// assert!(noises.loudest([0.0, 0.0], 0, None).is_some());
/// noises.advance(1.0);
/// assert!(noises.loudest([0.0, 0.0], 0, None).is_none());
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "hearing", alias = "sound")]
pub struct Noises<P = Vec3>(Vec<Noise<P>>);

impl<P: Point> Default for Noises<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Point> Noises<P> {
    /// Silence.
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Makes a noise. It lasts at least until the next [`advance`](Self::advance).
    pub fn emit(&mut self, noise: Noise<P>) {
        // Numbers that are not finite would spoil a save.
        let [range, seconds] =
            [noise.range, noise.seconds].map(|number| clamp_non_negative(number, f32::MAX));
        if noise.position.to_3d().is_finite() {
            self.0.push(Noise { range, seconds, ..noise });
        }
    }

    /// Lets `dt` seconds pass. Call it once a frame, after the agents have listened.
    pub fn advance(&mut self, dt: f32) {
        self.0.retain_mut(|noise| {
            noise.seconds -= clamp_non_negative(dt, f32::MAX);
            noise.seconds > 0.0
        });
    }

    /// Every noise, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Noise<P>> {
        self.0.iter()
    }

    /// Of the noises on `layer` that reach `ear`, the one that carries farthest beyond it, leaving
    /// out those from the listener's own `body`.
    pub fn loudest(
        &self,
        ear: impl IntoPoint<P>,
        layer: u32,
        body: Option<ColliderId>,
    ) -> Option<&Noise<P>> {
        let ear = ear.into_point().to_3d();
        let loudness = |noise: &Noise<P>| noise.range - noise.position.to_3d().distance(ear);
        let is_foreign = |noise: &Noise<P>| body.is_none() || noise.source != body;
        self.iter()
            .filter(|noise| noise.layer == layer && is_foreign(noise) && loudness(noise) >= 0.0)
            .max_by(|a, b| loudness(a).total_cmp(&loudness(b)))
    }
}
