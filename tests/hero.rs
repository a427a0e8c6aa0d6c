//! Runs the `hero` example as a user does.

mod examples;
#[path = "../examples/hero/guard.rs"]
mod guard;

use examples::build_example;
use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

const ROOM: &str = "v 0 0 0\nv 0 0 SIDE\nv SIDE 0 SIDE\nv SIDE 0 0\nf 1 2 3 4\n";

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn level(name: &str, contents: &str) -> PathBuf {
    fs::write(scratch(name), contents).unwrap();
    scratch(name)
}

fn command(svg: &Path) -> Command {
    let mut command = Command::new(build_example("hero"));
    command.arg("--svg").arg(svg);
    command
}

fn hero(level: Option<&Path>, svg: &Path) -> Output {
    command(svg).args(level.iter().flat_map(|level| ["--level".as_ref(), *level])).output().unwrap()
}

/// Asserts the timeline, and returns the picture.
fn assert_patrol_chase_attack(level: Option<&Path>, svg: &str) -> String {
    let output = hero(level, &scratch(svg));
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    let states = printed.lines().filter_map(|line| line.split_once(" s  ")?.1.split(' ').next());
    let mut states: Vec<&str> = states.collect();
    states.dedup();
    assert!(states.starts_with(&["patrol", "chase", "attack"]), "{level:?}: {printed}");
    assert!(states.ends_with(&["patrol"]) && printed.contains("hit 3"), "{level:?}: {printed}");
    assert!(printed.contains(svg));

    let picture = fs::read_to_string(scratch(svg)).unwrap();
    let document = roxmltree::Document::parse(&picture).unwrap();
    assert!(document.descendants().any(|node| node.has_tag_name("animateTransform")));
    assert!(!picture.contains("NaN"));
    picture
}

#[test]
fn the_guard_patrols_chases_attacks_and_patrols_again() {
    assert_patrol_chase_attack(None, "courtyard.svg");
}

#[test]
fn a_users_level_of_any_size_is_played() {
    for side in ["2.5", "12", "150"] {
        let file = level("room.obj", &ROOM.replace("SIDE", side));
        assert_patrol_chase_attack(Some(&file), "room.svg");
    }
}

#[test]
fn a_gltf_level_and_a_baked_navmesh_are_played() {
    use bt_nav::{BakeSettings, Geometry, Navmesh};

    let corners: [[f32; 3]; 4] = [[0., 0., 0.], [0., 0., 20.], [20., 0., 20.], [20., 0., 0.]];
    let coordinates = [0, 1, 2, 0, 2, 3].into_iter().flat_map(|index| corners[index]);
    let buffer: Vec<u8> = coordinates.flat_map(f32::to_le_bytes).collect();
    fs::write(scratch("floor.bin"), buffer).unwrap();
    let gltf = serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
            "min": [0, 0, 0], "max": [20, 0, 20],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": 72 }],
        "buffers": [{ "uri": "floor.bin", "byteLength": 72 }],
    });
    assert_patrol_chase_attack(Some(&level("floor.GLTF", &gltf.to_string())), "gltf.svg");

    let floor: Geometry = Geometry::new().floor([0.0, 0.0], [20.0, 20.0], 0.0);
    let mesh: Navmesh = Navmesh::bake(&floor, &BakeSettings::default()).unwrap();
    fs::write(scratch("floor.navmesh"), mesh.to_bytes()).unwrap();
    assert_patrol_chase_attack(Some(&scratch("floor.navmesh")), "navmesh.svg");
}

