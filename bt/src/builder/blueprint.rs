use super::{Boxed, Labelled};
use crate::compile::{TreeSpec, compile_tree};
use crate::node::{ActionRole, ConditionRole};
use crate::{BuildError, Context, Describe, Tree};
use alloc::string::String;

/// A node, with all below it, that is not built yet. Every derived leaf and every builder is one.
///
/// It has no context type until it is built, so one subtree can serve several contexts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node",
    note = "wrap a closure in `action(..)` or `condition(..)`",
    note = "a function `has_ammo` marked `#[bt::condition]` or `#[bt::action]` has the node `HasAmmo`",
    note = "a struct derives `Action` or `Condition`; a composite or decorator goes in `composite(..)` or `.decorate(..)`"
)]
pub trait Blueprint: Sized + Send + Sync + 'static {
    /// Names this node in diagrams, tests and saved games.
    fn label(self, label: impl Into<String>) -> Labelled<Self> {
        Labelled { node: self, label: label.into() }
    }

    /// Hides this node's type, for trees that are put together at run time.
    fn boxed<C: Context>(self) -> Boxed<C>
    where
        Self: Node<C>,
    {
        Boxed::new(self)
    }

    /// Makes this node the root of a tree for the context `C`.
    ///
    /// # Panics
    /// If [`try_build`](Self::try_build) would fail. Use that for trees made from data.
    #[track_caller]
    fn build<C: Context>(self) -> Tree<C>
    where
        Self: Node<C>,
    {
        match self.try_build() {
            Ok(tree) => tree,
            Err(error) => panic!("{error}"),
        }
    }

    /// Makes this node the root of a tree for the context `C`.
    ///
    /// # Errors
    /// If a parameter is out of its range or at odds with another, a node has the wrong number of
    /// children, or the tree is over 256 levels deep or has over a million nodes.
    fn try_build<C: Context>(self) -> Result<Tree<C>, BuildError>
    where
        Self: Node<C>,
    {
        let mut spec: TreeSpec<C> = TreeSpec::default();
        self.lower(&mut spec)?;
        compile_tree(spec)
    }
}

pub trait LeafRole {}

impl LeafRole for ActionRole {}
impl LeafRole for ConditionRole {}

// The derives write the `Node` impls of leaves. With a blanket one, rustc would blame the whole tree
// for a leaf of the wrong context.
#[diagnostic::do_not_recommend]
impl<N: Describe<Role: LeafRole>> Blueprint for N {}

/// A [`Blueprint`] whose every node works on the context `C`.
///
/// Derives and builders implement it. Name it to return a subtree from a function:
///
/// ```
/// use bt::prelude::*;
///
/// #[derive(Context)]
/// struct Guard<'a> {
///     rested: &'a mut bool,
/// }
///
/// fn rest(seconds: f32) -> impl Node<Guard<'static>> {
///     sequence()
///         .child(wait(seconds))
///         .child(action(|guard: &mut Guard| *guard.rested = true))
/// }
///
/// let tree = rest(2.0).forever().build::<Guard>();
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a node for the context `{C}`")]
pub trait Node<C: Context>: Blueprint {
    #[doc(hidden)]
    fn lower(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError>;
}
