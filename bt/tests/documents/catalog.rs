use bt::file::Catalog;
use bt::{Describe, Kind, ParamType, Value, prelude::*};
use std::time::Duration;

const GOLDEN: &str = include_str!("golden/bt-catalog.kdl");

#[test]
fn a_version_one_catalog_reads_and_is_written_the_same() {
    let catalog = Catalog::parse(GOLDEN).unwrap();
    assert_eq!(catalog.to_string(), GOLDEN);

    let see = catalog.node("see-target").unwrap();
    assert_eq!((see.kind, &see.aliases[..]), (Kind::Condition, &["spot-enemy".into()][..]));
    assert_eq!(see.doc, "Looks for an enemy.\n\nFails behind \"walls\".");
    assert_eq!((see.params[0].min, see.params[0].max), (Some(0.0), Some(100.0)));
    assert!(see.params[1].output);
    let walk = catalog.node("walk").unwrap();
    assert_eq!(walk.params[0].ty, ParamType::List(ParamType::Vector(2).into()));
    assert_eq!(walk.params[1].default, Some(Value::List(vec![Value::Number(0.0); 3])));
    assert_eq!(catalog.node("duel").unwrap().children, 2..=3);
}

#[test]
fn derived_descriptions_come_back_exactly() {
    #[derive(Param, Clone)]
    enum Mood {
        Calm,
        True,
    }

    /// Says "hello" \ goodbye.
    #[derive(Action)]
    struct Speak {
        #[param(default = 0.1, min = -0.3)]
        volume: f32,
        #[param(default = Mood::True)]
        mood: Mood,
        #[param(default = Duration::MAX)]
        patience: Duration,
        #[param(default = vec!["a, b".into(), String::new(), "[".into()])]
        lines: Vec<String>,
        #[param(default = vec![vec![], vec![u64::MAX]])]
        table: Vec<Vec<u64>>,
    }

    let mut catalog = Catalog::built_in();
    catalog.nodes.push(Speak::description());
    assert_eq!(Catalog::parse(&catalog.to_string()), Ok(catalog));
}

#[test]
fn what_is_not_a_catalog_is_refused_with_its_place() {
    for (text, expected) in [
        ("", "expected node types"),
        ("tree a { wait }", "expected a kind of node"),
        ("action a {\n param b { type colour } }", "<text>:2:12"),
        ("version 2\naction a", "version 2, newer than 1"),
    ] {
        let error = Catalog::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
