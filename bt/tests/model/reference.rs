//! The rules of a tick and the built-in nodes, as a plain recursive interpreter. It shares nothing
//! with the driver but the random generator.

mod nodes;
mod preemption;

use crate::Call;
use crate::leaves::{Hook, World};
use crate::spec::Spec;
use bt::Status::{self, Failure, Running, Success};
use bt::{Outcome, Rng};

#[derive(Default)]
struct Node<'s> {
    name: &'s str,
    args: &'s [f32],
    parent: Option<usize>,
    children: Vec<usize>,
    /// The index after its last descendant.
    end: usize,
    is_running: bool,
    /// Whether it was running when the tick began.
    was_running: bool,
    repeat_flag: RepeatFlag,
    run: Run,
    memory: Memory,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum RepeatFlag {
    #[default]
    Clear,
    /// Set in this tick.
    Fresh,
    Stale,
}

#[derive(Default)]
struct Run {
    tick_count: u32,
    start_time: f64,
    seconds: f32,
    /// The time of the last tick of a throttle's child.
    last_tick_time: f64,
    has_returned_running: bool,
    /// The children that have finished, with their results.
    finished: Vec<(usize, Status)>,
}

#[derive(Default)]
struct Memory {
    run_count: u32,
    start_time: Option<f64>,
    status: Option<Status>,
}

pub struct Reference<'s> {
    nodes: Vec<Node<'s>>,
    now: f64,
    dt: f32,
    /// The time within this tick at which a timer has last expired.
    expiry_time: Option<f64>,
    rng: Rng,
    world: World,
    events: Vec<(usize, String)>,
}

type Report = (Option<Status>, Vec<(u32, Hook)>, Vec<(usize, String)>);

impl<'s> Reference<'s> {
    pub fn new(spec: &'s Spec, seed: u64) -> Self {
        let (nodes, events, world, rng) =
            (Vec::new(), Vec::new(), World::new(0, 0), Rng::new(seed));
        let mut reference =
            Self { nodes, now: 0.0, dt: 0.0, expiry_time: None, rng, world, events };
        reference.add_node(spec, None);
        reference
    }

    fn add_node(
        &mut self,
        Spec { name, args, children }: &'s Spec,
        parent: Option<usize>,
    ) -> usize {
        let n: usize = self.nodes.len();
        self.nodes.push(Node { name, args, parent, ..Node::default() });
        self.nodes[n].children =
            children.iter().map(|child| self.add_node(child, Some(n))).collect();
        self.nodes[n].end = self.nodes.len();
        n
    }

    pub fn call(&mut self, world: World, call: Call) -> Report {
        (self.world, self.expiry_time) = (world, None);
        self.nodes.iter_mut().for_each(|node| node.was_running = node.is_running);
        let mut status: Option<Status> = None;
        if let Call::Tick(dt) = call {
            (self.now, self.dt) = (self.now + f64::from(dt), dt);
            status = Some(self.tick_node(0));
            self.replace_flags(0, RepeatFlag::Fresh, RepeatFlag::Stale);
        } else {
            self.stop_node(0, Outcome::Interrupted);
        }
        if let Call::Reset = call {
            self.nodes
                .iter_mut()
                .for_each(|node| (node.memory, node.repeat_flag) = Default::default());
        }
        (status, std::mem::take(&mut self.world.hooks), std::mem::take(&mut self.events))
    }

