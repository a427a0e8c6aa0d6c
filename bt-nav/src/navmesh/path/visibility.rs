//! Finds what can be seen from a point, by narrowing a cone at each portal that it passes. It
//! follows portals, so floors above each other need no special case.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::site::{Site, SiteKind};
use crate::navmesh::{
    Exit,
    corner::Wedge,
    link_graph::LinkGraph,
    network::{Network, NodeAddress, NodeView},
};

/// The angle in radians by which a path may bend away from a wedge, which allows for rounding.
const BEND_TOLERANCE: f64 = 1e-7;

/// The directions anticlockwise from `right` to `left`, both included: less than half a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cone {
    pub right: DVec2,
    pub left: DVec2,
}

impl Cone {
    /// Every direction.
    pub const FULL: Self = Self { right: DVec2::ZERO, left: DVec2::ZERO };

    /// The tangents of `wedge` that have it on their left, or else on their right.
    pub fn from_tangents(Wedge(walls): Wedge, is_on_left: bool) -> Self {
        let [first, second]: [DVec2; 2] = walls.map(|wall| wall.as_dvec2());
        if is_on_left {
            Self { right: -first, left: second }
        } else {
            Self { right: first, left: -second }
        }
    }

    /// The directions in which a taut path leaves `wedge`, after it has arrived in `direction`.
    #[inline(always)]
    pub fn from_bend(wedge: Wedge, direction: DVec2) -> Self {
        let slack: DVec2 = direction.perp() * BEND_TOLERANCE;
        match wedge.is_left_of(direction) {
            true => Self { right: direction - slack, left: wedge.0[1].as_dvec2() },
            false => Self { right: wedge.0[0].as_dvec2(), left: direction + slack },
        }
    }

    #[inline(always)]
    pub fn contains(&self, direction: DVec2) -> bool {
        (self.right.perp_dot(direction) >= 0.0) & (direction.perp_dot(self.left) >= 0.0)
    }

    /// The part that leaves through `exit`, seen from `origin`, unless it has no width. A line of
    /// no width grazes a corner, and is continued from there.
    #[inline(always)]
    pub fn clip(&self, origin: DVec2, exit: &Exit) -> Option<Self> {
        let [left, right]: [DVec2; 2] = exit.ends.map(|end| end.as_dvec2() - origin);
        let is_right_inside: bool = self.right.perp_dot(right) >= 0.0;
        let overlaps: bool = (is_right_inside & (right.perp_dot(self.left) > 0.0))
            | (!is_right_inside & (self.right.perp_dot(left) > 0.0));
        ((right.perp_dot(left) > 0.0) & (overlaps | (self.right == DVec2::ZERO))).then(|| Self {
            right: if is_right_inside { right } else { self.right },
            left: if left.perp_dot(self.left) >= 0.0 { left } else { self.left },
        })
    }

    /// The left and the right end of the part of `portal` that is within the cone.
    pub fn clip_portal(&self, origin: DVec2, portal: [Vec2; 2]) -> [DVec2; 2] {
        let [left, right]: [DVec2; 2] = portal.map(|end| end.as_dvec2());
        [(self.left, 0.0), (self.right, 1.0)].map(|(ray, default)| {
            let fraction: f64 = ray.perp_dot(left - origin) / ray.perp_dot(left - right);
            left.lerp(right, if fraction.is_nan() { default } else { fraction.clamp(0.0, 1.0) })
        })
    }
}

/// The part of a polygon that is within a cone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub node: NodeAddress,
    pub cone: Cone,
    /// By which the cone enters. For a polygon that holds the origin, both ends are the origin.
    pub portal: [Vec2; 2],
    /// The id of the polygon in which the cone starts.
    pub first_node: u32,
}

/// The ground and the link ends on it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub network: &'a Network,
    pub links: &'a LinkGraph,
}

impl<'a> Scene<'a> {
    /// Appends a window for each polygon that holds `site`, as far as `is_open` ones connect.
    pub fn open_windows(
        self,
        site: &Site,
        cone: Cone,
        is_open: impl Fn(NodeView) -> bool,
        windows: &mut Vec<Window>,
    ) {
        let vertex: Vec2 = site.position.as_vec2();
        let first: u32 = if let SiteKind::Interior(node) = site.kind { node } else { site.node };
        let mut fan: SmallVec<NodeView, 8> = SmallVec::from([self.network.get_node(first)]);
        let mut index: usize = 0;
        while let Some(&node) = fan.get(index) {
            index += 1;
            windows.push(Window {
                node: node.address,
                cone,
                portal: [vertex; 2],
                first_node: node.id,
            });
            if matches!(site.kind, SiteKind::Wedge(_) | SiteKind::Vertex) {
                for exit in node.get_exits().iter().filter(|exit| exit.ends.contains(&vertex)) {
                    let next: NodeView = self.network.follow_exit(node, exit);
                    if fan.iter().all(|it| it.id != next.id) && is_open(next) {
                        fan.push(next);
                    }
                }
            }
        }
    }

    /// Calls `visit` with each site of `node` that is in `cone`, other than a corner at `origin`.
    #[inline(always)]
    pub fn visit_sites(
        self,
        node: NodeView<'a>,
        (origin, cone): (DVec2, &Cone),
        special_mask: u64,
        mut visit: impl FnMut(Site),
    ) {
        for corner in self.network.get_corners(node) {
            let direction: DVec2 = corner.position.as_dvec2() - origin;
            if cone.contains(direction) & (direction != DVec2::ZERO)
                && let Some(site) = Site::from_corner(corner, node.id, special_mask)
            {
                visit(site);
            }
        }
        for end in self.links.get_ends(node.id) {
            if cone.contains(end.position - origin) {
                visit(Site::from_link_end(end));
            }
        }
    }

    /// Each exit of `node` that the cone of `window` leaves by, with the window beyond it.
    #[inline(always)]
    pub fn visit_exits(
        self,
        node: NodeView,
        origin: DVec2,
        window: &Window,
        mut visit: impl FnMut(Window),
    ) {
        for exit in node.get_exits() {
            if let Some(cone) = window.cone.clip(origin, exit) {
                let node: NodeAddress = self.network.get_exit_address(window.node.tile, exit);
                visit(Window { node, cone, portal: exit.ends, first_node: window.first_node });
            }
        }
    }

    /// Calls `visit` with each polygon that is seen from `site` within `cone`, with every door
    /// open. Each call uses up one of `budget`. Returns whether that was enough.
    #[inline(always)]
    pub fn visit_visible_nodes(
        self,
        (site, cone): (&Site, Cone),
        budget: &mut usize,
        windows: &mut Vec<Window>,
        mut visit: impl FnMut(NodeView<'a>, &Cone),
    ) -> bool {
        windows.clear();
        self.open_windows(site, cone, |_| true, windows);
        while *budget > 0
            && let Some(window) = windows.pop()
        {
            *budget -= 1;
            let node: NodeView = self.network.get_node_at(window.node);
            visit(node, &window.cone);
            self.visit_exits(node, site.position, &window, |next| windows.push(next));
        }
        windows.is_empty()
    }
}
