use bt::prelude::*;

#[derive(Context)]
struct Guard;

#[derive(Context)]
struct Sheep;

#[bt::condition]
fn is_hungry(_: &Sheep) -> bool {
    true
}

fn main() {
    sequence().child(IsHungry).child(idle()).build::<Guard>();
}
