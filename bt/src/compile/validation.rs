//! Checks each node's parameters and children against its description.

use super::{BuildError, spec::NodeSpec};
use crate::{Context, NodeInfo, Outline, Status, Transition};
use alloc::{format, string::String};

pub fn validate_nodes<C: Context>(
    outline: &Outline,
    specs: &[NodeSpec<C>],
) -> Result<(), BuildError> {
    let mut nodes = outline.nodes().iter().zip(specs);
    nodes.try_for_each(|(node, spec)| validate_node(outline, node, spec.declaration.transition))
}

fn validate_node(
    outline: &Outline,
    NodeInfo { id, description, arguments, bound, children, .. }: &NodeInfo,
    transition: Option<fn(usize, Status) -> Transition>,
) -> Result<(), BuildError> {
    let mut params = description.params.iter().zip(arguments);
    if let Some((param, value)) = params.find(|(param, value)| !param.allows(value)) {
        return Err(BuildError::OutOfRange {
            node: outline.path(*id),
            param: param.name.clone(),
            value: value.clone(),
            min: param.min,
            max: param.max,
        });
    }
    if !description.children.contains(&children.len()) {
        return Err(BuildError::ChildCount {
            node: outline.path(*id),
            found: children.len(),
            allowed: description.children.clone(),
        });
    }
    let get_literal = |index: usize| bound[index].is_none().then_some(&arguments[index]);
    let conflict: Option<String> = description.find_conflict(children.len(), get_literal);
    match conflict.or_else(|| find_backward_transition(transition?, children.len())) {
        Some(reason) => Err(BuildError::Conflict { node: outline.path(*id), reason }),
        None => Ok(()),
    }
}

/// A transition to an earlier child could make a tick endless.
fn find_backward_transition(
    transition: fn(usize, Status) -> Transition,
    child_count: usize,
) -> Option<String> {
    (0..child_count).find_map(|index| {
        Status::FINISHED.into_iter().find_map(|status| match transition(index, status) {
            Transition::Child(next) if next <= index => Some(format!(
                "`transition` leads from child {index} to child {next} on {status:?}; expected a later child"
            )),
            _ => None,
        })
    })
}
