//! Lower bounds on the distance to a goal.

use glam::{DVec2, Vec3Swizzles};

use super::{
    site::Site,
    table::{Distances, SearchTable},
    visibility::{Cone, Window},
};
use crate::query::nav_query::NavLocation;

/// A goal that sees more polygons gets looser bounds.
const MAX_WINDOW_COUNT: usize = 2048;

/// The distances of a point from the landmarks, as derived from the sites that it sees.
#[derive(Clone, Copy, Debug)]
pub(super) struct LandmarkRange {
    /// The least distance by way of a site.
    via_site: Distances,
    /// The greatest of the sites' distances, each less its distance from the point.
    before_site: Distances,
    /// Whether those are all the sites that it sees.
    pub is_complete: bool,
}

impl LandmarkRange {
    /// The least distance to the point from a site with these `distances`.
    #[inline(always)]
    pub fn compute_bound(&self, distances: &Distances) -> f32 {
        match self.is_complete {
            true => distances.bound(&self.via_site, &self.before_site),
            false => distances.bound(&self.before_site, &self.via_site),
        }
    }

    /// The most by which the two points' distances from a landmark can differ.
    pub fn get_max_difference(&self, other: &Self) -> f32 {
        [(self, other), (other, self)]
            .map(|(a, b)| {
                let min: &Distances = if a.is_complete { &a.via_site } else { &a.before_site };
                b.via_site.get_max_excess(min)
            })
            .into_iter()
            .fold(0.0, f32::max)
    }
}

/// Calls `visit` with the index of each site that sees `location`, and returns `None` if there is
/// none. With `is_taut` only tangents count. The bounds are then tighter, but hold only for a site
/// on a path that is the shortest on the table's own polygons.
pub(super) fn measure_landmark_range(
    table: &SearchTable,
    location: NavLocation,
    is_taut: bool,
    windows: &mut Vec<Window>,
    mut visit: impl FnMut(u32),
) -> Option<LandmarkRange> {
    let (scene, point) = (table.get_scene(), location.position.xz().as_dvec2());
    let origin: DVec2 = scene.network.get_node(location.node).move_inside(point);
    let (mut via_site, mut before_site) = (Distances::all(f32::MAX), Distances::all(f32::MIN));
    let mut has_site: bool = false;
    let mut add_site = |index: u32, site: &Site| {
        let (distances, length) =
            (&table.distances[index as usize], site.position.distance(origin) as f32);
        via_site.lower_to(distances, length);
        before_site.raise_to(distances, length);
        has_site = true;
        visit(index);
    };
    let is_complete: bool = if let Some(viewers) = table.viewers.as_ref().filter(|_| is_taut) {
        viewers.visit_viewers(&table.sites, (location.node, origin), add_site);
        true
    } else {
        let start = (&Site::from_point(origin, location.node), Cone::FULL);
        scene.visit_visible_nodes(start, &mut { MAX_WINDOW_COUNT }, windows, |node, cone| {
            scene.visit_sites(node, (origin, cone), 0, |site| {
                if !is_taut || site.can_bend_from(origin) {
                    add_site(table.indices[&site.key], &site);
                }
            });
        })
    };
    has_site.then_some(LandmarkRange { via_site, before_site, is_complete })
}

/// The least length of a path from `origin` to `goal` through a point between `ends`.
pub(super) fn compute_length_through(
    origin: DVec2,
    ends @ [left, right]: [DVec2; 2],
    goal: DVec2,
) -> f64 {
    let normal: DVec2 = (left - right).perp().normalize_or_zero();
    let [origin_side, goal_side]: [f64; 2] = [origin, goal].map(|it| normal.dot(it - right));
    // A goal on the origin's side is as far from the portal as its mirror image.
    let goal: DVec2 =
        if origin_side * goal_side > 0.0 { goal - normal * (2.0 * goal_side) } else { goal };
    if (Cone { right: right - origin, left: left - origin }).contains(goal - origin) {
        return origin.distance(goal);
    }
    let [by_left, by_right]: [f64; 2] = ends.map(|end| origin.distance(end) + end.distance(goal));
    by_left.min(by_right)
}
