use crate::catalog;
use bt::file::{Catalog, limits, load};

const MANUAL: &str = include_str!("../../../docs/file-format.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = MANUAL.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn every_example_loads() {
    let examples = blocks("kdl");
    assert!(examples.len() > 5);
    for example in examples {
        let files = [("a.bt.kdl", example), ("combat.bt.kdl", "tree fight { chase }")];
        match example.contains("tree ") {
            true => drop(load("a.bt.kdl", &files, &catalog(), None).unwrap()),
            false => drop(Catalog::parse(example).unwrap()),
        }
    }
}

#[test]
fn the_error_shown_is_the_one_given() {
    let files = [("guard.bt.kdl", "tree guard {\n    see-target rnage=2.0\n}")];
    let error = load("guard.bt.kdl", &files, &catalog(), None).unwrap_err();
    assert!(blocks("text").contains(&&*format!("{error}\n")), "{error}");
}

#[test]
fn the_limits_stated_are_the_ones_kept() {
    let stated = MANUAL.replace(',', "").replace("16 MiB", &(16 << 20).to_string());
    macro_rules! assert_stated {
        ($($limit:ident)+) => {$(
            let row = format!("| {} | `{}` |", limits::$limit, stringify!($limit));
            assert!(stated.contains(&row), "{row}");
        )+};
    }
    assert_stated!(BYTES WORDS ARGUMENTS FILES DEPTH NODES VARIABLES EXPANDED_BYTES LIST_DEPTH VECTOR DIAGNOSTICS);
}

#[test]
fn the_parameters_listed_are_those_of_the_built_in_nodes() {
    let catalog = Catalog::built_in();
    let listed = catalog.nodes.iter().filter(|it| !it.params.is_empty() && it.name != "subtree");
    let row = |node: &bt::Description| {
        let params = node.params.iter().map(|param| match &param.default {
            Some(default) => format!("`{}={default}`", param.name),
            None => format!("`{}`", param.name),
        });
        format!("| `{}` | {} |\n", node.name, Vec::from_iter(params).join(", "))
    };
    let table: String = listed.map(row).collect();
    assert!(MANUAL.contains(&table), "\n{table}");
}
