use bt::prelude::*;

struct Guard;

fn main() {
    idle().build::<Guard>();
}
