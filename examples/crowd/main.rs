//! The hero's scene with any number of guards, and no window.
//!
//! ```sh
//! cargo run --release --example crowd -- --agents 100000 --frames 600 --no-avoidance
//! ```

mod scene;
mod town;

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use bt_nav::Slot;
use clap::{Parser, value_parser};

/// Runs guards and intruders at 60 frames a second of game time. Prints the frame times and then a
/// checksum of the final state, which is the same on any number of threads.
#[derive(Parser)]
#[command(name = "crowd")]
struct Arguments {
    /// How many guards; there is an intruder for every hundred
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=2_000_000))]
    agents: u32,
    /// How many frames
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    frames: u32,
    /// How many threads [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Let agents walk through each other
    #[arg(long)]
    no_avoidance: bool,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let mut scene = town::scene(arguments.agents as usize, !arguments.no_avoidance)?;
    let out = &mut io::stdout().lock();
    writeln!(
        out,
        "guards: {}, intruders: {}, polygons: {}, threads: {}",
        scene.guards.len(),
        scene.intruders.len(),
        scene.mesh.polygons().len(),
        rayon::current_num_threads(),
    )?;

    let mut times = Vec::new();
    for _ in 0..arguments.frames {
        let start = Instant::now();
        scene.frame()?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);

    let walking = scene.agents().filter(|agent| agent.state().is_moving()).count();
    let chasing =
        scene.agents().filter(|agent| agent.targets().get(&Slot::DEFAULT).is_some()).count();
    writeln!(out, "at the end: {walking} walking, {chasing} chasing")?;
    writeln!(out, "median frame: {:.3} ms", times[times.len() / 2])?;
    writeln!(out, "99th percentile: {:.3} ms", times[(times.len() * 99).div_ceil(100) - 1])?;
    Ok(writeln!(out, "checksum: {:016x}", scene.checksum())?)
}
