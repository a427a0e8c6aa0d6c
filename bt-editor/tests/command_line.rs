//! The `bt-editor` program, as a shell runs it.

use std::{fs, process::Command};
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The exit code, and all that was printed.
fn run(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bt-editor"));
    command.current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[track_caller]
fn assert_fails(folder: &TempDir, arguments: &str, expected: &str) {
    let (code, text) = run(folder, arguments);
    assert!(code == 1 && text.contains(expected), "{code}: {text}");
}

#[test]
fn check_reports_every_file_and_fails_if_any_would_not_load() {
    let spare = "tree a { idle; unconnected { fail } }";
    let folder =
        folder(&[("good", "tree a { idle }"), ("bad", "tree a { idel }"), ("spare", spare)]);
    assert_eq!(run(&folder, "check good"), (0, "good: ok\n".into()));
    for expected in ["--> bad:1:10", "cannot read `gone`", "good: ok"] {
        assert_fails(&folder, "check bad gone good", expected);
    }
    let (code, text) = run(&folder, "check spare");
    assert!(code == 0 && text.contains("warning: this node is not connected"), "{text}");
}

#[test]
fn check_finds_the_catalog_beside_the_file_unless_given_one() {
    let folder = folder(&[("a", "tree a { dance }"), ("other.kdl", "action sing")]);
    assert_fails(&folder, "check a", "unknown node `dance`");
    fs::write(folder.path().join("bt-catalog.kdl"), "action dance").unwrap();
    assert_eq!(run(&folder, "check a").0, 0);
    assert_fails(&folder, "check a --catalog other.kdl", "unknown node `dance`");
    assert_fails(&folder, "--catalog gone.kdl check a", "cannot read `gone.kdl`");
}

#[test]
fn render_prints_each_tree() {
    let text = "tree a { var t type=number
        Selector { race @label=Both { wait Seconds=1.50; idle @disabled=#true }; subtree b } }
        tree b run-once=#true { var t type=number; wait seconds=(var)t; unconnected { fail } }";
    let first = "\
tree a
└─ selector
   ├─ race \"Both\"
   │  ├─ wait seconds=1.5
   │  └─ idle  [disabled]
   └─ subtree b
";
    let second = "tree b  [runs once]\n└─ wait seconds=(var)t\nfail  [unconnected]\n";
    let folder = folder(&[("a", text)]);
    assert_eq!(run(&folder, "render a"), (0, format!("{first}\n{second}")));
    assert_eq!(run(&folder, "render a --tree b"), (0, second.into()));
    assert_fails(&folder, "render a --tree c", "there is no tree `c`");
}

#[test]
fn render_draws_an_svg_in_which_text_stays_text() {
    let text = r#"tree a { idle @label="</text><b>&\u{1}\u{ffff}守卫" }"#;
    let folder = folder(&[("a", text)]);
    assert_eq!(run(&folder, "render a -o a.svg"), (0, String::new()));
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    let texts: Vec<_> = texts.filter_map(|node| node.text()).collect();
    assert_eq!(texts, ["a", "</text><b>& \u{fffd}守卫", "idle"]);

    assert_fails(&folder, "render a -o a", "does not end in `.svg`");
    assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), text);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so() {
    let folder = folder(&[("a", "tree a { idle }"), ("bad", "tree a {"), ("x.btrec", "")]);
    assert_fails(&folder, "", "there is no display");
    assert_fails(&folder, "a", "there is no display");
    assert_fails(&folder, "bad", "--> ");
    assert_fails(&folder, "x.btrec", "it is not a recording");
}
