//! Tells whether ground is inside a solid.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::input::{ALL_HEIGHTS, TileInput, get_bounds};
use crate::{
    math::convex::{Linear, Rectangle},
    navmesh::UNITS_PER_METRE,
};

/// Where a ray upwards meets one shell.
struct ShellHits {
    /// The index of the part, and of the shell in that part.
    shell: (usize, u32),
    winding_number: i32,
    lowest: f64,
}

/// Whether the innermost shell around an agent that stands at `point` faces outwards.
pub(super) fn is_inside_solid(point: DVec2, floor_height: f64, input: &TileInput) -> bool {
    // The irrational offset keeps the ray off the edges between triangles.
    let offset = DVec2::new(std::f64::consts::E, std::f64::consts::PI) * 1e-6;
    let point: DVec2 = point + offset + input.origin.as_dvec2() / UNITS_PER_METRE;
    let height: f64 = floor_height + input.get_max_step(floor_height);
    let ray = get_bounds(Rectangle { min: point, max: point }, [height, ALL_HEIGHTS[1]]);
    let mut shells: SmallVec<ShellHits, 8> = SmallVec::new();
    for (part_index, part) in input.parts.iter().enumerate() {
        for (face, vertices) in
            part.find_faces(ray).filter(|(face, _)| f64::from(face.sealed_height) < height)
        {
            let vertices: [DVec3; 3] =
                vertices.map(|it: Vec3| it.as_dvec3() - point.extend(0.0).xzy());
            let [a, b, c] = vertices.map(DVec3::xz);
            let sides = DVec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
            let winding_number =
                i32::from(sides.max_element() < 0.0) - i32::from(sides.min_element() > 0.0);
            let (shell, lowest) =
                ((part_index, face.shell), Linear::from_triangle(vertices).offset);
            if winding_number == 0 || lowest <= height {
                continue;
            }
            match shells.iter_mut().find(|hits| hits.shell == shell) {
                Some(hits) => {
                    hits.winding_number += winding_number;
                    hits.lowest = hits.lowest.min(lowest);
                }
                None => shells.push(ShellHits { shell, winding_number, lowest }),
            }
        }
    }
    let enclosing = shells.iter().filter(|hits| hits.winding_number != 0);
    let innermost = enclosing
        .min_by(|a, b| a.lowest.total_cmp(&b.lowest).then(b.winding_number.cmp(&a.winding_number)));
    innermost.is_some_and(|hits| hits.winding_number > 0)
}
