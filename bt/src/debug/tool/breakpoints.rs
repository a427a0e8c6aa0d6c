use crate::debug::wire::{Break, ToGame};
use crate::{NodeId, Outline};
use crate::{migration::Bookmark, model::signature_tree::SignatureTree};
use alloc::{sync::Arc, vec::Vec};

/// A session's breakpoints, which follow their nodes from one tree to the next.
#[derive(Default)]
pub struct Breakpoints {
    all: Vec<Breakpoint>,
    /// The tree that the watched agent was last seen to run.
    tree: Option<(Arc<Outline>, Arc<SignatureTree>)>,
}

struct Breakpoint {
    bookmark: Bookmark,
    when: Break,
    /// Its node in the present tree, if that has it.
    node: Option<NodeId>,
}

impl Breakpoints {
    pub fn in_present_tree(&self) -> impl Iterator<Item = (NodeId, Break)> {
        self.all.iter().filter_map(|breakpoint| Some((breakpoint.node?, breakpoint.when)))
    }

    /// Gives false if the present tree has no such node.
    pub fn set(&mut self, node: NodeId, when: Break, on: bool) -> bool {
        let Some((outline, signatures)) = &self.tree else { return false };
        if node.index() >= outline.nodes().len() {
            return false;
        }
        self.all.retain(|other| (other.node, other.when) != (Some(node), when));
        if on {
            let bookmark = Bookmark::new(signatures, node);
            self.all.push(Breakpoint { bookmark, when, node: Some(node) });
        }
        true
    }

    /// Finds each again in this tree. Gives false if that is the present one already.
    pub fn move_to(&mut self, outline: &Arc<Outline>) -> bool {
        if self.tree.as_ref().is_some_and(|(present, _)| Arc::ptr_eq(present, outline)) {
            return false;
        }
        let signatures = Arc::new(SignatureTree::of(outline));
        for breakpoint in &mut self.all {
            breakpoint.node = breakpoint.bookmark.find_in(&signatures);
            if let Some(node) = breakpoint.node {
                breakpoint.bookmark = Bookmark::new(&signatures, node);
            }
        }
        self.tree = Some((outline.clone(), signatures));
        true
    }

    /// What tells the game of them all.
    pub fn command(&self) -> ToGame {
        ToGame::Breakpoints(self.all.iter().map(|it| (it.bookmark.clone(), it.when)).collect())
    }
}
