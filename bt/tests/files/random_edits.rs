//! Random edits of random trees, in which every node runs and remembers its true identity.

use bt::file::Registry;
use bt::prelude::*;
use bt::rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};
use bt::{MigrationReport, SavedBrain};

#[derive(Context, Default)]
struct Probe {
    /// The identities to give to the stateful nodes, in reverse pre-order.
    unassigned: Vec<u32>,
    /// The identity in the memory of each stateful node in pre-order, or 0 if it has none.
    memories: Vec<u32>,
}

impl Probe {
    fn visit(&mut self, memory: &mut u32) {
        *memory = self.unassigned.pop().unwrap_or(*memory);
        self.memories.push(*memory);
    }
}

macro_rules! define_leaves {
    ($($name:ident),+) => {$(
        #[derive(Action)]
        #[action(memory = u32, save)]
        struct $name {
            value: u32,
        }

        impl Action<Probe> for $name {
            fn tick(&self, probe: &mut Probe, tick: &mut Tick<Self>) -> Status {
                probe.visit(tick.memory);
                Status::Running
            }
        }
    )+};
}

define_leaves!(Walk, Work, Rest);

#[derive(Decorator)]
#[decorator(memory = u32, save)]
struct Limit {
    value: u32,
}

impl Decorator<Probe> for Limit {
    fn tick(
        &self,
        probe: &mut Probe,
        tick: &mut Tick<Self>,
        child: &mut impl Child<Probe>,
    ) -> Status {
        probe.visit(tick.memory);
        child.tick(probe, tick)
    }
}

const LEAVES: [&str; 3] = ["walk", "work", "rest"];
const COMPOSITES: [&str; 2] = ["parallel", "race"];
const BRANCHES: [&str; 6] = ["parallel", "parallel", "race", "limit", "invert", "subtree"];

#[derive(Clone)]
struct Model {
    type_name: &'static str,
    identity: u32,
    value: u32,
    children: Vec<Model>,
}

impl Model {
    fn is_stateful(&self) -> bool {
        self.type_name == "limit" || LEAVES.contains(&self.type_name)
    }

    fn collect_nodes(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::collect_nodes)).collect()
    }

    fn collect_identities(&self) -> Vec<u32> {
        self.collect_nodes()
            .iter()
            .filter(|node| node.is_stateful())
            .map(|node| node.identity)
            .collect()
    }

    fn find_mut(&mut self, identity: u32) -> Option<&mut Self> {
        if self.identity == identity {
            return Some(self);
        }
        self.children.iter_mut().find_map(|child| child.find_mut(identity))
    }

    fn has_same_structure(&self, other: &Self) -> bool {
        let list_types = |model: &Self| {
            Vec::from_iter(
                model.collect_nodes().iter().map(|node| (node.type_name, node.children.len())),
            )
        };
        list_types(self) == list_types(other)
    }

    /// Whether two siblings of `self` have exactly exchanged parameters in `edited`, or several have
    /// permuted them.
    fn has_exchange(&self, edited: &Self) -> bool {
        let list_values = |model: &Self| {
            Vec::from_iter(model.collect_nodes().iter().map(|node| {
                (node.type_name, node.children.len(), node.is_stateful().then_some(node.value))
            }))
        };
        let pairs = self.children.iter().zip(&edited.children);
        let texts = pairs.clone().map(|(old, new)| (list_values(old), list_values(new)));
        let mut edits: Vec<_> = texts.filter(|(old, new)| old != new).collect();
        for _ in 0..edits.len() {
            let old_texts: Vec<_> = edits.iter().map(|(old, _)| old.clone()).collect();
            edits.retain(|(_, new)| old_texts.contains(new));
        }
        !edits.is_empty() || pairs.into_iter().any(|(old, new)| old.has_exchange(new))
    }

    fn format_file(&self, has_ids: bool) -> String {
        let mut callees: String = String::new();
        format!("tree t {{ {} }}\n{callees}", self.format_node(has_ids, &mut callees))
    }

    fn format_node(&self, has_ids: bool, callees: &mut String) -> String {
        let Self { type_name, identity, value, children } = self;
        let id: String = if has_ids { format!(" @id=n{identity}") } else { String::new() };
        let value: String =
            if self.is_stateful() { format!(" value={value}") } else { String::new() };
        let body: String =
            children.iter().map(|it| it.format_node(has_ids, callees) + "; ").collect();
        match *type_name {
            "subtree" => {
                *callees += &format!("tree t{identity} {{ {body}}}\n");
                format!("subtree t{identity}{id}")
            }
            _ if children.is_empty() => format!("{type_name}{id}{value}"),
            _ => format!("{type_name}{id}{value} {{ {body}}}"),
        }
    }
}

