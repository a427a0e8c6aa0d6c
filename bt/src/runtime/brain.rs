use super::driver::run_from_exit;
use super::fast_path::{FastPathExit, run_fast_path};
use super::observed::Notify;
use super::{Block, ChildState, ObservedBrain, Program, RepeatFlags, Scope};
use crate::node::Environment;
use crate::{
    BorrowedContext, Cause, Change, Context, Diagram, NodeId, Observer, Outline, Status, Tree,
};
use alloc::vec::Vec;
use core::{cell::Cell, fmt, mem};

/// One agent's state in a [`Tree`]: small, `Send + Sync`, and fit to be a component.
///
/// A clone goes on exactly as the original would, and `clone_from` reuses the allocation, which
/// suits rollback. Dropping a brain calls no hook: [`halt`](Self::halt) it first if its actions
/// hold something in the game.
///
/// ```
/// use bt::prelude::*;
///
/// let tree = wait(1.0).build::<()>();
/// let mut brain = tree.spawn(7);
/// assert_eq!(brain.tick(&mut (), 0.5), Status::Running);
/// assert_eq!(brain.tick(&mut (), 0.5), Status::Running);
/// assert_eq!(brain.tick(&mut (), 0.5), Status::Success);
/// ```
pub struct Brain<C: Context> {
    pub(crate) block: Block<Program<C>>,
    pub(crate) env: Environment,
}

impl<C: Context> Brain<C> {
    pub(crate) fn new(tree: &Tree<C>, seed: u64) -> Self {
        let env = Environment::new(seed, tree.0.data.variables.create_variables());
        Self { block: Block::new(tree.0.clone()), env }
    }

    /// Advances the clock by `dt` seconds and ticks the tree. A finished tree starts again.
    ///
    /// A `dt` that is negative, NaN or over 10⁹ counts as 0. If a hook panics, the brain drops its
    /// runs without calling a hook, and its next tick starts from the root. Memories and variables
    /// are kept.
    #[inline]
    pub fn tick(&mut self, ctx: &mut BorrowedContext<C>, dt: f32) -> Status {
        self.env.advance_clock(dt);
        let exit: Option<FastPathExit> = self.guard_panic(|Self { block, env }| {
            run_fast_path(ctx, env, block.get_cells(), env.active_node)
        });
        if let Some(exit) = exit {
            return self.complete_unobserved_tick(ctx, exit);
        }
        self.end_tick();
        Status::Running
    }

    /// Interrupts whatever is running. The next tick starts from the top; memories are kept.
    pub fn halt(&mut self, ctx: &mut BorrowedContext<C>) {
        self.halt_and_notify(ctx, None);
    }

    /// Halts, and resets every node's memory and every variable as well. The clock and the random
    /// generator continue.
    pub fn reset(&mut self, ctx: &mut BorrowedContext<C>) {
        self.halt(ctx);
        self.clear_state();
    }

    /// This brain with an observer, for one call. The fast path of other ticks has no checks for it.
    ///
    /// ```
    /// use bt::{Change, Event, prelude::*};
    ///
    /// let tree = sequence().child(wait(1.0)).build::<()>();
    /// let mut started = Vec::new();
    /// let mut observer = |event: Event| {
    ///     if event.change == Change::Started {
    ///         started.push(tree.outline()[event.node].name());
    ///     }
    /// };
    /// tree.spawn(0).observed(&mut observer).tick(&mut (), 0.1);
    /// assert_eq!(started, ["sequence", "wait"]);
    /// ```
    pub fn observed<'o>(&'o mut self, observer: &'o mut dyn Observer) -> ObservedBrain<'o, C> {
        ObservedBrain { brain: self, observer }
    }

    /// Whether the last tick left something running.
    pub fn is_running(&self) -> bool {
        self.env.active_node != NodeId::NONE
    }

    /// The running nodes, parents before children.
    pub fn running(&self) -> Vec<NodeId> {
        let mut running: Vec<NodeId> = Vec::with_capacity(8);
        let mut scopes: Vec<(NodeId, NodeId)> =
            alloc::vec![(self.env.get_active_node(), NodeId::NONE)];
        while let Some((active_node, policy)) = scopes.pop() {
            for node in self.get_program().iter_path(active_node, policy) {
                running.push(node.get_id());
                for word in node.get_child_state_range().map(|index| self.block.get_word(index)) {
                    if let ChildState::Running(inner) = ChildState::decode(word, node) {
                        scopes.push((inner, node.get_id()));
                    }
                }
            }
        }
        running.sort_unstable();
        running
    }

    /// The agent's clock: the sum of every `dt` it has been given, in seconds.
    pub fn now(&self) -> f64 {
        self.env.now
    }

    /// The tree that it runs.
    pub fn tree(&self) -> Tree<C> {
        Tree(self.block.get_shared().clone())
    }

    pub(crate) fn get_program(&self) -> &Program<C> {
        &self.block.get_shared().data
    }

    /// A number that no other tree of this process has.
    pub(crate) fn get_tree_id(&self) -> u64 {
        self.block.get_shared().get_layout().get_id() as u64
    }

