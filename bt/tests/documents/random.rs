//! Seeded runs of random edits and random damage. `BT_SEEDS=100000` makes them a fuzzer.

use crate::{catalog, editing::BY_HAND};
use bt::Value;
use bt::file::{Document, ElementKey, Setting, load};
use bt::rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IndexedRandom};

const SAMPLES: [&str; 4] = [
    BY_HAND,
    include_str!("golden/version-1.bt.kdl"),
    "\u{feff}tree a{race{idle;fail /-x=1;/*c*/wait \\ // on\r\n seconds=1} /-{b}}// end",
    "/* a */ tree a { /-idle\n guard { set variable=(var)v value=\"1, 2\"; log tick=\"\"\"\n\t a\n\t \"\"\" \\\n } }; \
     tree b {\n\tvar v type=list<number>\n\tsubtree a // call\n\tunconnected { // spare\n\t}\n}",
];
const TEXTS: [&str; 8] = ["a", "b c", "", "-.5", "null", "\"}\n", "守卫", "@id"];
const PIECES: &str = "{ } ; \" \"\"\" # #\" \\ / /- /* */ // = ( ) (var) [ ] , . - 1 1e999 #true #nan é \
                      @id= @disabled=#true subtree tree var unconnected layout include \n \r \t \u{2028}";

fn seeds(usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let count = std::env::var("BT_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Rng::seed_from_u64(seed)))
}

/// All that can be asked of a document, with no keys.
fn contents(it: &Document) -> String {
    let node = |key: ElementKey| {
        let (params, children): (Vec<_>, _) = (it.params(key).collect(), it.children(key).len());
        let remarks = (it.id(key), it.label(key), it.is_disabled(key), it.position(key));
        let links = (it.callee(key), it.parent(key).is_some(), children);
        format!("{} {params:?} {remarks:?} {links:?}\n", it.type_name(key))
    };
    let tree = |tree: ElementKey| {
        let variables: Vec<_> =
            it.variables(tree).map(|v| (v.name, v.type_name, v.default)).collect();
        let nodes: String = it.nodes(tree).into_iter().map(node).collect();
        format!("{} {:?} {variables:?}\n{nodes}", it.name(tree), it.position(tree))
    };
    it.trees().map(tree).collect()
}

/// Edits that are refused count too: they must change nothing that would not load.
fn edit(it: &mut Document, rng: &mut Rng) {
    let text = *TEXTS.choose(rng).unwrap();
    let Some(&tree) = it.trees().collect::<Vec<_>>().choose(rng) else {
        return drop(it.add_tree(text));
    };
    let nodes = it.nodes(tree);
    let (Some(&node), Some(&other)) = (nodes.choose(rng), nodes.choose(rng)) else {
        it.create(tree, "wait");
        return;
    };
    let variable = it.variables(tree).last().map(|variable| variable.key);
    let value = match rng.random_range(0..3) {
        0 => Value::Number(rng.random_range(-1.0..1.0) * 10_f64.powi(rng.random_range(-30..30))),
        1 => Value::List(vec![Value::Text(text.into()), Value::Integer(rng.random())]),
        _ => Value::Text(text.into()),
    };
    let param = *["seconds", "range", "x", "a b"].choose(rng).unwrap();
    match rng.random_range(0..22) {
        0 | 1 => _ = it.create(tree, ["wait", "race", text].choose(rng).unwrap()),
        2..=5 => _ = it.connect(other, rng.random_range(0..3), node),
        6 => _ = it.connect(tree, 0, node),
        7 => it.disconnect(node),
        8 => it.delete(*[node, node, node, variable.unwrap_or(tree)].choose(rng).unwrap()),
        9 => it.set_param(node, param, Some(Setting::Literal(value))),
        10 => {
            it.set_param(node, param, rng.random::<bool>().then(|| Setting::Variable(text.into())))
        }
        11 => it.set_label(node, rng.random::<bool>().then_some(text)),
        12 => it.set_id(node, rng.random::<bool>().then_some(text)),
        13 => it.set_disabled(node, rng.random()),
        14 => it.set_position(node, rng.random_bool(0.8).then(|| rng.random())),
        15 => it.set_type(node, text),
        16 => it.set_callee(node, text),
        17 => {
            _ = if rng.random() { it.add_tree(text).map(drop) } else { it.rename_tree(tree, text) }
        }
        18 => _ = it.declare(tree, text, ["signal", "text"].choose(rng).unwrap()),
        19 => _ = variable.map(|variable| it.rename_variable(variable, text)),
        20 => _ = it.add_include(text),
        _ => _ = it.paste(tree, &it.copy(tree, &[node, other])).unwrap(),
    }
}

#[test]
fn whatever_is_edited_is_saved_and_loaded_the_same() {
    for (seed, mut rng) in seeds(200) {
        let mut document = Document::parse(SAMPLES.choose(&mut rng).unwrap()).unwrap();
        for _ in 0..25 {
            edit(&mut document, &mut rng);
            let text = document.to_string();
            let loaded =
                Document::parse(&text).unwrap_or_else(|e| panic!("seed {seed}: {e}\n{text}"));
            assert_eq!(contents(&loaded), contents(&document), "seed {seed}:\n{text}");
            assert_eq!(loaded.to_string(), text, "seed {seed}");
            if rng.random_bool(0.2) {
                document = loaded;
            }
        }
    }
}

/// Each node with its number of parameters and of children, as the `kdl` crate reads them.
fn according_to_kdl(nodes: &kdl::KdlDocument) -> Vec<(String, usize, usize)> {
    let node = |node: &kdl::KdlNode| {
        let below = node.children().map(according_to_kdl).unwrap_or_default();
        let params = node.entries().iter().filter_map(|entry| entry.name());
        let params = params.filter(|name| !name.value().starts_with('@')).count();
        let own = (node.name().value().into(), params, node.iter_children().count());
        [own].into_iter().chain(below)
    };
    nodes.nodes().iter().flat_map(node).collect()
}

#[test]
fn the_samples_are_read_as_the_kdl_crate_reads_them() {
    for text in SAMPLES {
        let (ours, theirs) =
            (Document::parse(text).unwrap(), according_to_kdl(&text.parse().unwrap()));
        let mut theirs = theirs.into_iter();
        for node in ours.trees().flat_map(|tree| ours.nodes(tree)) {
            let seen =
                (ours.type_name(node).into(), ours.params(node).count(), ours.children(node).len());
            assert!(theirs.any(|node| node == seen), "{seen:?} in {text}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_kept_byte_for_byte() {
    let (catalog, pieces) = (catalog(), PIECES.split(' ').chain([" "]).collect::<Vec<_>>());
    for (seed, mut rng) in seeds(3_000) {
        let mut text = SAMPLES.choose(&mut rng).unwrap().to_string();
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + [0, 0, 1, 5, 30].choose(&mut rng).unwrap());
            text.replace_range(start..end, pieces.choose(&mut rng).unwrap());
        }
        if let Err(error) = load("a", &[("a", &*text)], &catalog, None) {
            assert!(error.to_string().contains("error: "), "seed {seed}");
        }
        if let Ok(mut document) = Document::parse(&text) {
            assert_eq!(document.to_string(), text, "seed {seed}");
            (0..5).for_each(|_| edit(&mut document, &mut rng));
            let edited = document.to_string();
            assert!(Document::parse(&edited).is_ok(), "seed {seed}: {text:?} became {edited:?}");
        }
    }
}
