//! The fast path of a concurrent policy that declares `resumes`, and its children's deadlines.

use super::child_list::ChildResult;
use super::driver::run_scope;
use super::fast_path::{FastPathExit, run_fast_path};
use super::{ChildState, CompiledNode, Scope, State};
use crate::node::Environment;
use crate::{BorrowedContext, Context, Deadline, NodeId, Status};
use core::{cell::Cell, ops::ControlFlow};

/// Ticks the running children of `policy` without calling it. Breaks if the policy has to be called:
/// with the first child that finishes, or with `None` before any child is ticked.
#[inline(always)]
pub fn tick_running_children<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    state: State<C>,
    policy: &CompiledNode<C>,
) -> ControlFlow<Option<ChildResult>> {
    let words: &[Cell<u32>] = &state.get_words()[policy.get_child_state_range()];
    // The policy isolates its children's signals, and orders their deadlines.
    if env.needs_cleanup
        || (policy.contains_deadline && count_expired(env, state, policy, words) > 1)
    {
        return ControlFlow::Break(None);
    }
    let mut flow = ControlFlow::Break(None);
    for word in words {
        if let ChildState::Running(active_node) = ChildState::decode(word.get(), policy) {
            if let Some(exit) = run_fast_path(ctx, env, state, active_node)
                && let Some(result) = complete_child(ctx, env, state, policy, word, exit)
            {
                return ControlFlow::Break(Some(result));
            }
            env.clear_remainder();
            flow = ControlFlow::Continue(());
        }
    }
    flow
}

/// Completes the tick of the child whose active node is in `word`. Returns its result if it finishes.
#[cold]
#[inline(never)]
fn complete_child<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    state: State<C>,
    policy: &CompiledNode<C>,
    word: &Cell<u32>,
    exit: FastPathExit,
) -> Option<ChildResult> {
    let index: usize = policy.find_child(NodeId(word.get()))?;
    let child: NodeId = policy.children[index];
    let scope = Scope { root: child, ..Scope::new(state, None, word) };
    let status: Status = run_scope(ctx, env, &scope, child, exit);
    (status != Status::Running).then_some(ChildResult { index: index as u32, status })
}

#[inline(never)]
fn count_expired<C: Context>(
    env: &mut Environment,
    state: State<C>,
    policy: &CompiledNode<C>,
    words: &[Cell<u32>],
) -> usize {
    let now: f64 = env.now;
    let deadlines = words
        .iter()
        .filter_map(|word| find_deadline(state, env, NodeId(word.get()), policy.get_id()));
    deadlines.filter(|deadline| deadline.is_expired(now)).count()
}

/// The earliest deadline of `active_node`, of its ancestors below `policy` and of their scopes.
pub fn find_deadline<C: Context>(
    state: State<C>,
    env: &mut Environment,
    active_node: NodeId,
    policy: NodeId,
) -> Option<Deadline> {
    let mut earliest: Option<Deadline> = None;
    let mut add = |deadline: Option<Deadline>| {
        earliest = earliest
            .into_iter()
            .chain(deadline)
            .min_by(|a, b| a.get_time().total_cmp(&b.get_time()));
    };
    for node in state.get_data().iter_path(active_node, policy) {
        if node.get_id() == active_node || node.declaration.times_out {
            add(node.behavior.get_state().get_deadline(env, state));
        }
        for word in &state.get_words()[node.get_child_state_range()] {
            if let ChildState::Running(inner) = ChildState::decode(word.get(), node) {
                add(find_deadline(state, env, inner, node.get_id()));
            }
        }
    }
    earliest
}
