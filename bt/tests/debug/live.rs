use crate::*;
use bt::Value;
use bt::debug::{Break, PauseReason};

fn break_at(session: &mut Session, game: &mut TestGame, name: &str) {
    session.set_breakpoint(node(outline(session).unwrap(), name), Break::Start, true);
    // Commands arrive in order, so the breakpoint is there before the variable changes.
    session.set_variable(0, Value::Bool(true));
    game.until_seen(session, |session| session.hold().is_some());
}

fn is_held_at(session: &Session, name: &str) -> bool {
    session.hold()
        == Some(PauseReason::Breakpoint(node(outline(session).unwrap(), name), Break::Start))
}

#[test]
fn a_tool_lists_a_hundred_thousand_agents() {
    let mut game = TestGame::new("list", &idle().label("sheep").build(), 100_000);
    let mut session = Session::attach(game.card());
    game.until_seen(&mut session, |session| !session.agents().is_empty());
    let agent = &session.agents()[session.agents().len() - 1];
    assert_eq!((&*agent.name, &*agent.tree), (&*format!("Guard {}", agent.id), "sheep"));
    assert_eq!(session.agents().len(), 100_000);
}

#[test]
fn a_tool_gets_the_tree_and_catalog_and_edits_a_variable_of_one_agent() {
    let tree = load(GUARD);
    let mut game = TestGame::new("watch", &tree, 2);
    let mut session = game.watched();
    assert_eq!(outline(&session), Some(tree.outline()));
    assert!(runs(&session, "patrol"));

    session.set_variable(0, Value::Text("no bool".into()));
    session.set_variable(9, Value::Bool(true));
    session.set_variable(0, Value::Bool(true));
    game.until_seen(&mut session, |session| runs(session, "chase"));
    assert_eq!([0, 1].map(|agent| game.brains[agent].get(SEEN).unwrap()), [true, false]);

    let timeline = session.timeline().unwrap();
    let steps: Vec<_> = (0..timeline.len()).map(|step| timeline.step(step).unwrap().1).collect();
    let expected = [
        "first seen",
        "see succeeded, aim started, patrol interrupted by aim",
        "aim succeeded, chase started",
    ];
    assert_eq!(steps, expected);
    assert_eq!(
        [0, 2].map(|step| timeline.scene(step).unwrap().values()[0].clone()),
        [false, true].map(Value::Bool)
    );
}

#[test]
fn a_typed_tree_is_watched_like_a_loaded_one() {
    let tree = sequence().child(wait(1.0)).child(log("hello")).child(idle()).build();
    let mut game = TestGame::new("typed", &tree, 1);
    let mut session = game.watched();
    game.until_seen(&mut session, |session| runs(session, "idle"));
    assert_eq!(outline(&session), Some(tree.outline()));
}

#[test]
fn a_breakpoint_holds_one_agent_which_steps_and_resumes() {
    let mut game = TestGame::new("break", &load(GUARD), 2);
    let mut session = game.watched();
    break_at(&mut session, &mut game, "aim");
    assert!(is_held_at(&session, "aim") && runs(&session, "aim") && game.debugger.is_holding());

    let [held, other] = [0, 1].map(|agent| game.brains[agent].now());
    game.frame();
    assert_eq!([0, 1].map(|agent| game.brains[agent].now()), [held, other + 0.125]);

    // A game that stands still while it is holding is let go for exactly one frame.
    session.step();
    while game.debugger.is_holding() {
        session.poll();
    }
    game.frame();
    game.frame();
    assert!(game.debugger.is_holding() && game.brains[0].now() == held + 0.125);

    session.resume();
    game.until_seen(&mut session, |session| runs(session, "chase") && session.hold().is_none());
    session.pause();
    game.until_seen(&mut session, |session| session.hold() == Some(PauseReason::Paused));
}

#[test]
fn breakpoints_survive_a_reload_and_a_restart() {
    let mut game = TestGame::new("survive", &load(GUARD), 1);
    let mut session = game.watched();
    session.set_breakpoint(node(outline(&session).unwrap(), "chase"), Break::Start, true);

    let edited = load(&GUARD.replace("selector {", "selector { fail; fail"));
    game.brains[0].reload(&edited, &mut ());
    session.set_variable(0, Value::Bool(true));
    game.until_seen(&mut session, |session| outline(session) == Some(edited.outline()));
    session.set_variable(0, Value::Bool(true));
    game.until_seen(&mut session, |session| is_held_at(session, "chase"));

    drop(game);
    while *session.connection() != Connection::Lost {
        session.poll();
    }
    let tree = load(GUARD);
    let mut game = TestGame::new("survive", &tree, 1);
    game.until_seen(&mut session, |session| outline(session) == Some(tree.outline()));
    game.brains[0].set(SEEN, true).unwrap();
    game.until_seen(&mut session, |session| is_held_at(session, "chase"));
}

#[test]
fn a_tool_is_told_when_its_agent_despawns() {
    let mut game = TestGame::new("despawn", &load(GUARD), 1);
    let mut session = game.watched();
    game.brains.clear();
    game.until_seen(&mut session, |session| *session.connection() == Connection::AgentSilent);
}

#[test]
fn an_agent_at_a_breakpoint_goes_on_when_the_tool_dies_or_hangs() {
    for dies in [true, false] {
        let mut game = TestGame::new("hang", &load(GUARD), 1);
        let mut session = game.watched();
        break_at(&mut session, &mut game, "aim");
        let (held, _hung) = (game.brains[0].now(), (!dies).then_some(session));
        game.until(|game| game.brains[0].now() > held);
        assert!(!game.debugger.is_holding());
    }
}

#[test]
fn a_profile_counts_the_calls_of_every_agent_and_finds_the_slow_node() {
    let slow = condition(|_: &()| {
        std::thread::sleep(Duration::from_millis(1));
        false
    })
    .label("slow");
    let tree = selector().child(slow).child(sequence().child(idle())).child(fail()).build();
    let mut game = TestGame::new("profile", &tree, 3);
    let mut session = game.watched();
    session.set_profiling(true);
    session.pause();
    game.until_seen(&mut session, |session| {
        session.profile().is_some_and(|costs| costs[1].calls > 30)
    });
    let costs = session.profile().unwrap();
    assert!(costs[3].calls >= 30 && costs[4].calls == 0);
    assert!(costs[1].time >= Duration::from_millis(30) && costs[1].time > costs[0].time);
}
