use crate::math::{clamp_non_negative, point::MAX_COORDINATE};

/// The body of an [`Agent`](crate::Agent), and how it moves. The defaults suit a person.
///
/// A number that is negative or NaN counts as 0.
///
/// ```
/// use bt_nav::{Agent, AgentSettings};
///
/// let ogre = AgentSettings { speed: 2.0, radius: 0.9, priority: 1, ..Default::default() };
/// let agent = Agent::new([4.0, 0.0, 2.0]).with_settings(ogre);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentSettings {
    /// The top speed, measured horizontally: 3.5 m/s.
    pub speed: f32,
    /// How quickly it gains and loses speed: 12 m/s². With infinity it starts and stops at once.
    pub acceleration: f32,
    /// How quickly its facing turns: 540° a second. With infinity it turns at once.
    #[doc(alias = "angular_speed")]
    pub turn_rate: f32,
    /// The room that it takes in a crowd: 0.4 m. Its distance from walls is set by the level.
    pub radius: f32,
    /// Its eyes are at nine tenths of this: 1.8 m. It ignores those who are farther above or
    /// below.
    pub height: f32,
    /// Whether it avoids others in a [`Crowd`](crate::Crowd), and they avoid it: true.
    pub avoidance: bool,
    /// It does not give way to those with a lower priority: 0.
    pub priority: i8,
    /// Whether the game moves the body: false. A step then only gives the desired
    /// [velocity](crate::Agent::velocity), and the game reports the
    /// [position](crate::Agent::set_position).
    #[doc(alias = "update_position")]
    pub moved_by_game: bool,
    /// Whether the game animates [off-mesh links](crate::Agent::link): false, so that the agent
    /// crosses them in a straight line.
    pub links_by_game: bool,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            speed: 3.5,
            acceleration: 12.0,
            turn_rate: 540.0,
            radius: 0.4,
            height: 1.8,
            avoidance: true,
            priority: 0,
            moved_by_game: false,
            links_by_game: false,
        }
    }
}

/// Stands for an infinite acceleration or turn rate.
pub(super) const MAX_RATE: f32 = 1e12;

impl AgentSettings {
    /// With finite numbers, so that no product is zero times infinity.
    pub(super) fn usable(self) -> Self {
        Self {
            speed: clamp_non_negative(self.speed, MAX_COORDINATE),
            acceleration: clamp_non_negative(self.acceleration, MAX_RATE),
            turn_rate: clamp_non_negative(self.turn_rate, MAX_RATE),
            radius: clamp_non_negative(self.radius, MAX_COORDINATE),
            height: clamp_non_negative(self.height, MAX_COORDINATE),
            ..self
        }
    }
}
