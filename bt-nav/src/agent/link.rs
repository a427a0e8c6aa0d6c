//! Crossing off-mesh links.

use glam::Vec3;

use super::{Agent, LocationState};
use crate::{Point, query::path::Kind};

/// The [off-mesh link](crate::OffMeshLink) that an [`Agent`] is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkCrossing<P = Vec3> {
    /// The link, counted from 0 in the order in which links were added. The number of a generated
    /// link gives its [kind](crate::LinkKind::from_number).
    pub number: usize,
    /// The end that the agent came from.
    pub from: P,
    /// The end that it is bound for.
    pub to: P,
}

impl<P: Point> Agent<P> {
    /// The off-mesh link that the agent is on. A new move begins where the link ends.
    ///
    /// With [`links_by_game`](crate::AgentSettings::links_by_game), the agent waits at its start.
    /// Animate it with [`set_position`](Self::set_position), and then call
    /// [`finish_link`](Self::finish_link).
    pub fn link(&self) -> Option<LinkCrossing<P>> {
        let to = self.route.ahead().filter(|_| self.location_state == LocationState::OnLink)?;
        let Kind::Landing(number) = to.kind else {
            return None;
        };
        let from = self.route.path.waypoints[self.route.next.checked_sub(1)?];
        let [from, to] = [from, to].map(|end| P::from_3d(end.position));
        Some(LinkCrossing { number: number as usize, from, to })
    }

    /// Puts the agent at the end of the link that it is on, from where it walks on.
    #[doc(alias = "CompleteOffMeshLink")]
    pub fn finish_link(&mut self) {
        if let Some(link) = self.link() {
            self.position = link.to.to_3d();
            self.location_state =
                if self.plan.is_current { LocationState::OnPath } else { LocationState::Unknown };
            self.stuck_detector = Default::default();
            self.route.pass();
        }
    }

    /// Goes on along the link, and returns the seconds that are left over. No one stops in the
    /// middle of a jump.
    pub(super) fn cross_link(&mut self, dt: f32) -> f32 {
        let Some(link) = self.link().filter(|_| !self.settings.links_by_game) else {
            return 0.0;
        };
        self.face(link.to);
        let (to, speed) = (link.to.to_3d(), self.settings.speed);
        let left = self.position.distance(to);
        if speed * dt < left {
            self.position = self.position.move_towards(to, speed * dt);
            return 0.0;
        }
        self.finish_link();
        (dt - left / speed).max(0.0)
    }
}
