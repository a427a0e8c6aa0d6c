//! State machines written for each workload: the limit for any library.

use super::timers::Timers;
use super::{BRANCHES, CHASE, Crowd, DT, Job, LONG_JOB, PATROL, SERVICE, Workload, World};

#[derive(Default)]
struct Machine {
    branch: u32,
    step: usize,
    age: u32,
}

impl Machine {
    /// Returns whether the last job has finished.
    #[inline]
    fn run(&mut self, branch: u32, jobs: &[Job], world: &mut World) -> bool {
        if branch != self.branch {
            *self = Self { branch, ..Self::default() };
        }
        while jobs[self.step].work(&mut self.age, world) {
            self.age = 0;
            self.step += 1;
            if self.step == jobs.len() {
                self.step = 0;
                return true;
            }
        }
        false
    }
}

pub fn crowd(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    let spawn = |_| Machine::default();
    let branches: [_; BRANCHES as usize] = std::array::from_fn(|branch| {
        let [a, b, c, d] = Job::of_branch(branch as u32);
        [a, b, c, c, d]
    });
    match workload {
        Workload::Guard => super::crowd(agents, spawn, |machine, world| {
            let job = if world.flag(0) { CHASE } else { PATROL };
            machine.run(job.id, &[job], world);
        }),
        Workload::Timed => super::crowd(
            agents,
            |_| <(Machine, Timers)>::default(),
            move |(machine, timers), world| {
                world.now += DT;
                loop {
                    let best: Option<u32> = timers.find_best_branch(world);
                    if best != timers.running_branch {
                        timers.stop_branch(world);
                        best.inspect(|&branch| timers.start_branch(branch, world));
                        *machine = Machine::default();
                    }
                    let Some(branch) = best else { return };
                    let is_finished: bool = machine.run(branch, &branches[branch as usize], world);
                    if !is_finished && !timers.is_timed_out(world) {
                        return;
                    }
                    timers.stop_branch(world);
                    if is_finished {
                        return;
                    }
                }
            },
        ),
        Workload::Service => super::crowd(
            agents,
            |_| (Machine::default(), 0),
            move |(machine, age), world| {
                let branch: u32 = world.best_branch();
                if machine.run(branch, &branches[branch as usize], world)
                    || SERVICE.work(age, world)
                {
                    *age = 0;
                }
            },
        ),
        Workload::Soldier => super::crowd(agents, spawn, move |machine, world| {
            let branch = world.best_branch();
            machine.run(branch, &branches[branch as usize], world);
        }),
        Workload::Deep => {
            super::crowd(agents, spawn, |machine, world| _ = machine.run(0, &[LONG_JOB], world))
        }
    }
}
