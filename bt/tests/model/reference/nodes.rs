//! The logic of each node.

use super::{Node, Reference, RepeatFlag, Run};
use crate::leaves::Hook;
use bt::Status::{self, Failure, Running, Success};

impl Reference<'_> {
    pub fn run_logic(&mut self, n: usize) -> Status {
        let Node { name, args, .. } = self.nodes[n];
        let children: Vec<usize> = self.nodes[n].children.clone();
        let running: Option<usize> = self.find_running_child(n);
        let id: u32 = args.first().map_or(0, |&id| id as u32);
        match name {
            "act" | "test-act" => {
                let Node { run, memory, .. } = &mut self.nodes[n];
                let hook = Hook::Tick { age: run.tick_count, runs: memory.run_count, dt: self.dt };
                run.tick_count += 1;
                self.log_hook(n, hook);
                self.world.get_result(id)
            }
            "check" | "attempt" | "effect" => {
                self.world.hooks.push((id, if name == "check" { Hook::Check } else { Hook::Call }));
                (name == "effect" || self.world.holds(id)).into()
            }
            "wait" if self.check_run_timer(n) => Success,
            "wait" | "idle" => Running,
            "succeed" => Success,
            "fail" => Failure,
            "sequence" => self.tick_while(&children[running.unwrap_or(0)..], Success),
            "memory-selector" => self.tick_while(&children[running.unwrap_or(0)..], Failure),
            "reactive-sequence" | "guard" => self.tick_while(&children, Success),
            "selector" => self.tick_while(&children, Failure),
            "switch" => children
                .get(self.world.get_switch_index())
                .map_or(Failure, |&child| self.tick_node(child)),
            "if-else" => match self.tick_node(children[0]) {
                Running => Running,
                Success => self.tick_node(children[1]),
                Failure => self.tick_node(children[2]),
            },
            "stepped-sequence" => {
                let index: usize = self.nodes[n].run.finished.len();
                match children.get(index).map_or(Success, |&child| self.tick_node(child)) {
                    Success if index + 1 < children.len() => Running,
                    status => status,
                }
            }
            "race" | "concurrent-sequence" | "parallel" => self.run_concurrent(n),
            "random-selector" => self.run_random(n, Failure),
            "random-sequence" => self.run_random(n, Success),
            "utility-selector" => {
                let get_score = |&child: &usize| {
                    self.get_score(child) + if self.nodes[child].is_running { args[0] } else { 0.0 }
                };
                let mut order: Vec<usize> = children;
                order.sort_by(|a, b| get_score(b).total_cmp(&get_score(a)));
                self.tick_while(&order, Failure)
            }
            "timeout" => self.run_timeout(n, running.is_some()),
            "throttle" => self.run_throttle(n, running.is_some()),
            _ => self.run_decorator(n, running.is_some()),
        }
    }

    fn run_decorator(&mut self, n: usize, is_child_running: bool) -> Status {
        let Node { name, args, .. } = self.nodes[n];
        let (cooldown_start, last) = (self.nodes[n].memory.start_time, self.nodes[n].memory.status);
        match name {
            _ if is_child_running => {}
            "repeat" if args[0] == 0.0 => return Success,
            "retry" if args[0] == 0.0 => return Failure,
            "delay" if !self.check_run_timer(n) => return Running,
            "cooldown" if cooldown_start.is_some_and(|start| !self.check_timer(start, args[0])) => {
                return Failure;
            }
            "once" if last == Some(Success) => return Failure,
            "run-once" if let Some(status @ (Success | Failure)) = last => return status,
            "chance" => {
                if !self.is_repeat(n) {
                    self.nodes[n].memory.status = Some(self.rng.chance(args[0]).into());
                }
                if self.nodes[n].memory.status == Some(Failure) {
                    return Failure;
                }
            }
            _ => {}
        }
        let status: Status = self.tick_node(n + 1);
        if name != "chance" {
            self.nodes[n].memory.status = Some(status);
        }
        let pass_count = self.nodes[n].run.finished.len() as f32;
        match (name, status) {
            (_, Running) | ("wait-until", Failure) => Running,
            ("invert" | "force-failure", Success) => Failure,
            ("invert" | "force-success" | "until-failure", Failure) => Success,
            ("repeat", Success) | ("retry", Failure) if pass_count >= args[0] => status,
            ("forever", _)
            | ("repeat" | "until-failure", Success)
            | ("retry" | "until-success", Failure) => {
                if !is_child_running {
                    return Running;
                }
                self.replace_flags(n + 1, RepeatFlag::Fresh, RepeatFlag::Clear);
                self.run_decorator(n, false)
            }
            _ => status,
        }
    }

    fn run_timeout(&mut self, n: usize, is_child_running: bool) -> Status {
        let Run { start_time, seconds, .. } = self.nodes[n].run;
        if !is_child_running || !self.is_expired(start_time, seconds) {
            return self.tick_node(n + 1);
        }
        self.expiry_time = None;
        self.check_run_timer(n);
        let (now, dt, expiry_time) = (self.now, self.dt, self.start_timer());
        self.now = (start_time + f64::from(seconds)).clamp(now - f64::from(dt), now);
        (self.dt, self.expiry_time) = (dt - (now - self.now) as f32, None);
        let status: Status = self.tick_node(n + 1);
        let earlier_by: f64 = if status == Running { 0.0 } else { self.now - self.start_timer() };
        (self.now, self.dt, self.expiry_time) = (now, dt, Some(expiry_time - earlier_by));
        if status == Running { Failure } else { status }
    }

    fn run_throttle(&mut self, n: usize, is_child_running: bool) -> Status {
        let (Node { args, memory, .. }, frame_dt) = (&self.nodes[n], self.dt);
        let seconds: f32 = args[0];
        if let Some((start_time, last)) = memory.start_time.zip(memory.status)
            && (last != Running || is_child_running)
            && !self.check_timer(start_time, seconds)
        {
            if last != Running {
                self.replace_flags(n, RepeatFlag::Stale, RepeatFlag::Fresh);
            }
            return last;
        }
        if is_child_running {
            self.dt = (self.now - self.nodes[n].run.last_tick_time) as f32;
        }
        self.nodes[n].run.last_tick_time = self.now;
        self.nodes[n].memory.start_time = Some(self.start_timer());
        let status: Status = self.tick_node(n + 1);
        (self.dt, self.nodes[n].memory.status) = (frame_dt, Some(status));
        if status != Running {
            self.replace_flags(n, RepeatFlag::Stale, RepeatFlag::Clear);
        }
        status
    }

    fn run_concurrent(&mut self, n: usize) -> Status {
        let (name, initial_time) = (self.nodes[n].name, self.expiry_time);
        let mut finish_times: Vec<f64> = Vec::new();
        if name == "concurrent-sequence" {
            self.nodes[n].run.finished.clear();
        }
        for child in self.get_tick_order(n) {
            if self.get_concurrent_status(n) == Running && self.list_unfinished(n).contains(&child)
            {
                self.expiry_time = initial_time;
                if self.tick_node(child) != Running {
                    finish_times.extend(self.expiry_time);
                }
            }
        }
        self.expiry_time = finish_times.into_iter().reduce(f64::max).or(initial_time);
        self.get_concurrent_status(n)
    }

    fn get_concurrent_status(&self, n: usize) -> Status {
        let Node { name, children, run, args, .. } = &self.nodes[n];
        let count =
            |expected| run.finished.iter().filter(|(_, status)| *status == expected).count();
        let (needed, max_failures) = match *name {
            "race" if children.is_empty() => return Failure,
            "race" => return run.finished.first().map_or(Running, |&(_, status)| status),
            "parallel" if args[0] > 0.0 => (args[0] as usize, args[1] as usize),
            "parallel" => (children.len(), args[1] as usize),
            _ => (children.len(), 0),
        };
        if count(Success) >= needed {
            Success
        } else if (1..=count(Failure)).contains(&max_failures)
            || children.len() - count(Failure) < needed
        {
            Failure
        } else {
            Running
        }
    }

    fn get_tick_order(&self, n: usize) -> Vec<usize> {
        let children = || self.nodes[n].children.iter().copied();
        let mut expired: Vec<(f64, usize)> = children()
            .filter_map(|child| Some((self.find_expired_deadline(child)?, child)))
            .collect();
        expired.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut earliest = expired.iter().map(|&(_, child)| child);
        children()
            .map(|child| {
                self.find_expired_deadline(child).and_then(|_| earliest.next()).unwrap_or(child)
            })
            .collect()
    }

    fn find_expired_deadline(&self, n: usize) -> Option<f64> {
        let timers = (n..self.nodes[n].end).filter(|&it| match self.nodes[it] {
            Node { is_running: false, .. } => false,
            Node { name: "delay", .. } => self.find_running_child(it).is_none(),
            Node { name, .. } => matches!(name, "wait" | "timeout"),
        });
        let expired = timers
            .map(|it| &self.nodes[it].run)
            .filter(|run| self.is_expired(run.start_time, run.seconds));
        expired.map(|run| run.start_time + f64::from(run.seconds)).reduce(f64::min)
    }

    fn check_run_timer(&mut self, n: usize) -> bool {
        self.check_timer(self.nodes[n].run.start_time, self.nodes[n].run.seconds)
    }

    fn tick_while(&mut self, children: &[usize], status: Status) -> Status {
        children
            .iter()
            .map(|&child| self.tick_node(child))
            .find(|&found| found != status)
            .unwrap_or(status)
    }

    fn list_unfinished(&self, n: usize) -> Vec<usize> {
        let Node { children, run, .. } = &self.nodes[n];
        children
            .iter()
            .copied()
            .filter(|child| run.finished.iter().all(|(done, _)| done != child))
            .collect()
    }

    fn run_random(&mut self, n: usize, continue_on: Status) -> Status {
        let unfinished: Vec<usize> = self.list_unfinished(n);
        let mut next: Option<usize> =
            unfinished.iter().copied().find(|&child| self.nodes[child].is_running);
        if next.is_none() {
            let mut total: f32 = 0.0;
            for child in unfinished {
                let weight: f32 = self.get_score(child);
                total += weight;
                if weight > 0.0 && self.rng.chance(weight / total) {
                    next = Some(child);
                }
            }
        }
        match next.map(|child| self.tick_node(child)) {
            None => continue_on,
            Some(status) if status == continue_on => self.run_random(n, continue_on),
            Some(status) => status,
        }
    }

    fn get_score(&self, n: usize) -> f32 {
        let Node { name, args, children, .. } = &self.nodes[n];
        match *name {
            "weight" => args[0],
            "scorer" => self.world.get_score(args[0] as u32),
            "guard" => self.get_score(children[1]),
            _ if crate::spec::DECORATORS.split(' ').any(|known| known == *name) => {
                self.get_score(children[0])
            }
            _ => 1.0,
        }
    }
}
