use crate::{assert_error, catalog, shape};
use bt::file::{Disk, Resolver, load};
use std::{cell::RefCell, fs, path::Path};

#[test]
fn paths_start_from_the_including_file_and_each_file_loads_once() {
    let files = [
        ("ai/main", "include \"lib/left\"; include #\"lib\\right\"#; tree main { subtree left }"),
        ("ai/lib/left", "include \"./shared\"; tree left { subtree shared }"),
        ("ai/lib/right", "include \"../lib/shared\"; tree right { subtree shared }"),
        ("ai/lib/shared", "tree shared { idle }"),
    ];
    let asked = RefCell::new(Vec::new());
    let resolver = |path: &Path| {
        asked.borrow_mut().push(path.to_owned());
        files.read(path)
    };
    let loaded = load("ai/main", &resolver, &catalog(), None).unwrap();
    assert_eq!(shape(&loaded.tree), "subtree tree=\"left\"(subtree tree=\"shared\"(idle))");
    assert_eq!(
        loaded.files,
        ["ai/main", "ai/lib/left", "ai/lib/shared", "ai/lib/right"].map(Path::new)
    );
    assert_eq!(loaded.files, asked.into_inner());
}

#[test]
fn a_cycle_of_calls_is_named() {
    assert_error("tree a { subtree a }", "1:10 a tree calls itself: a → a");
    let text = "tree a { subtree b }\ntree b { subtree c }\ntree c { invert { subtree b } }";
    assert_error(text, "3:19 a tree calls itself: b → c → b");
}

#[test]
fn a_cycle_of_includes_is_named() {
    let files = [("a", "include b; tree a { idle }"), ("b", "include c"), ("c", "include a")];
    let error = load("a", &files, &catalog(), None).unwrap_err().to_string();
    assert!(error.contains("files include each other: a → b → c → a\n --> c:1:9"), "{error}");
}

#[test]
fn a_failure_lists_the_files_to_watch_and_no_errors_that_follow_from_it() {
    let files = [("a", "include gone; include bad; tree a { subtree lost }"), ("bad", "tree {")];
    let error = load("a", &files, &catalog(), None).unwrap_err();
    assert_eq!(error.files, ["a", "gone", "bad"].map(Path::new));
    let messages: Vec<_> = error.diagnostics.iter().map(|it| &it.fault.message).collect();
    let expected =
        ["this `{` is never closed", "cannot read `gone`: entity not found", "`bad` has errors"];
    assert_eq!(messages, expected);
    assert_eq!(load("gone", &files, &catalog(), None).unwrap_err().files, [Path::new("gone")]);
}

#[test]
fn on_disk_only_files_of_utf_8_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path: &Path| load(path, &Disk, &catalog(), None).unwrap_err().to_string();
    fs::write(folder.path().join("latin"), b"tree caf\xe9 { idle }").unwrap();
    assert!(error(&folder.path().join("latin")).contains("save it as UTF-8"));
    assert!(error(folder.path()).contains("it is not a file"));
}

#[test]
#[cfg(unix)]
fn a_file_reached_through_a_link_loads_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a"), "include b; include link; tree a { subtree b }").unwrap();
    fs::write(path("b"), "tree b { idle }").unwrap();
    std::os::unix::fs::symlink(path("b"), path("link")).unwrap();
    assert_eq!(load(path("a"), &Disk, &catalog(), None).unwrap().files, [path("a"), path("b")]);
}

#[test]
#[cfg(unix)]
fn the_parent_of_a_symlinked_directory_is_that_of_its_target() {
    let directory = tempfile::tempdir().unwrap();
    let get_path = |name: &str| directory.path().join(name);
    fs::create_dir_all(get_path("library/trees")).unwrap();
    std::os::unix::fs::symlink(get_path("library/trees"), get_path("link")).unwrap();
    fs::write(get_path("library/shared"), "tree shared { succeed }").unwrap();
    fs::write(get_path("shared"), "tree shared { fail }").unwrap();
    for (file, include, expected_path) in [
        ("link/main", "../shared", "link/../shared"),
        ("link/main", "../missing/../shared", "link/../shared"),
        ("main", "link/../shared", "link/../shared"),
        ("library/trees/main", "../shared", "library/shared"),
    ] {
        fs::write(get_path(file), format!("include {include:?}; tree a {{ subtree shared }}"))
            .unwrap();
        let loaded = load(get_path(file), &Disk, &catalog(), None).unwrap();
        assert_eq!(shape(&loaded.tree), "subtree tree=\"shared\"(succeed)", "{file}: {include}");
        assert_eq!(loaded.files[1], get_path(expected_path));
    }
}
