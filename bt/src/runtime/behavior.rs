//! Calls the hooks of each kind of node, behind one object-safe trait.

use super::binding::{Binding, Refresh};
use super::child_list::{ChildList, ChildResult};
use super::concurrent::tick_running_children;
use super::memory::{DirectArc, Slot};
use super::table::State;
use super::{CompiledNode, NodeInstance, NodeKind, NodeState, Scope, is_stateless};
use crate::node::{CompositeRole, DecoratorRole, Environment};
use crate::{Action, Cause, Change, Child, Children, Composite, Condition, Context, Decorator};
use crate::{BorrowedContext, Describe, Outcome, Status, Tick};
use core::{cell::Cell, ops::ControlFlow};

/// A node's hooks, with its type erased.
#[allow(unused_variables)]
pub trait Behavior<C: Context>: Send + Sync {
    /// The part of a tick that cannot start or preempt anything outside the node.
    ///
    /// | Kind | Result |
    /// |---|---|
    /// | Condition | Its check |
    /// | Action, scoped policy | Its tick while it is running, followed by `stop` if it finishes |
    /// | Gate | Its `can_start` |
    /// | Resuming policy | Success until its deadline expires |
    fn poll(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) -> Status;

    /// Starts an action, or starts or ticks a policy. Returns `None` if `can_start` declines.
    fn tick(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status> {
        Some(self.poll(ctx, env, scope.state))
    }

    /// As `tick`, for an action in an uncontested scope.
    fn start_uncontested(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status> {
        self.tick(ctx, env, scope, row)
    }

    /// Ticks a resuming policy whose child has finished while it was bypassed.
    fn deliver(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
        result: ChildResult,
    ) -> Status {
        result.status
    }

    /// Starts a policy without ticking it, when an edit has put it above a running node.
    fn start(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) {}

    /// Stops the running node, whose children have stopped.
    fn stop(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
        why: Outcome,
    ) {
    }

    fn score(
        &self,
        ctx: &BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
    ) -> Option<f32> {
        None
    }

    fn get_state(&self) -> &dyn NodeState<C>;
}

/// A behavior that the node table and the fast paths share.
pub type SharedBehavior<C> = DirectArc<dyn Behavior<C>>;

/// Polls a node after storing a default in `slot`, as after a restore from a save without that
/// state. It is a tail call, so that the common case saves no registers.
#[cold]
#[inline(never)]
fn poll_with_default<C: Context, T: Default>(
    behavior: &impl Behavior<C>,
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    state: State<C>,
    slot: &Slot<T>,
) -> Status {
    state.put(slot, T::default());
    behavior.poll(ctx, env, state)
}

pub struct ConditionBehavior<N: Describe, B>(pub NodeInstance<N, B>);

impl<C: Context, N, B: Binding<N>> Behavior<C> for ConditionBehavior<N, B>
where
    N: for<'a, 'w, 's> Condition<BorrowedContext<'a, 'w, 's, C>>,
{
    #[inline]
    fn poll(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) -> Status {
        let run: &mut N::Run = &mut Default::default();
        self.0.call(Refresh::Yes, run, env, state, |node, tick| node.check(ctx, tick)).into()
    }

    fn get_state(&self) -> &dyn NodeState<C> {
        &self.0
    }
}

pub struct ActionBehavior<N: Describe, B>(pub NodeInstance<N, B>);

impl<N: Describe, B: Binding<N>> ActionBehavior<N, B> {
    #[inline(always)]
    fn start_action<C: Context, const UNCONTESTED: bool>(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status>
    where
        N: for<'a, 'w, 's> Action<BorrowedContext<'a, 'w, 's, C>>,
    {
        loop {
            let mut run: N::Run = Default::default();
            let (status, must_restart) = self.0.call(
                Refresh::Yes,
                &mut run,
                env,
                scope.state,
                #[inline(always)]
                |node, tick| {
                    node.can_start(ctx, tick).then_some(())?;
                    let has_spared: bool = !UNCONTESTED && scope.prepare_start(ctx, tick.env, row);
                    node.start(ctx, tick);
                    let status: Status = node.tick(ctx, tick);
                    // The spared branch's `stop` could undo this `start`, so it must come first.
                    let must_restart: bool = has_spared && status == Status::Running;
                    let outcome =
                        status.to_outcome().or(must_restart.then_some(Outcome::Interrupted));
                    outcome.inspect(|&outcome| node.stop(ctx, tick, outcome));
                    Some((status, must_restart))
                },
            )?;
            if must_restart {
                scope.report(row, Change::Interrupted(Cause::TakenOver { by: row.get_id() }));
                scope.get_repeat_flags().clear(row.repeat_flags.start);
                continue;
            }
            if status == Status::Running {
                scope.activate::<UNCONTESTED>(ctx, env, row);
                scope.state.put(&self.0.run, run);
            } else if N::DECLARATION.preempts {
                scope.set_repeat_flag(env, row);
            }
            return Some(status);
        }
    }
}

impl<C: Context, N, B: Binding<N>> Behavior<C> for ActionBehavior<N, B>
where
    N: for<'a, 'w, 's> Action<BorrowedContext<'a, 'w, 's, C>>,
{
    #[inline]
    fn poll(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) -> Status {
        if state.is_missing(&self.0.run) {
            return poll_with_default(self, ctx, env, state, &self.0.run);
        }
        let mut run = state.borrow(&self.0.run, Default::default);
        let status: Status = self.0.call(Refresh::IfLive, &mut run, env, state, |node, tick| {
            let status: Status = node.tick(ctx, tick);
            status.to_outcome().inspect(|&outcome| node.stop(ctx, tick, outcome));
            status
        });
        if status != Status::Running {
            run.remove();
        }
        status
    }

    fn tick(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status> {
        self.start_action::<C, false>(ctx, env, scope, row)
    }

    fn start_uncontested(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status> {
        self.start_action::<C, true>(ctx, env, scope, row)
    }

    fn stop(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
        why: Outcome,
    ) {
        let run: &mut N::Run = &mut state.take(&self.0.run).unwrap_or_default();
        self.0.call(Refresh::No, run, env, state, |node, tick| node.stop(ctx, tick, why));
    }

    fn get_state(&self) -> &dyn NodeState<C> {
        &self.0
    }
}

pub struct PolicyBehavior<N: Describe, B>(pub NodeInstance<N, B>);

impl<N: Describe, B: Binding<N>> PolicyBehavior<N, B> {
    const KIND: NodeKind = NodeKind::of_policy(&N::DECLARATION);

    /// Whether a running policy still needs its `start`. A restore has no context with which to
    /// start a new ancestor, and leaves it without a run.
    fn is_unstarted(run: Option<&N::Run>) -> bool {
        run.is_none() && !is_stateless::<N::Run>()
    }

    /// Ticks a running scoped policy from the fast path.
    #[inline(never)]
    fn tick_scoped<C: Context>(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
        pending: Option<ChildResult>,
    ) -> Status
    where
        N::Role: for<'a, 'w, 's> Policy<N, BorrowedContext<'a, 'w, 's, C>>,
    {
        let active_node: Cell<u32> = Cell::new(self.0.id.0);
        let (scope, row) = (Scope::new(state, None, &active_node), &state.get_data()[self.0.id]);
        self.tick_policy(ctx, env, &scope, row, pending).unwrap_or(Status::Failure)
    }

    #[inline(always)]
    fn tick_policy<C: Context>(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
        pending: Option<ChildResult>,
    ) -> Option<Status>
    where
        N::Role: for<'a, 'w, 's> Policy<N, BorrowedContext<'a, 'w, 's, C>>,
    {
        if const { matches!(Self::KIND, NodeKind::Static) } {
            unreachable!("the driver follows the transitions of a static node");
        }
        let was_running: bool = pending.is_some() || scope.is_running(row);
        let run: Option<N::Run> = if was_running { scope.state.take(&self.0.run) } else { None };
        let needs_start: bool = !was_running || Self::is_unstarted(run.as_ref());
        let mut run: N::Run = run.unwrap_or_default();
        let refresh: Refresh = if was_running { Refresh::IfLive } else { Refresh::Yes };
        let status: Status = self.0.call(
            refresh,
            &mut run,
            env,
            scope.state,
            #[inline(always)]
            |node, tick| {
                if !was_running {
                    N::Role::can_start(node, ctx, tick).then_some(())?;
                    scope.prepare_start(ctx, tick.env, row);
                }
                if needs_start {
                    N::Role::start(node, ctx, tick);
                }
                let mut children: ChildList<C, N> =
                    ChildList::new(scope, row, tick.env, was_running, pending);
                let status: Status = N::Role::tick(node, ctx, tick, &mut children);
                children.finish(ctx, tick.env, status);
                status.to_outcome().inspect(|&outcome| N::Role::stop(node, ctx, tick, outcome));
                Some(status)
            },
        )?;
        if status == Status::Running {
            scope.state.put(&self.0.run, run);
        }
        Some(status)
    }
}

impl<C: Context, N: Describe, B: Binding<N>> Behavior<C> for PolicyBehavior<N, B>
where
    N::Role: for<'a, 'w, 's> Policy<N, BorrowedContext<'a, 'w, 's, C>>,
{
    #[inline]
    fn poll(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) -> Status {
        if const { N::DECLARATION.gate } {
            if state.is_missing(&self.0.memory) {
                return poll_with_default(self, ctx, env, state, &self.0.memory);
            }
            let run: &mut N::Run = &mut Default::default();
            self.0
                .call(Refresh::Yes, run, env, state, |node, tick| {
                    N::Role::can_start(node, ctx, tick)
                })
                .into()
        } else if const { matches!(Self::KIND, NodeKind::Scoped) } {
            let row: &CompiledNode<C> = &state.get_data()[self.0.id];
            if !N::DECLARATION.resumes {
                return self.tick_scoped(ctx, env, state, None);
            }
            match tick_running_children(ctx, env, state, row) {
                ControlFlow::Continue(()) => Status::Running,
                ControlFlow::Break(pending) => self.tick_scoped(ctx, env, state, pending),
            }
        } else {
            self.0.get_deadline(env, state).is_some_and(|it| !it.is_expired(env.now)).into()
        }
    }

    fn tick(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
    ) -> Option<Status> {
        self.tick_policy(ctx, env, scope, row, None)
    }

    fn deliver(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        scope: &Scope<C>,
        row: &CompiledNode<C>,
        result: ChildResult,
    ) -> Status {
        if const { !matches!(Self::KIND, NodeKind::Resuming) } {
            return result.status;
        }
        self.tick_policy(ctx, env, scope, row, Some(result)).unwrap_or(Status::Failure)
    }

    fn start(&self, ctx: &mut BorrowedContext<C>, env: &mut Environment, state: State<C>) {
        if const { !matches!(Self::KIND, NodeKind::Static) } {
            let mut run: N::Run = Default::default();
            self.0.call(Refresh::Yes, &mut run, env, state, |node, tick| {
                N::Role::start(node, ctx, tick)
            });
            state.put(&self.0.run, run);
        }
    }

    fn stop(
        &self,
        ctx: &mut BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
        why: Outcome,
    ) {
        if const { matches!(Self::KIND, NodeKind::Static) && !N::DECLARATION.gate } {
            return;
        }
        if Self::is_unstarted(state.try_borrow(&self.0.run).as_deref()) {
            self.start(ctx, env, state);
        }
        let run: &mut N::Run = &mut state.take(&self.0.run).unwrap_or_default();
        self.0.call(Refresh::No, run, env, state, |node, tick| N::Role::stop(node, ctx, tick, why));
    }

    fn score(
        &self,
        ctx: &BorrowedContext<C>,
        env: &mut Environment,
        state: State<C>,
    ) -> Option<f32> {
        N::Role::HAS_SCORE.then_some(())?;
        let run: &mut N::Run = &mut Default::default();
        self.0
            .call(Refresh::ForScore, run, env, state, |node, tick| N::Role::score(node, ctx, tick))
    }

    fn get_state(&self) -> &dyn NodeState<C> {
        &self.0
    }
}

/// The hooks of node `N`, whether its role makes it a [`Composite`] or a [`Decorator`].
#[allow(unused_variables)]
pub trait Policy<N: Describe, Ctx> {
    const HAS_SCORE: bool = false;

    fn can_start(node: &N, ctx: &Ctx, tick: &mut Tick<N>) -> bool {
        true
    }

    fn score(node: &N, ctx: &Ctx, tick: &mut Tick<N>) -> Option<f32> {
        None
    }

    fn start(node: &N, ctx: &mut Ctx, tick: &mut Tick<N>);
    fn tick(
        node: &N,
        ctx: &mut Ctx,
        tick: &mut Tick<N>,
        children: &mut (impl Children<Ctx> + Child<Ctx>),
    ) -> Status;
    fn stop(node: &N, ctx: &mut Ctx, tick: &mut Tick<N>, why: Outcome);
}

macro_rules! forward_common_hooks {
    () => {
        #[inline(always)]
        fn start(node: &N, ctx: &mut Ctx, tick: &mut Tick<N>) {
            node.start(ctx, tick);
        }

        #[inline(always)]
        fn tick(
            node: &N,
            ctx: &mut Ctx,
            tick: &mut Tick<N>,
            children: &mut (impl Children<Ctx> + Child<Ctx>),
        ) -> Status {
            node.tick(ctx, tick, children)
        }

        #[inline(always)]
        fn stop(node: &N, ctx: &mut Ctx, tick: &mut Tick<N>, why: Outcome) {
            node.stop(ctx, tick, why);
        }
    };
}

impl<N: Composite<Ctx>, Ctx> Policy<N, Ctx> for CompositeRole {
    forward_common_hooks!();
}

impl<N: Decorator<Ctx>, Ctx> Policy<N, Ctx> for DecoratorRole {
    const HAS_SCORE: bool = true;

    forward_common_hooks!();

    #[inline(always)]
    fn can_start(node: &N, ctx: &Ctx, tick: &mut Tick<N>) -> bool {
        node.can_start(ctx, tick)
    }

    #[inline(always)]
    fn score(node: &N, ctx: &Ctx, tick: &mut Tick<N>) -> Option<f32> {
        node.score(ctx, tick)
    }
}
