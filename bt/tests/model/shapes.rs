//! Typed trees that use every node between them, some with boxed parts.

use crate::leaves::*;
use bt::prelude::*;

fn act(id: u32) -> Act<u8> {
    Act::new(id)
}

fn test_act(id: u32) -> TestAct<Vec<u32>> {
    TestAct::new(id)
}

fn check(id: u32) -> Check {
    Check { id }
}

fn branch(id: u32, condition: impl Node<World>) -> impl Node<World> {
    let steps = sequence().child(act(id)).child(test_act(id + 1).repeat(2)).child(act(id + 2));
    reactive_sequence().child(condition).child(steps)
}

pub fn all() -> Vec<Tree<World>> {
    vec![
        selector()
            .child(branch(10, check(1)))
            .child(branch(20, check(2).invert()))
            .child(act(3))
            .build(),
        selector()
            .child(concurrent_sequence().child(test_act(1)).child(check(2)).child(act(3)))
            .child(race().child(wait(0.5)).child(test_act(4).retry(2)).cooldown(0.25))
            .child(stepped_sequence().child(act(5)).child(check(6)).child(test_act(7)))
            .build(),
        parallel()
            .successes(2)
            .child(branch(10, check(1)).until_success())
            .child(memory_selector().child(act(2).timeout(0.25)).child(test_act(3).delay(0.25)))
            .child(if_else(check(4), act(5).throttle(0.25), test_act(6).until_failure()))
            .forever()
            .build(),
        utility_selector()
            .child(
                random_sequence()
                    .child(act(1))
                    .child(act(2).weight(3.0))
                    .decorate(Scorer { id: 3 }),
            )
            .child(
                random_selector().child(act(4).chance(0.5)).child(test_act(5).once()).child(fail()),
            )
            .child(idle().guard(check(6)).decorate(Scorer { id: 7 }).force_failure())
            .build(),
        switch(World::get_switch_index)
            .child(sequence().child(wait_until(check(1))).child(act(2).force_success()))
            .children([branch(10, check(3)).boxed(), act(4).run_once().boxed()])
            .child(reactive_sequence().child(succeed()).child(test_act(5).boxed()).child(act(6)))
            .build(),
    ]
}
