//! A window in which guards patrol, and spot, chase, lose and search for the pointer.
//!
//! ```sh
//! cargo run --release -p playground
//! cargo run --release -p bt-editor -- --attach playground
//! ```

mod game;
mod picture;
mod window;
mod yard;

use std::{error::Error, path::PathBuf, process::ExitCode};

use bt::file::LoadError;
use clap::{Parser, value_parser};
use eframe::egui::ViewportBuilder;

use crate::{game::Game, window::Window};

const TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/playground.bt.kdl");
const MAX_GUARDS: u16 = 400;

/// Opens a window in which the pointer is an intruder among guards.
#[derive(Parser)]
#[command(name = "playground")]
struct Arguments {
    /// The guards' tree, which is loaded again whenever it is saved
    #[arg(long, value_name = "FILE.bt.kdl", default_value = TREE)]
    tree: PathBuf,
    /// How many guards there are at first
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u16).range(..=i64::from(MAX_GUARDS)))]
    guards: u16,
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    // A tree file's errors come with their own headings.
    eprintln!("{}{error}", if error.is::<LoadError>() { "" } else { "error: " });
    ExitCode::FAILURE
}

fn run(Arguments { tree, guards }: Arguments) -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(&tree)?;
    game.debugger.listen("playground")?;
    println!("The guards run {}", tree.canonicalize()?.display());
    println!("To attach: cargo run --release -p bt-editor -- --attach playground");

    let viewport = ViewportBuilder::default().with_inner_size([1120.0, 760.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let window = Window::new(game, guards);
    Ok(eframe::run_native("bt playground", options, Box::new(|_| Ok(Box::new(window))))?)
}
