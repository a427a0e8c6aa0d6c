use bt::prelude::*;

#[bt::condition]
fn no_context() -> bool {
    true
}

#[bt::action]
async fn later(_: &mut ()) {}

#[bt::condition]
fn not_a_bool(_: &()) -> u32 {
    1
}

#[bt::action]
fn not_a_status(_: &mut ()) -> Option<Status> {
    None
}

fn main() {}
