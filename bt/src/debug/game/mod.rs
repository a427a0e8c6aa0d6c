//! The game's side. A tick takes locks only for a moment, and never waits for a socket or a disk.

mod agent_list;
mod link;
mod profiler;
mod recorder;
mod server;
mod trace_encoder;

use super::wire::AgentInfo;
use crate::{BorrowedContext, Brain, Change, Context, Event, NodeId, Observer, Status};
use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};
use core::fmt::Display;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use link::Link;
use profiler::Stopwatch;
use recorder::Recorder;
use server::Server;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, path::Path};

/// How the game tells a [`Debugger`] which agent it ticks: an id, or an id and a name.
///
/// The name is formatted only when a tool asks for it.
pub trait AgentId {
    /// A number that no other agent has, such as an entity's bits.
    fn id(&self) -> u64;

    /// What a list shows beside the id.
    fn name(&self) -> String;
}

impl AgentId for u64 {
    #[inline]
    fn id(&self) -> u64 {
        *self
    }

    fn name(&self) -> String {
        String::new()
    }
}

impl<Name: Display> AgentId for (u64, Name) {
    #[inline]
    fn id(&self) -> u64 {
        self.0
    }

    fn name(&self) -> String {
        self.1.to_string()
    }
}

/// Ticks brains so that the editor can watch them, or a file can record them.
///
/// It does neither until it is told to. It is `Sync`, so one serves all of a game's threads.
///
/// ```no_run
/// use bt::{debug::Debugger, prelude::*};
///
/// let mut debugger = Debugger::default();
/// debugger.listen("My game")?;
///
/// let mut brain = idle().build::<()>().spawn(7);
/// // On each frame, instead of `brain.tick(&mut (), dt)`:
/// debugger.tick((7, "Gate guard"), &mut brain, &mut (), 1.0 / 60.0);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Default)]
pub struct Debugger {
    shared: Arc<Shared>,
    server: Option<Server>,
}

struct Shared {
    /// Who needs more than a plain tick: an agent's id, `EVERYONE` or `NO_ONE`.
    focus: AtomicU64,
    state: Mutex<State>,
}

const EVERYONE: u64 = u64::MAX;
const NO_ONE: u64 = u64::MAX - 1;

#[derive(Default)]
struct State {
    link: Option<Link>,
    recorder: Option<Recorder>,
}

impl Default for Shared {
    fn default() -> Self {
        Self { focus: NO_ONE.into(), state: Mutex::default() }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state in a way that may change the focus.
    fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.lock();
        let result = change(&mut state);
        let focus = match (&state.recorder, &state.link) {
            (Some(_), _) => EVERYONE,
            (None, Some(link)) if link.needs_everyone() => EVERYONE,
            (None, link) => link.as_ref().and_then(Link::watched).unwrap_or(NO_ONE),
        };
        self.focus.store(focus, Relaxed);
        result
    }
}

impl Debugger {
    /// Lets the user's editor find this game by `name`, and attach, until this is dropped.
    ///
    /// It listens on the loopback address only, and admits only a tool that can read this run's
    /// token from a file that is private to the user.
    ///
    /// # Errors
    /// If it cannot open a port, or write that file.
    pub fn listen(&mut self, name: &str) -> io::Result<()> {
        self.server = Some(Server::start(name, self.shared.clone())?);
        Ok(())
    }

    /// Records the agents whose ids `wanted` accepts to a file, until this is dropped.
    ///
    /// The file is written as the game runs, so after a crash it opens up to the last moments.
    ///
    /// # Errors
    /// If the file cannot be created.
    pub fn record(
        &mut self,
        path: impl AsRef<Path>,
        wanted: impl Fn(u64) -> bool + Send + 'static,
    ) -> io::Result<()> {
        let recorder = Recorder::start(path.as_ref(), wanted)?;
        drop(self.shared.change(|state| state.recorder.replace(recorder)));
        Ok(())
    }

    /// As [`Brain::tick`]. A brain that the editor holds is not ticked, and counts as running.
    #[inline]
    pub fn tick<C: Context>(
        &self,
        agent: impl AgentId,
        brain: &mut Brain<C>,
        ctx: &mut BorrowedContext<C>,
        dt: f32,
    ) -> Status {
        let focus = self.shared.focus.load(Relaxed);
        if focus == agent.id() || focus == EVERYONE {
            return self.tick_in_focus(agent, brain, ctx, dt);
        }
        brain.tick(ctx, dt)
    }

    /// Whether the editor holds an agent, at a breakpoint or paused. The game may then stand still
    /// too: this turns false for each step, and as soon as the editor is gone.
    pub fn is_holding(&self) -> bool {
        self.shared.lock().link.as_ref().is_some_and(Link::is_holding)
    }

    #[cold]
    #[inline(never)]
    fn tick_in_focus<C: Context>(
        &self,
        agent: impl AgentId,
        brain: &mut Brain<C>,
        ctx: &mut BorrowedContext<C>,
        dt: f32,
    ) -> Status {
        let (agent, mut probe) = (&agent, Probe::default());
        let mut state = self.shared.lock();
        let State { link, recorder } = &mut *state;
        let mut traced = recorder.as_ref().is_some_and(|recorder| recorder.wants(agent.id()));
        if let Some(link) = link {
            if !link.before_tick(agent, brain) {
                return Status::Running;
            }
            traced |= link.watched() == Some(agent.id());
            probe.stopwatch = link.stopwatch_for(brain);
        }
        drop(state);

        if !traced && probe.stopwatch.is_none() {
            return brain.tick(ctx, dt);
        }
        probe.events = traced.then(Vec::new);
        let status = brain.observed(&mut probe).tick(ctx, dt);
        if let Some(events) = probe.events {
            let State { link, recorder } = &mut *self.shared.lock();
            link.iter_mut().for_each(|link| link.after_tick(agent, brain, &events));
            recorder.iter_mut().for_each(|recorder| recorder.after_tick(agent, brain, &events));
        }
        status
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        // Outside the lock, since the recorder waits for its file.
        drop(self.shared.change(core::mem::take));
    }
}

#[derive(Default)]
struct Probe {
    events: Option<Vec<(NodeId, Change)>>,
    stopwatch: Option<Stopwatch>,
}

impl Observer for Probe {
    fn event(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push((event.node, event.change));
        }
    }

    fn enter(&mut self, _: NodeId) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.enter();
        }
    }

    fn leave(&mut self, node: NodeId) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.leave(node);
        }
    }
}

fn agent_info<C: Context>(agent: &dyn AgentId, brain: &Brain<C>) -> AgentInfo {
    let outline = brain.outline();
    AgentInfo {
        id: agent.id(),
        name: agent.name(),
        tree: outline.name().unwrap_or(outline[NodeId::ROOT].name()).into(),
    }
}
