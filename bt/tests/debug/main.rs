//! The debugger, across real sockets and files.

mod hostile;
mod live;
mod recording;
mod why;

use bt::debug::{Connection, Debugger, Game, NodeState, Session};
use bt::file::Registry;
use bt::prelude::*;
use bt::{NodeId, Outline};
use std::time::{Duration, Instant};

const SEEN: Key<bool> = Key::new("seen");

const GUARD: &str = r#"tree guard {
    var seen type=bool
    selector {
        reactive-sequence {
            compare @label=see left=(var)seen right=#true
            sequence {
                wait @label=aim seconds=1
                idle @label=chase
            }
        }
        idle @label=patrol
    }
}"#;

fn load(text: &str) -> Tree<()> {
    Registry::new().load_from(&[("guard.bt.kdl", text)], "guard.bt.kdl", None).unwrap()
}

fn node(outline: &Outline, name: &str) -> NodeId {
    outline.nodes().iter().find(|node| node.name() == name).unwrap().id
}

/// A game whose frames the test plays.
struct TestGame {
    name: String,
    debugger: Debugger,
    brains: Vec<Brain<()>>,
}

impl TestGame {
    /// Tests run side by side, so each needs a name of its own.
    fn new(test: &str, tree: &Tree<()>, agents: u64) -> Self {
        let (name, mut debugger) =
            (format!("test {} {test}", std::process::id()), Debugger::default());
        debugger.listen(&name).unwrap();
        Self { name, debugger, brains: (0..agents).map(|agent| tree.spawn(agent)).collect() }
    }

    fn card(&self) -> Game {
        Game::running().into_iter().find(|game| game.name == self.name).unwrap()
    }

    fn frame(&mut self) {
        for (id, brain) in (0..).zip(&mut self.brains) {
            self.debugger.tick((id, format_args!("Guard {id}")), brain, &mut (), 0.125);
        }
    }

    /// Plays frames until this holds.
    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            self.frame();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Plays frames until the session sees this.
    #[track_caller]
    fn until_seen(&mut self, session: &mut Session, done: impl Fn(&Session) -> bool) {
        self.until(|_| {
            session.poll();
            done(session)
        });
    }

    /// A session that watches agent 0.
    fn watched(&mut self) -> Session {
        let mut session = Session::attach(self.card());
        session.watch(Some(0));
        self.until_seen(&mut session, |session| {
            *session.connection() == Connection::Live && outline(session).is_some()
        });
        session
    }
}

fn outline(session: &Session) -> Option<&Outline> {
    Some(session.timeline()?.latest()?.outline())
}

fn runs(session: &Session, name: &str) -> bool {
    let scene = session.timeline().and_then(|timeline| timeline.latest());
    scene.is_some_and(|scene| scene.state(node(scene.outline(), name)) == NodeState::Running)
}
