//! Areas, doors and obstacles, prepared for baking.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::{BakeError, BakeSettings, offset::offset_segment};
use crate::{
    Geometry,
    collections::box_tree::Bounds,
    import::geometry::Purpose,
    math::{
        convex::{Rectangle, compute_convex_hull},
        plane::edges,
        point::is_near,
    },
    navmesh::{Doors, Label, Wall},
};

/// An upright convex prism that labels or removes ground.
#[derive(Debug)]
pub(super) struct Marker {
    /// The interior is left of each edge. A door's is offset by the agent's radius.
    pub outline: Vec<DVec2>,
    pub height_range: [f64; 2],
    /// Sets the door if it has one, and otherwise the area. `None` for an obstacle.
    pub label: Option<Label>,
}

impl Marker {
    pub fn get_bounds(&self) -> Bounds {
        let Rectangle { min, max } = Rectangle::from_points(self.outline.iter().copied());
        [lift(min, self.height_range[0]), lift(max, self.height_range[1])]
    }

    /// The triangles of its sides and its top, which face outwards.
    fn get_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let [low, high] = self.height_range.map(|height| move |at: DVec2| lift(at, height));
        edges(&self.outline).filter(|(a, b)| a != b).flat_map(move |(a, b)| {
            let top = [self.outline[0], b, a].map(high);
            [[low(b), low(a), high(b)], [high(b), low(a), high(a)], top]
        })
    }
}

fn lift(point: DVec2, height: f64) -> Vec3 {
    point.extend(height).xzy().as_vec3()
}

/// Returns a marker for each volume of `geometry`, and appends to `walls` what they hide.
pub(super) fn create_markers(
    geometry: &Geometry,
    settings: &BakeSettings,
    doors: &mut Doors,
    walls: &mut Vec<Wall>,
) -> Result<Vec<Marker>, BakeError> {
    let markers = geometry.volumes.iter().enumerate().map(|(index, (volume, purpose))| {
        let points = || volume.points.iter().copied();
        if volume.points.is_empty() || !points().all(is_near) {
            return Err(BakeError::Volume { volume: index });
        }
        let label = match purpose {
            Purpose::Area(area) => Some(Label { area: *area, door: 0 }),
            Purpose::Door(name) => Some(Label { area: 0, door: doors.get_or_insert(Some(name)) }),
            Purpose::Obstacle => None,
        };
        let extremes = [points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max)];
        let mut marker = Marker {
            outline: compute_convex_hull(points().map(|point| point.xz().as_dvec2()).collect()),
            height_range: extremes.map(|point| point.y.into()),
            label,
        };
        let door = label.map_or(0, |label| label.door);
        if label.is_none() || door != 0 {
            walls.extend(marker.get_triangles().map(|triangle| (triangle, door)));
        }
        // A closed door is a wall, which the agent keeps its radius from.
        if door != 0 {
            let offsets = edges(&marker.outline).flat_map(|it| offset_segment(it.into(), settings));
            marker.outline = compute_convex_hull(offsets.collect());
        }
        Ok(marker)
    });
    markers.collect()
}
