use super::{BRANCHES, CHASE, COOLDOWN_SECONDS, Crowd, DEPTH, DT, Job, LONG_JOB, PATROL, SERVICE};
use super::{TIMEOUT_SECONDS, Workload, World};
use bt::{file::Registry, prelude::*};

#[derive(Action)]
#[action(run = u32)]
struct Work {
    id: u32,
    ticks: u32,
}

fn work(Job { id, ticks }: Job) -> Work {
    Work { id, ticks }
}

impl Action<World> for Work {
    fn tick(&self, world: &mut World, tick: &mut Tick<Self>) -> Status {
        let job = Job { id: self.id, ticks: self.ticks };
        if job.work(tick.run, world) { Status::Success } else { Status::Running }
    }
}

#[bt::condition]
fn flag(world: &World, bit: u32) -> bool {
    world.flag(bit)
}

pub fn typed(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    crowd(&typed_tree(workload), agents)
}

pub fn loaded(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    crowd(&load_tree(workload), agents)
}

pub fn batch(workload: Workload, agents: usize) -> Box<dyn Crowd> {
    let tree: Tree<World> = load_tree(workload);
    super::create_crowd(
        agents,
        |agent| tree.spawn(agent as u64),
        |agents| {
            let advanced = agents.iter_mut().map(|(world, brain)| {
                world.advance();
                (brain, world)
            });
            bt::tick_batch(advanced, DT, |_, _| {});
        },
    )
}

fn crowd(tree: &Tree<World>, agents: usize) -> Box<dyn Crowd> {
    super::crowd(agents, |agent| tree.spawn(agent as u64), |brain, world| _ = brain.tick(world, DT))
}

pub fn typed_tree(workload: Workload) -> Tree<World> {
    fn body(index: u32) -> impl Node<World> {
        let [a, b, c, d] = Job::of_branch(index).map(work);
        sequence().child(a).child(b).child(c.repeat(2)).child(d)
    }
    fn branch(index: u32, condition: impl Node<World>) -> impl Node<World> {
        reactive_sequence().child(condition).child(body(index))
    }
    fn timed_branch(index: u32, condition: impl Node<World>) -> impl Node<World> {
        reactive_sequence()
            .child(condition)
            .child(body(index).timeout(TIMEOUT_SECONDS))
            .cooldown(COOLDOWN_SECONDS)
    }
    macro_rules! soldier {
        ($branch:ident) => {
            selector()
                .child($branch(0, Flag { bit: 0 }))
                .child($branch(1, Flag { bit: 1 }.invert()))
                .child($branch(2, Flag { bit: 2 }))
                .child($branch(3, Flag { bit: 3 }.invert()))
                .child($branch(4, Flag { bit: 4 }))
                .child($branch(5, Flag { bit: 5 }.invert()))
        };
    }
    fn five_deep(node: impl Node<World>) -> impl Node<World> {
        let s = sequence;
        s().child(s().child(s().child(s().child(s().child(node)))))
    }
    match workload {
        Workload::Guard => selector()
            .child(reactive_sequence().child(Flag { bit: 0 }).child(work(CHASE)))
            .child(work(PATROL))
            .build(),
        Workload::Soldier => soldier!(branch).build(),
        Workload::Timed => soldier!(timed_branch).build(),
        Workload::Service => race().child(soldier!(branch)).child(work(SERVICE)).build(),
        Workload::Deep => five_deep(five_deep(five_deep(five_deep(work(LONG_JOB))))).build(),
    }
}

fn load_tree(workload: Workload) -> Tree<World> {
    let work = |Job { id, ticks }| format!("work id={id} ticks={ticks}");
    let branch = |bit| {
        let flag = format!("flag bit={bit}");
        let condition = if bit % 2 == 1 { format!("invert {{ {flag} }}") } else { flag };
        let [a, b, c, d] = Job::of_branch(bit).map(work);
        let body = format!("sequence {{ {a}; {b}; repeat times=2 {{ {c} }}; {d} }}");
        if workload != Workload::Timed {
            return format!("reactive-sequence {{ {condition}; {body} }}\n");
        }
        let body = format!("timeout seconds={TIMEOUT_SECONDS} {{ {body} }}");
        format!(
            "cooldown seconds={COOLDOWN_SECONDS} {{ reactive-sequence {{ {condition}; {body} }} }}\n"
        )
    };
    let soldier = || format!("selector {{ {} }}", (0..BRANCHES).map(branch).collect::<String>());
    let root = match workload {
        Workload::Guard => format!(
            "selector {{ reactive-sequence {{ flag bit=0; {} }}; {} }}",
            work(CHASE),
            work(PATROL)
        ),
        Workload::Soldier | Workload::Timed => soldier(),
        Workload::Service => format!("race {{ {}; {} }}", soldier(), work(SERVICE)),
        Workload::Deep => {
            (0..DEPTH).fold(work(LONG_JOB), |node, _| format!("sequence {{ {node} }}"))
        }
    };
    let files = [("tree", format!("tree agent {{ {root} }}"))];
    let tree = Registry::new().add::<Work>().add::<Flag>().load_from(&files, "tree", None);
    tree.expect("the file is valid")
}
