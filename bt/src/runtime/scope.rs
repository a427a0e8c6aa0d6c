//! Tracks which branch of a scope is running, and preempts and interrupts it.

use super::observed::{Notification, Notify};
use super::table::State;
use super::{ChildState, CompiledNode, NodeKind, Program, RepeatFlags};
use crate::node::Environment;
use crate::{BorrowedContext, Cause, Change, Context, NodeId, Outcome};
use core::{cell::Cell, iter::successors};

/// One scope of a brain, during one call from the game.
pub struct Scope<'d, C: Context> {
    pub state: State<'d, C>,
    pub notify: Option<Notify<'d>>,
    /// The scope's active node. If nothing runs, it is the policy that owns the scope, or
    /// [`NodeId::NONE`] in the outermost scope.
    pub active_node: &'d Cell<u32>,
    /// The active node before this tick.
    pub previous_active_node: NodeId,
    /// The highest node whose repeat flags a change of branch in this scope may clear.
    pub root: NodeId,
    /// Whether the policy that owns the scope is periodic.
    pub is_periodic: bool,
    /// The nearest enclosing scope in which another branch may still be running.
    pub outer: Option<&'d Self>,
    /// True only if there is no observer, and no branch but the one being ticked is running.
    pub is_uncontested: Cell<bool>,
}

impl<'d, C: Context> Scope<'d, C> {
    /// The outermost scope.
    #[inline]
    pub fn new(
        state: State<'d, C>,
        notify: Option<Notify<'d>>,
        active_node: &'d Cell<u32>,
    ) -> Self {
        let previous_active_node = NodeId(active_node.get());
        let root: NodeId = NodeId::ROOT;
        let is_uncontested = Cell::new(notify.is_none() && previous_active_node == NodeId::NONE);
        Self {
            state,
            notify,
            active_node,
            previous_active_node,
            root,
            is_periodic: false,
            outer: None,
            is_uncontested,
        }
    }

    #[inline]
    pub fn get_program(&self) -> &'d Program<C> {
        self.state.get_data()
    }

    #[inline]
    pub fn get_active_node(&self) -> NodeId {
        NodeId(self.active_node.get())
    }

    #[inline]
    pub fn is_running(&self, node: &CompiledNode<C>) -> bool {
        node.subtree.contains(self.get_active_node())
    }

    #[inline]
    pub fn get_repeat_flags(&self) -> RepeatFlags<'d> {
        RepeatFlags(self.state.get_words())
    }

    /// Prepares `node`'s `start` hook by interrupting the branches that it preempts. Returns true
    /// if its repeat flag has spared one instead.
    #[inline]
    pub fn prepare_start(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
    ) -> bool {
        !self.is_uncontested.get() && self.preempt_before_start(ctx, env, node)
    }

    #[inline(never)]
    fn preempt_before_start(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
    ) -> bool {
        let mut has_spared: bool = false;
        for scope in successors(Some(self), |scope| scope.outer) {
            if scope.has_other_branch(node) && node.preempted.contains(scope.get_active_node()) {
                has_spared = self.has_repeat_flag(node);
                if !has_spared {
                    scope.preempt_branch(ctx, env, node);
                }
            }
        }
        self.report(node, Change::Started);
        has_spared
    }

    /// Makes `node`, which has returned `Running`, the active node.
    #[inline]
    pub fn activate<const UNCONTESTED: bool>(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
    ) {
        let is_uncontested: bool = self.is_uncontested.replace(false);
        if !UNCONTESTED && !is_uncontested && self.has_other_branch(node) {
            self.preempt_branch(ctx, env, node);
        }
        self.active_node.set(node.get_id().0);
        if env.has_repeat_flags {
            self.clear_stale_flags(node);
        }
    }

    /// Clears the stale flags below the ancestor of `node` that has selected another child.
    #[inline(never)]
    fn clear_stale_flags(&self, node: &CompiledNode<C>) {
        // An enclosing policy may yet fail, and leave the other branch running.
        if successors(self.outer, |scope| scope.outer).any(|scope| scope.has_other_branch(node)) {
            return;
        }
        let fork = self.get_program().iter_path(node.get_id(), NodeId::NONE).find(|ancestor| {
            ancestor.get_id() == self.root || ancestor.subtree.contains(self.previous_active_node)
        });
        fork.inspect(|fork| self.get_repeat_flags().clear_stale(fork.repeat_flags.clone()));
    }

    /// Whether this scope's active node is in a branch other than that of `node`, which is starting.
    #[inline]
    fn has_other_branch(&self, node: &CompiledNode<C>) -> bool {
        let active = self.get_program().nodes.get(self.get_active_node().index());
        active.is_some_and(|active| !active.subtree.contains(node.get_id()))
    }

    #[inline]
    fn has_repeat_flag(&self, node: &CompiledNode<C>) -> bool {
        RepeatFlags::is_set(node.repeat_flags.start, |index| self.state.get_words()[index].get())
    }

    /// Whether `node` has already finished in one tick ahead of a branch that is still running.
    /// Each run of a periodic policy's child is a new attempt.
    pub fn is_repeat(&self, node: &CompiledNode<C>) -> bool {
        let mut scopes = successors(Some(self), |scope| scope.outer.filter(|_| !scope.is_periodic));
        self.has_repeat_flag(node) && scopes.any(|scope| scope.has_other_branch(node))
    }

    pub fn set_repeat_flag(&self, env: &mut Environment, node: &CompiledNode<C>) {
        self.get_repeat_flags().set(node.repeat_flags.start);
        (env.has_repeat_flags, env.needs_cleanup) = (true, true);
    }

    #[inline(never)]
    fn preempt_branch(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
    ) {
        let by: NodeId = node.get_id();
        self.interrupt(ctx, env, self.active_node, by, Cause::TakenOver { by });
    }

    /// Interrupts whatever runs below `node` in this scope.
    #[inline]
    pub fn interrupt_descendants(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
    ) {
        let id: NodeId = node.get_id();
        if self.is_running(node) && self.get_active_node() != id {
            self.interrupt(
                ctx,
                env,
                self.active_node,
                id,
                Cause::Ancestor { node: id, after: None },
            );
        }
    }

    /// Interrupts `active_node` and its ancestors, up to the first that contains `kept`.
    #[inline(never)]
    pub fn interrupt(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        active_node: &Cell<u32>,
        kept: NodeId,
        cause: Cause,
    ) {
        let path = self.get_program().iter_path(NodeId(active_node.get()), NodeId::NONE);
        for node in path.take_while(|node| !node.subtree.contains(kept)) {
            if node.kind == NodeKind::Scoped {
                self.interrupt_scopes(ctx, env, node, cause);
            }
            if node.kind.has_start_hook() || node.declaration.gate {
                node.behavior.stop(ctx, env, self.state, Outcome::Interrupted);
            }
            self.report(node, Change::Interrupted(cause));
            active_node.set(node.parent.0);
        }
    }

    /// Interrupts the running children of a scoped policy.
    pub fn interrupt_scopes(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        node: &CompiledNode<C>,
        cause: Cause,
    ) {
        for word in &self.state.get_words()[node.get_child_state_range()] {
            if let ChildState::Running(_) = ChildState::decode(word.get(), node) {
                self.interrupt(ctx, env, word, node.get_id(), cause);
            }
        }
    }

    #[inline]
    pub fn report(&self, node: &CompiledNode<C>, change: Change) {
        self.notify(Notification::Change(node.get_id(), change));
    }

    #[inline]
    pub fn notify(&self, notification: Notification) {
        if let Some(notify) = self.notify {
            core::hint::cold_path();
            notify(notification);
        }
    }
}