/// Runs only when `BT_DATA` names a folder with a `level` folder of OBJ files.
#[test]
fn the_reference_levels_are_played() {
    let Some(data) = std::env::var_os("BT_DATA") else {
        return;
    };
    for name in ["level/dungeon.obj", "level/nav_test.obj"] {
        assert_patrol_chase_attack(Some(&Path::new(&data).join(name)), "reference.svg");
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_the_picture() {
    let file = level("<script>&amp;\"\u{1}.obj", &ROOM.replace("SIDE", "12"));
    let picture = assert_patrol_chase_attack(Some(&file), "name.svg");
    let document = roxmltree::Document::parse(&picture).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title"));
    assert_eq!(title.unwrap().text(), Some("A guard on <script>&amp;\"?.obj"));
}

#[test]
fn a_missing_or_broken_file_gives_one_line_and_exit_code_1() {
    let (svg, no_folder) = (scratch("error.svg"), scratch("no/such/folder.svg"));
    let cases = [
        (Some(scratch("missing.obj")), &svg, "missing.obj: "),
        (Some(level("empty.obj", "")), &svg, "empty.obj: no faces"),
        (Some(level("word.obj", ROOM)), &svg, "word.obj: line 2: \"SIDE\""),
        (Some(level("huge.obj", &ROOM.replace("SIDE", "30000"))), &svg, "centimetres"),
        (None, &no_folder, "folder.svg: "),
    ];
    for (file, svg, cause) in cases {
        let output = hero(file.as_deref(), svg);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
        assert!(message.starts_with("error: ") && message.contains(cause), "{message}");
        assert!(output.stdout.is_empty());
    }
}

const TREE: &str = "examples/assets/hero.bt.kdl";

#[test]
fn the_tree_file_plays_exactly_as_its_typed_twin() {
    let svg = scratch("twin.svg");
    let [typed, loaded] = [&[][..], &["--tree", TREE]].map(|arguments| {
        let output = command(&svg).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        (String::from_utf8(output.stdout).unwrap(), fs::read_to_string(&svg).unwrap())
    });
    assert_eq!(typed.0, loaded.0);
    assert_eq!(typed.1.lines().count(), loaded.1.lines().count());
    let differences: Vec<_> =
        typed.1.lines().zip(loaded.1.lines()).filter(|(a, b)| a != b).collect();
    assert!(matches!(differences[..], [(_, caption)] if caption.contains(TREE)));
}

#[test]
fn a_watched_tree_is_picked_up_mid_run() {
    let text = fs::read_to_string(TREE).unwrap();
    let file = level("watched.bt.kdl", &text);
    let mut command = command(&scratch("watched.svg"));
    let mut game =
        command.args(["--watch", "--tree"]).arg(&file).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("patrol")));
    fs::write(&file, text.replace("patrol range=3.0", "idle")).unwrap();
    assert!(
        lines.any(|line| line.contains("reloaded")) && lines.any(|line| line.contains("other"))
    );
    game.kill().and_then(|()| game.wait()).unwrap();
}

/// `BT_BLESS=1` writes it anew.
#[test]
fn the_committed_catalog_is_current() {
    let registry = guard::create_registry();
    let (file, current) = ("examples/assets/bt-catalog.kdl", registry.catalog().to_string());
    if std::env::var_os("BT_BLESS").is_some() {
        fs::write(file, &current).unwrap();
    }
    assert!(
        fs::read_to_string(file).unwrap().lines().eq(current.lines()),
        "run this with BT_BLESS=1"
    );
}

#[test]
fn a_tool_sees_the_guard_switch_from_patrol_to_chase_across_a_socket() {
    use bt::debug::{Game, NodeState, Session};

    let mut game = command(&scratch("debug.svg"))
        .args(["--debug", "--seconds", "60"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("--attach")));
    let hero: Game = Game::running().into_iter().find(|hero| hero.process == game.id()).unwrap();
    let mut session = Session::attach(hero);
    session.watch(Some(1));
    for leaf in ["patrol", "chase"] {
        let runs = |session: &Session| {
            let scene = session.timeline()?.latest()?;
            let node = scene.outline().nodes().iter().find(|node| node.name() == leaf)?;
            Some(scene.state(node.id) == NodeState::Running)
        };
        while runs(&session) != Some(true) {
            assert!(game.try_wait().unwrap().is_none(), "{leaf} never ran");
            std::thread::sleep(std::time::Duration::from_millis(10));
            session.poll();
        }
    }
    game.kill().and_then(|()| game.wait()).unwrap();
}