#[derive(Clone, Copy)]
struct Settings {
    max_edit_count: u32,
    /// Values are drawn from `0..value_count`.
    value_count: u32,
    has_ids: bool,
    edits_structure: bool,
}

const DEFAULT: Settings =
    Settings { max_edit_count: 6, value_count: 100_000, has_ids: false, edits_structure: true };

struct Generator {
    rng: Rng,
    settings: Settings,
    node_count: u32,
}

impl Generator {
    fn create_node(&mut self, type_names: &[&'static str]) -> Model {
        self.node_count += 1;
        let (type_name, value) = (
            type_names.choose(&mut self.rng).unwrap(),
            self.rng.random_range(0..self.settings.value_count),
        );
        Model { type_name, identity: self.node_count, value, children: Vec::new() }
    }

    fn create_tree(&mut self, depth: u32) -> Model {
        if self.rng.random_range(0..4) < depth {
            return self.create_node(&LEAVES);
        }
        let node: Model = self.create_node(&BRANCHES);
        let child_count: u32 =
            if COMPOSITES.contains(&node.type_name) { self.rng.random_range(1..6) } else { 1 };
        Model { children: (0..child_count).map(|_| self.create_tree(depth + 1)).collect(), ..node }
    }

    fn choose_node<'m>(
        &mut self,
        root: &'m mut Model,
        filter: fn(&Model) -> bool,
    ) -> Option<&'m mut Model> {
        let nodes: Vec<&Model> =
            root.collect_nodes().into_iter().filter(|node| filter(node)).collect();
        let identity: u32 = nodes.choose(&mut self.rng)?.identity;
        root.find_mut(identity)
    }

    fn remove_node(&mut self, root: &mut Model) -> Option<Model> {
        let parent: &mut Model = self.choose_node(root, |node| node.children.len() > 1)?;
        Some(parent.children.remove(self.rng.random_range(0..parent.children.len())))
    }

    fn insert_node(&mut self, root: &mut Model, node: Model) -> Option<()> {
        let parent: &mut Model =
            self.choose_node(root, |node| COMPOSITES.contains(&node.type_name))?;
        parent.children.insert(self.rng.random_range(0..=parent.children.len()), node);
        Some(())
    }

    /// Returns `None` if the chosen edit does not apply to the tree.
    fn apply_edit(&mut self, root: &mut Model) -> Option<()> {
        match if self.settings.edits_structure { self.rng.random_range(0..9) } else { 8 } {
            0 => {
                let node: Model = self.create_tree(2);
                self.insert_node(root, node)?;
            }
            1 => drop(self.remove_node(root)?),
            2 => {
                let node: Model = self.remove_node(root)?;
                self.insert_node(root, node)?;
            }
            3 => {
                let parent: &mut Model = self.choose_node(root, |node| node.children.len() > 1)?;
                let [first, second] =
                    [(); 2].map(|()| self.rng.random_range(0..parent.children.len()));
                parent.children.swap(first, second);
            }
            4 => {
                let node: &mut Model = self.choose_node(root, |_| true)?;
                let wrapped: Model = std::mem::replace(node, self.create_node(&BRANCHES));
                node.children.push(wrapped);
            }
            5 => {
                let node: &mut Model = self.choose_node(root, |node| node.children.len() == 1)?;
                *node = node.children.remove(0);
            }
            _ => {
                self.choose_node(root, Model::is_stateful)?.value =
                    self.rng.random_range(0..self.settings.value_count)
            }
        }
        Some(())
    }
}

/// The counts are of nodes. Each list describes the cases in which a memory went to another node.
#[derive(Default)]
struct Tally {
    surviving_count: usize,
    kept_count: usize,
    /// The cases in which a surviving node lost its memory, and no siblings exchanged parameters.
    lossy: Vec<String>,
    /// The two trees have the same structure, so parameter edits alone explain them.
    same_structure: Vec<String>,
    /// The source was deleted and the receiver inserted, which a parameter edit of it also explains.
    replaced: Vec<String>,
    unexplained: Vec<String>,
}

fn read_memories(brain: &mut Brain<Probe>, identities: &[u32]) -> Vec<u32> {
    let mut probe =
        Probe { unassigned: identities.iter().rev().copied().collect(), ..Probe::default() };
    brain.tick(&mut probe, 0.0);
    probe.memories
}

