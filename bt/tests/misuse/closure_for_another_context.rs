use bt::prelude::*;

#[derive(Context)]
struct Guard;

#[derive(Context)]
struct Sheep;

fn main() {
    sequence().child(condition(|_: &Sheep| true)).build::<Guard>();
}
