use super::{Blueprint, Node};
use crate::compile::{CompileNode, TreeSpec};
use crate::node::CompositeRole;
use crate::{BuildError, Context, Describe};
use alloc::vec::Vec;

/// A composite or decorator `P` with the children `L`. Its type spells out the whole subtree.
///
/// The compiler's default recursion limit allows about 120 calls of [`child`](Self::child) along
/// any path from the root. Beyond that, use [`children`](Self::children) or
/// [`boxed`](Blueprint::boxed).
#[must_use = "a node does nothing until it is in a tree"]
#[derive(Clone)]
pub struct Branch<P, L = ()> {
    pub(crate) policy: P,
    children: L,
}

/// The decorator `D` over the node `N`.
pub type Decorated<D, N> = Branch<D, One<(), N>>;

/// Starts a branch under your own [`Composite`](trait@crate::Composite).
pub fn composite<P: Describe<Role = CompositeRole>>(policy: P) -> Branch<P> {
    Branch { policy, children: () }
}

impl<D, N> Decorated<D, N> {
    pub(crate) fn new(policy: D, child: N) -> Self {
        Self { policy, children: One((), child) }
    }
}

impl<P: Describe<Role = CompositeRole>, L> Branch<P, L> {
    /// Adds a child after the others.
    pub fn child<N: Blueprint>(self, child: N) -> Branch<P, One<L, N>> {
        Branch { policy: self.policy, children: One(self.children, child) }
    }

    /// Adds any number of children of one type, which may be [`Boxed`](crate::Boxed).
    pub fn children<N: Blueprint>(
        self,
        children: impl IntoIterator<Item = N>,
    ) -> Branch<P, Many<L, N>> {
        Branch {
            policy: self.policy,
            children: Many(self.children, children.into_iter().collect()),
        }
    }
}

impl<P: Describe, L: Send + Sync + 'static> Blueprint for Branch<P, L> {}

impl<C: CompileNode<P, P::Role>, P: Describe, L: NodeList<C>> Node<C> for Branch<P, L> {
    fn lower(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        spec.open_node(self.policy)?;
        self.children.lower_all(spec)?;
        spec.close_node();
        Ok(())
    }
}

/// The list `L` followed by one child.
#[derive(Clone)]
pub struct One<L, N>(L, N);

/// The list `L` followed by any number of children of one type.
#[derive(Clone)]
pub struct Many<L, N>(L, Vec<N>);

/// [`Node`] for a list of children.
pub trait NodeList<C: Context>: Send + Sync + 'static {
    fn lower_all(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError>;
}

impl<C: Context> NodeList<C> for () {
    fn lower_all(self, _: &mut TreeSpec<C>) -> Result<(), BuildError> {
        Ok(())
    }
}

impl<C: Context, L: NodeList<C>, N: Node<C>> NodeList<C> for One<L, N> {
    fn lower_all(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        self.0.lower_all(spec)?;
        self.1.lower(spec)
    }
}

impl<C: Context, L: NodeList<C>, N: Node<C>> NodeList<C> for Many<L, N> {
    fn lower_all(self, spec: &mut TreeSpec<C>) -> Result<(), BuildError> {
        self.0.lower_all(spec)?;
        self.1.into_iter().try_for_each(|child| child.lower(spec))
    }
}
