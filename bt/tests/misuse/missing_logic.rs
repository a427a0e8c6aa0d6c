use bt::prelude::*;

#[derive(Condition)]
struct Hungry;

fn main() {
    sequence().child(Hungry).build::<()>();
}