fn run_cases(settings: Settings) -> Tally {
    let mut registry: Registry<Probe> = Registry::new();
    registry.add::<Walk>().add::<Work>().add::<Rest>().add::<Limit>();
    let load = |text: &str| registry.load_from(&[("t", text)], "t", None).unwrap();
    let case_count: u64 = std::env::var("BT_SEEDS").map_or(500, |count| count.parse().unwrap());
    let mut tally: Tally = Tally::default();
    for seed in 0..case_count {
        let mut generator = Generator { rng: Rng::seed_from_u64(seed), settings, node_count: 0 };
        let before: Model = generator.create_tree(0);
        let mut after: Model = before.clone();
        for _ in 0..generator.rng.random_range(1..=settings.max_edit_count) {
            while generator.apply_edit(&mut after).is_none() {}
        }
        let [old_text, new_text] =
            [&before, &after].map(|model| model.format_file(settings.has_ids));
        let [old_identities, new_identities] = [&before, &after].map(Model::collect_identities);
        let describe_case = || format!("seed {seed}\n{old_text}{new_text}");

        let (mut brain, edited) = (load(&old_text).spawn(0), load(&new_text));
        read_memories(&mut brain, &old_identities);
        let saved: SavedBrain = brain.save().unwrap();
        let report: MigrationReport = brain.reload(&edited, &mut Probe::default());
        let memories: Vec<u32> = read_memories(&mut brain, &[]);
        let mut restored: Brain<Probe> = edited.restore_with_report(&saved).unwrap().0;
        assert_eq!(read_memories(&mut restored, &[]), memories, "{}", describe_case());
        let lost_count: usize = old_identities.iter().filter(|it| !memories.contains(it)).count();
        assert_eq!(
            report.dropped.iter().filter(|it| it.has_memory).count(),
            lost_count,
            "{}",
            describe_case()
        );

        for (identity, memory) in new_identities.iter().zip(&memories) {
            let is_surviving: bool = old_identities.contains(identity);
            tally.surviving_count += usize::from(is_surviving);
            tally.kept_count += usize::from(memory == identity);
            let cases: &mut Vec<String> = match *memory {
                0 if is_surviving
                    && !(before.has_same_structure(&after) && before.has_exchange(&after)) =>
                {
                    &mut tally.lossy
                }
                _ if *memory == 0 || memory == identity => continue,
                _ if before.has_same_structure(&after) => &mut tally.same_structure,
                _ if !is_surviving && !new_identities.contains(memory) => &mut tally.replaced,
                _ => &mut tally.unexplained,
            };
            let case: String = format!("{memory} to {identity} in {}", describe_case());
            cases.extend(
                (!cases.last().is_some_and(|last| last.ends_with(&describe_case())))
                    .then_some(case),
            );
        }
    }
    let Tally { surviving_count, kept_count, same_structure, replaced, unexplained, .. } = &tally;
    println!(
        "{case_count} cases: {kept_count} of {surviving_count} memories kept; a memory went to another \
         node in {} with the same structure, {} with a replaced node, and {} others",
        same_structure.len(),
        replaced.len(),
        unexplained.len(),
    );
    tally
}

#[track_caller]
fn assert_no_cases(cases: &[String]) {
    let mut shortest: Vec<&str> = cases.iter().map(String::as_str).collect();
    shortest.sort_by_key(|case| case.len());
    shortest.truncate(5);
    assert!(cases.is_empty(), "{} cases, such as:\n{}", cases.len(), shortest.join("\n"));
}

#[test]
fn state_goes_to_another_node_only_where_a_parameter_edit_explains_the_text() {
    let tally: Tally = run_cases(DEFAULT);
    assert_no_cases(&tally.unexplained);
    assert!(tally.kept_count * 10 > tally.surviving_count * 8);
}

#[test]
fn parameter_edits_alone_keep_every_node_unless_siblings_exchange_them() {
    for value_count in [3, DEFAULT.value_count] {
        let tally: Tally = run_cases(Settings { edits_structure: false, value_count, ..DEFAULT });
        assert_no_cases(&[tally.lossy, tally.same_structure].concat());
    }
}

#[test]
fn a_single_edit_keeps_nearly_every_memory() {
    let tally: Tally = run_cases(Settings { max_edit_count: 1, ..DEFAULT });
    assert_no_cases(&tally.unexplained);
    assert!(tally.kept_count * 100 > tally.surviving_count * 94);
}

#[test]
fn with_ids_state_never_goes_to_another_node_even_among_identical_ones() {
    let tally: Tally = run_cases(Settings { has_ids: true, value_count: 2, ..DEFAULT });
    assert_no_cases(&[tally.same_structure, tally.replaced, tally.unexplained].concat());
    assert!(tally.kept_count * 100 > tally.surviving_count * 94);
}

/// Among nodes with equal parameters, different edits can produce the same text.
#[test]
fn with_few_distinct_parameters_state_rarely_goes_to_another_node() {
    let tally: Tally = run_cases(Settings { value_count: 5, ..DEFAULT });
    assert!(tally.unexplained.len() * 100 < tally.kept_count);
}
