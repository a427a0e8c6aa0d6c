use super::{Blueprint, Node};
use crate::{BuildError, Context, compile::TreeSpec};
use alloc::boxed::Box;

/// Any node for the context `C`, with its type erased, for trees that are assembled at run time.
///
/// Boxed and typed nodes mix freely, and compile to the same node table.
///
/// ```
/// use bt::prelude::*;
///
/// enum Step {
///     Say(&'static str),
///     Pause(f32),
/// }
///
/// let steps = [Step::Say("Halt!"), Step::Pause(2.0)];
/// let nodes = steps.map(|step| match step {
///     Step::Say(text) => log(text).boxed(),
///     Step::Pause(seconds) => wait(seconds).boxed(),
/// });
/// let tree = sequence().children(nodes).try_build::<()>()?;
/// # Ok::<(), bt::BuildError>(())
/// ```
#[must_use = "a node does nothing until it is in a tree"]
#[doc(alias = "erased", alias = "dynamic")]
pub struct Boxed<C: Context>(Box<Lower<C>>);

type Lower<C> = dyn FnOnce(&mut TreeSpec<C>) -> Result<(), BuildError> + Send + Sync;

impl<C: Context> Boxed<C> {
    pub(super) fn new(node: impl Node<C>) -> Self {
        Self(Box::new(|spec| node.lower(spec)))
    }
}

impl<C: Context> Blueprint for Boxed<C> {}

impl<C: Context> Node<C> for Boxed<C> {
    fn lower(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        self.0(spec)
    }
}
