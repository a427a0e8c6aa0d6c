//! How a tool finds running games: each keeps a card in a folder that only the user can read.

use super::wire::{self, Token};
use alloc::{format, string::String, vec::Vec};
use core::net::{Ipv4Addr, SocketAddr};
use serde::{Deserialize, Serialize};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A running game that listens for a debugger.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// What it calls itself.
    pub name: String,
    /// Its process id.
    pub process: u32,
    /// Its port on the loopback address.
    pub port: u16,
    pub(super) token: Token,
}

impl core::fmt::Debug for Game {
    // Leaves out the token.
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(f, "{} (process {})", self.name, self.process)
    }
}

impl Game {
    /// The user's games that are running, by name.
    pub fn running() -> Vec<Self> {
        let files = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
        let cards = files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|end| end == "game"));
        let mut games: Vec<_> = cards.filter_map(|card| Self::read(&card)).collect();
        games.sort_by(|a, b| (&a.name, a.process).cmp(&(&b.name, b.process)));
        games
    }

    fn read(card: &Path) -> Option<Self> {
        let game: Self = wire::receive(fs::File::open(card).ok()?, wire::TO_GAME_BYTES).ok()?;
        if game.connect().is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused) {
            // It crashed, and left its card behind.
            fs::remove_file(card).ok();
            return None;
        }
        Some(game)
    }

    pub(super) fn connect(&self) -> io::Result<TcpStream> {
        TcpStream::connect_timeout(
            &SocketAddr::from((Ipv4Addr::LOCALHOST, self.port)),
            wire::HEARTBEAT,
        )
    }

    /// Writes its card, and gives the path.
    pub(super) fn publish(&self) -> io::Result<PathBuf> {
        let (mut builder, mut options) = (fs::DirBuilder::new(), fs::File::options());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            builder.mode(0o700);
            options.mode(0o600);
        }
        let folder = folder()?;
        builder.recursive(true).create(&folder)?;
        let card = folder.join(format!("{}-{}.game", self.process, self.port));
        // A new file, so that its owner and mode are ours whatever lay there.
        fs::remove_file(&card).ok();
        wire::send(options.write(true).create_new(true).open(&card)?, self)?;
        Ok(card)
    }
}

fn folder() -> io::Result<PathBuf> {
    let chosen = env::var_os("BT_DEBUG_DIR").map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("bt").join("games")));
    folder.ok_or_else(|| io::Error::other("the user has no home folder: set BT_DEBUG_DIR"))
}
