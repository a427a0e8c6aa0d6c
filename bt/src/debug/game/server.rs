//! The threads behind [`Debugger::listen`](super::Debugger::listen).

use super::{Shared, link::Link};
use crate::debug::directory::Game;
use crate::debug::wire::{self, HEARTBEAT, PROTOCOL_VERSION, TIMEOUT, ToTool, Token};
use alloc::{format, sync::Arc, vec::Vec};
use core::net::Ipv4Addr;
use std::io::{self, BufReader, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::{fs, path::PathBuf, thread, time::Instant};

/// The connections that are served at once, though only one can be attached.
const CONNECTIONS: usize = 16;
/// The messages that may wait for a slow tool. Beyond that, its timeline skips ahead.
const QUEUE: usize = 4096;
/// The writer sleeps instead of waiting on the queue, so that no tick pays for waking it.
const NAP: core::time::Duration = core::time::Duration::from_millis(4);

pub struct Server {
    game: Game,
    card: PathBuf,
    /// The listener ends when this is gone.
    alive: Option<Arc<()>>,
}

impl Server {
    pub fn start(name: &str, shared: Arc<Shared>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let mut token = Token::default();
        getrandom::fill(&mut token).map_err(io::Error::other)?;
        let game = Game {
            name: name.into(),
            process: std::process::id(),
            port: listener.local_addr()?.port(),
            token,
        };
        let alive = Arc::new(());
        let wanted = Arc::downgrade(&alive);
        let server = Self { card: game.publish()?, game, alive: Some(alive) };
        thread::Builder::new().name("bt debugger".into()).spawn(move || {
            let mut serving = Vec::<thread::JoinHandle<_>>::new();
            for stream in listener.incoming().take_while(|_| wanted.strong_count() > 0) {
                serving.retain(|connection| !connection.is_finished());
                let shared = shared.clone();
                match stream {
                    Ok(stream) if serving.len() < CONNECTIONS => {
                        serving.extend(
                            thread::Builder::new().spawn(move || serve(&stream, &token, &shared)),
                        );
                    }
                    Ok(_) => {}
                    // Such as running out of file handles, which would otherwise spin.
                    Err(_) => thread::sleep(HEARTBEAT),
                }
            }
        })?;
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        fs::remove_file(&self.card).ok();
        self.alive = None;
        // Wakes the listener.
        self.game.connect().ok();
    }
}

fn serve(mut stream: &TcpStream, token: &Token, shared: &Shared) -> io::Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.set_nodelay(true)?;
    // A tool's first bytes are no message, so that nothing is parsed before the token is checked.
    let (mut offered, mut version) = (Token::default(), [0; 4]);
    stream.read_exact(&mut offered)?;
    if !constant_time_eq::constant_time_eq(&offered, token) {
        return Ok(());
    }
    stream.read_exact(&mut version)?;
    let version = u32::from_le_bytes(version);
    if version != PROTOCOL_VERSION {
        let reason = format!(
            "the game speaks version {PROTOCOL_VERSION} of the debugging protocol, not {version}"
        );
        return wire::send(stream, &ToTool::Refused(reason));
    }
    let (queue, messages) = sync_channel(QUEUE);
    let is_admitted = shared.change(|state| {
        let is_free = state.link.is_none();
        state.link.get_or_insert_with(|| Link::new(queue));
        is_free
    });
    if !is_admitted {
        return wire::send(stream, &ToTool::Refused("another editor is attached".into()));
    }
    // Whichever half ends first closes the socket, which ends the other.
    thread::scope(|scope| {
        let writer = thread::Builder::new().spawn_scoped(scope, move || {
            write(stream, &messages, shared).ok();
            stream.shutdown(Shutdown::Both).ok();
        });
        let mut reader = BufReader::new(stream);
        while writer.is_ok()
            && let Ok(command) = wire::receive(&mut reader, wire::TO_GAME_BYTES)
        {
            shared.change(|state| state.link.as_mut().map(|link| link.obey(command)));
        }
        drop(shared.change(|state| state.link.take()));
        stream.shutdown(Shutdown::Both)
    })
}

fn write(stream: &TcpStream, messages: &Receiver<ToTool>, shared: &Shared) -> io::Result<()> {
    let mut next_pulse = Instant::now();
    loop {
        match messages.try_recv() {
            Ok(message) => wire::send(stream, &message)?,
            Err(TryRecvError::Empty) => thread::sleep(NAP),
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        if Instant::now() < next_pulse {
            continue;
        }
        next_pulse = Instant::now() + HEARTBEAT;
        let Some((agent_list, (mut status, profile))) = shared.change(|state| {
            state.link.as_mut().map(|link| (link.take_agent_list(), link.get_status_update()))
        }) else {
            return Ok(());
        };
        // A hold is not announced before the tick that led to it.
        messages.try_iter().take(QUEUE).try_for_each(|message| wire::send(stream, &message))?;
        if let Some(agents) = agent_list {
            wire::send(stream, &ToTool::Agents(agents.into_values().collect()))?;
        }
        status.profile = profile.map(|profile| (profile.tree, profile.costs()));
        wire::send(stream, &ToTool::StatusUpdate(status))?;
    }
}
