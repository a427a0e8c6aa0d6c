//! Tools that misbehave, against a game that the test has started.

use crate::*;
use bt::rand::Rng as _;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;

fn connect(game: &TestGame) -> TcpStream {
    TcpStream::connect(("127.0.0.1", game.card().port)).unwrap()
}

fn card_path(game: &TestGame) -> PathBuf {
    let folder = std::env::var_os("BT_DEBUG_DIR").map(PathBuf::from);
    let card = game.card();
    let folder = folder.unwrap_or_else(|| dirs::data_local_dir().unwrap().join("bt/games"));
    folder.join(format!("{}-{}.game", card.process, card.port))
}

/// Connects with the token from the game's card.
fn greet(game: &TestGame, version: u32) -> TcpStream {
    #[derive(serde::Deserialize)]
    struct Card {
        token: [u8; 16],
    }

    let card: Card = ciborium::from_reader(&std::fs::read(card_path(game)).unwrap()[4..]).unwrap();
    let mut stream = connect(game);
    stream.write_all(&[&card.token[..], &version.to_le_bytes()].concat()).unwrap();
    stream
}

/// All that the game says before it hangs up.
fn reply(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).ok();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn without_the_token_a_tool_is_told_nothing() {
    let game = TestGame::new("token", &load(GUARD), 1);
    let mut stream = connect(&game);
    stream.write_all(&[&[0; 16][..], &1_u32.to_le_bytes()].concat()).unwrap();
    assert_eq!(reply(stream), "");
}

#[cfg(unix)]
#[test]
fn the_card_is_private_and_goes_with_the_game() {
    use std::os::unix::fs::PermissionsExt;

    let game = TestGame::new("card", &load(GUARD), 1);
    let (card, name) = (card_path(&game), game.name.clone());
    assert_eq!(card.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    drop(game);
    assert!(!card.exists() && Game::running().iter().all(|game| game.name != name));
}

#[test]
fn another_version_and_a_second_editor_are_refused_with_the_reason() {
    let mut game = TestGame::new("refuse", &load(GUARD), 1);
    assert!(reply(greet(&game, 9)).contains("speaks version 2 of the debugging protocol, not 9"));

    let (mut first, mut second) = (game.watched(), Session::attach(game.card()));
    game.until(|_| {
        first.poll();
        second.poll();
        *second.connection() == Connection::Refused("another editor is attached".into())
    });
    drop(first);
    game.until_seen(&mut second, |session| *session.connection() == Connection::Live);
}

#[test]
fn garbage_only_ends_its_own_connection() {
    let mut game = TestGame::new("garbage", &load(GUARD), 1);
    let mut rng = bt::Rng::new(1);
    let deep = [&100_000_u32.to_le_bytes()[..], &[0x81; 100_000]].concat();
    let mut noise = |length: u32| {
        let mut bytes = vec![0; length as usize];
        rng.fill_bytes(&mut bytes);
        [&length.to_le_bytes()[..], &bytes].concat()
    };
    for garbage in (1..20).map(&mut noise).chain([u32::MAX.to_le_bytes().into(), deep]) {
        for mut stream in [greet(&game, 1), connect(&game)] {
            stream
                .write_all(&garbage)
                .and_then(|()| stream.shutdown(std::net::Shutdown::Write))
                .ok();
            game.frame();
            reply(stream);
        }
    }
    assert!(runs(&game.watched(), "patrol"));
}

#[test]
fn a_tool_that_falls_behind_never_holds_up_the_game_and_then_catches_up() {
    let mut game = TestGame::new("slow", &load(GUARD), 1);
    let mut session = game.watched();
    // Far more than every queue and socket buffer between the two can hold.
    for frame in 0..200_000 {
        game.brains[0].set(SEEN, frame % 2 == 1).unwrap();
        game.frame();
    }
    game.until_seen(&mut session, |session| runs(session, "chase"));
}
