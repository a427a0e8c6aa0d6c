//! The points at which a path can bend.

use glam::DVec2;

use crate::navmesh::{
    corner::{Corner, CornerShape, Wedge},
    link_graph::LinkEnd,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub position: DVec2,
    /// Of two visits to sites with the same key, only the cheaper is expanded.
    pub key: u64,
    /// The polygon in which it was reached.
    pub node: u32,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SiteKind {
    /// A corner that a path can only bend around.
    Wedge(Wedge),
    /// A corner that a path can leave in any direction.
    Vertex,
    LinkEnd,
    /// The start, or a point on a border between prices. It is strictly inside this polygon.
    Interior(u32),
    Goal,
}

impl Site {
    /// `None` if no path bends at `corner`, given the labels in `special_mask` that are closed or
    /// have another price than unmarked ground.
    #[inline(always)]
    pub fn from_corner(corner: &Corner, node: u32, special_mask: u64) -> Option<Self> {
        let kind: SiteKind = match corner.shape {
            _ if corner.border_mask & special_mask != 0 => SiteKind::Vertex,
            CornerShape::Wedge(wedge) => SiteKind::Wedge(wedge),
            CornerShape::Tip => SiteKind::Vertex,
            CornerShape::Flat => return None,
        };
        Some(Self { position: corner.position.as_dvec2(), key: corner.key, node, kind })
    }

    pub fn from_link_end(end: &LinkEnd) -> Self {
        Self { position: end.position, key: end.key, node: end.node, kind: SiteKind::LinkEnd }
    }

    /// `position` must be strictly inside `node`.
    pub fn from_point(position: DVec2, node: u32) -> Self {
        Self { position, key: 0, node, kind: SiteKind::Interior(node) }
    }

    /// Whether a cheapest path that arrives straight from `origin` can continue from here.
    #[inline(always)]
    pub fn can_bend_from(&self, origin: DVec2) -> bool {
        match self.kind {
            SiteKind::Wedge(wedge) => wedge.is_tangent(self.position - origin),
            _ => true,
        }
    }
}
