//! Times what a game or a tool does with tree files, at three sizes of tree.

use bt::file::{Catalog, Disk, Document, FileSet, Registry};
use bt_benches::width::{SIZES, text, time};
use std::{fs, hint::black_box, path::Path};

fn files(nodes: usize, folder: &Path) {
    let [first, edited] = ["0.1", "0.2"].map(|seconds| {
        let path = folder.join(format!("{seconds}.bt.kdl"));
        fs::write(&path, text(nodes, seconds, "0.1")).expect("the folder is writable");
        path
    });
    let (registry, catalog) = (Registry::<()>::new(), Catalog::built_in());
    let load = |path| registry.load(path).expect("the file is valid");
    let files = FileSet::open(&first, &Disk).expect("the file is valid");

    time("parse-file", nodes, || drop(black_box(Document::open(&first, &Disk))));
    time("check-file", nodes, || assert!(files.problems(&catalog).is_empty()));
    time("load-file", nodes, || drop(black_box(load(&first))));
    time("write-file", nodes, || drop(black_box(files.document().to_string())));
    let copy = folder.join("copy.bt.kdl");
    time("save-file", nodes, || files.document().save(&copy).expect("the folder is writable"));

    let mut brain = load(&first).spawn(0);
    brain.tick(&mut (), 0.0);
    let mut edits = [&edited, &first].into_iter().cycle();
    time("reload-file", nodes, || {
        brain.reload(&load(edits.next().expect("it is endless")), &mut ());
    });
    assert!(brain.is_running());
}

fn main() {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    SIZES.into_iter().for_each(|nodes| files(nodes, folder.path()));
}
