//! For each polygon, the sites that see a part of it along a tangent. With this, the sites around
//! the start and the goal are found without visiting any other polygon.

use glam::DVec2;

use super::{site::Site, visibility::Cone};

/// An angle has this many bits, and so a resolution of about a microradian.
const ANGLE_BITS: u32 = 22;
const ANGLE_MASK: u32 = (1 << ANGLE_BITS) - 1;
const MAX_SITE_COUNT: usize = 1 << (64 - 2 * ANGLE_BITS);

/// The index of a site, and the first angle and the width of a cone from it.
#[derive(Clone, Copy, Debug, Default)]
struct Viewer(u64);

#[derive(Debug)]
pub(super) struct ViewerIndex {
    /// By polygon, the index of its first viewer. One more entry ends the last polygon's.
    starts: Vec<u32>,
    viewers: Vec<Viewer>,
}

#[derive(Default)]
pub(super) struct ViewerIndexBuilder {
    /// The polygon, the first angle and the width of each window of the current site.
    windows: Vec<[u32; 3]>,
    viewers: Vec<(u32, Viewer)>,
}

impl ViewerIndex {
    /// Calls `visit` with the index of each of `sites` that sees `point` in the polygon `node`.
    #[inline(always)]
    pub fn visit_viewers(
        &self,
        sites: &[Site],
        (node, point): (u32, DVec2),
        mut visit: impl FnMut(u32, &Site),
    ) {
        let [start, end] = [node, node + 1].map(|it| self.starts[it as usize] as usize);
        for &Viewer(bits) in &self.viewers[start..end] {
            let (index, first) = ((bits >> (2 * ANGLE_BITS)) as u32, (bits >> ANGLE_BITS) as u32);
            let site: &Site = &sites[index as usize];
            if compute_angle(point - site.position).wrapping_sub(first) & ANGLE_MASK
                <= bits as u32 & ANGLE_MASK
            {
                visit(index, site);
            }
        }
    }
}

impl ViewerIndexBuilder {
    pub fn add_window(&mut self, node: u32, cone: &Cone) {
        // One unit to each side allows for rounding.
        let first: u32 = compute_angle(cone.right).wrapping_sub(1) & ANGLE_MASK;
        let width: u32 = (compute_angle(cone.left) + 1).wrapping_sub(first) & ANGLE_MASK;
        self.windows.push([node, first, if *cone == Cone::FULL { ANGLE_MASK } else { width }]);
    }

    /// Assigns the windows since the last call to the site at `index`, and merges those that touch.
    pub fn finish_site(&mut self, index: usize) {
        self.windows.sort_unstable();
        self.windows.dedup_by(|&mut [node, first, width], kept| {
            let touches: bool = node == kept[0] && first <= kept[1] + kept[2];
            if touches {
                kept[2] = kept[2].max(first + width - kept[1]).min(ANGLE_MASK);
            }
            touches
        });
        self.viewers.extend(self.windows.drain(..).map(|[node, first, width]| {
            (
                node,
                Viewer(
                    ((index as u64) << ANGLE_BITS | u64::from(first)) << ANGLE_BITS
                        | u64::from(width),
                ),
            )
        }));
    }

    pub fn get_byte_count(&self) -> usize {
        self.viewers.len() * size_of::<Viewer>()
    }

    /// `None` if there are too many sites.
    pub fn build(self, polygon_count: usize, site_count: usize) -> Option<ViewerIndex> {
        let mut starts: Vec<u32> = vec![0; polygon_count + 1];
        self.viewers.iter().for_each(|&(node, _)| starts[node as usize] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut viewers: Vec<Viewer> = vec![Viewer::default(); self.viewers.len()];
        for (node, viewer) in self.viewers {
            starts[node as usize] -= 1;
            viewers[starts[node as usize] as usize] = viewer;
        }
        (site_count <= MAX_SITE_COUNT).then_some(ViewerIndex { starts, viewers })
    }
}

/// A number from 0 to `1 << ANGLE_BITS` that grows with the angle of `direction`.
#[inline(always)]
fn compute_angle(direction: DVec2) -> u32 {
    let slope: f64 = direction.y / direction.abs().element_sum();
    let quarter_turns: f64 = 2.0 - (1.0 - slope).copysign(direction.x);
    (quarter_turns * f64::from(1 << (ANGLE_BITS - 2))) as u32
}
