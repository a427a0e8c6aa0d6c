//! The `tick` suite: five trees, written once for each library.

mod by_hand;
mod ours;
mod timers;
mod with_bhv;
mod with_bonsai;

pub use ours::typed_tree;

#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// `selector(reactive_sequence(flag, chase for 10 ticks), patrol for ever)`
    Guard,
    /// A selector over six `reactive_sequence(condition, sequence(A, A, repeat 2 A, A))`.
    Soldier,
    /// `Soldier` with a cooldown above each branch and a timeout above each body.
    Timed,
    /// `Soldier` in a race with a second action, which runs for ever.
    Service,
    /// 20 nested sequences over an action of 1,000 ticks.
    Deep,
}

pub const WORKLOADS: [(&str, Workload); 5] = [
    ("guard", Workload::Guard),
    ("soldier", Workload::Soldier),
    ("timed", Workload::Timed),
    ("service", Workload::Service),
    ("deep", Workload::Deep),
];

pub type Spawn = fn(Workload, usize) -> Box<dyn Crowd>;

/// Ours, then the peers, then the limit.
pub const CONTENDERS: [(&str, Spawn); 6] = [
    ("typed", ours::typed),
    ("loaded", ours::loaded),
    ("batch", ours::batch),
    ("bhv", with_bhv::crowd),
    ("bonsai-bt", with_bonsai::crowd),
    ("by-hand", by_hand::crowd),
];

const BRANCHES: u32 = 6;
const DEPTH: usize = 20;
const CHASE: Job = Job { id: 1, ticks: 10 };
const PATROL: Job = Job { id: 2, ticks: u32::MAX };
const LONG_JOB: Job = Job { id: 3, ticks: 1000 };
const SERVICE: Job = Job { id: 99, ticks: u32::MAX };
/// A power of two, so that every library's timers expire in the same tick.
const DT: f32 = 1.0 / 64.0;
const COOLDOWN_SECONDS: f32 = 8.0 * DT;
/// Two of the six bodies take longer than this.
const TIMEOUT_SECONDS: f32 = 26.0 * DT;

/// What an action does.
#[derive(Clone, Copy)]
pub struct Job {
    id: u32,
    ticks: u32,
}

impl Job {
    /// The four actions of one of the soldier's branches.
    fn of_branch(branch: u32) -> [Self; 4] {
        [0, 1, 2, 3]
            .map(|step| Self { id: branch * 4 + step, ticks: 3 + (branch * 4 + step) * 3 % 7 })
    }

    /// One tick of work. True when the job is done.
    #[inline]
    fn work(self, age: &mut u32, world: &mut World) -> bool {
        world.checksum = world.checksum.wrapping_mul(31).wrapping_add(self.id << 16 ^ *age);
        *age += 1;
        *age >= self.ticks
    }
}

/// One agent's context: 24 bytes.
#[derive(bt::Context)]
pub struct World {
    flags: u32,
    ticks_to_change: u32,
    noise: u32,
    changes: u32,
    checksum: u32,
    /// The clock of the peers, which have none of their own. Only `Timed` advances it.
    now: f32,
}

/// The soldier's conditions on these flags are inverted.
const INVERTED: u32 = 0b10_1010;

impl World {
    pub fn new(agent: usize) -> Self {
        let mut world = Self {
            flags: 0,
            ticks_to_change: 0,
            noise: agent as u32,
            changes: 0,
            checksum: 0,
            now: 0.0,
        };
        world.change();
        // Out of step from the first tick.
        world.ticks_to_change = 1 + world.noise % world.ticks_to_change;
        world
    }

    #[inline]
    pub fn advance(&mut self) {
        self.ticks_to_change -= 1;
        if self.ticks_to_change == 0 {
            self.change();
        }
    }

    /// Each condition holds a quarter of the time, and the last always.
    fn change(&mut self) {
        self.changes += 1;
        let mixed = (self.noise ^ self.changes << 20).wrapping_mul(0x9E37_79B1);
        self.noise = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
        let holding = (self.noise >> 26 & self.noise >> 20) | 1 << (BRANCHES - 1);
        self.flags = holding ^ INVERTED;
        self.ticks_to_change = 25 + (self.noise >> 8) % 51;
    }

    #[inline]
    fn flag(&self, bit: u32) -> bool {
        self.flags >> bit & 1 == 1
    }

    /// One bit for each branch whose condition holds.
    #[inline]
    fn get_open_branches(&self) -> u32 {
        self.flags ^ INVERTED
    }

    /// The first branch whose condition holds.
    #[inline]
    fn best_branch(&self) -> u32 {
        self.get_open_branches().trailing_zeros()
    }
}

/// Many agents of one library.
pub trait Crowd {
    fn run(&mut self, frames: usize);

    /// Equal for crowds that have done equal work.
    fn checksum(&self) -> u64;
}

struct Agents<B, F> {
    agents: Vec<(World, B)>,
    run_frame: F,
}

/// Agents that `tick` advances one by one.
fn crowd<B: 'static>(
    agents: usize,
    spawn: impl FnMut(usize) -> B,
    tick: impl Fn(&mut B, &mut World) + 'static,
) -> Box<dyn Crowd> {
    create_crowd(agents, spawn, move |agents| {
        for (world, brain) in agents {
            world.advance();
            tick(brain, world);
        }
    })
}

fn create_crowd<B: 'static>(
    agent_count: usize,
    mut spawn: impl FnMut(usize) -> B,
    run_frame: impl Fn(&mut [(World, B)]) + 'static,
) -> Box<dyn Crowd> {
    let agents = (0..agent_count).map(|agent| (World::new(agent), spawn(agent))).collect();
    Box::new(Agents { agents, run_frame })
}

impl<B, F: Fn(&mut [(World, B)])> Crowd for Agents<B, F> {
    fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            (self.run_frame)(std::hint::black_box(&mut self.agents));
        }
    }

    fn checksum(&self) -> u64 {
        self.agents.iter().map(|(world, _)| u64::from(world.checksum)).sum()
    }
}
