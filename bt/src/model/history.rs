use crate::{Event, NodeId, Observer};
use alloc::vec::Vec;

/// An [`Observer`] that keeps the latest event of each node of one brain, for a
/// [`Diagram`](crate::Diagram).
#[derive(Clone, Debug, Default)]
pub struct History(Vec<Option<Event>>);

impl History {
    /// The latest event of this node, if it has had any.
    pub fn latest(&self, node: NodeId) -> Option<Event> {
        *self.0.get(node.index())?
    }
}

impl Observer for History {
    fn event(&mut self, event: Event) {
        let index = event.node.index();
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = Some(event);
    }
}
