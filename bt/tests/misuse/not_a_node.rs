use bt::prelude::*;

fn main() {
    let _ = sequence().child(|_: &()| true);
}
