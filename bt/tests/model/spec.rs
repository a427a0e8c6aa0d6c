//! A tree as plain data, from which both the reference and a boxed tree are made.

use crate::leaves::*;
use bt::prelude::*;
use bt::rand::{RngExt, seq::IndexedRandom};
use bt::{NodeId, Outline, Rng};

pub struct Spec {
    pub name: String,
    pub args: Vec<f32>,
    pub children: Vec<Spec>,
}

/// Names that are listed twice come up twice as often.
const LEAVES: &str = "act act act act test-act test-act check check check check wait wait succeed fail idle effect effect attempt";
pub const DECORATORS: &str = "invert invert force-success force-failure repeat forever retry until-success \
    until-failure timeout cooldown delay once run-once chance throttle wait-until weight scorer lock";
const COMPOSITES: &str = "sequence sequence reactive-sequence reactive-sequence selector selector selector \
    concurrent-sequence stepped-sequence memory-selector parallel race random-selector random-sequence \
    utility-selector if-else switch guard";
const ERRATIC: &str = "erratic erratic-resuming erratic-concurrent";
/// A tree of only these nodes is mostly ticked by the fast path.
const FAST_PATH_NODES: [&str; 3] = [
    "act test-act check check check",
    "invert repeat cooldown timeout once",
    "sequence reactive-sequence selector selector guard if-else race",
];

impl Spec {
    pub fn random(seed: u64, has_erratic_nodes: bool) -> Self {
        let mut names =
            if seed.is_multiple_of(3) { FAST_PATH_NODES } else { [LEAVES, DECORATORS, COMPOSITES] }
                .to_vec();
        names.extend(has_erratic_nodes.then_some(ERRATIC));
        Self::from_names(&names, seed)
    }

    /// A random tree from lists of leaves, decorators and composites, each separated by spaces.
    pub fn from_names(names: &[&str], seed: u64) -> Self {
        Self::generate(names, &mut Rng::new(seed), 0, &mut 0)
    }

    fn generate(names: &[&str], rng: &mut Rng, depth: u32, ids: &mut u32) -> Self {
        let class = if rng.random_range(0..5) < depth {
            0
        } else {
            rng.random_range(1..=names.len()).min(names.len() - 1)
        };
        let name = *names[class].split(' ').collect::<Vec<_>>().choose(rng).unwrap();
        let count = match (class, name) {
            (0 | 1, _) => class,
            (_, "guard") => 2,
            (_, "if-else") => 3,
            _ => rng.random_range(0..=9usize).div_ceil(2),
        };
        *ids += 1;
        let mut small = || rng.random_range(0..4) as f32;
        let mut args = match name {
            "act" | "test-act" | "check" | "scorer" | "effect" | "attempt" | "lock" | "order" => {
                vec![*ids as f32]
            }
            "repeat" | "retry" | "weight" => vec![small()],
            "parallel" => vec![small(), small()],
            _ => vec![small() / 4.0, small() / 4.0],
        };
        match name {
            "parallel" => args[0] = args[0].min(count as f32),
            "wait" if args[1] < args[0] => args[1] = 0.0,
            _ => {}
        }
        let children = (0..count).map(|_| Self::generate(names, rng, depth + 1, ids)).collect();
        Self { name: name.into(), args, children }
    }

    /// Somewhere in the tree, moves children about, removes one, or adds or removes a level.
    pub fn edit(&mut self, rng: &mut Rng) {
        let count = self.children.len();
        if count > 0 && rng.chance(0.6) {
            return self.children[rng.random_range(0..count)].edit(rng);
        }
        let takes_any_count = COMPOSITES.contains(&self.name)
            && !["guard", "if-else"].contains(&&*self.name)
            && count > 1;
        match rng.random_range(0..5) {
            0 => self.children.reverse(),
            1 if takes_any_count => drop(self.children.remove(rng.random_range(0..count))),
            2 if takes_any_count => {
                let children = self.children.split_off(count / 2);
                self.children.push(Self { name: "race".into(), args: Vec::new(), children });
            }
            3 if count > 0 => *self = self.children.remove(0),
            _ => {
                let name = ["timeout", "repeat", "selector", "parallel"].choose(rng).unwrap();
                let above =
                    Self { name: (*name).into(), args: vec![1.0, 1.0], children: Vec::new() };
                let below = std::mem::replace(self, above);
                self.children.push(below);
            }
        }
    }

