//! Decides which running branches each node interrupts before it starts.
//!
//! A derived action interrupts any other branch. A function that cannot fail, or a user's policy,
//! does so only if its branch is certain to take over, which depends on the next leaf.

use super::table::get_continuations;
use crate::node::Completion;
use crate::runtime::{CompiledNode, IdRange, NodeKind, Step};
use crate::{Context, NodeId, Status, Transition};
use alloc::vec::Vec;

/// The next leaf whose result is not known in advance.
#[derive(Clone, Copy, Default)]
struct NextLeaf {
    is_test: bool,
    /// The highest node that is entered on the way to it, and that contains it.
    entered: Option<NodeId>,
}

pub fn assign_preempted_ranges<C: Context>(
    nodes: &mut [CompiledNode<C>],
    completions: &[Completion],
) {
    visit_node(nodes, completions, NodeId::ROOT, Default::default());
}

/// Returns the next leaf on entering `id`, given those after its success and its failure.
fn visit_node<C: Context>(
    nodes: &mut [CompiledNode<C>],
    completions: &[Completion],
    id: NodeId,
    after: [NextLeaf; 2],
) -> NextLeaf {
    let (children, declaration) =
        (nodes[id.index()].children.clone(), nodes[id.index()].declaration);
    // The control flow of a policy is unknown. These are the most likely.
    let transition = declaration.transition.unwrap_or(match declaration.concurrent {
        true => Transition::advance_on_success,
        false => Transition::pass_through,
    });
    let mut on_entry: Vec<NextLeaf> = alloc::vec![NextLeaf::default(); children.len()];
    for (index, &child) in children.iter().enumerate().rev() {
        let steps: [Step; 2] = get_continuations(id, &children, index, transition);
        let after_child = steps.map(|step| match step {
            Step::Enter(sibling) => {
                let next: NextLeaf = on_entry[children.partition_point(|&it| it < sibling)];
                let later = next.entered.filter(|&it| !nodes[sibling.index()].subtree.contains(it));
                NextLeaf { entered: later.or(Some(sibling)), ..next }
            }
            Step::Finish(_, Status::Success) => after[0],
            _ => after[1],
        });
        let next: NextLeaf = visit_node(nodes, completions, child, after_child);
        // A test in the first child counts only if it can fail this node.
        let is_inside =
            |leaf: &NextLeaf| leaf.entered.is_none_or(|it| nodes[id.index()].subtree.contains(it));
        on_entry[index] = match steps {
            _ if index > 0 || !next.is_test || !is_inside(&next) => next,
            _ if declaration.never_fails_at_start => NextLeaf::default(),
            [Step::Finish(_, Status::Success), Step::Finish(_, Status::Success)] => after[0],
            [Step::Enter(_), Step::Enter(_)]
                if after_child.iter().all(|it| !it.is_test && is_inside(it)) =>
            {
                NextLeaf::default()
            }
            _ => next,
        };
    }
    let next: NextLeaf = match completions[id.index()] {
        Completion::Fallible => NextLeaf { is_test: true, entered: None },
        Completion::Infallible => after[0],
        Completion::Unknown => on_entry.first().copied().unwrap_or_default(),
    };
    if declaration.preempts && nodes[id.index()].kind != NodeKind::Static {
        nodes[id.index()].preempted = match (next.is_test, next.entered) {
            (true, None) => IdRange::EMPTY,
            // The composites that finish before the test interrupt their branches in any case.
            (true, Some(entered)) => IdRange { start: id.0, length: entered.0 - id.0 },
            (false, None) => IdRange::ALL,
            // A branch that is about to be entered continues.
            (false, Some(entered)) => nodes[entered.index()].subtree.complement(),
        };
    }
    next
}
