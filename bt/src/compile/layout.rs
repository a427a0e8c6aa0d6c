//! Assigns each node's state to the cells and words of a block.
//!
//! One branch runs at a time in a scope. The scope's leaves therefore share one cell for their
//! runs, and its resuming policies share one cell for each level of nesting.

use super::spec::NodeSpec;
use crate::runtime::{NodeCells, NodeKind, RepeatFlags, StateLayout};
use crate::{Context, Kind, NodeId, Outline};
use alloc::{vec, vec::Vec};
use core::{alloc::Layout, ops::Range};

pub struct Allocation {
    pub layout: StateLayout,
    pub run_cell_count: usize,
    /// By node.
    pub cells: Vec<NodeCells>,
    /// By node, the words for the states of its children.
    pub child_states: Vec<Range<u32>>,
    /// By node and for one past the last, the number of repeat flags that precede it.
    pub flag_offsets: Vec<u32>,
}

pub fn allocate_state<C: Context>(outline: &Outline, specs: &[NodeSpec<C>]) -> Allocation {
    let cells: Vec<NodeCells> = vec![NodeCells::default(); specs.len()];
    let mut allocator = CellAllocator { outline, specs, capacities: Vec::new(), cells };
    allocator.assign_runs(NodeId::ROOT, &mut Vec::new(), 1);
    let run_cell_count: usize = allocator.capacities.len();
    allocator.assign_private_cells(NodeId::ROOT, false);

    let mut flag_offsets: Vec<u32> = vec![0];
    for (index, spec) in specs.iter().enumerate() {
        flag_offsets.push(flag_offsets[index] + u32::from(spec.kind.has_start_hook()));
    }
    let mut word_count: u32 = RepeatFlags::get_word_count(flag_offsets[specs.len()]);
    let child_states = outline.nodes().iter().zip(specs).map(|(node, spec)| {
        let first: u32 = word_count;
        word_count += match spec.declaration.records_results {
            true => node.children.len() as u32,
            false => u32::from(spec.kind == NodeKind::Scoped),
        };
        first..word_count
    });
    let child_states: Vec<Range<u32>> = child_states.collect();
    let layout = StateLayout::new(&allocator.capacities, word_count as usize);
    Allocation { layout, run_cell_count, cells: allocator.cells, child_states, flag_offsets }
}

struct CellAllocator<'a, C: Context> {
    outline: &'a Outline,
    specs: &'a [NodeSpec<C>],
    capacities: Vec<Layout>,
    cells: Vec<NodeCells>,
}

impl<C: Context> CellAllocator<'_, C> {
    /// `scope` holds the shared cell of each level. Leaves use level 0, and a resuming policy `level`.
    fn assign_runs(&mut self, id: NodeId, scope: &mut Vec<Option<usize>>, mut level: usize) {
        let spec: &NodeSpec<C> = &self.specs[id.index()];
        if let Some(layout) = spec.run_layout {
            let own_level: usize = if spec.kind == NodeKind::Resuming { level } else { 0 };
            scope.resize(scope.len().max(own_level + 1), None);
            let cell: usize = *scope[own_level].get_or_insert_with(|| self.add_cell(layout));
            let capacity: &mut Layout = &mut self.capacities[cell];
            *capacity = Layout::from_size_align(
                capacity.size().max(layout.size()),
                capacity.align().max(layout.align()),
            )
            .expect("the state fits in memory");
            self.cells[id.index()].run = Some(cell);
            level += 1;
        }
        let mut inner_scope: Vec<Option<usize>> = Vec::new();
        for &child in &self.outline[id].children {
            if spec.declaration.concurrent {
                inner_scope.clear();
            }
            match spec.kind {
                NodeKind::Scoped => self.assign_runs(child, &mut inner_scope, 1),
                _ => self.assign_runs(child, scope, level),
            }
        }
    }

    /// `is_scored` says whether a composite can ask the node for its score.
    fn assign_private_cells(&mut self, id: NodeId, is_scored: bool) {
        let (spec, node) = (&self.specs[id.index()], &self.outline[id]);
        let has_score: bool = is_scored && node.description.kind == Kind::Decorator;
        self.cells[id.index()] = NodeCells {
            memory: spec.memory_layout.map(|layout| self.add_cell(layout)),
            copy: spec.copy_layout.map(|layout| self.add_cell(layout)),
            score_copy: spec.copy_layout.filter(|_| has_score).map(|layout| self.add_cell(layout)),
            ..self.cells[id.index()]
        };
        let reads_scores: bool =
            node.description.kind == Kind::Composite && spec.kind != NodeKind::Static;
        for (index, &child) in node.children.iter().enumerate() {
            let passes_score: bool = is_scored && spec.declaration.scored_child == Some(index);
            self.assign_private_cells(child, reads_scores || passes_score);
        }
    }

    fn add_cell(&mut self, capacity: Layout) -> usize {
        self.capacities.push(capacity);
        self.capacities.len() - 1
    }
}
