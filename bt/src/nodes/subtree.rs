use crate::{Decorator, Transition};
use alloc::string::String;

/// Calls another tree of a file, and returns its status. The call has variables of its own.
#[derive(Decorator, Clone, Debug)]
#[decorator(transition = Transition::pass_through)]
pub struct Subtree {
    /// The name of the tree.
    pub tree: String,
}

impl<Ctx> Decorator<Ctx> for Subtree {}
