use bt::prelude::*;

#[derive(Context)]
struct Guard;

#[derive(Context)]
struct Sheep;

#[derive(Action)]
struct Graze;

impl Action<Sheep> for Graze {
    fn tick(&self, _: &mut Sheep, _: &mut Tick<Self>) -> Status {
        Status::Running
    }
}

fn main() {
    selector().child(sequence().child(wait(1.0)).child(Graze)).child(idle()).build::<Guard>();
}
