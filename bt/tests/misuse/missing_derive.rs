use bt::prelude::*;

struct Graze;

impl Action<()> for Graze {
    fn tick(&self, _: &mut (), _: &mut Tick<Self>) -> Status {
        Status::Running
    }
}

fn main() {}
