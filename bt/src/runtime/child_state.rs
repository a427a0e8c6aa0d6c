use super::CompiledNode;
use crate::{Context, NodeId, Status};

/// What a policy's word in the block says about one child, or about the only running one.
///
/// A policy that records results has a word for each child. Any other scoped policy has one word.
#[derive(Clone, Copy, PartialEq)]
pub enum ChildState {
    /// Encoded as the policy's own id.
    Idle,
    /// With the active node of the child's scope.
    Running(NodeId),
    Finished(Status),
}

impl ChildState {
    const SUCCEEDED: u32 = u32::MAX - 1;
    const FAILED: u32 = u32::MAX;

    #[inline]
    pub fn decode<C: Context>(word: u32, policy: &CompiledNode<C>) -> Self {
        match word {
            Self::SUCCEEDED.. => Self::Finished((word == Self::SUCCEEDED).into()),
            _ if word == policy.get_id().0 => Self::Idle,
            _ => Self::Running(NodeId(word)),
        }
    }

    #[inline]
    pub fn encode<C: Context>(self, policy: &CompiledNode<C>) -> u32 {
        match self {
            Self::Idle => policy.get_id().0,
            Self::Running(active_node) => active_node.0,
            Self::Finished(Status::Success) => Self::SUCCEEDED,
            Self::Finished(_) => Self::FAILED,
        }
    }
}
