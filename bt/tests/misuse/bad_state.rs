use bt::prelude::*;

#[derive(Default)]
struct Plan;

#[derive(Action)]
#[action(run = Plan)]
struct Think;

fn main() {}
