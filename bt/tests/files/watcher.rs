use crate::*;
use bt::file::{LoadError, Watcher};
use std::{fs, path::Path, thread, time::Duration};

/// Polls until the watcher has something to say.
fn next(watcher: &mut Watcher<World>) -> Result<(), LoadError> {
    let registry = registry();
    for _ in 0..3000 {
        if watcher.poll(&registry)? {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the change was never noticed");
}

#[test]
fn the_old_tree_runs_on_through_bad_saves_and_a_good_one_is_picked_up() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("watcher");
    fs::create_dir_all(&folder).unwrap();
    let [main, part, temporary] =
        ["main.bt.kdl", "part.bt.kdl", "part.tmp"].map(|name| folder.join(name));
    fs::write(&main, "include \"part.bt.kdl\"\ntree t { subtree part }").unwrap();
    fs::write(&part, "tree part { walk }").unwrap();
    let mut watcher = Watcher::new(&registry(), &main, None).unwrap();
    let (mut brain, mut world) = (watcher.tree().spawn(0), World::default());
    let mut tick = |watcher: &Watcher<World>| {
        brain.reload(watcher.tree(), &mut world);
        world.tick(&mut brain, 0.0)
    };
    assert_eq!(tick(&watcher), "walk 1 at 1");

    for (age, bad) in
        (2..).zip([Some("tree part { wa"), Some(""), Some("tree part { wlak speed=2 }"), None])
    {
        bad.map_or_else(|| fs::remove_file(&part), |text| fs::write(&part, text)).unwrap();
        assert!(next(&mut watcher).unwrap_err().to_string().contains("part"));
        assert_eq!(tick(&watcher), format!("walk {age} at 1"));
    }

    fs::write(&temporary, "tree part { walk speed=2 }")
        .and_then(|()| fs::rename(&temporary, &part))
        .unwrap();
    next(&mut watcher).unwrap();
    assert_eq!(tick(&watcher), "stop, walk 1 at 2");
}

#[test]
fn a_watcher_has_the_tree_that_a_fresh_start_loads() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("main.bt.kdl");
    fs::write(&path, "tree guard { walk }").unwrap();
    let mut watchers =
        [None, Some("guard")].map(|name| Watcher::new(&registry(), &path, name).unwrap());
    fs::write(&path, "tree helper { idle }\ntree guard { walk }").unwrap();
    for (watcher, expected) in watchers.iter_mut().zip(["helper", "guard"]) {
        next(watcher).unwrap();
        assert_eq!(watcher.tree().outline().name(), Some(expected));
    }
    fs::write(&path, "tree helper { idle }").unwrap();
    assert!(next(&mut watchers[1]).unwrap_err().to_string().contains("there is no tree `guard`"));
}

#[test]
fn a_save_with_the_same_size_and_modification_time_is_noticed() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("main.bt.kdl");
    let write_file = |text: &str| {
        fs::write(&path, text).unwrap();
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    };
    write_file("tree t { walk speed=2 }");
    let mut watcher = Watcher::new(&registry(), &path, None).unwrap();
    write_file("tree t { walk speed=3 }");
    next(&mut watcher).unwrap();
    assert_eq!(World::default().tick(&mut watcher.tree().spawn(0), 0.0), "walk 1 at 3");
}
