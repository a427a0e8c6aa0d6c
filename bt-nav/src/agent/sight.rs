use glam::{Vec3, Vec3Swizzles};

use crate::{
    Agent, ColliderId, Level, Overlap, Physics,
    math::{plane::cosine, point::Embedded},
    senses::EYE_LEVEL,
};

/// The present target counts as this much of its distance away, less [`HEAD_START`], so that two
/// who are about equally near do not take turns.
const LOYALTY: f32 = 0.8;
const HEAD_START: f32 = 0.1;

/// What an agent can see: colliders that touch a sphere around it, lie in its view cone, and have
/// a clear line from its eyes to their heads. It never sees its own body.
///
/// ```
/// use bt_nav::{Agent, Collider, Colliders, Grid, Sight};
///
/// let hall = Grid::from_ascii(".......")?;
/// let mut colliders = Colliders::new();
/// let ahead = colliders.insert(Collider::ball(0.3), [6.5, 0.5])?;
/// let behind = colliders.insert(Collider::ball(0.3), [0.5, 0.5])?;
///
/// let guard = Agent::new([2.5, 0.5]).with_facing([1.0, 0.0]);
/// let cone = Sight { angle: 90.0, ..Sight::within(8.0) };
/// assert_eq!(cone.nearest(&guard, &hall, &colliders, None), Some(ahead));
/// assert_eq!(Sight::within(8.0).nearest(&guard, &hall, &colliders, None), Some(behind));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "vision", alias = "fov", alias = "cone")]
pub struct Sight {
    /// The radius of the sphere, whose centre is at the agent's feet.
    pub range: f32,
    /// The whole width of the cone as seen from above, in degrees. 360 is all round.
    pub angle: f32,
    /// The layer of colliders to look at.
    pub layer: u32,
    /// Whether walls are no obstacle.
    pub through_walls: bool,
}

impl Sight {
    /// All round, at layer 0, and not through walls.
    pub fn within(range: f32) -> Self {
        Self { range, angle: 360.0, layer: 0, through_walls: false }
    }

    /// Gives each collider that the agent sees, in no particular order.
    pub fn each_seen<L: Level>(
        &self,
        agent: &Agent<L::Point>,
        level: &L,
        physics: &(impl Physics<L::Point> + ?Sized),
        mut seen: impl FnMut(Overlap<L::Point>),
    ) {
        physics.overlaps(agent.position(), self.range, self.layer, &mut |near| {
            if self.reveals(&near, agent, level, physics) {
                seen(near);
            }
        });
    }

    /// The nearest collider that the agent sees. The `present` one is kept until another is about
    /// a fifth nearer.
    #[inline]
    pub fn nearest<L: Level>(
        &self,
        agent: &Agent<L::Point>,
        level: &L,
        physics: &(impl Physics<L::Point> + ?Sized),
        present: Option<ColliderId>,
    ) -> Option<ColliderId> {
        let mut best = None;
        physics.overlaps(agent.position(), self.range, self.layer, &mut |near| {
            let is_present = present == Some(near.id);
            let distance =
                if is_present { near.distance * LOYALTY - HEAD_START } else { near.distance };
            // Ties go by id, since the order of overlaps depends on the index's history.
            let rank = (distance, near.id);
            if best.is_none_or(|best| rank < best) && self.reveals(&near, agent, level, physics) {
                best = Some(rank);
            }
        });
        best.map(|(_, id)| id)
    }

    fn reveals<L: Level>(
        &self,
        near: &Overlap<L::Point>,
        agent: &Agent<L::Point>,
        level: &L,
        physics: &(impl Physics<L::Point> + ?Sized),
    ) -> bool {
        let feet = agent.position().to_3d();
        let is_in_cone = || {
            let offset = (near.head.to_3d() - feet).xz();
            let least = cosine(self.angle / 2.0);
            offset.dot(agent.facing().to_3d().xz()) >= least * offset.length()
        };
        let is_in_line = || {
            let eye = L::Point::from_3d(feet + Vec3::Y * EYE_LEVEL * agent.settings().height);
            physics.can_see(eye, near.head).unwrap_or_else(|| level.can_see(eye, near.head))
        };
        Some(near.id) != agent.body()
            && (self.angle >= 360.0 || is_in_cone())
            && (self.through_walls || is_in_line())
    }
}
