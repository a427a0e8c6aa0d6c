use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{CLEARANCE, centre, data::GridData};
use crate::query::nav_query::NavLocation;

/// Looks through ever larger rings of cells, until no farther ring can hold a nearer point.
pub(super) fn nearest(
    data: &GridData,
    at: Vec3,
    range: f32,
    from: Option<u32>,
) -> Option<NavLocation> {
    let island = from.map(|node| data.islands[node as usize]);
    let wanted = |&node: &u32| island.is_none_or(|island| data.islands[node as usize] == island);
    let point = data.to_local(at.xz());
    // Rounds towards 0, which is quicker than down and the same on the grid.
    let middle = point.as_ivec2();
    if let Some(node) =
        data.open_node(middle).filter(|node| point.min_element() >= 0.0 && wanted(node))
    {
        return Some(NavLocation { position: at.with_y(data.origin.y), node });
    }

    let middle = middle.clamp(IVec2::ZERO, data.size - 1);
    let outside = point.distance(point.clamp(Vec2::ZERO, data.size.as_vec2()));
    let (mut best, mut limit) = (None, range / data.cell_size);
    for radius in 0..data.size.max_element() {
        if Vec2::new(outside, (radius - 1).max(0) as f32).length() > limit {
            break;
        }
        for cell in ring(middle, radius, data.size) {
            let Some(node) = data.open_node(cell).filter(wanted) else {
                continue;
            };
            let reach = 0.5 - CLEARANCE;
            let nearest = point.clamp(centre(cell) - reach, centre(cell) + reach);
            if nearest.distance(point) <= limit {
                limit = nearest.distance(point);
                best = Some(NavLocation { position: data.to_world(nearest), node });
            }
        }
    }
    best
}

/// The cells of the grid that are exactly `radius` rows or columns from `middle`.
fn ring(middle: IVec2, radius: i32, size: IVec2) -> impl Iterator<Item = IVec2> {
    let (min, max) = (middle - radius, middle + radius);
    let (first, last) = (min.max(IVec2::ZERO), max.min(size - 1));
    let rows = [min.y, max.y].into_iter().filter(move |y| (0..size.y).contains(y));
    let columns = [min.x, max.x].into_iter().filter(move |x| (0..size.x).contains(x));
    rows.flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
        .chain(columns.flat_map(move |x| (first.y..=last.y).map(move |y| IVec2::new(x, y))))
}
