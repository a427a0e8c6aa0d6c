use super::{plan::MigrationPlan, snapshot::StateSnapshot};
use crate::runtime::Block;
use crate::{BorrowedContext, Brain, Context, NodeId, Outcome, Tree};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

impl<C: Context> Brain<C> {
    /// Moves this brain to an edited tree, and keeps what it was doing.
    ///
    /// A running node that is still there goes on, with its new parameters. One that is gone is
    /// interrupted. Memories and variables are kept. If `tree` is the one that the brain runs
    /// already, this costs one comparison, so a game can call it before every tick.
    ///
    /// A node is known by its id, else by its label, content and place under its parent.
    ///
    /// ```
    /// use bt::prelude::*;
    ///
    /// let mut brain = sequence().child(wait(60.0)).build::<()>().spawn(0);
    /// brain.tick(&mut (), 0.0);
    /// brain.tick(&mut (), 2.0);
    ///
    /// let edited = sequence().child(fail()).child(wait(3.0)).build::<()>();
    /// brain.reload(&edited, &mut ());
    /// assert_eq!(brain.tick(&mut (), 1.0), Status::Success);
    /// ```
    #[doc(alias = "hot_reload")]
    #[inline]
    pub fn reload(&mut self, tree: &Tree<C>, ctx: &mut BorrowedContext<C>) {
        if !Arc::ptr_eq(self.block.get_shared(), &tree.0) {
            self.guard_panic(|brain| brain.migrate_to(tree, ctx));
        }
    }

    #[cold]
    fn migrate_to(&mut self, tree: &Tree<C>, ctx: &mut BorrowedContext<C>) {
        let old_tree: Tree<C> = self.tree();
        let (old, new) = (&old_tree.0.data, &tree.0.data);
        let (mut snapshot, old_ids) = StateSnapshot::of(self);
        let get_old_state = |index: usize| old[old_ids[index]].behavior.get_state();
        let get_new_state = |node: NodeId| new[node].behavior.get_state();
        let mut matches = new.signatures.find(&old.signatures, &old_ids);
        matches.retain(|&node, index| {
            get_new_state(node).get_node_type() == get_old_state(*index).get_node_type()
        });
        let plan: MigrationPlan<C> = MigrationPlan::new(new, &snapshot, matches);

        let (continued, started): (Vec<NodeId>, Vec<NodeId>) =
            plan.running.iter().partition(|&&node| plan.is_continued(&snapshot, node));
        let kept: BTreeSet<NodeId> =
            continued.iter().map(|node| old_ids[plan.matches[node]]).collect();
        self.env.advance_clock(0.0);
        for node in self.running().into_iter().rev().filter(|node| !kept.contains(node)) {
            old[node].behavior.stop(
                ctx,
                &mut self.env,
                self.block.get_cells(),
                Outcome::Interrupted,
            );
        }
        // Those `stop` hooks may have written variables.
        snapshot.read_variables(self, &old_ids);

        let mut old_block = core::mem::replace(&mut self.block, Block::new(tree.0.clone()));
        self.env.variables = new.variables.create_variables();
        let state = self.block.get_cells();
        for (&node, &index) in &plan.matches {
            let moved = get_old_state(index)
                .move_out(old_block.get_cells(), kept.contains(&old_ids[index]));
            get_new_state(node).move_in(state, moved);
        }
        plan.apply_to_block(&snapshot, &mut self.env, state);
        started.into_iter().for_each(|node| new[node].behavior.start(ctx, &mut self.env, state));
    }
}
