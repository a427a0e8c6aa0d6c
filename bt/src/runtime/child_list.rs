//! The view of its children that a policy receives.

use super::concurrent::find_deadline;
use super::driver::{run_scope, run_subtree};
use super::fast_path::{FastPathExit, run_fast_path};
use super::{ChildState, CompiledNode, NodeKind, Scope};
use crate::node::Environment;
use crate::{
    BorrowedContext, Cause, Child, Children, Context, Deadline, Describe, NodeId, Status, Tick,
};
use core::cell::Cell;

/// A child that has finished while the driver bypassed its parent, which declares `resumes`. Its
/// running siblings before it have already been ticked.
#[derive(Clone, Copy)]
pub struct ChildResult {
    pub index: u32,
    pub status: Status,
}

/// The children of the policy `N`, during one call of its `tick`.
pub struct ChildList<'l, C: Context, N> {
    scope: &'l Scope<'l, C>,
    node: &'l CompiledNode<C>,
    words: &'l [Cell<u32>],
    was_running: bool,
    /// The first word before this call.
    initial_word: u32,
    pending: Option<ChildResult>,
    /// The index of the child that was ticked last.
    last_index: Option<usize>,
    fork: Fork,
    policy: core::marker::PhantomData<N>,
}

/// Isolates the children of a concurrent policy from each other's timers and signal waiters.
struct Fork {
    initial_remainder: f32,
    /// The least remainder of a child that has finished, or NaN.
    final_remainder: f32,
    first_consumption: usize,
}

impl Fork {
    #[inline]
    fn set_consumptions_visible(&self, env: &mut Environment, is_visible: bool) {
        if let Some(variables) = &mut env.variables {
            variables.set_consumptions_visible(self.first_consumption, is_visible);
        }
    }
}

impl<'l, C: Context, N: Describe> ChildList<'l, C, N> {
    const IS_SCOPED: bool = matches!(NodeKind::of_policy(&N::DECLARATION), NodeKind::Scoped);
    const IS_CONCURRENT: bool = N::DECLARATION.concurrent;

    #[inline(always)]
    pub fn new(
        scope: &'l Scope<'l, C>,
        node: &'l CompiledNode<C>,
        env: &Environment,
        was_running: bool,
        pending: Option<ChildResult>,
    ) -> Self {
        let has_words: bool = Self::IS_SCOPED || N::DECLARATION.records_results;
        let words =
            if has_words { &scope.state.get_words()[node.get_child_state_range()] } else { &[] };
        if !was_running {
            words.iter().for_each(|word| word.set(ChildState::Idle.encode(node)));
        }
        let remainder: f32 = if Self::IS_CONCURRENT { env.get_remainder() } else { f32::NAN };
        let fork = Fork {
            initial_remainder: if pending.is_some() { f32::NAN } else { remainder },
            final_remainder: if pending.is_some() { remainder } else { f32::NAN },
            first_consumption: env.variables.as_ref().map_or(0, |it| it.get_consumption_count()),
        };
        let policy = core::marker::PhantomData;
        let initial_word: u32 = words.first().map_or(0, Cell::get);
        Self {
            scope,
            node,
            words,
            was_running,
            initial_word,
            pending,
            last_index: None,
            fork,
            policy,
        }
    }

    /// Ends the policy's tick. Unless `status` is `Running`, interrupts every running child.
    #[inline(always)]
    pub fn finish(self, ctx: &mut BorrowedContext<C>, env: &mut Environment, status: Status) {
        let Self { scope, node, fork, .. } = self;
        if Self::IS_CONCURRENT {
            let is_joined: bool = !fork.final_remainder.is_nan();
            env.set_remainder(if is_joined {
                fork.final_remainder
            } else {
                fork.initial_remainder
            });
            fork.set_consumptions_visible(env, true);
        }
        if status == Status::Running {
            if !scope.is_running(node) {
                scope.activate::<false>(ctx, env, node);
            }
            return;
        }
        if Self::IS_SCOPED {
            let cause = Cause::Ancestor { node: node.get_id(), after: None };
            scope.interrupt_scopes(ctx, env, node, cause);
        } else {
            scope.interrupt_descendants(ctx, env, node);
        }
        if !self.was_running {
            scope.set_repeat_flag(env, node);
        }
        if N::DECLARATION.periodic {
            // A repeated result stands for another run of the nodes that ran in the child's last tick.
            match self.last_index {
                None => scope.get_repeat_flags().make_fresh(node.repeat_flags.clone()),
                Some(_) => scope.get_repeat_flags().clear_stale(node.repeat_flags.clone()),
            }
        }
    }

