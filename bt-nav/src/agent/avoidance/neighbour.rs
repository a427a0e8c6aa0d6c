use glam::{Vec2, Vec3, Vec3Swizzles};

/// The seconds of being held up over which an agent comes to need no room at all: from one who is
/// held up too or stands, and from one who is getting on.
const SQUEEZE_IN_DEADLOCK: [f32; 2] = [4.0, 5.5];
const SQUEEZE_IN_TRAFFIC: [f32; 2] = [5.5, 7.0];

/// The seconds by which an agent has been held up longer than another, over which it comes to have
/// the right of way.
const RIGHT_OF_WAY: [f32; 2] = [0.5, 1.5];

/// The share of their room by which two may overlap, so that they come to rest.
const SLACK: f32 = 0.02;

/// The seconds in which an overlap would be undone, if it went on being undone as at first.
const PARTING: f32 = 0.15;

/// An agent as others see it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Neighbour {
    pub position: Vec3,
    pub velocity: Vec2,
    /// Where it is bound for or has arrived, or else where it stands.
    pub goal: Vec2,
    pub radius: f32,
    /// The seconds for which it has been held up.
    pub delay: f32,
    pub seat: u32,
    pub priority: i8,
    pub is_walking: bool,
}

impl Neighbour {
    /// The direction to another, and the distance.
    #[inline]
    pub fn bearing(&self, other: &Self) -> (Vec2, f32) {
        let offset = (other.position - self.position).xz();
        let distance = offset.length();
        if distance > 1e-4 {
            return (offset / distance, distance);
        }
        // Any number who share a spot part as if they stood in a ring.
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let in_ring = |of: &Self| Vec2::from_angle((of.seat % 4096) as f32 * GOLDEN_ANGLE);
        ((in_ring(other) - in_ring(self)).normalize_or(Vec2::X), 0.0)
    }

    /// From 1, if the other has the right of way, to -1, if this one has. Without it, one who has
    /// once stepped back from another is driven on before it.
    #[inline]
    pub fn deference_to(&self, other: &Self) -> f32 {
        let lead = other.delay - self.delay;
        ramp(lead.abs(), RIGHT_OF_WAY).copysign(lead)
    }

    /// The distance that a walker keeps from another. It shrinks in a jam, so that every jam ends.
    #[inline]
    pub fn room_from(&self, other: &Self) -> f32 {
        let shared = if other.is_walking { self.delay.min(other.delay) } else { self.delay };
        let squeeze = ramp(shared, SQUEEZE_IN_DEADLOCK).max(ramp(self.delay, SQUEEZE_IN_TRAFFIC));
        (self.radius + other.radius) * (1.0 - squeeze)
    }

    /// The velocity with which to step away from someone who is nearer than `room`.
    #[inline]
    pub fn push(direction: Vec2, distance: f32, room: f32, dt: f32) -> Vec2 {
        match distance < room * (1.0 - SLACK) {
            true => direction * ((distance - room) / 2.0 / PARTING.max(dt)),
            false => Vec2::ZERO,
        }
    }
}

/// From 0 to 1 over a span of seconds.
#[inline]
fn ramp(seconds: f32, [from, to]: [f32; 2]) -> f32 {
    ((seconds - from) * (to - from).recip()).clamp(0.0, 1.0)
}
