//! The two graphs that a grid is searched as. In both, a state is a node.

use glam::IVec2;

use super::{
    data::{GridData, STEP, direction_of, directions},
    jump_point_landmarks::{Distances, JumpPointLandmarks},
    jumps::onwards,
};
use crate::search::{Graph, Steps};

/// From cell to cell, with any moves and costs.
pub(super) struct Walk<'a> {
    pub data: &'a GridData,
    /// With none, the search spreads evenly.
    goal: Option<(IVec2, u32)>,
}

impl<'a> Walk<'a> {
    pub fn new(data: &'a GridData, goal: Option<IVec2>) -> Self {
        Self { data, goal: goal.map(|cell| (cell, data.node(cell))) }
    }
}

impl Graph for Walk<'_> {
    #[inline(always)]
    fn steps(&self, node: u32, _: u32, steps: &mut Steps) {
        let data = self.data;
        for d in directions(data.exits[node as usize]) {
            let next = data.step(node, d);
            let costs = u32::from(data.cost(node)) + u32::from(data.cost(next));
            steps.add(next, f64::from(STEP[d % 2] * costs) / 2.0);
        }
    }

    #[inline(always)]
    fn estimate(&self, node: u32) -> f64 {
        let (data, Some((cell, goal))) = (self.data, self.goal) else { return 0.0 };
        let span = f64::from(data.span(cell - data.position(node)));
        let open = span * f64::from(data.cost_range[0]);
        data.cell_landmarks
            .as_ref()
            .map_or(open, |cell_landmarks| open.max(cell_landmarks.bound(node, goal)))
    }
}

/// From jump point to jump point, as if every cell cost 1.
pub(super) struct Leap<'a> {
    data: &'a GridData,
    ends: [u32; 2],
    goal: IVec2,
    /// No straight stretch that ends at the goal is longer.
    longest_run: i32,
    jump_point_landmarks: Option<(&'a JumpPointLandmarks, Distances)>,
}

impl<'a> Leap<'a> {
    pub fn new(data: &'a GridData, ends @ [_, end]: [u32; 2]) -> Self {
        let jump_point_landmarks =
            data.jump_point_landmarks.as_deref().and_then(|jump_point_landmarks| {
                Some((jump_point_landmarks, jump_point_landmarks.measure(data, end)?))
            });
        Self {
            data,
            ends,
            goal: data.position(end),
            longest_run: data.jumps.longest_run(end),
            jump_point_landmarks,
        }
    }
}

impl Graph for Leap<'_> {
    #[inline(always)]
    fn steps(&self, node: u32, parent: u32, steps: &mut Steps) {
        let (data, at) = (self.data, self.data.position(node));
        let gap = (self.goal - at).abs();
        if (gap.x - gap.y).abs() <= self.longest_run && data.jumps.reaches(node, self.goal - at) {
            return steps.add(self.ends[1], data.span(self.goal - at).into());
        }
        let ways = if node == parent {
            0xff
        } else {
            // Every leap ends with a straight stretch, along its longer axis.
            let leap = at - data.position(parent);
            let along_x = leap.x.abs() > leap.y.abs();
            let d = direction_of(if along_x { leap.with_y(0) } else { leap.with_x(0) });
            onwards(data.exits[node as usize], d)
        };
        data.jumps.scan(node, ways, |exists, next, span| steps.add_if(exists, next, span.into()));
    }

    #[inline(always)]
    fn estimate(&self, node: u32) -> f64 {
        let open = self.data.span(self.goal - self.data.position(node));
        match &self.jump_point_landmarks {
            // The ends need not be jump points. The start must not seem to be nearer than those.
            Some(_) if node == self.ends[0] => f32::MAX.into(),
            Some((jump_point_landmarks, goal)) if node != self.ends[1] => {
                let (open, bound) =
                    (f64::from(open), f64::from(jump_point_landmarks.at(node).bound(goal, goal)));
                open.max(bound)
            }
            _ => open.into(),
        }
    }
}
