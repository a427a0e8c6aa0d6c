//! The driver's loop, which walks the node table from step to step.

use super::child_list::ChildResult;
use super::fast_path::FastPathExit;
use super::observed::Notification;
use super::{CompiledNode, NodeKind, Scope, Step};
use crate::node::Environment;
use crate::{BorrowedContext, Change, Context, NodeId, Outcome, Status};

/// The result of entering a node.
enum Entry {
    /// Enter this child next.
    Descend(NodeId),
    /// The node's status, or `None` if it has declined to start.
    Return(Option<Status>),
}

/// Completes the tick of `root`'s subtree, which the fast path has left at `exit`.
#[inline(always)]
pub fn run_from_exit<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
    exit: FastPathExit,
) -> Status {
    let step: Step = match exit {
        FastPathExit::Unused => return run_subtree(ctx, env, scope, root),
        FastPathExit::Active(status) if scope.outer.is_none() => {
            scope.is_uncontested.set(true);
            return run_steps::<C, true>(
                ctx,
                env,
                scope,
                root,
                Step::Return(scope.get_active_node(), status),
            );
        }
        FastPathExit::Active(status) => Step::Return(scope.get_active_node(), status),
        FastPathExit::Test(id, status) => match (scope.get_program()[id].kind, status) {
            // Its timeout has expired.
            (NodeKind::Resuming, _) => Step::Enter(id),
            // A gate that is open.
            (NodeKind::Static, Status::Success) => Step::Enter(NodeId(id.0 + 1)),
            _ => Step::Return(id, status),
        },
    };
    run_contested(ctx, env, scope, root, step)
}

/// As [`run_from_exit`], for a scope other than the outermost.
#[inline(never)]
pub fn run_scope<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
    exit: FastPathExit,
) -> Status {
    run_from_exit(ctx, env, scope, root, exit)
}

/// Ticks the subtree of `root`, which is the tree's root or a policy's child.
#[inline(always)]
pub fn run_subtree<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
) -> Status {
    match scope.is_uncontested.get() {
        true => run_uncontested(ctx, env, scope, root),
        false => run_contested(ctx, env, scope, root, Step::Enter(root)),
    }
}

#[inline(never)]
fn run_uncontested<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
) -> Status {
    run_steps::<C, true>(ctx, env, scope, root, Step::Enter(root))
}

#[inline(never)]
fn run_contested<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
    step: Step,
) -> Status {
    run_steps::<C, false>(ctx, env, scope, root, step)
}

/// Executes steps until `root` finishes or a node is running. `UNCONTESTED` compiles out the checks
/// that [`Scope::is_uncontested`] makes unnecessary.
#[inline(always)]
fn run_steps<C: Context, const UNCONTESTED: bool>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    root: NodeId,
    mut step: Step,
) -> Status {
    let nodes: &[CompiledNode<C>] = &scope.get_program().nodes;
    let is_observed: bool = !UNCONTESTED && scope.notify.is_some();
    loop {
        let (node, result): (&CompiledNode<C>, Option<Status>) = match step {
            Step::Enter(mut id) => loop {
                if is_observed {
                    scope.notify(Notification::Enter(id));
                }
                let node: &CompiledNode<C> = &nodes[id.index()];
                match enter_node::<C, UNCONTESTED>(ctx, env, scope, node) {
                    Entry::Descend(child) => id = child,
                    Entry::Return(result) => break (node, result),
                }
            },
            Step::Finish(id, status) => {
                finish_static_node::<C, UNCONTESTED>(ctx, env, scope, &nodes[id.index()], status);
                (&nodes[id.index()], Some(status))
            }
            Step::Deliver(id, index, status) => {
                let node: &CompiledNode<C> = &nodes[id.index()];
                (
                    node,
                    Some(node.behavior.deliver(
                        ctx,
                        env,
                        scope,
                        node,
                        ChildResult { index, status },
                    )),
                )
            }
            Step::Return(id, status) => (&nodes[id.index()], Some(status)),
        };
        if is_observed {
            report_return(scope, node, result, root);
        }
        let status: Status = result.unwrap_or(Status::Failure);
        if status == Status::Running {
            return status;
        }
        if scope.get_active_node() == node.get_id() {
            scope.active_node.set(node.parent.0);
            if node.declaration.idempotent && status == Status::Success {
                scope.set_repeat_flag(env, node);
            }
        }
        if node.get_id() == root {
            return status;
        }
        let continuations: &[Step; 2] =
            if UNCONTESTED { &node.shortcuts } else { &node.continuations };
        step = continuations[usize::from(status == Status::Failure)];
    }
}

