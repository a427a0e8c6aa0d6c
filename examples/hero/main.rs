//! A guard patrols, sees an intruder, chases and attacks it, and returns to its post.
//!
//! ```sh
//! cargo run --release --example hero
//! cargo run --release --example hero -- --level FILE.glb
//! cargo run --release --example hero -- --tree examples/assets/hero.bt.kdl --watch
//! cargo run --release --example hero -- --debug
//! ```

mod film;
mod guard;
mod intruder;
#[path = "../common/level_file.rs"]
mod level_file;
mod map;
mod mind;
mod panel;
mod picture;
mod stage;
mod story;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use bt::{debug::Debugger, file::LoadError};
use clap::Parser;

use crate::{
    mind::Mind,
    stage::Stage,
    story::{Frame, Story},
};

/// Runs a guard against an intruder, prints what happens and draws it as an animated SVG.
#[derive(Parser)]
#[command(name = "hero")]
struct Arguments {
    /// An .obj, .gltf or .glb file in metres with Y up, or a baked .navmesh
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// A tree file for the guard to run, instead of the tree that is built in code
    #[arg(long, value_name = "FILE.bt.kdl")]
    tree: Option<PathBuf>,
    /// Run in real time, with the intruder coming back, and follow edits to the tree file
    #[arg(long, requires = "tree")]
    watch: bool,
    /// As `--watch`, for any tree, and let the editor attach
    #[arg(long)]
    debug: bool,
    /// Record the guard, for the editor to open later
    #[arg(long, value_name = "FILE.btrec")]
    record: Option<PathBuf>,
    /// The longest that it runs, in game time [default: 120, or 1800 with --debug]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: Option<u16>,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.svg", default_value = "hero.svg")]
    svg: PathBuf,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A tree file's errors come with their own headings.
            eprintln!("{}{error}", if error.is::<LoadError>() { "" } else { "error: " });
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let (name, stage) = match &arguments.level {
        Some(file) => (
            printable(file.file_name().map_or(file, Path::new)),
            Stage::load(file).map_err(|error| format!("{}: {error}", printable(file)))?,
        ),
        None => ("the courtyard".into(), Stage::courtyard()?),
    };
    stage.mesh.get_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mind = arguments.tree.as_deref().map_or(Ok(Mind::typed()), Mind::load)?;
    let svg = printable(&arguments.svg);
    let unwritable = |error| format!("{svg}: {error}");
    // Fails now, and not after the whole run.
    fs::File::options().append(true).create(true).open(&arguments.svg).map_err(unwritable)?;

    let mut debugger = Debugger::default();
    if let Some(file) = &arguments.record {
        debugger.record(file, |_| true).map_err(|error| format!("{}: {error}", printable(file)))?;
    }
    let out = &mut io::stdout().lock();
    let (polygons, area) = (stage.mesh.polygons().len(), stage.mesh.area());
    writeln!(out, "Baked {name}: {area:.0} m² of navmesh in {polygons} polygons\n")?;
    if arguments.debug {
        debugger.listen("hero")?;
        writeln!(out, "To attach: cargo run --release -p bt-editor -- --attach hero\n")?;
    }

    let mut story = Story::new(&stage, mind.tree().spawn(1));
    play(&mut story, mind, &debugger, arguments, out)?;
    story.frames.truncate(120 * story::FRAMES_A_SECOND);
    let tree = arguments.tree.as_deref().map_or(mind::FORMULA.into(), printable);
    let picture = picture::draw(&name, &tree, &stage, &story.frames);
    fs::write(&arguments.svg, picture).map_err(unwritable)?;
    Ok(writeln!(out, "\nWrote {svg}; open it in a browser to watch")?)
}

/// The game loop, which prints the timeline as it goes.
fn play(
    story: &mut Story,
    mut mind: Mind,
    debugger: &Debugger,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let live = arguments.watch || arguments.debug;
    let seconds = arguments.seconds.unwrap_or(if arguments.debug { 1800 } else { 120 });
    let mut next_frame = Instant::now();
    while story.time() < seconds.into() && (live || !story.is_over()) {
        if live {
            next_frame = Instant::now().max(next_frame + Duration::from_secs_f32(story::DT));
            thread::sleep(next_frame.saturating_duration_since(Instant::now()));
            match mind.poll() {
                Ok(false) => {}
                Ok(true) => writeln!(out, "{:5.1} s  reloaded the tree", story.time())?,
                Err(error) => eprintln!("{error}\n\nThe guard goes on with its old tree."),
            }
        }
        if let Some(Frame { time, state, guard, hit_number, .. }) =
            story.step(mind.tree(), debugger)?
        {
            let event: String = match hit_number {
                Some(number) => format!("attack  hit {number} on the intruder"),
                None => format!("{:6}  from x = {:.1}, z = {:.1}", state.name(), guard.x, guard.z),
            };
            writeln!(out, "{time:5.1} s  {event}")?;
        }
    }
    Ok(())
}

/// A file name without what would break a line of output or an XML document.
fn printable(path: &Path) -> String {
    path.to_string_lossy()
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "?")
}