    pub fn of(outline: &Outline) -> Self {
        Self::at(outline, NodeId::ROOT)
    }

    fn at(outline: &Outline, node: NodeId) -> Self {
        let info = &outline[node];
        Self {
            name: info.name().into(),
            args: info.arguments.iter().map(|value| value.as_number().unwrap() as f32).collect(),
            children: info.children.iter().map(|&child| Self::at(outline, child)).collect(),
        }
    }

    pub fn boxed(&self) -> Boxed<World> {
        let all = || self.children.iter().map(Self::boxed);
        let child = |index: usize| self.children[index].boxed();
        let number = self.args.first().copied().unwrap_or_default();
        let whole = number as u32;
        match &*self.name {
            "act" if whole.is_multiple_of(3) => Act::<u8>::new(whole).boxed(),
            "act" if whole % 3 == 1 => Act::<Vec<u32>>::new(whole).boxed(),
            "act" => Act::<Aligned>::new(whole).boxed(),
            "test-act" if whole.is_multiple_of(2) => TestAct::<Vec<u32>>::new(whole).boxed(),
            "test-act" => TestAct::<Aligned>::new(whole).boxed(),
            "check" => Check { id: whole }.boxed(),
            "wait" => wait_between(number, self.args[1]).boxed(),
            "effect" => Effect { id: whole }.boxed(),
            "attempt" => Attempt { id: whole }.boxed(),
            "order" => sequence()
                .child(Check { id: whole })
                .child(Effect { id: whole })
                .child(wait(0.5))
                .boxed(),
            "lock" => child(0).decorate(Lock { id: whole }).boxed(),
            "succeed" => succeed().boxed(),
            "fail" => fail().boxed(),
            "idle" => idle().boxed(),
            "invert" => child(0).invert().boxed(),
            "force-success" => child(0).force_success().boxed(),
            "force-failure" => child(0).force_failure().boxed(),
            "repeat" => child(0).repeat(whole).boxed(),
            "forever" => child(0).forever().boxed(),
            "retry" => child(0).retry(whole).boxed(),
            "until-success" => child(0).until_success().boxed(),
            "until-failure" => child(0).until_failure().boxed(),
            "timeout" => child(0).timeout(number).boxed(),
            "cooldown" => child(0).cooldown(number).boxed(),
            "delay" => child(0).delay(number).boxed(),
            "once" => child(0).once().boxed(),
            "run-once" => child(0).run_once().boxed(),
            "chance" => child(0).chance(number).boxed(),
            "throttle" => child(0).throttle(number).boxed(),
            "wait-until" => wait_until(child(0)).boxed(),
            "weight" => child(0).weight(number).boxed(),
            "scorer" => child(0).decorate(Scorer { id: whole }).boxed(),
            "guard" => child(1).guard(child(0)).boxed(),
            "if-else" => if_else(child(0), child(1), child(2)).boxed(),
            "sequence" => sequence().children(all()).boxed(),
            "reactive-sequence" => reactive_sequence().children(all()).boxed(),
            "concurrent-sequence" => concurrent_sequence().children(all()).boxed(),
            "stepped-sequence" => stepped_sequence().children(all()).boxed(),
            "selector" => selector().children(all()).boxed(),
            "memory-selector" => memory_selector().children(all()).boxed(),
            "parallel" => parallel()
                .successes(self.children.len().min(whole as usize))
                .failures(self.args[1] as usize)
                .children(all())
                .boxed(),
            "race" => race().children(all()).boxed(),
            "random-selector" => random_selector().children(all()).boxed(),
            "random-sequence" => random_sequence().children(all()).boxed(),
            "utility-selector" => utility_selector().inertia(number).children(all()).boxed(),
            "switch" => switch(World::get_switch_index).children(all()).boxed(),
            "erratic" => composite(Erratic).children(all()).boxed(),
            "erratic-resuming" => composite(ErraticResuming).children(all()).boxed(),
            "erratic-concurrent" => composite(ErraticConcurrent).children(all()).boxed(),
            name => panic!("no node is named {name}"),
        }
    }
}