#[inline(always)]
fn enter_node<C: Context, const UNCONTESTED: bool>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    node: &CompiledNode<C>,
) -> Entry {
    let poll = |ctx: &mut BorrowedContext<C>, env: &mut Environment| {
        node.behavior.poll(ctx, env, scope.state)
    };
    let find_running_child =
        || node.find_child(scope.get_active_node()).map(|index| node.children[index]);
    let is_running: bool = !UNCONTESTED && scope.is_running(node);
    if !UNCONTESTED && !is_running && !node.kind.has_start_hook() {
        scope.report(node, Change::Started);
    }
    match node.kind {
        NodeKind::Action if UNCONTESTED => {
            Entry::Return(node.behavior.start_uncontested(ctx, env, scope, node))
        }
        NodeKind::Condition => Entry::Return(Some(poll(ctx, env))),
        NodeKind::Static => {
            if !is_running {
                scope.get_program().variables.reset(env, &node.arguments);
                if node.declaration.gate && poll(ctx, env) == Status::Failure {
                    return Entry::Return(Some(Status::Failure));
                }
            }
            let resumed: Option<NodeId> =
                (is_running && node.declaration.resumes).then(find_running_child).flatten();
            match resumed.or_else(|| node.children.first().copied()) {
                Some(child) => Entry::Descend(child),
                None => Entry::Return(Some(node.declaration.get_status_without_children())),
            }
        }
        NodeKind::Resuming
            if is_running
                && let Some(child) = find_running_child()
                && (!node.declaration.times_out || poll(ctx, env) == Status::Success) =>
        {
            Entry::Descend(child)
        }
        kind => {
            if is_running {
                env.clear_remainder();
            }
            Entry::Return(match kind {
                NodeKind::Action if is_running => Some(poll(ctx, env)),
                _ => node.behavior.tick(ctx, env, scope, node),
            })
        }
    }
}

#[inline(always)]
fn finish_static_node<C: Context, const UNCONTESTED: bool>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    scope: &Scope<C>,
    node: &CompiledNode<C>,
    status: Status,
) {
    let was_running: bool = scope.is_running(node);
    if !UNCONTESTED {
        scope.interrupt_descendants(ctx, env, node);
    } else if was_running {
        // A shortcut has passed the static nodes in between.
        scope.active_node.set(node.get_id().0);
    }
    if node.declaration.gate
        && let Some(outcome) = status.to_outcome()
        && (was_running || outcome == Outcome::Succeeded)
    {
        node.behavior.stop(ctx, env, scope.state, outcome);
    }
}

/// Reports that `node` has returned `result`. If it is running, so are its ancestors up to `root`.
#[cold]
fn report_return<C: Context>(
    scope: &Scope<C>,
    node: &CompiledNode<C>,
    result: Option<Status>,
    root: NodeId,
) {
    let mut limit: NodeId = node.parent;
    match result {
        None => scope.report(node, Change::Declined),
        Some(Status::Success) => scope.report(node, Change::Succeeded),
        Some(Status::Failure) => scope.report(node, Change::Failed),
        Some(Status::Running) => limit = scope.get_program()[root].parent,
    }
    for node in scope.get_program().iter_path(node.get_id(), limit) {
        scope.notify(Notification::Leave(node.get_id()));
    }
}
