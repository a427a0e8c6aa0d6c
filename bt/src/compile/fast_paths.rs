//! Finds the [`FastPath`] of each node that can be active.
//!
//! Resuming ancestors divide the way to a node into *segments*. Within one, every tick starts from
//! the top and follows static transitions from test to test.

use crate::runtime::{CompiledNode, FastPath, NodeKind, Step, Test};
use crate::{Context, NodeId, Status};
use alloc::{collections::BTreeSet, vec, vec::Vec};

/// A node behind more tests has no fast path. This keeps the table's size linear.
const MAX_TEST_COUNT: usize = 64;

/// Where a tick goes next once static nodes are left out.
#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Test(NodeId),
    /// The start of a node that only the driver can start.
    Node(NodeId),
    /// The end of a policy's child, or a gate's `stop`.
    Exit,
}

/// For each node, the jump that starts it, and the jumps after its success and its failure.
struct Jumps {
    entries: Vec<Jump>,
    exits: Vec<[Jump; 2]>,
}

pub fn assign_fast_paths<C: Context>(nodes: &mut [CompiledNode<C>]) {
    let jumps: Jumps = compute_jumps(nodes);
    assign_paths(nodes, &jumps, NodeId::ROOT, NodeId::ROOT, Some(&FastPath::default()));
}

/// Whether the node has no effect of its own when it starts, so that a jump may pass it.
fn is_transparent<C: Context>(node: &CompiledNode<C>) -> bool {
    node.kind == NodeKind::Static && !node.declaration.gate && node.arguments.is_empty()
}

fn compute_jumps<C: Context>(nodes: &[CompiledNode<C>]) -> Jumps {
    let mut entries: Vec<Jump> = vec![Jump::Exit; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        entries[index] = match node.children.first() {
            _ if node.kind == NodeKind::Condition || node.declaration.gate => {
                Jump::Test(node.get_id())
            }
            Some(child) if is_transparent(node) => entries[child.index()],
            _ => Jump::Node(node.get_id()),
        };
    }
    let mut exits: Vec<[Jump; 2]> = Vec::with_capacity(nodes.len());
    for node in nodes {
        exits.push(node.continuations.map(|step| match step {
            Step::Enter(sibling) => entries[sibling.index()],
            Step::Finish(parent, Status::Failure) => exits[parent.index()][1],
            Step::Finish(parent, _) if !nodes[parent.index()].declaration.gate => {
                exits[parent.index()][0]
            }
            _ => Jump::Exit,
        }));
    }
    Jumps { entries, exits }
}

/// Assigns the paths in the subtree of `id`. `outer` leads to its ancestor `segment_start`, or is
/// `None` if no fast path does.
fn assign_paths<C: Context>(
    nodes: &mut [CompiledNode<C>],
    jumps: &Jumps,
    id: NodeId,
    segment_start: NodeId,
    outer: Option<&FastPath<C>>,
) {
    let node: &CompiledNode<C> = &nodes[id.index()];
    let (children, kind) = (node.children.clone(), node.kind);
    if kind == NodeKind::Condition || (is_transparent(node) && !node.declaration.resumes) {
        return children
            .iter()
            .for_each(|&child| assign_paths(nodes, jumps, child, segment_start, outer));
    }
    let mut path: Option<FastPath<C>> = outer.and_then(|outer| {
        let mut tests: Vec<Test<C>> = list_segment_tests(nodes, jumps, segment_start, id)?;
        if kind == NodeKind::Resuming && node.declaration.times_out {
            tests.push(create_test(node, [Some(0), None]));
        }
        let outer_tests =
            outer.iter().map(|test| create_test(&nodes[test.node.index()], test.skip_counts));
        match tests.len() {
            0 => Some(outer.clone()),
            count => {
                (outer.len() + count <= MAX_TEST_COUNT).then(|| outer_tests.chain(tests).collect())
            }
        }
    });
    match kind {
        NodeKind::Action => nodes[id.index()].fast_path = path.take(),
        NodeKind::Scoped => nodes[id.index()].fast_path = path.replace(FastPath::default()),
        _ => {}
    }
    children.iter().for_each(|&child| assign_paths(nodes, jumps, child, child, path.as_ref()));
}

/// The tests that can lead from the start of `first` to that of its descendant `target`, or `None`
/// if tests alone cannot.
fn list_segment_tests<C: Context>(
    nodes: &[CompiledNode<C>],
    jumps: &Jumps,
    first: NodeId,
    target: NodeId,
) -> Option<Vec<Test<C>>> {
    let get_successors = |test: NodeId| match jumps.exits[test.index()] {
        [_, on_failure] if nodes[test.index()].declaration.gate => {
            [jumps.entries[test.index() + 1], on_failure]
        }
        exits => exits,
    };
    let (mut reachable, mut pending) = (BTreeSet::new(), vec![jumps.entries[first.index()]]);
    while let Some(jump) = pending.pop() {
        if let Jump::Test(test) = jump
            && test < target
            && reachable.insert(test)
        {
            (reachable.len() <= MAX_TEST_COUNT).then_some(())?;
            pending.extend(get_successors(test));
        }
    }
    // Backwards from the target, the jumps that can lead to it.
    let (mut useful, mut tests) = (vec![jumps.entries[target.index()]], Vec::new());
    for &test in reachable.iter().rev() {
        let skip_counts = get_successors(test)
            .map(|jump| useful.iter().rev().position(|&it| it == jump).map(|it| it as u8));
        if skip_counts != [None; 2] {
            useful.push(Jump::Test(test));
            tests.push(create_test(&nodes[test.index()], skip_counts));
        }
    }
    tests.reverse();
    (useful.last() == Some(&jumps.entries[first.index()])).then_some(tests)
}

fn create_test<C: Context>(node: &CompiledNode<C>, skip_counts: [Option<u8>; 2]) -> Test<C> {
    let expected: Status = match skip_counts {
        [_, Some(0)] => Status::Failure,
        [Some(0), _] => Status::Success,
        _ => Status::Running,
    };
    Test { behavior: node.behavior.clone(), node: node.get_id(), expected, skip_counts }
}
