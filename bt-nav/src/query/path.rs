use std::marker::PhantomData;

use glam::Vec3;

use crate::{
    DebugDraw, Ink, Point, math::plane::horizontal_distance, query::nav_query::NavLocation,
};

/// A route over a level, found by [`Level::find_path`](crate::Level::find_path).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Path<P = Vec3> {
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) reach: Reach,
    pub(crate) cost: f32,
    #[cfg_attr(feature = "serde", serde(skip))]
    point: PhantomData<P>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Reach {
    Complete,
    Partial,
    CutShort,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Waypoint {
    pub position: Vec3,
    /// The node that gives the ground's height on the way to this waypoint.
    pub node: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    Corner,
    /// The path passes straight from one polygon into the next.
    Crossing,
    /// The far end of the off-mesh link with this number.
    Landing(u32),
    /// A corner on a graph. The way to it is a straight line in 3D, whose rise counts as length.
    Vertex,
}

impl Waypoint {
    pub fn corner(NavLocation { position, node }: NavLocation) -> Self {
        Self { position, node, kind: Kind::Corner }
    }

    pub fn place(&self) -> NavLocation {
        NavLocation { position: self.position, node: self.node }
    }

    #[inline]
    pub fn is_corner(&self) -> bool {
        matches!(self.kind, Kind::Corner | Kind::Vertex)
    }

    /// The length of the straight way from `position` to this waypoint.
    #[inline]
    pub fn get_distance_from(&self, position: Vec3) -> f32 {
        match self.kind {
            Kind::Vertex => position.distance(self.position),
            _ => horizontal_distance(position, self.position),
        }
    }

    #[inline]
    pub fn is_landing(&self) -> bool {
        matches!(self.kind, Kind::Landing(_))
    }
}

impl<P: Point> Path<P> {
    pub(crate) fn empty() -> Self {
        Self { waypoints: Vec::new(), reach: Reach::Partial, cost: 0.0, point: PhantomData }
    }

    /// Whether the path leads to the goal. If not it is partial: it leads to the reachable point
    /// nearest the goal, unless it was [cut short](Self::is_cut_short).
    pub fn is_complete(&self) -> bool {
        self.reach == Reach::Complete
    }

    /// Whether the [budget](crate::QueryOptions::budget) ran out. The path then leads to the most
    /// promising place that the search had found.
    pub fn is_cut_short(&self) -> bool {
        self.reach == Reach::CutShort
    }

    /// The start, each turn and the end. The ground between two corners may rise and fall.
    pub fn corners(&self) -> impl DoubleEndedIterator<Item = P> {
        let corners = self.waypoints.iter().filter(|waypoint| waypoint.kind != Kind::Crossing);
        corners.map(|corner| P::from_3d(corner.position))
    }

    /// The corners, and between them any [crossings](crate::QueryOptions::crossings).
    pub fn points(&self) -> impl DoubleEndedIterator<Item = P> + ExactSizeIterator {
        self.waypoints.iter().map(|waypoint| P::from_3d(waypoint.position))
    }

    /// Each [off-mesh link](crate::OffMeshLink) that the path takes: its number, counted from 0
    /// in the order in which links were added, and where the path enters and leaves it. The number
    /// of a generated link gives its [kind](crate::LinkKind::from_number).
    pub fn links(&self) -> impl Iterator<Item = (usize, [P; 2])> {
        self.waypoints.array_windows().filter_map(|[from, to]| match to.kind {
            Kind::Landing(link) => {
                Some((link as usize, [from, to].map(|w| P::from_3d(w.position))))
            }
            _ => None,
        })
    }

    /// Where the path ends.
    pub fn end(&self) -> P {
        P::from_3d(self.waypoints.last().map_or(Vec3::ZERO, |end| end.position))
    }

    /// The length, measured horizontally except on a graph.
    pub fn length(&self) -> f32 {
        let legs = self.waypoints.array_windows();
        legs.map(|[a, b]| f64::from(b.get_distance_from(a.position))).sum::<f64>() as f32
    }

    /// The length, with each part weighted by the cost of its area or cell. Off-mesh links count
    /// their rise too. On a grid it is that of the steps from cell to cell, before straightening.
    pub fn cost(&self) -> f32 {
        self.cost
    }

    /// Shows the path as one line.
    pub fn draw(&self, canvas: &mut (impl DebugDraw<P> + ?Sized)) {
        let ink = if self.is_complete() { Ink::Path } else { Ink::PartialPath };
        canvas.line(&self.points().collect::<Vec<_>>(), ink);
    }
}
