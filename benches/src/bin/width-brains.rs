//! Times what a game does with brains besides plain ticks, at three sizes of tree.

use bt::debug::{Connection, Debugger, Game, Session};
use bt::prelude::*;
use bt_benches::report::{median, race_in_rounds, timed, width_row};
use bt_benches::tick::{Workload, World, typed_tree};
use bt_benches::width::{SIZES, load, text, time};
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{thread, time::Duration};

const DT: f32 = 1.0 / 60.0;

fn brains(nodes: usize) {
    let tree = |seconds, others| load::<()>(&text(nodes, seconds, others));
    let first = tree("0.1", "0.1");
    let (mut brain, mut bound) = (first.spawn(0), tree("(var)pause", "(var)pause").spawn(0));
    time("tick", nodes, || _ = brain.tick(&mut (), DT));
    time("tick-bound", nodes, || _ = bound.tick(&mut (), DT));
    time("tick-observed", nodes, || {
        _ = brain.observed(&mut |event| _ = black_box(event)).tick(&mut (), DT)
    });
    time("spawn", nodes, || drop(black_box(first.spawn(0))));
    let mut snapshot = brain.clone();
    time("snapshot", nodes, || black_box(&mut snapshot).clone_from(&brain));
    let saved = brain.save().expect("the built-in nodes can be saved");
    time("save-brain", nodes, || drop(black_box(brain.save())));
    time("restore-brain", nodes, || drop(black_box(first.restore(&saved))));
    for (case, edited) in [("one-edit", tree("0.2", "0.1")), ("all-edited", tree("0.2", "0.2"))] {
        time(&format!("restore-brain-{case}"), nodes, || drop(black_box(edited.restore(&saved))));
        let mut edits = [&edited, &first].into_iter().cycle();
        let mut brain = brain.clone();
        time(&format!("reload-brain-{case}"), nodes, || {
            brain.reload(edits.next().expect("it is endless"), &mut ());
        });
    }
    let original: String = text(nodes, "0.1", "0.1");
    for (case, text) in [
        ("parameters", text(nodes, "0.2", "0.2")),
        ("structure", original.replace("; cooldown", "; succeed; cooldown")),
    ] {
        let measure = |_| {
            let (edited, mut brain) = (load(&text), brain.clone());
            timed(|| brain.reload(&edited, &mut ())).1
        };
        width_row(
            &format!("reload-first-brain-{case}/{nodes}"),
            median((0..5).map(measure).collect()),
        );
    }
    let (bytes, saved) =
        (first.bytes_per_brain(), postcard::to_vec(&saved).expect("it is plain data"));
    println!("# {nodes} nodes: {bytes} bytes per brain, {} saved", saved.len());
}

/// Reloads and restores `brain_count` brains of a tree of 52 nodes. Each reload is onto a newly
/// loaded tree, so it includes the match.
fn time_many_migrations(brain_count: usize) {
    let original: String = text(50, "0.1", "0.1").replace("selector {", "selector { fail\n");
    let edits: [(&str, String); 3] = [
        ("one-edit", original.replacen("seconds=0.1", "seconds=0.2", 1)),
        ("new-branch", original.replace("fail\n", "fail; invert { succeed }\n")),
        ("running-branch-deleted", original.replace("compare left=(var)mood right=0; cooldown seconds=0 { repeat { wait seconds=0.1 } }", "fail")),
    ];
    let tree: Tree<()> = load(&original);
    assert_eq!(tree.outline().nodes().len(), 52);
    let mut brains: Vec<Brain<()>> = (0..brain_count).map(|id| tree.spawn(id as u64)).collect();
    for (index, brain) in brains.iter_mut().enumerate() {
        brain.set(Key::new("mood"), index % 10).expect("it is declared");
        (0..index % 7 + 1).for_each(|_| _ = brain.tick(&mut (), DT));
    }
    let saves: Vec<bt::SavedBrain> =
        brains.iter().map(|brain| brain.save().expect("it is savable")).collect();
    for (case, text) in edits {
        let measure = |_| {
            let ([reloaded, restored], mut brains) = ([load(&text), load(&text)], brains.clone());
            let reload = || {
                brains.iter_mut().for_each(|brain| _ = black_box(brain.reload(&reloaded, &mut ())))
            };
            let restore = || {
                saves.iter().for_each(|saved| {
                    _ = black_box(restored.restore(saved).expect("it is related"))
                })
            };
            (timed(reload).1, timed(restore).1)
        };
        let (reloads, restores): (Vec<f64>, Vec<f64>) = (0..9).map(measure).unzip();
        width_row(&format!("reload-brains-{case}/{brain_count}"), median(reloads));
        width_row(&format!("restore-brains-{case}/{brain_count}"), median(restores));
    }
}

