use super::*;

const WAIT: &str = "wait-signal signal=(var)bell";

/// What the tree logs in each tick. The signal is raised before the ticks that are marked.
fn run_ticks<const N: usize>(root: &str, is_raised: [bool; N]) -> [String; N] {
    let (mut brain, mut world) = start(&format!("tree t {{ signal bell; {root} }}"));
    is_raised.map(|is_raised| {
        if is_raised {
            brain.signal("bell").unwrap();
        }
        world.tick(&mut brain, 0.0)
    })
}

fn waiter(name: &str) -> String {
    format!("sequence {{ {WAIT}; say text={name} }}")
}

#[test]
fn one_raising_passes_one_waiter_of_a_sequence() {
    let (a, b, c) = (waiter("a"), waiter("b"), waiter("c"));
    let in_order: String = format!("sequence {{ {a}; {b}; idle }}");
    assert_eq!(run_ticks(&in_order, [true, false, true]), ["a", "", "b"]);
    assert_eq!(run_ticks(&in_order, [false, true, true]), ["", "a", "b"]);
    let after_parallel: String = format!("sequence {{ parallel {{ {a}; {b} }}; {c} }}");
    assert_eq!(run_ticks(&after_parallel, [true, true]), ["a, b", "c"]);
    let before_parallel: String = format!("sequence {{ {a}; parallel {{ {b}; {c} }} }}");
    assert_eq!(run_ticks(&before_parallel, [true, true]), ["a", "b, c"]);
    let racing: String = format!("forever {{ race {{ {a}; {b} }} }}");
    assert_eq!(run_ticks(&racing, [false, true, false, true]), ["", "a", "", "a"]);
}

#[test]
fn concurrent_waiters_each_see_a_raising() {
    let (a, b, c) = (waiter("a"), waiter("b"), waiter("c"));
    let root: String = format!("parallel {{ sequence {{ {a}; {b} }}; parallel {{ {c}; {c} }} }}");
    assert_eq!(run_ticks(&root, [true, true]), ["a, c, c", "b"]);
    assert_eq!(run_ticks(&root, [false, true]), ["", "a, c, c"]);
}

#[test]
fn consuming_one_signal_leaves_another() {
    let text: String = format!(
        "tree t {{ signal bell; signal horn; sequence {{ {WAIT}; wait-signal signal=(var)horn }} }}"
    );
    let (mut brain, mut world) = start(&text);
    ["bell", "horn"].into_iter().for_each(|name| brain.signal(name).unwrap());
    assert_eq!(brain.tick(&mut world, 0.0), Status::Success);
}

#[test]
fn a_throttled_waiter_receives_the_signals_between_its_ticks() {
    let text: String = format!(
        "tree t {{ signal bell; throttle seconds=0.1 {{ forever {{ {} }} }} }}",
        waiter("a")
    );
    let (mut brain, mut world) = start(&text);
    for frame in 1..=710 {
        brain.tick(&mut world, 1.0 / 60.0);
        if frame % 7 == 0 && frame <= 700 {
            brain.signal("bell").unwrap();
        }
    }
    assert_eq!(world.log.len(), 100);
}