    /// The nodes of the tree that it runs.
    pub fn outline(&self) -> &Outline {
        &self.get_program().outline
    }

    /// The tree as text, Mermaid or Graphviz, with the running nodes marked.
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(self.outline(), self.running())
    }

    pub(super) fn halt_and_notify(&mut self, ctx: &mut BorrowedContext<C>, notify: Option<Notify>) {
        self.env.advance_clock(0.0);
        self.start_restored_nodes(ctx, notify);
        self.with_scope(notify, |env, scope| {
            scope.interrupt(ctx, env, scope.active_node, NodeId::NONE, Cause::Halted);
        });
    }

    /// Resets the memories and variables of a brain in which nothing runs.
    pub(super) fn clear_state(&mut self) {
        self.block.clear(usize::MAX);
        self.env.variables = self.get_program().variables.create_variables();
    }

    /// Starts the new ancestors that a restore has put above running nodes, if there are any.
    #[inline(always)]
    pub(super) fn start_restored_nodes(
        &mut self,
        ctx: &mut BorrowedContext<C>,
        notify: Option<Notify>,
    ) {
        if self.env.active_node == NodeId::DEFERRED {
            self.start_deferred_nodes(ctx, notify);
        }
    }

    #[cold]
    #[inline(never)]
    fn start_deferred_nodes(&mut self, ctx: &mut BorrowedContext<C>, notify: Option<Notify>) {
        let nodes: Vec<NodeId> = mem::take(&mut self.env.get_resumption().unstarted_nodes);
        self.env.active_node = self.env.get_resumption().active_node.take().unwrap_or(NodeId::NONE);
        self.with_scope(notify, |env, scope| {
            for node in nodes.into_iter().map(|id| &scope.get_program()[id]) {
                scope.report(node, Change::Started);
                node.behavior.start(ctx, env, scope.state);
            }
        });
    }

    #[inline(never)]
    pub(super) fn complete_unobserved_tick(
        &mut self,
        ctx: &mut BorrowedContext<C>,
        exit: FastPathExit,
    ) -> Status {
        self.complete_tick(ctx, None, exit)
    }

    /// The rest of a tick that the fast path has left at `exit`.
    #[inline(always)]
    pub(super) fn complete_tick(
        &mut self,
        ctx: &mut BorrowedContext<C>,
        notify: Option<Notify>,
        exit: FastPathExit,
    ) -> Status {
        if matches!(exit, FastPathExit::Unused) {
            self.start_restored_nodes(ctx, notify);
        }
        let status: Status = self
            .with_scope(notify, |env, scope| run_from_exit(ctx, env, scope, NodeId::ROOT, exit));
        self.end_tick();
        status
    }

    #[inline(always)]
    pub(super) fn end_tick(&mut self) {
        if self.env.needs_cleanup {
            self.clean_up();
        }
    }

    #[cold]
    fn clean_up(&mut self) {
        self.env.needs_cleanup = false;
        self.env.variables.iter_mut().for_each(|variables| variables.lower_signals());
        let state = self.block.get_cells();
        RepeatFlags(state.get_words())
            .make_stale(state.get_data()[NodeId::ROOT].repeat_flags.clone());
    }

    /// Calls `operation` with the outermost scope.
    #[inline(always)]
    fn with_scope<R>(
        &mut self,
        notify: Option<Notify>,
        operation: impl FnOnce(&mut Environment, &Scope<C>) -> R,
    ) -> R {
        self.guard_panic(|Self { block, env }| {
            let active_node: Cell<u32> = Cell::new(env.active_node.0);
            let result: R = operation(env, &Scope::new(block.get_cells(), notify, &active_node));
            env.active_node = NodeId(active_node.get());
            result
        })
    }

    /// Calls `operation`, and drops the brain's runs if it panics.
    #[inline(always)]
    pub(crate) fn guard_panic<R>(&mut self, operation: impl FnOnce(&mut Self) -> R) -> R {
        struct PanicGuard<'b, C: Context>(&'b mut Brain<C>);

        impl<C: Context> Drop for PanicGuard<'_, C> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.drop_runs();
            }
        }

        let guard: PanicGuard<C> = PanicGuard(self);
        let result: R = operation(guard.0);
        mem::forget(guard);
        result
    }

    #[cold]
    #[inline(never)]
    pub(super) fn drop_runs(&mut self) {
        self.env.active_node = NodeId::NONE;
        if let Some(variables) = &mut self.env.variables {
            variables.clear_consumptions();
            variables.resumption = Default::default();
        }
        self.block.clear(self.get_program().run_cell_count);
    }
}

impl<C: Context> Clone for Brain<C> {
    fn clone(&self) -> Self {
        Self { block: self.block.clone(), env: self.env.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        // First, so that the variables match the block's tree even if a state's `clone` panics.
        self.env.clone_from(&source.env);
        self.guard_panic(|brain| brain.block.clone_from(&source.block));
    }
}

impl<C: Context> fmt::Debug for Brain<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let running: Vec<_> =
            self.running().into_iter().map(|id| self.outline()[id].name()).collect();
        f.debug_struct("Brain").field("now", &self.env.now).field("running", &running).finish()
    }
}
