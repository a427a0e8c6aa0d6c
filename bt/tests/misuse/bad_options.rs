use bt::prelude::*;

#[derive(Action)]
#[action(state = u32)]
struct Unknown;

#[derive(Condition)]
#[condition(memory = u8, memory = u16)]
struct Twice;

#[derive(Composite)]
#[composite(resumes, transition = |_, _| bt::Transition::Fail, concurrent)]
struct Both;

#[derive(Action)]
enum NotAStruct {}

#[derive(Action)]
struct Unnamed(f32);

#[derive(Context)]
struct TooBorrowed<'a, 'b, 'c, 'd>(&'a u8, &'b u8, &'c u8, &'d u8);

#[derive(Param)]
enum Order {
    Attack(u32),
}

#[derive(Decorator)]
struct Reports {
    result: Output<bool>,
}

fn main() {}
