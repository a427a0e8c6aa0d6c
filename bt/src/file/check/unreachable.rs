//! Finds the children that follow one that never finishes.

use super::{Role, Step};
use crate::Description;
use crate::file::{DiagnosticMessage, ElementKey};
use alloc::format;

/// A warning for each child of `parent` that is never ticked.
pub fn check_children(parent: &Step) -> impl Iterator<Item = (ElementKey, DiagnosticMessage)> {
    let is_ordered: bool = get_description(parent).is_some_and(|node| node.control_flow.ordered);
    let mut children = parent.children.iter();
    let blocker: Option<&str> = is_ordered.then(|| children.find_map(find_endless_node)).flatten();
    children.filter_map(move |child| {
        let name: &str = blocker?;
        let message =
            format!("unreachable node: the preceding sibling `{name}` always returns `Running`");
        Some((child.key, DiagnosticMessage::warning(message).help("move it up, or remove it")))
    })
}

/// The name of the node that keeps this branch from finishing.
fn find_endless_node<'a>(step: &Step<'a>) -> Option<&'a str> {
    match get_description(step)? {
        node if node.control_flow.follows_child => find_endless_node(step.children.first()?),
        node => node.control_flow.never_finishes.then_some(&node.name),
    }
}

fn get_description<'a>(step: &Step<'a>) -> Option<&'a Description> {
    if let Role::Node(description) = step.role { Some(description) } else { None }
}
