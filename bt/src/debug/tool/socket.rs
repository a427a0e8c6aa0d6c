use crate::debug::directory::Game;
use crate::debug::wire::{self, HEARTBEAT, PROTOCOL_VERSION, TIMEOUT, ToGame, ToTool};
use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

/// The messages that may wait to be taken in.
pub const QUEUE: usize = 4096;

/// A connection to a game, with a thread that reads it.
pub struct Socket {
    stream: TcpStream,
    pub messages: Receiver<ToTool>,
}

impl Socket {
    pub fn open(game: &Game) -> io::Result<Self> {
        let mut stream = game.connect()?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(HEARTBEAT))?;
        stream.set_nodelay(true)?;
        stream.write_all(&[&game.token[..], &PROTOCOL_VERSION.to_le_bytes()].concat())?;
        let (queue, messages) = sync_channel(QUEUE);
        let mut reader = BufReader::new(stream.try_clone()?);
        thread::Builder::new().name("bt session".into()).spawn(move || {
            while wire::receive(&mut reader, wire::TO_TOOL_BYTES)
                .is_ok_and(|message| queue.send(message).is_ok())
            {}
        })?;
        Ok(Self { stream, messages })
    }

    pub fn send(&self, command: &ToGame) {
        if wire::send(&self.stream, command).is_err() {
            // The reader then ends too, after any last word from the game.
            self.stream.shutdown(Shutdown::Write).ok();
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}
