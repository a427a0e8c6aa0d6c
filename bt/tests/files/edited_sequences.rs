//! An edit neither skips nor repeats a step of a sequence.

use crate::*;

/// Ticks `before` `tick_count` times, moves to `after`, and returns what is logged until the tree
/// finishes, with a `.` for each tick of 1 s that logs nothing. A reload, a restore, and a restore of a
/// save that is made right after the reload must agree.
#[track_caller]
fn run_across_edit(composite: &str, before: &str, tick_count: usize, after: &str) -> String {
    let [before, after] =
        [before, after].map(|nodes| load(&format!("tree t {{ {composite} {{ {nodes} }} }}")));
    let (mut brain, mut world) = (before.spawn(0), World::default());
    (0..tick_count).for_each(|_| _ = world.tick(&mut brain, 1.0));
    let restored: Brain<World> = after.restore(&brain.save().unwrap()).unwrap();
    brain.reload(&after, &mut world);
    let resaved: Brain<World> = after.restore(&brain.save().unwrap()).unwrap();
    let logs: [String; 4] = [brain.clone(), brain, restored, resaved].map(|mut brain| {
        let mut log: Vec<String> = Vec::new();
        while log.is_empty() || (brain.is_running() && log.len() < 20) {
            log.push(
                Some(world.tick(&mut brain, 1.0)).filter(|it| !it.is_empty()).unwrap_or(".".into()),
            );
        }
        log.join(" ")
    });
    assert!(logs.iter().all(|log| *log == logs[0]), "{logs:?}");
    logs[0].clone()
}

fn format_door(first: u32, second: u32) -> String {
    format!(
        "say text=knock; wait seconds={first}; say text=unlock; wait seconds={second}; say text=open"
    )
}

#[test]
fn two_edited_durations_keep_the_running_wait() {
    assert_eq!(
        run_across_edit("sequence", &format_door(2, 3), 1, &format_door(1, 2)),
        "unlock . open"
    );
    assert_eq!(run_across_edit("sequence", &format_door(2, 3), 3, &format_door(3, 1)), "open");
}

#[test]
fn an_ambiguous_running_node_restarts_its_sequence() {
    assert_eq!(
        run_across_edit("sequence", &format_door(1, 2), 1, &format_door(2, 1)),
        "knock . unlock open"
    );
    let longer: String = format_door(1, 2) + "; say text=enter";
    assert_eq!(
        run_across_edit("sequence", &format_door(2, 3), 1, &longer),
        "knock unlock . open, enter"
    );
}

#[test]
fn a_sequence_continues_after_its_deleted_running_child() {
    let before: &str = "say text=a; timeout seconds=9 { idle }; say text=b";
    for (after, expected) in [
        ("say text=a; say text=b", "b"),
        ("say text=new; say text=a; force-success { say text=b }", "b"),
        ("say text=a; wait seconds=1; say text=b", ". b"),
        ("say text=b", "b"),
        ("say text=a", "."),
    ] {
        assert_eq!(run_across_edit("sequence", before, 1, after), expected, "{after}");
    }
}

#[test]
fn a_sequence_continues_under_a_throttle_and_a_parallel() {
    let format_nodes = |middle: &str| {
        format!(
            "throttle seconds=3 {{ sequence {{ say text=a; {middle} say text=b }} }}; wait seconds=1"
        )
    };
    assert_eq!(run_across_edit("parallel", &format_nodes("idle;"), 1, &format_nodes("")), ". . b");
}

#[test]
fn a_selector_selects_again_after_its_deleted_running_child() {
    let format_nodes =
        |middle: &str| format!("force-failure {{ say text=a }}; {middle} say text=b");
    assert_eq!(
        run_across_edit("memory-selector", &format_nodes("idle;"), 1, &format_nodes("")),
        "a, b"
    );
}

#[test]
fn a_stepped_sequence_follows_its_next_child() {
    for has_ids in [false, true] {
        let format_steps = |names: &str| -> String {
            let format_id =
                |name: char| if has_ids { format!("@id={name}") } else { String::new() };
            names.chars().map(|name| format!("say {} text={name};", format_id(name))).collect()
        };
        for (after, expected) in
            [("bcd", "c d"), ("xabcd", "c d"), ("abd", "d"), ("ab", "."), ("cd", "c d")]
        {
            let log: String =
                run_across_edit("stepped-sequence", &format_steps("abcd"), 2, &format_steps(after));
            assert_eq!(log, expected, "{after}");
        }
    }
}

#[test]
fn a_loop_keeps_its_count_when_its_limit_is_edited() {
    let format_loop = |times: u32| format!("repeat times={times} {{ say text=a }}");
    assert_eq!(run_across_edit("sequence", &format_loop(5), 2, &format_loop(4)), "a a");
}

#[test]
fn a_deletion_with_a_second_edit_repeats_no_finished_step() {
    let nested: &str = "sequence { say text=pay; idle; say text=open }; say text=end";
    assert_eq!(
        run_across_edit("sequence", nested, 1, "say text=pay; say text=open; say text=end"),
        "open, end"
    );
    let waits: &str = "wait seconds=0.5; wait seconds=0.25; idle; say text=open";
    assert_eq!(
        run_across_edit("sequence", waits, 3, "wait seconds=6; wait seconds=7; say text=open"),
        "open"
    );
}

#[test]
fn a_deletion_that_is_undone_before_the_next_tick_skips_no_step() {
    let load_steps = |middle: &str| {
        load(&format!("tree t {{ sequence {{ say text=pay; {middle} say text=open }} }}"))
    };
    let (mut brain, mut world) = (load_steps("walk;").spawn(0), World::default());
    world.tick(&mut brain, 0.0);
    ["", "walk;"].into_iter().for_each(|middle| _ = brain.reload(&load_steps(middle), &mut world));
    assert_eq!(world.tick(&mut brain, 0.0), "stop, walk 1 at 1");
}

#[test]
fn a_finished_child_of_a_parallel_stays_finished_when_it_is_wrapped_or_unwrapped() {
    let forms: [&str; 3] =
        ["say text=pay", "timeout { say text=pay }", "sequence { succeed; say text=pay }"];
    for [before, after] in forms.iter().flat_map(|before| forms.map(|after| [*before, after])) {
        let [before, after] = [before, after].map(|child| format!("{child}; wait seconds=1"));
        assert_eq!(run_across_edit("parallel", &before, 1, &after), ".", "{before} to {after}");
    }
}

#[test]
fn an_edited_chance_is_drawn_again() {
    let format_nodes =
        |probability: u32| format!("chance probability={probability} {{ say text=rare }}; idle");
    assert_eq!(run_across_edit("selector", &format_nodes(0), 2, &format_nodes(1)), "rare");
}