    /// The word that holds the active node below the child at `index`.
    #[inline(always)]
    fn get_active_word(&self, index: usize) -> &'l Cell<u32> {
        match (Self::IS_SCOPED, Self::IS_CONCURRENT) {
            (true, true) => &self.words[index],
            (true, false) => &self.words[0],
            (false, _) => self.scope.active_node,
        }
    }

    #[inline(always)]
    fn tick_child(
        &mut self,
        index: usize,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
    ) -> Status {
        let Some(&child) = self.node.children.get(index) else { return Status::Failure };
        let is_restart: bool = self.last_index.replace(index) == Some(index);
        if is_restart && env.has_repeat_flags {
            // The pass that has set these flags is over.
            let flags = self.scope.get_program()[child].repeat_flags.clone();
            self.scope.get_repeat_flags().clear_fresh(flags);
        }
        if Self::IS_CONCURRENT {
            env.set_remainder(self.fork.initial_remainder);
        }
        let status: Status = match self
            .pending
            .take_if(|pending| !Self::IS_SCOPED || pending.index as usize == index)
        {
            Some(pending) if pending.index as usize == index => pending.status,
            _ if Self::IS_SCOPED => self.tick_scope(index, child, ctx, env),
            _ => run_subtree(ctx, env, self.scope, child),
        };
        if N::DECLARATION.records_results && status != Status::Running {
            self.words[index].set(ChildState::Finished(status).encode(self.node));
            self.fork.final_remainder = self.fork.final_remainder.min(env.get_remainder());
        }
        if Self::IS_CONCURRENT {
            self.fork.set_consumptions_visible(env, false);
        }
        status
    }

    /// Ticks `child`, which is at `index`, in its scope.
    #[inline(always)]
    fn tick_scope(
        &self,
        index: usize,
        child: NodeId,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
    ) -> Status {
        let (scope, node, word) = (self.scope, self.node, self.get_active_word(index));
        let is_running: bool = scope.get_program()[child].subtree.contains(NodeId(word.get()));
        if is_running && self.pending.is_some_and(|pending| index < pending.index as usize) {
            return Status::Running;
        }
        // A fast path knows of no branch outside its scope that is still to be interrupted.
        let has_fast_path: bool =
            self.was_running && scope.outer.is_none() && scope.notify.is_none();
        let exit: Option<FastPathExit> = match is_running && has_fast_path {
            true => run_fast_path(ctx, env, scope.state, NodeId(word.get())),
            false => Some(FastPathExit::Unused),
        };
        let Some(exit) = exit else { return Status::Running };
        if Self::IS_CONCURRENT && !is_running {
            word.set(ChildState::Idle.encode(node));
        }
        let outer = if self.was_running {
            scope.outer
        } else {
            Some(scope).filter(|it| !it.is_uncontested.get())
        };
        let is_idle: bool = word.get() == ChildState::Idle.encode(node);
        let inner = Scope {
            active_node: word,
            previous_active_node: NodeId(if Self::IS_CONCURRENT {
                word.get()
            } else {
                self.initial_word
            }),
            root: if Self::IS_CONCURRENT { child } else { node.get_id() },
            is_periodic: N::DECLARATION.periodic,
            is_uncontested: Cell::new(is_idle && outer.is_none() && scope.notify.is_none()),
            outer,
            ..*scope
        };
        run_scope(ctx, env, &inner, child, exit)
    }

    #[inline(always)]
    fn find_running(&self) -> Option<usize> {
        if Self::IS_CONCURRENT {
            return (0..self.words.len())
                .find(|&index| self.get_status(index) == Some(Status::Running));
        }
        let pending_index: Option<usize> = self.pending.map(|pending| pending.index as usize);
        pending_index.or_else(|| self.node.find_child(NodeId(self.get_active_word(0).get())))
    }

    #[inline(always)]
    fn get_status(&self, index: usize) -> Option<Status> {
        let is_pending: bool = self.pending.is_some_and(|pending| pending.index as usize == index);
        if is_pending || (!Self::IS_CONCURRENT && self.find_running() == Some(index)) {
            return Some(Status::Running);
        }
        let word = self.words.get(index).filter(|_| N::DECLARATION.records_results)?;
        match ChildState::decode(word.get(), self.node) {
            ChildState::Idle => None,
            ChildState::Running(_) => Some(Status::Running),
            ChildState::Finished(status) => Some(status),
        }
    }

    fn halt_child(&mut self, index: usize, ctx: &mut BorrowedContext<C>, env: &mut Environment) {
        if self.get_status(index) == Some(Status::Running) {
            let node: NodeId = self.node.get_id();
            self.pending = None;
            let cause = Cause::Ancestor { node, after: None };
            self.scope.interrupt(ctx, env, self.get_active_word(index), node, cause);
        }
    }
}

