//! Someone who walks. Orders set a destination, a plan gives a route to it, and steps follow that.

pub(crate) mod avoidance;
mod goal_hysteresis;
mod link;
mod location;
mod orders;
mod path_follower;
mod path_repair;
mod path_validity;
mod plan;
mod request;
mod settings;
mod sight;
mod steer;
mod step;
mod stuck_detector;
mod turns;
#[cfg(feature = "serde")]
mod validation;
mod velocity_profile;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) use self::request::Request;
pub use self::{
    link::LinkCrossing,
    orders::{MoveId, MoveState},
    settings::AgentSettings,
    sight::Sight,
};
use self::{
    location::LocationState, orders::Order, path_follower::PathFollower, plan::Plan,
    stuck_detector::StuckDetector,
};
use crate::{
    ColliderId, IntoPoint, Point, QueryOptions, Targets,
    math::{
        content_hash::ContentHash,
        point::{Embedded, storable},
    },
    query::options::AGENT_OPTIONS,
};

/// Someone who walks over a [`Level`](crate::Level), with at most one move at a time.
///
/// An agent only reads the level and only writes itself, so agents can be stepped in parallel. By
/// itself it plans at once and avoids no one; a [`Crowd`](crate::Crowd) changes both.
///
/// ```
/// use bt_nav::{Agent, Grid, MoveState};
///
/// let grid = Grid::from_fn(10, 10, |x, y| x != 5 || y == 9)?;
/// let mut agent = Agent::new([1.5, 1.5]).with_speed(4.0);
/// agent.move_to([8.5, 1.5], 0.0);
/// while agent.state().is_moving() {
///     agent.step(&grid, 1.0 / 60.0);
/// }
/// assert_eq!(agent.state(), MoveState::Arrived);
/// assert_eq!(agent.position(), [8.5, 1.5].into());
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "NavMeshAgent")]
pub struct Agent<P = Vec3> {
    position: Vec3,
    #[cfg_attr(feature = "serde", serde(rename = "footing"))]
    location_state: LocationState,
    /// The level that `location_state` and the route belong to.
    level: ContentHash,
    /// False for one that has been loaded, until it has been checked against its level.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_vetted: bool,
    velocity: Vec3,
    /// The speed along the route, were no one in the way.
    speed: f32,
    facing: Vec2,
    /// What the facing turns towards.
    gaze: Vec2,
    settings: AgentSettings,
    order: Order,
    plan: Plan,
    route: PathFollower<P>,
    #[cfg_attr(feature = "serde", serde(rename = "headway"))]
    stuck_detector: StuckDetector,
    /// Its place among the neighbours of a crowd.
    seat: u32,
    home: Vec3,
    body: Option<ColliderId>,
    options: Option<Arc<QueryOptions>>,
    targets: Targets<P>,
}

impl<P: Point> Agent<P> {
    /// An agent at its home, facing along X, with the default [`AgentSettings`].
    pub fn new(position: impl IntoPoint<P>) -> Self {
        let position = storable(position);
        Self {
            position,
            location_state: LocationState::Unknown,
            level: ContentHash::NONE,
            is_vetted: true,
            velocity: Vec3::ZERO,
            speed: 0.0,
            facing: Vec2::X,
            gaze: Vec2::X,
            settings: AgentSettings::default(),
            order: Order::default(),
            plan: Plan::default(),
            route: PathFollower::new(),
            stuck_detector: StuckDetector::default(),
            seat: u32::MAX,
            home: position,
            body: None,
            options: None,
            targets: Targets::new(),
        }
    }

    /// The same agent with other settings.
    #[must_use]
    pub fn with_settings(mut self, settings: AgentSettings) -> Self {
        self.set_settings(settings);
        self
    }

    /// The same agent with another top speed.
    #[must_use]
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.set_speed(speed);
        self
    }

    /// The same agent, looking in another direction.
    #[must_use]
    pub fn with_facing(mut self, direction: impl IntoPoint<P>) -> Self {
        self.set_facing(direction);
        self
    }

    /// The same agent with a collider of its own, which it does not sense.
    #[must_use]
    pub fn with_body(self, body: ColliderId) -> Self {
        Self { body: Some(body), ..self }
    }

    /// The same agent with other options for its paths; see [`set_options`](Self::set_options).
    #[must_use]
    pub fn with_options(mut self, options: QueryOptions) -> Self {
        self.set_options(options);
        self
    }

    /// Its size, speed and so on.
    pub fn settings(&self) -> AgentSettings {
        self.settings
    }

    /// Changes the settings, also in the middle of a move.
    pub fn set_settings(&mut self, settings: AgentSettings) {
        self.settings = settings.usable();
    }

    /// Changes the top speed alone.
    pub fn set_speed(&mut self, speed: f32) {
        self.set_settings(AgentSettings { speed, ..self.settings });
    }

    /// The options that the agent plans with, whatever those of the level it is given. At first
    /// they differ from the defaults in that paths on a grid run at any angle.
    pub fn options(&self) -> &QueryOptions {
        options_or_default(&self.options)
    }

    /// Gives the agent area costs or other options, and has it plan again. It ignores the budget,
    /// and always asks for crossings.
    pub fn set_options(&mut self, options: QueryOptions) {
        self.options = Some(Arc::new(options.budget(u32::MAX).crossings(true)));
        self.level = ContentHash::NONE;
    }

    /// The agent's own collider.
    pub fn body(&self) -> Option<ColliderId> {
        self.body
    }

    /// What the agent has sensed or been told to go for.
    pub fn targets(&self) -> &Targets<P> {
        &self.targets
    }

    /// The targets, for a sense or the game to write.
    pub fn targets_mut(&mut self) -> &mut Targets<P> {
        &mut self.targets
    }

    /// Where the agent's feet are.
    pub fn position(&self) -> P {
        P::from_3d(self.position)
    }

    /// How the latest step moved the agent, in metres a second. If the
    /// [game moves it](AgentSettings::moved_by_game), this is how it wants to be moved.
    #[doc(alias = "desired_velocity")]
    pub fn velocity(&self) -> P {
        P::from_3d(self.velocity)
    }

    /// The place that the agent patrols around: where it was spawned, unless set since.
    pub fn home(&self) -> P {
        P::from_3d(self.home)
    }

    /// Gives the agent another home.
    pub fn set_home(&mut self, home: impl IntoPoint<P>) {
        self.home = storable(home);
    }

    /// The horizontal unit vector along which the agent looks. Walking turns it the way it goes.
    pub fn facing(&self) -> P {
        P::from_3d(self.facing.to_3d())
    }

    /// Turns the agent at once, unless the direction is not a horizontal one at all.
    pub fn set_facing(&mut self, direction: impl IntoPoint<P>) {
        self.turn_towards(direction.into_point().to_3d().xz());
        self.facing = self.gaze;
    }

    /// Has the agent turn towards a point, at its turn rate, on the steps in which it stands.
    #[doc(alias = "look_at")]
    pub fn face(&mut self, point: impl IntoPoint<P>) {
        self.turn_towards((point.into_point().to_3d() - self.position).xz());
    }

    pub(crate) fn turn_towards(&mut self, direction: Vec2) {
        if direction.length_squared() > 1e-12 {
            self.gaze = direction.normalize_or(self.gaze);
        }
    }
}

/// Borrows the one field, so that the others can be changed meanwhile.
#[inline]
fn options_or_default(options: &Option<Arc<QueryOptions>>) -> &QueryOptions {
    options.as_deref().unwrap_or(&AGENT_OPTIONS)
}
