//! bonsai's memoryless composites lose nested progress, so each branch races a guard instead. It
//! keeps no state for actions, so the blackboard holds the running jobs' ages, and the timers.

use super::timers::Timers;
use super::{BRANCHES, CHASE, Crowd, DEPTH, DT, Job, LONG_JOB, PATROL, SERVICE, Workload, World};
use bonsai_bt::Behavior::{self, Action, Race, Select, Sequence};
use bonsai_bt::{BT, Event, RUNNING, Status, UpdateArgs};

#[derive(Clone)]
enum Leaf {
    WhileFlag(bool),
    WhileBest(u32),
    /// As `WhileBest`, among the branches that are not cooling down.
    WhileBestReady(u32),
    UntilTimeout,
    Work(Job),
    Service,
}

#[derive(Default)]
struct Blackboard {
    age: u32,
    service_age: u32,
    timers: Timers,
}

fn tree(workload: Workload) -> Behavior<Leaf> {
    let work = |job| Action(Leaf::Work(job));
    let branch = |index| {
        let [a, b, c, d] = Job::of_branch(index);
        let body = Sequence([a, b, c, c, d].map(work).into());
        match workload {
            Workload::Timed => {
                Race(vec![Action(Leaf::WhileBestReady(index)), body, Action(Leaf::UntilTimeout)])
            }
            _ => Race(vec![Action(Leaf::WhileBest(index)), body]),
        }
    };
    match workload {
        Workload::Guard => Select(vec![
            Race(vec![Action(Leaf::WhileFlag(true)), work(CHASE)]),
            Race(vec![Action(Leaf::WhileFlag(false)), work(PATROL)]),
        ]),
        Workload::Soldier | Workload::Timed => Select((0..BRANCHES).map(branch).collect()),
        Workload::Service => Race(vec![tree(Workload::Soldier), Action(Leaf::Service)]),
        Workload::Deep => (0..DEPTH).fold(work(LONG_JOB), |node, _| Sequence(vec![node])),
    }
}

fn tick(tree: &mut BT<Leaf, Blackboard>, world: &mut World) -> Status {
    let event = Event::from(UpdateArgs { dt: DT.into() });
    let result = tree.tick(&event, &mut |args, Blackboard { age, service_age, timers }| {
        let (ends, status) = match *args.action {
            Leaf::WhileFlag(set) => (world.flag(0) != set, Status::Failure),
            Leaf::WhileBest(branch) => (world.best_branch() != branch, Status::Failure),
            Leaf::WhileBestReady(branch) => {
                let is_best: bool = timers.find_best_branch(world) == Some(branch);
                match (is_best, timers.running_branch == Some(branch)) {
                    (true, false) => timers.start_branch(branch, world),
                    (false, true) => timers.stop_branch(world),
                    _ => {}
                }
                (!is_best, Status::Failure)
            }
            Leaf::UntilTimeout if timers.is_timed_out(world) => {
                timers.stop_branch(world);
                (true, Status::Failure)
            }
            Leaf::UntilTimeout => return RUNNING,
            Leaf::Service => (SERVICE.work(service_age, world), Status::Success),
            Leaf::Work(job) => (job.work(age, world), Status::Success),
        };
        if !ends {
            return RUNNING;
        }
        *age = 0;
        (status, args.dt)
    });
    let (status, _) = result.expect("a finished tree is reset");
    if status == Status::Success {
        tree.blackboard_mut().service_age = 0;
        tree.blackboard_mut().timers.stop_branch(world);
    }
    if status != Status::Running {
        tree.reset_bt();
    }
    status
}

pub fn crowd(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    let behaviour = tree(workload);
    super::crowd(
        agents,
        |_| BT::new(behaviour.clone(), Blackboard::default()),
        move |tree, world| {
            world.now += if workload == Workload::Timed { DT } else { 0.0 };
            // The tree fails when an earlier branch becomes the best, and finds it on starting again.
            while tick(tree, world) == Status::Failure
                && (workload != Workload::Timed
                    || tree.blackboard().timers.find_best_branch(world).is_some())
            {}
        },
    )
}
