//! Runs the `grid_paths` and `mesh_paths` examples as a user does.

mod examples;

use examples::build_example;
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n";
const FLOORS: &str = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n\
                      v 20 0 0\nv 20 0 9\nv 29 0 9\nv 29 0 0\nf 5 6 7 8\n";
const PAIRS: &str = "2 0 2 5 0 6 ignored\r\n\n2 0 4 25 0 4\n99 0 99 2 0 2\n";

fn file(name: &str, contents: &str) -> PathBuf {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&file, contents).unwrap();
    file
}

fn run(example: &str, arguments: &[&Path]) -> Output {
    Command::new(build_example(example)).args(arguments).output().unwrap()
}

fn printed(example: &str, arguments: &[&Path]) -> String {
    let output = run(example, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn grid_paths_prints_a_length_or_none_and_draws() {
    let scen = "version 1\n0\tmy map\t5\t3\t0\t0\t2\t0\t6\n0 m 5 3 0 0 4 0 0\n0 m 5 3 0 0 1 0 0\n\
                0 m 5 3 0 0 9 -9 0\n0 m 5 3 2 2 2 2 0\n";
    let (map, scen, svg) = (file("a&b.map", MAP), file("a.scen", scen), file("grid.svg", ""));
    let lengths = printed("grid_paths", &[&map, &scen, "--svg".as_ref(), &svg]);
    assert_eq!(lengths, "6.00000\nnone\nnone\nnone\n0.00000\n");
    let picture = fs::read_to_string(svg).unwrap();
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert!(picture.descendants().any(|node| node.text() == Some("a&b.map")));
}

#[test]
fn mesh_paths_prints_how_far_each_path_gets_from_any_kind_of_level() {
    let (level, pairs) = (file("floors.obj", FLOORS), file("floors.queries", PAIRS));
    let ready = printed("mesh_paths", &[&level, &pairs, "--polygons".as_ref()]);
    assert_eq!(ready, "complete 5.0000\npartial 7.0000\nnone 0.0000\n");

    let saved = file("floors.navmesh", "");
    let baked = printed("mesh_paths", &[&level, &pairs, "--save".as_ref(), &saved]);
    assert!(baked.starts_with("complete 5.0000\npartial 6.") && baked.ends_with("\nnone 0.0000\n"));
    assert_eq!(printed("mesh_paths", &[&saved, &pairs]), baked);
}

#[test]
fn a_broken_file_gives_one_line_and_exit_code_1() {
    let (map, level, none) =
        (file("b.map", MAP), file("b.obj", FLOORS), file("none.txt", "# none"));
    let cases = [
        ("grid_paths", [&map, Path::new("missing\n.scen")], "missing?.scen: "),
        ("grid_paths", [&level, &none], "b.obj: line 1: a Moving AI map"),
        ("grid_paths", [&map, &file("b.scen", "version 1\n0 m 5 3 0 0")], "b.scen: line 2: "),
        (
            "grid_paths",
            [&map, &file("c.scen", "0 m 9 7 0 0 2 0 6")],
            "9 by 7 cells, but this map has 5 by 3",
        ),
        ("mesh_paths", [&level, &file("b.queries", "1 2 3 4,5 5 6")], "line 1: \"4,5\""),
        ("mesh_paths", [&level, &file("empty.queries", "")], "the file is empty"),
        ("mesh_paths", [&file("b.glb", "glTF"), &none], "b.glb: this is not a glTF"),
        ("mesh_paths", [&file("b.navmesh", "BTNAVMSH"), &none], "damaged or cut short"),
    ];
    for (example, arguments, cause) in cases {
        let output = run(example, &arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{message}");
    }
}

/// Runs only when `BT_DATA` names a folder with a `grid` folder of maps and their scenarios.
#[test]
fn every_reference_scenario_has_its_optimal_length() {
    let Some(data) = std::env::var_os("BT_DATA") else {
        return;
    };
    let files =
        fs::read_dir(Path::new(&data).join("grid")).unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension() == Some("scen".as_ref())).collect();
    assert!(!files.is_empty());
    for scen in files {
        let found = printed("grid_paths", &[&scen.with_extension(""), &scen]);
        let rows = fs::read_to_string(&scen).unwrap();
        let optimal: Vec<_> =
            rows.lines().filter_map(|row| row.split_whitespace().nth(8)).collect();
        assert_eq!(found.lines().count(), optimal.len());
        for (found, optimal) in found.lines().zip(optimal) {
            let error = found.parse::<f64>().unwrap() - optimal.parse::<f64>().unwrap();
            // Files give as few as two decimals.
            assert!(error.abs() < 0.006, "{scen:?}: {found} for {optimal}");
        }
    }
}
