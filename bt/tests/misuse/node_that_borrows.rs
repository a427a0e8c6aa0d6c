use bt::prelude::*;

#[derive(Action)]
struct Say<'a> {
    #[param(skip)]
    text: &'a str,
}

fn main() {}