/// A tick of a tree that declares `signal_count` signals, none of which is raised.
fn time_unraised_signals(signal_count: usize) {
    let signals: String = (0..signal_count).map(|index| format!("signal s{index}\n")).collect();
    let mut brain: Brain<()> = load(&format!("tree t {{\n{signals}idle\n}}")).spawn(0);
    time("tick-with-signals", signal_count, || _ = black_box(&mut brain).tick(&mut (), DT));
}

#[inline(never)]
fn tick_all(
    agents: &mut [(u64, World, Brain<World>)],
    tick: impl Fn(u64, &mut Brain<World>, &mut World) -> Status,
) {
    for (id, world, brain) in agents {
        world.advance();
        tick(*id, brain, world);
    }
}

/// 10,000 agents, plainly and through a debugger to which a tool that watches one is attached.
fn debugger(name: &str, tree: &Tree<World>) {
    let mut debugger = Debugger::default();
    debugger.listen("benchmark").expect("a loopback port is free");
    let game = Game::running().into_iter().find(|game| game.process == std::process::id());
    let mut session = Session::attach(game.expect("it has just begun to listen"));
    session.watch(Some(5000));
    let mut agents: Vec<_> =
        (0..10_000).map(|id| (id, World::new(id as usize), tree.spawn(id))).collect();
    let mut frame = |debugged: &mut bool| match debugged {
        true => tick_all(&mut agents, |id, brain, world| debugger.tick(id, brain, world, DT)),
        false => tick_all(&mut agents, |_, brain, world| brain.tick(world, DT)),
    };
    while session.agents().is_empty() {
        frame(&mut true);
        session.poll();
    }
    let over = AtomicBool::new(false);
    let times = thread::scope(|scope| {
        scope.spawn(|| {
            while !over.load(Relaxed) {
                session.poll();
                thread::sleep(Duration::from_secs_f32(DT));
            }
        });
        let times = race_in_rounds(60, 1, &mut [true, false], |debugged| {
            (0..30).for_each(|_| frame(debugged))
        });
        over.store(true, Relaxed);
        times
    });
    assert_eq!(*session.connection(), Connection::Live);
    let (each, slower) = (times[1] / 300_000.0, (times[0] / times[1] - 1.0) * 100.0);
    println!(
        "# debugger/{name}/10000: {slower:.1}% slower than {each:.1} ns a tick, with one agent watched; the target is 5%"
    );
}

fn main() {
    SIZES.into_iter().for_each(brains);
    [100, 10_000].into_iter().for_each(time_many_migrations);
    [0, 1_000, 10_000].into_iter().for_each(time_unraised_signals);
    let never = reactive_sequence().child(condition(|_: &World| black_box(false))).child(idle());
    debugger("waiting-5-nodes", &selector().child(never).child(wait_between(0.1, 1.0)).build());
    debugger("guard", &typed_tree(Workload::Guard));
    debugger("soldier", &typed_tree(Workload::Soldier));
    debugger("loaded-50-nodes", &load(&text(50, "0.1", "0.1")));
}
