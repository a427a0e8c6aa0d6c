use bt::prelude::*;

#[derive(Action)]
struct Ranges {
    #[param(min = 2, max = 1)]
    backwards: u32,
    #[param(default = -1.0, min = 0.0)]
    negative: f32,
    #[param(min = 1)]
    text: String,
}

#[derive(Action)]
struct Opaque {
    file: std::fs::File,
}

#[derive(Action)]
struct Mistyped {
    #[param(default = true)]
    speed: f32,
}

fn main() {}
