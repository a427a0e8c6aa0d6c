//! The start of a tick in which a node is already running.
//!
//! Most ticks only evaluate some tests and then poll the active node. The compiler lists those
//! tests for each node that can be active, so such a tick visits no composite. At the first result
//! that leads elsewhere, the driver continues from that test.

use super::SharedBehavior;
use super::table::State;
use crate::node::Environment;
use crate::{BorrowedContext, Context, NodeId, Status};
use alloc::sync::Arc;
use core::hint::cold_path;

/// The tests from the top of a scope to an active node, in tick order. The nodes of one branch
/// share their list.
pub type FastPath<C> = Arc<[Test<C>]>;

/// A condition, a gate that is not running, or the timeout of a running policy.
pub struct Test<C: Context> {
    pub behavior: SharedBehavior<C>,
    pub node: NodeId,
    /// The result that leads to the next test, or `Running` if none does.
    pub expected: Status,
    /// After success and after failure, how many tests to skip. `None` leaves the fast path.
    pub skip_counts: [Option<u8>; 2],
}

/// Where the fast path has ended.
#[derive(Clone, Copy)]
pub enum FastPathExit {
    /// The active node has finished with this status.
    Active(Status),
    /// This test has returned a status that does not lead to the active node.
    Test(NodeId, Status),
    /// The fast path was not used.
    Unused,
}

/// Runs the fast path of `active_node`. Returns `None` if that is still running.
#[inline(always)]
pub fn run_fast_path<C: Context>(
    ctx: &mut BorrowedContext<C>,
    env: &mut Environment,
    state: State<C>,
    active_node: NodeId,
) -> Option<FastPathExit> {
    let row = state.get_data().nodes.get(active_node.index());
    let Some((active, path)) = row.and_then(|row| Some((row, row.fast_path.as_ref()?))) else {
        cold_path();
        return Some(FastPathExit::Unused);
    };
    let mut tests = path.iter();
    while let Some(test) = tests.next() {
        let status: Status = test.behavior.poll(ctx, env, state);
        if status != test.expected {
            cold_path();
            let Some(skip_count) = test.skip_counts[usize::from(status != Status::Success)] else {
                return Some(FastPathExit::Test(test.node, status));
            };
            tests = tests.as_slice()[skip_count.into()..].iter();
        }
    }
    env.clear_remainder();
    match active.behavior.poll(ctx, env, state) {
        Status::Running => None,
        status => {
            cold_path();
            Some(FastPathExit::Active(status))
        }
    }
}
