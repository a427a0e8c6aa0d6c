use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Cell, Moves, cell_landmarks::CellLandmarks, centre, jump_point_landmarks::JumpPointLandmarks,
    jumps::Jumps,
};
use crate::{
    collections::chunked_vec::ChunkedVec,
    math::{content_hash::ContentHash, point::Embedded},
    query::nav_query::NavLocation,
    search::islands::{self, NO_ISLAND},
};

/// In turning order, so that the even ones are straight and each diagonal lies between its parts.
pub(super) const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

/// The lengths of a straight and a diagonal step. Whole numbers add up exactly, so that equally
/// long ways tie, and the ratio is √2 to seven figures.
pub(super) const STEP: [u32; 2] = [985, 1393];

/// A value for each node. A clone of a grid copies only the chunks that it changes.
pub(super) type NodeTable<T> = ChunkedVec<T, 4096>;

/// The cells of a grid and its tables, by rows, within a border of walls. A cell's place in them
/// is its node, and a node is open if the agent fits there.
#[derive(Clone, Debug)]
pub(super) struct GridData {
    pub size: IVec2,
    pub moves: Moves,
    pub agent_width: i32,
    pub origin: Vec3,
    pub cell_size: f32,
    pub content_hash: ContentHash,
    /// Of the cells' costs alone.
    pub contents: ContentHash,
    /// Of the set of opaque cells.
    pub opacity_hash: ContentHash,
    pub cells: NodeTable<Cell>,
    /// The cells that the grid was created with.
    #[cfg(feature = "serde")]
    pub original_cells: Arc<NodeTable<Cell>>,
    /// How many cells have each cost.
    pub cost_counts: Vec<u32>,
    /// The least and the greatest cost of a walkable cell.
    pub cost_range: [u8; 2],
    /// [`NO_ISLAND`] where a node is not open.
    pub islands: NodeTable<u32>,
    /// No island has this number or a higher one.
    pub next_island: u32,
    /// A bit for each direction in which a step can be taken.
    pub exits: NodeTable<u8>,
    /// From a node to the next in each direction.
    pub offsets: [i32; 8],
    /// Empty unless the moves are [`Moves::Eight`].
    pub jumps: Jumps,
    /// Only while no node has opened or closed since it was made.
    pub jump_point_landmarks: Option<Arc<JumpPointLandmarks>>,
    /// Only while no step has got cheaper since they were taken.
    pub cell_landmarks: Option<Arc<CellLandmarks>>,
}

impl GridData {
    pub fn new(size: IVec2, cell: &mut dyn FnMut(IVec2) -> Cell) -> Self {
        let padded = rectangle(IVec2::NEG_ONE, size);
        let is_inside = |at: IVec2| at.as_uvec2().cmplt(size.as_uvec2()).all();
        let cells: Vec<Cell> =
            padded.map(|at| if is_inside(at) { cell(at) } else { Cell::WALL }).collect();
        let cells: NodeTable<Cell> = NodeTable::from_slice(&cells);
        let mut data = Self {
            size,
            moves: Moves::default(),
            agent_width: 1,
            origin: Vec3::ZERO,
            cell_size: 1.0,
            content_hash: ContentHash::NONE,
            contents: ContentHash::NONE,
            opacity_hash: ContentHash::NONE,
            #[cfg(feature = "serde")]
            original_cells: Arc::new(cells.clone()),
            cells,
            cost_counts: vec![0; 256],
            cost_range: [1, 1],
            islands: NodeTable::default(),
            next_island: 0,
            exits: NodeTable::default(),
            offsets: DIRECTIONS.map(|step| step.y * (size.x + 2) + step.x),
            jumps: Jumps::default(),
            jump_point_landmarks: None,
            cell_landmarks: None,
        };
        for at in rectangle(IVec2::ZERO, size - 1) {
            let (node, cell) = (data.node(at), data.cell(at));
            data.toggle_contents(node, cell);
            data.cost_counts[usize::from(cell.cost)] += 1;
        }
        data.update_cost_range();
        data.prepare();
        data
    }

    /// Makes every table afresh.
    pub fn prepare(&mut self) {
        let count = self.cells.len();
        let mut islands: Vec<u32> = vec![NO_ISLAND; count];
        for at in rectangle(IVec2::ZERO, self.size - 1).filter(|&at| self.fits(at)) {
            islands[self.node(at) as usize] = 0;
        }
        self.islands = NodeTable::from_slice(&islands);
        let exits: Vec<u8> = (0..count as u32).map(|node| self.find_exits(node)).collect();
        self.exits = NodeTable::from_slice(&exits);
        let open = (0..count as u32).filter(|&node| self.is_open(node));
        self.islands =
            NodeTable::from_slice(&islands::label(count, open, |node| self.joined(node)));
        self.next_island = count as u32;
        self.jumps = match self.moves {
            Moves::Eight => Jumps::new(&exits, self.offsets),
            _ => Jumps::default(),
        };
        (self.jump_point_landmarks, self.cell_landmarks) = (None, None);
        self.compute_landmark_distances();
    }

    /// Measures the landmarks that searches would use, unless they are there.
    pub fn compute_landmark_distances(&mut self) {
        match self.can_jump() {
            _ if self.has_landmarks() => {}
            true => self.jump_point_landmarks = Some(Arc::new(JumpPointLandmarks::new(self))),
            false => self.cell_landmarks = CellLandmarks::new(self).map(Arc::new),
        }
        self.update_content_hash();
    }