    pub fn running(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&n| self.nodes[n].is_running).collect()
    }

    fn tick_node(&mut self, n: usize) -> Status {
        let Node { name, args, is_running: was_running, .. } = self.nodes[n];
        let mut has_spared: bool = false;
        if was_running {
            if self.opens_scope(n) || self.find_running_child(n).is_none() {
                self.expiry_time = None;
            }
        } else if matches!(name, "act" | "test-act" | "lock")
            && !self.world.may_start(args[0] as u32)
        {
            self.events.push((n, "Declined".into()));
            return self.record_result(n, Failure);
        } else {
            has_spared = self.preempt_before_start(n);
            self.start_node(n);
        }
        let status: Status = self.run_logic(n);
        match status {
            Running if has_spared && name == "act" => {
                self.stop_node(n, Outcome::Interrupted);
                self.nodes[n].repeat_flag = RepeatFlag::Clear;
                return self.tick_node(n);
            }
            Running => self.take_over(n, was_running),
            Success => self.stop_node(n, Outcome::Succeeded),
            Failure => self.stop_node(n, Outcome::Failed),
        }
        if status != Running && !was_running {
            self.nodes[n].repeat_flag = RepeatFlag::Fresh;
        }
        self.record_result(n, status)
    }

    fn record_result(&mut self, n: usize, status: Status) -> Status {
        if let Some(parent) = self.nodes[n].parent.filter(|_| status != Running) {
            self.nodes[parent].run.finished.push((n, status));
        }
        status
    }

    fn start_node(&mut self, n: usize) {
        let Node { name, args, end, .. } = self.nodes[n];
        self.events.push((n, "Started".into()));
        self.log_hook(n, Hook::Start);
        let seconds: f32 = match name {
            "wait" if args[1] > args[0] => self.rng.between(args[0], args[1]),
            "wait" | "timeout" | "delay" => args[0],
            _ => 0.0,
        };
        self.nodes[n].run = Run { start_time: self.start_timer(), seconds, ..Run::default() };
        self.nodes[n].is_running = true;
        if self.opens_scope(n) {
            self.nodes[n + 1..end].iter_mut().for_each(|node| node.was_running = false);
        }
    }

    fn stop_node(&mut self, n: usize, why: Outcome) {
        if !std::mem::take(&mut self.nodes[n].is_running) {
            return;
        }
        for child in self.nodes[n].children.clone() {
            self.stop_node(child, Outcome::Interrupted);
        }
        self.log_hook(n, Hook::Stop(why));
        self.events.push((n, format!("{why:?}")));
        let start_time: f64 = self.start_timer();
        let node: &mut Node = &mut self.nodes[n];
        node.memory.run_count += 1;
        if node.name == "cooldown" && (node.run.has_returned_running || why == Outcome::Succeeded) {
            node.memory.start_time = Some(start_time);
        }
    }

    fn log_hook(&mut self, n: usize, hook: Hook) {
        if let Node { name: "act" | "test-act" | "lock", args, .. } = self.nodes[n] {
            self.world.hooks.push((args[0] as u32, hook));
        }
    }

    fn find_running_child(&self, n: usize) -> Option<usize> {
        self.nodes[n].children.iter().position(|&child| self.nodes[child].is_running)
    }

    fn is_concurrent(&self, n: usize) -> bool {
        matches!(self.nodes[n].name, "concurrent-sequence" | "parallel" | "race")
    }

    /// Whether the node may still fail after a child has returned `Running`.
    fn opens_scope(&self, n: usize) -> bool {
        self.is_concurrent(n)
            || matches!(self.nodes[n].name, "switch" | "utility-selector" | "throttle" | "scorer")
    }

    fn start_timer(&self) -> f64 {
        self.expiry_time.unwrap_or(self.now)
    }

    fn check_timer(&mut self, start_time: f64, seconds: f32) -> bool {
        let deadline: f64 = start_time + f64::from(seconds);
        let is_expired: bool = self.is_expired(start_time, seconds);
        if is_expired && seconds > 0.0 && deadline > self.now - f64::from(self.dt) {
            let time: f64 = if self.now - deadline < seconds.max(0.125).into() {
                deadline.min(self.now)
            } else {
                self.now
            };
            self.expiry_time = Some(self.expiry_time.map_or(time, |earlier| earlier.max(time)));
        }
        is_expired
    }

    fn is_expired(&self, start_time: f64, seconds: f32) -> bool {
        self.now - start_time >= f64::from(seconds) * 0.999_999
    }
}
