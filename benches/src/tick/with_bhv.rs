//! bhv has no reactive composite, race or timer, its `Seq` does not reset an interrupted child, and its `repeat`
//! loses a tick between passes. Where a workload needs those, they are written here.

use super::{BRANCHES, CHASE, COOLDOWN_SECONDS, Crowd, DEPTH, DT, Job, LONG_JOB, PATROL, SERVICE};
use super::{TIMEOUT_SECONDS, Workload, World};
use bhv::{Bhv, BhvExt, Seq, Status, cond};

type Node = Box<dyn Bhv<Context = World>>;

struct Work {
    job: Job,
    age: u32,
}

fn work(job: Job) -> Work {
    Work { job, age: 0 }
}

impl Bhv for Work {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        if !self.job.work(&mut self.age, world) {
            return Status::Running;
        }
        self.age = 0;
        Status::Success
    }

    fn reset(&mut self, _: Status) {
        self.age = 0;
    }
}

struct Twice {
    work: Work,
    again: bool,
}

impl Bhv for Twice {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        while self.work.update(world) == Status::Success {
            self.again = !self.again;
            if !self.again {
                return Status::Success;
            }
        }
        Status::Running
    }

    fn reset(&mut self, status: Status) {
        self.again = false;
        self.work.reset(status);
    }
}

struct List<const SEQUENCE: bool, const REACTIVE: bool> {
    nodes: Vec<Node>,
    running: Option<usize>,
}

fn list<const SEQUENCE: bool, const REACTIVE: bool>(nodes: Vec<Node>) -> Node {
    Box::new(List::<SEQUENCE, REACTIVE> { nodes, running: None })
}

impl<const SEQUENCE: bool, const REACTIVE: bool> Bhv for List<SEQUENCE, REACTIVE> {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        let continue_on = if SEQUENCE { Status::Success } else { Status::Failure };
        let first = if REACTIVE { 0 } else { self.running.unwrap_or(0) };
        for index in first..self.nodes.len() {
            let status = self.nodes[index].update(world);
            if status != continue_on {
                if REACTIVE && self.running > Some(index) {
                    self.reset(status);
                }
                self.running = (status == Status::Running).then_some(index);
                return status;
            }
        }
        self.running = None;
        continue_on
    }

    fn reset(&mut self, status: Status) {
        if let Some(index) = self.running.take() {
            self.nodes[index].reset(status);
        }
    }
}

/// Holds its child without a box, as bhv's own decorators do.
struct Timeout<B> {
    child: B,
    deadline: Option<f32>,
}

impl<B: Bhv<Context = World>> Bhv for Timeout<B> {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        let deadline: f32 = *self.deadline.get_or_insert(world.now + TIMEOUT_SECONDS);
        match self.child.update(world) {
            Status::Running if world.now < deadline => Status::Running,
            Status::Running => {
                self.reset(Status::Failure);
                Status::Failure
            }
            status => {
                self.deadline = None;
                status
            }
        }
    }

    fn reset(&mut self, status: Status) {
        self.deadline = None;
        self.child.reset(status);
    }
}

struct Cooldown<B> {
    child: B,
    ready_time: f32,
    /// The time of the last tick, while the child is running. `reset` has no context.
    running_time: Option<f32>,
}

impl<B: Bhv<Context = World>> Bhv for Cooldown<B> {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        if world.now < self.ready_time {
            return Status::Failure;
        }
        let status: Status = self.child.update(world);
        if status == Status::Running {
            self.running_time = Some(world.now);
        } else if self.running_time.take().is_some() || status == Status::Success {
            self.ready_time = world.now + COOLDOWN_SECONDS;
        }
        status
    }

    fn reset(&mut self, status: Status) {
        if let Some(time) = self.running_time.take() {
            self.ready_time = time + DT + COOLDOWN_SECONDS;
            self.child.reset(status);
        }
    }
}

struct Race(Vec<Node>);

impl Bhv for Race {
    type Context = World;

    fn update(&mut self, world: &mut World) -> Status {
        let result =
            self.0.iter_mut().map(|node| node.update(world)).find(|it| *it != Status::Running);
        result.inspect(|&status| self.reset(status)).unwrap_or(Status::Running)
    }

    fn reset(&mut self, status: Status) {
        self.0.iter_mut().for_each(|node| node.reset(status));
    }
}

fn tree(workload: Workload) -> Node {
    let (selector, reactive_sequence, sequence) =
        (list::<false, true>, list::<true, true>, list::<true, false>);
    let flag = |bit| cond(move |world: &World| world.flag(bit));
    let boxed = |job| Box::new(work(job)) as Node;
    let branch = |bit| {
        let condition: Node =
            if bit % 2 == 1 { Box::new(flag(bit).inv()) } else { Box::new(flag(bit)) };
        let [a, b, c, d] = Job::of_branch(bit);
        let twice = Box::new(Twice { work: work(c), again: false });
        let steps: Vec<Node> = vec![boxed(a), boxed(b), twice, boxed(d)];
        if workload != Workload::Timed {
            return reactive_sequence(vec![condition, sequence(steps)]);
        }
        let body =
            Timeout { child: List::<true, false> { nodes: steps, running: None }, deadline: None };
        let child = List::<true, true> { nodes: vec![condition, Box::new(body)], running: None };
        Box::new(Cooldown { child, ready_time: 0.0, running_time: None })
    };
    match workload {
        Workload::Guard => {
            selector(vec![reactive_sequence(vec![Box::new(flag(0)), boxed(CHASE)]), boxed(PATROL)])
        }
        Workload::Soldier | Workload::Timed => selector((0..BRANCHES).map(branch).collect()),
        Workload::Service => Box::new(Race(vec![tree(Workload::Soldier), boxed(SERVICE)])),
        Workload::Deep => {
            (0..DEPTH).fold(boxed(LONG_JOB), |node, _| Box::new(Seq::with_nodes(vec![node])))
        }
    }
}

pub fn crowd(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    let spawn = |_| tree(workload);
    if workload != Workload::Timed {
        return super::crowd(agents, spawn, |root, world| _ = root.update(world));
    }
    super::crowd(agents, spawn, |root, world| {
        world.now += DT;
        root.update(world);
    })
}
