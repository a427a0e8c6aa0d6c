use super::Signature;
use crate::file::{Argument, ElementKey};
use crate::{Description, model::hash::Hash};
use alloc::{vec, vec::Vec};

/// A tree with every name resolved, and its calls not expanded.
pub struct Template<'a> {
    pub signature: Signature<'a>,
    pub root: Step<'a>,
}

impl<'a> Template<'a> {
    /// Iterates over its nodes in pre-order, without entering calls.
    pub fn iter_steps(&self) -> impl Iterator<Item = &Step<'a>> {
        let mut stack: Vec<&Step> = vec![&self.root];
        core::iter::from_fn(move || {
            let step: &Step = stack.pop()?;
            stack.extend(step.children.iter().rev());
            Some(step)
        })
    }
}

/// A node of a [`Template`].
pub struct Step<'a> {
    pub key: ElementKey,
    pub role: Role<'a>,
    /// Those that are written, by the index of their parameter. Variables are the template's.
    pub arguments: Vec<(usize, Argument)>,
    pub children: Vec<Step<'a>>,
    pub argument_hashes: Vec<Hash>,
}

/// The argument that is written for the parameter with this index.
pub fn given(arguments: &[(usize, Argument)], index: usize) -> Option<&Argument> {
    arguments.iter().find(|(own, _)| *own == index).map(|(_, argument)| argument)
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Node(&'a Description),
    /// A call of the template with this index.
    Call(usize),
    /// The `run-once` above the root of a tree that is marked so.
    RunOnce,
    /// A `fail` in the place of a disabled branch, or of a node that is in error.
    Absent,
}