/// The first score on the chain of scored children that starts at `node`.
fn find_score<C: Context>(
    scope: &Scope<C>,
    ctx: &BorrowedContext<C>,
    env: &mut Environment,
    node: NodeId,
) -> Option<f32> {
    let program = scope.get_program();
    core::iter::successors(Some(&program[node]), |node| {
        Some(&program[*node.children.get(node.declaration.scored_child?)?])
    })
    .find_map(|node| node.behavior.score(ctx, env, scope.state))
}

impl<'a, 'w, 's, C: Context, N: Describe> Children<BorrowedContext<'a, 'w, 's, C>>
    for ChildList<'_, C, N>
{
    #[inline(always)]
    fn count(&self) -> usize {
        self.node.children.len()
    }

    #[inline(always)]
    fn running(&self) -> Option<usize> {
        self.find_running()
    }

    #[inline(always)]
    fn status(&self, index: usize) -> Option<Status> {
        self.get_status(index)
    }

    #[inline(always)]
    fn tick(
        &mut self,
        index: usize,
        ctx: &mut BorrowedContext<'a, 'w, 's, C>,
        tick: &mut Tick<impl Describe>,
    ) -> Status {
        self.tick_child(index, ctx, tick.env)
    }

    #[inline(always)]
    fn get_deadline(&mut self, index: usize, tick: &mut Tick<impl Describe>) -> Option<Deadline> {
        let child: &CompiledNode<C> = &self.scope.get_program()[*self.node.children.get(index)?];
        let active_node =
            NodeId(child.contains_deadline.then(|| self.get_active_word(index).get())?);
        let is_running: bool = child.subtree.contains(active_node);
        is_running
            .then(|| find_deadline(self.scope.state, tick.env, active_node, self.node.get_id()))?
    }

    fn score(
        &mut self,
        index: usize,
        ctx: &BorrowedContext<'a, 'w, 's, C>,
        tick: &mut Tick<impl Describe>,
    ) -> f32 {
        let child: Option<&NodeId> = self.node.children.get(index);
        child.and_then(|&child| find_score(self.scope, ctx, tick.env, child)).unwrap_or(1.0)
    }

    fn halt(
        &mut self,
        index: usize,
        ctx: &mut BorrowedContext<'a, 'w, 's, C>,
        tick: &mut Tick<impl Describe>,
    ) {
        self.halt_child(index, ctx, tick.env);
    }
}

impl<'a, 'w, 's, C: Context, N: Describe> Child<BorrowedContext<'a, 'w, 's, C>>
    for ChildList<'_, C, N>
{
    #[inline(always)]
    fn is_running(&self) -> bool {
        let active_node = NodeId(self.get_active_word(0).get());
        self.pending.is_some()
            || (self.node.subtree.contains(active_node) && active_node != self.node.get_id())
    }

    fn is_repeat(&self) -> bool {
        !self.was_running && self.scope.is_repeat(self.node)
    }

    #[inline(always)]
    fn tick(
        &mut self,
        ctx: &mut BorrowedContext<'a, 'w, 's, C>,
        tick: &mut Tick<impl Describe>,
    ) -> Status {
        self.tick_child(0, ctx, tick.env)
    }

    fn halt(&mut self, ctx: &mut BorrowedContext<'a, 'w, 's, C>, tick: &mut Tick<impl Describe>) {
        self.halt_child(0, ctx, tick.env);
    }
}
