//! Creates the rows of the node table.

use super::{layout::Allocation, spec::NodeSpec};
use crate::runtime::{CompiledNode, IdRange, SharedBehavior, Step};
use crate::{Context, NodeId, NodeInfo, Outline, Status, Transition};
use alloc::{collections::BTreeMap, vec::Vec};

/// The rows, without their preempted ranges and fast paths.
pub fn create_nodes<C: Context>(
    outline: &Outline,
    specs: Vec<NodeSpec<C>>,
    allocation: &mut Allocation,
) -> Vec<CompiledNode<C>> {
    let mut arguments: BTreeMap<Option<NodeId>, Vec<usize>> = BTreeMap::new();
    for (index, variable) in outline.variables().iter().enumerate().filter(|(_, it)| it.is_argument)
    {
        arguments.entry(variable.scope).or_default().push(index);
    }
    let create_node =
        |(NodeInfo { id, parent, children, .. }, spec): (&NodeInfo, NodeSpec<C>)| CompiledNode {
            behavior: SharedBehavior::from((spec.factory)(
                *id,
                &mut allocation.layout,
                allocation.cells[id.index()],
            )),
            fast_path: None,
            shortcuts: [Step::Enter(*id); 2],
            continuations: Status::FINISHED.map(|status| Step::Return(*id, status)),
            kind: spec.kind,
            subtree: IdRange { start: id.0, length: 1 },
            parent: parent.unwrap_or(NodeId::NONE),
            children: children.as_slice().into(),
            preempted: IdRange::EMPTY,
            child_states: allocation.child_states[id.index()].clone(),
            repeat_flags: 0..0,
            arguments: arguments.remove(&Some(*id)).unwrap_or_default().into(),
            contains_deadline: spec.has_deadline,
            declaration: spec.declaration,
        };
    let mut nodes: Vec<CompiledNode<C>> =
        outline.nodes().iter().zip(specs).map(create_node).collect();
    for index in (0..nodes.len()).rev() {
        link_children(&mut nodes, index);
        let (end, offsets) =
            (index + nodes[index].subtree.length as usize, &allocation.flag_offsets);
        nodes[index].repeat_flags = offsets[index]..offsets[end];
    }
    for index in 0..nodes.len() {
        nodes[index].shortcuts = nodes[index].continuations.map(|step| find_shortcut(&nodes, step));
    }
    nodes
}

/// The last of the `Finish` steps that follow from `step` with no gate in between.
fn find_shortcut<C: Context>(nodes: &[CompiledNode<C>], step: Step) -> Step {
    if let Step::Finish(id, status) = step
        && !nodes[id.index()].declaration.gate
        && let next @ Step::Finish(..) =
            nodes[id.index()].shortcuts[usize::from(status == Status::Failure)]
    {
        return next;
    }
    step
}

/// Completes the node at `index` from its children, and tells each where the driver continues.
fn link_children<C: Context>(nodes: &mut [CompiledNode<C>], index: usize) {
    let (parent, later_nodes) = nodes[index..].split_first_mut().expect("the index is in range");
    for (child_index, child) in parent.children.iter().enumerate() {
        let child: &mut CompiledNode<C> = &mut later_nodes[child.index() - index - 1];
        parent.subtree.length += child.subtree.length;
        parent.contains_deadline |= child.contains_deadline;
        let id = NodeId(index as u32);
        child.continuations = match parent.declaration.transition {
            Some(transition) => get_continuations(id, &parent.children, child_index, transition),
            None => Status::FINISHED.map(|status| Step::Deliver(id, child_index as u32, status)),
        };
    }
}

/// The steps that follow the success and the failure of the child at `child_index`.
pub fn get_continuations(
    parent: NodeId,
    children: &[NodeId],
    child_index: usize,
    transition: fn(usize, Status) -> Transition,
) -> [Step; 2] {
    Status::FINISHED.map(|status| match transition(child_index, status) {
        Transition::Child(next) => {
            children.get(next).map_or(Step::Finish(parent, status), |&id| Step::Enter(id))
        }
        Transition::Succeed => Step::Finish(parent, Status::Success),
        Transition::Fail => Step::Finish(parent, Status::Failure),
    })
}
