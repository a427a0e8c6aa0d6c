use crate::*;
use bt::debug::{Recording, RecordingError, Timeline};
use std::{fs, path::PathBuf};

pub fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Three guards, of whom the first two are recorded. Each sees an enemy from 2 s to 4 s.
pub fn record(name: &str, tree: &Tree<()>) -> PathBuf {
    let mut debugger = Debugger::default();
    debugger.record(scratch(name), |agent| agent < 2).unwrap();
    let mut brains = [0, 1, 2].map(|agent| tree.spawn(agent));
    for frame in 1..=48 {
        for (id, brain) in (0..).zip(&mut brains) {
            brain.set(SEEN, (16..32).contains(&frame)).unwrap();
            debugger.tick((id, "Guard"), brain, &mut (), 0.125);
        }
    }
    scratch(name)
}

fn steps(timeline: &Timeline) -> Vec<(f64, &str)> {
    (0..timeline.len()).filter_map(|step| timeline.step(step)).collect()
}

#[test]
fn a_recording_holds_the_changes_of_the_agents_asked_for_also_in_version_1() {
    for file in [record("guards.btrec", &load(GUARD)), "tests/golden/recording-1.btrec".into()] {
        let recording = Recording::open(file).unwrap();
        assert!(recording.is_whole() && recording.agents().map(|agent| agent.id).eq([0, 1]));
        let expected = [
            (0.125, "first seen"),
            (2.0, "see succeeded, aim started, patrol interrupted by aim"),
            (3.0, "aim succeeded, chase started"),
            (4.0, "see failed, chase interrupted by reactive-sequence after see, patrol started"),
        ];
        let timeline = recording.timeline(1).unwrap();
        assert_eq!(steps(timeline), expected);
        assert_eq!(timeline.latest().unwrap().outline().nodes().len(), 7);
    }
}

#[test]
fn a_recording_is_on_disk_while_the_game_still_runs() {
    let (mut debugger, file) = (Debugger::default(), scratch("running.btrec"));
    debugger.record(&file, |_| true).unwrap();
    debugger.tick(5, &mut idle().build::<()>().spawn(0), &mut (), 1.0);
    let start = Instant::now();
    while Recording::open(&file).unwrap().timeline(5).is_none_or(Timeline::is_empty) {
        assert!(start.elapsed() < Duration::from_secs(60));
    }
}

#[test]
fn a_recording_that_is_cut_short_or_damaged_opens_as_far_as_it_goes() {
    // Made this way, the tree comes without the catalog, whose bytes are many and dull.
    let registry = Registry::<()>::new();
    let loaded = bt::file::load("t", &[("t", GUARD)], registry.catalog(), None).unwrap();
    let whole =
        fs::read(record("whole.btrec", &registry.instantiate(&loaded.tree).unwrap().build()))
            .unwrap();
    let open = |bytes: &[u8]| {
        fs::write(scratch("cut.btrec"), bytes).unwrap();
        let recording = Recording::open(scratch("cut.btrec")).unwrap();
        let Some(timeline) = recording.timeline(0) else { return 0 };
        for scene in (0..timeline.len()).filter_map(|step| timeline.scene(step)) {
            assert!(scene.outline().nodes().iter().all(|node| !scene.why(node.id).is_empty()));
        }
        timeline.len()
    };
    let lengths: Vec<_> = (16..=whole.len()).step_by(7).map(|end| open(&whole[..end])).collect();
    assert!(lengths.is_sorted() && (0..=4).all(|steps| lengths.contains(&steps)));
    for index in 16..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 1 << (index % 4);
        open(&damaged);
    }
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let open = |bytes: &[u8]| {
        fs::write(scratch("other.btrec"), bytes)
            .map(|()| Recording::open(scratch("other.btrec")).err())
    };
    assert!(matches!(open(b""), Ok(Some(RecordingError::NotARecording))));
    assert!(matches!(open(GUARD.as_bytes()), Ok(Some(RecordingError::NotARecording))));
    assert!(matches!(open(b"bt-recording\x02\0\0\0"), Ok(Some(RecordingError::NewerVersion(2)))));
}
