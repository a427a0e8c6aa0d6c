use crate::{shape, tree};
use bt::file::{Document, Setting, limits};
use bt::{Param, Value};
use std::fs;

const GOLDEN: &str = include_str!("golden/version-1.bt.kdl");

#[test]
fn a_version_one_file_loads() {
    let expected = "selector(see-target range=$0 found=$1, walk route=[[0, 1], [2, 3.5]], \
                    subtree tree=\"rest\"(run-once(wait seconds=$3)))";
    assert_eq!(shape(&tree(GOLDEN)), expected);
    let document = Document::parse(GOLDEN).unwrap();
    let nodes = document.nodes(document.tree("guard").unwrap());
    assert_eq!(document.position(nodes[1]), Some([-200, 120]));
}

#[test]
fn edits_write_a_version_one_file() -> Result<(), bt::file::EditError> {
    let mut it = Document::new();
    let (guard, rest) = (it.add_tree("guard")?, it.add_tree("rest")?);
    let sight = it.declare(guard, "sight", "number")?;
    it.set_default(sight, Some(&Value::Number(4.5)));
    it.declare(guard, "enemy", "entity")?;
    let [top, see, listen, walk, call, chase] =
        ["selector", "see-target", "has-signal", "walk", "subtree", "chase"]
            .map(|name| it.create(guard, name));
    it.connect(guard, 0, top)?;
    for child in [call, walk, listen, see] {
        it.connect(top, 0, child)?;
    }
    it.declare(guard, "alarm", "signal")?;
    let wait = it.create(rest, "wait");
    it.connect(rest, 0, wait)?;
    it.declare(rest, "seconds", "duration")?;
    it.set_runs_once(rest, true);
    it.set_id(top, Some("top"));
    it.set_label(see, Some("Look around"));
    it.set_disabled(listen, true);
    for (node, param, variable) in [
        (see, "range", "sight"),
        (see, "found", "enemy"),
        (listen, "signal", "alarm"),
        (wait, "seconds", "seconds"),
    ] {
        it.set_param(node, param, Some(Setting::Variable(variable.into())));
    }
    it.set_param(
        walk,
        "route",
        Some(Setting::Literal(vec![[0.0_f32, 1.0], [2.0, 3.5]].to_value())),
    );
    it.set_param(call, "seconds", Some(Setting::Literal(Value::Integer(2))));
    it.set_callee(call, "rest");
    for (key, at) in [(guard, [0, -100]), (top, [0, 0]), (see, [-200, 120]), (chase, [400, 0])] {
        it.set_position(key, Some(at));
    }
    assert_eq!(it.to_string(), GOLDEN);
    Ok(())
}

#[test]
fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bt.kdl");
    let mut document = Document::parse(GOLDEN).unwrap();
    document.save(&path).unwrap();
    assert!(document.save(folder.path().join("missing/a.bt.kdl")).is_err());
    assert!(document.save(folder.path()).is_err());

    let too_large = Document::parse("tree a").map(|mut large| {
        large.add_tree(&"b".repeat(limits::BYTES)).unwrap();
        large
    });
    assert!(too_large.unwrap().save(&path).unwrap_err().to_string().contains("the limit is"));

    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    document.add_tree("more").unwrap();
    assert_eq!(document.save(&path).unwrap_err().to_string(), "the file is read-only");

    assert_eq!(fs::read_to_string(&path).unwrap(), GOLDEN);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn saving_through_a_link_writes_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    fs::write(&target, "").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    Document::parse(GOLDEN).unwrap().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), GOLDEN);
}

#[test]
#[cfg(unix)]
fn saving_through_a_dangling_link_creates_its_target_with_the_default_mode() {
    use std::os::unix::fs::symlink;

    let directory = tempfile::tempdir().unwrap();
    let [target, inner, link, plain, cycle] =
        ["target", "inner", "link", "plain", "cycle"].map(|name| directory.path().join(name));
    symlink("target", &inner).and(symlink("inner", &link)).and(symlink("cycle", &cycle)).unwrap();
    let document: Document = Document::parse(GOLDEN).unwrap();
    document.save(&link).and(fs::write(&plain, "")).unwrap();
    assert!(link.is_symlink() && inner.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), GOLDEN);
    assert_eq!(target.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    assert!(document.save(&cycle).unwrap_err().to_string().contains("symbolic links"));
}
