//! In a crate of its own, at the default recursion limit, so that its build can be timed.

use bt::prelude::*;

#[derive(Context)]
struct Count(u32);

/// Ten nodes. Each closure has a type of its own, so no two branches share their code.
macro_rules! branch {
    ($index:literal) => {
        reactive_sequence().child(condition(|count: &Count| count.0 != $index).invert()).child(
            sequence()
                .child(wait(1.0).timeout(2.0))
                .child(action(|count: &mut Count| count.0 += 1).repeat(1).cooldown(1.0))
                .child(succeed()),
        )
    };
}

macro_rules! branches {
    ($($index:literal)+) => { selector()$(.child(branch!($index)))+ };
}

#[test]
fn a_typed_tree_of_two_hundred_nodes_compiles_and_runs() {
    let tree = branches!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19).build::<Count>();
    assert_eq!(tree.outline().nodes().len(), 201);
    let (mut brain, mut count) = (tree.spawn(0), Count(0));
    while brain.tick(&mut count, 1.0) != Status::Failure {}
    assert_eq!(count.0, 20);
}