    pub fn has_landmarks(&self) -> bool {
        if self.can_jump() {
            self.jump_point_landmarks.is_some()
        } else {
            self.cell_landmarks.is_some()
        }
    }

    pub fn toggle_contents(&mut self, node: u32, cell: Cell) {
        self.contents.toggle(u64::from(node) << 8 | u64::from(cell.cost));
        if cell.is_opaque() {
            self.opacity_hash.toggle(node.into());
        }
    }

    /// Call this after any change. Landmarks count, since a paused search must not go on with
    /// other estimates.
    pub fn update_content_hash(&mut self) {
        let rules = [self.size.x, self.agent_width, self.moves as i32, self.has_landmarks().into()];
        let content_hash = rules
            .into_iter()
            .fold(self.contents, |content_hash, rule| content_hash.with(rule as u64));
        self.content_hash = content_hash.with_floats(self.origin.extend(self.cell_size).to_array());
    }

    /// Whether searches can leap over open ground, which takes equal costs and the usual moves.
    pub fn can_jump(&self) -> bool {
        self.moves == Moves::Eight && self.cost_range[0] == self.cost_range[1]
    }

    pub fn update_cost_range(&mut self) {
        let mut used = (1..=u8::MAX).filter(|&cost| self.cost_counts[usize::from(cost)] > 0);
        let least = used.next().unwrap_or(1);
        self.cost_range = [least, used.next_back().unwrap_or(least)];
    }

    /// Whether the agent's square is on walkable cells when it stands here.
    pub fn fits(&self, at: IVec2) -> bool {
        let (min, max) = (at - (self.agent_width - 1) / 2, at + self.agent_width / 2);
        self.has(min)
            && self.has(max)
            && rectangle(min, max).all(|at| self.cells[self.node(at) as usize].is_walkable())
    }

    pub fn find_exits(&self, node: u32) -> u8 {
        if !self.is_open(node) {
            return 0;
        }
        let open: [bool; 8] = std::array::from_fn(|d| self.is_open(self.step(node, d)));
        (0..8).fold(0, |exits, d| {
            let allowed = d % 2 == 0 || self.moves.allows_diagonal(open[d - 1], open[(d + 1) % 8]);
            exits | u8::from(open[d] & allowed) << d
        })
    }

    /// Enough of a node's neighbours to hold its island together.
    pub fn joined(&self, node: u32) -> impl Iterator<Item = u32> + use<> {
        let needed = if self.moves == Moves::EightBetweenCorners { 0xff } else { 0x55 };
        let offsets = self.offsets;
        directions(self.exits[node as usize] & needed)
            .map(move |d| node.wrapping_add_signed(offsets[d]))
    }

    #[inline]
    pub fn has(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    pub fn cell(&self, at: IVec2) -> Cell {
        if self.has(at) { self.cells[self.node(at) as usize] } else { Cell::WALL }
    }

    #[inline]
    pub fn node(&self, at: IVec2) -> u32 {
        ((at.y + 1) * (self.size.x + 2) + at.x + 1) as u32
    }

    #[inline]
    pub fn open_node(&self, at: IVec2) -> Option<u32> {
        self.has(at).then(|| self.node(at)).filter(|&node| self.is_open(node))
    }

    #[inline]
    pub fn position(&self, node: u32) -> IVec2 {
        let stride = self.size.x as u32 + 2;
        IVec2::new((node % stride) as i32, (node / stride) as i32) - 1
    }

    #[inline]
    pub fn is_open(&self, node: u32) -> bool {
        self.islands[node as usize] != NO_ISLAND
    }

    #[inline]
    pub fn step(&self, node: u32, direction: usize) -> u32 {
        node.wrapping_add_signed(self.offsets[direction])
    }

    #[inline]
    pub fn cost(&self, node: u32) -> u8 {
        self.cells[node as usize].cost
    }

    /// The length of the shortest way over open ground, in the units of [`STEP`].
    #[inline]
    pub fn span(&self, offset: IVec2) -> u32 {
        let gap = offset.abs().as_uvec2();
        let diagonal = if self.moves == Moves::Four { 2 * STEP[0] } else { STEP[1] };
        STEP[0] * gap.max_element() + (diagonal - STEP[0]) * gap.min_element()
    }

    /// A cost in the units of [`STEP`], in those of the world.
    pub fn in_world_units(&self, cost: f64) -> f32 {
        (cost / f64::from(STEP[0])) as f32 * self.cell_size
    }

    /// From the agent's middle in the world to the units in which a node is a unit square.
    #[inline]
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        (point - self.origin.xz()) / self.cell_size - self.shift()
    }

    #[inline]
    pub fn to_world(&self, local: Vec2) -> Vec3 {
        self.origin + ((local + self.shift()) * self.cell_size).to_3d()
    }

    pub fn middle(&self, cell: IVec2) -> NavLocation {
        NavLocation { position: self.to_world(centre(cell)), node: self.node(cell) }
    }

    fn shift(&self) -> f32 {
        if self.agent_width % 2 == 0 { 0.5 } else { 0.0 }
    }
}

/// The numbers of the bits that are set.
#[inline]
pub(super) fn directions(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The direction of a step, from the signs of its parts.
#[inline]
pub(super) fn direction_of(offset: IVec2) -> usize {
    let IVec2 { x, y } = offset.signum() + 1;
    [5, 6, 7, 4, 0, 0, 3, 2, 1][(3 * y + x) as usize]
}

/// The cells between two corners, both included, by rows.
pub(super) fn rectangle(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| IVec2::new(x, y)))
}
