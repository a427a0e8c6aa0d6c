//! The story as an animated SVG. A viewer that does not animate shows the middle of the chase.

use bt_nav::glam::{Vec2, Vec3Swizzles};

use crate::{
    film::Film,
    map,
    mind::SIGHT,
    panel::{Window, line, pair},
    stage::Stage,
    story::{FRAMES_A_SECOND, Frame, State},
};

const MAP_CORNER: Vec2 = Vec2::new(24.0, 72.0);
const MAP_SIZE: Vec2 = Vec2::new(720.0, 488.0);
const SIDE: f32 = 768.0;
const OVERVIEW_SIZE: Vec2 = Vec2::new(168.0, 168.0);
const INTRUDER: &str = "#7a3fb8";
const INTRUDER_ICON: &str =
    r##"<path d="M0,-10 10,0 0,10 -10,0z" stroke="#fff" stroke-width="2"/>"##;
const GUARD_ICON: &str =
    r##"<path d="M15,0 5.6,7A9,9 0 1 1 5.6,-7z" stroke="#fff" stroke-width="2"/>"##;
const POST_ICON: &str =
    r##"<path d="M-6,6v-7l6,-6 6,6v7z" fill="#fff" stroke="#39424e" stroke-width="1.5"/>"##;

fn colour(state: State) -> &'static str {
    match state {
        State::Patrol => "#1f6fd0",
        State::Chase => "#d97706",
        State::Attack => "#c81e3a",
        State::Other => "#6b6b78",
    }
}

/// `name` is that of the level, and `tree` says what the guard runs.
pub fn draw(name: &str, tree: &str, stage: &Stage, story: &[Frame]) -> String {
    let film = Film::new(story);
    let visited = || story.iter().flat_map(|frame| frame.intruder.into_iter().chain([frame.guard]));
    let ceiling = visited().map(|point| point.y).fold(f32::MIN, f32::max) + 2.0;

    // A level much larger than the action is shown in part, with an overview beside it.
    let whole = Window::around(stage.mesh.polygons().flatten(), 1.5);
    let action = Window::around(visited(), SIGHT + 1.0);
    let is_large = whole.pixel(MAP_SIZE) > 1.5 * action.pixel(MAP_SIZE);
    let window = if is_large { action } else { whole }.fitted(MAP_SIZE);
    let pixel = window.pixel(MAP_SIZE);
    let level = format!(r#"<g id="level">{}</g>"#, map::draw(stage, ceiling, pixel));
    let scene = level + &trails(stage, &film, pixel) + &actors(&film, pixel);

    let [name, tree] = [name, tree].map(|text| {
        let text: String = text.chars().take(80).collect();
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 640" font-family="Inter,'Segoe UI',Helvetica,Arial,sans-serif" font-size="13" fill="#27303b">
<title>A guard on {name}</title>
<rect width="960" height="640" rx="10" fill="#f8f9fb"/>
<text x="24" y="34" font-size="19" font-weight="bold">A guard and an intruder <tspan font-weight="normal" fill="#66707c">· {name}</tspan></text>
<text x="24" y="56" font-family="monospace" fill="#66707c">{tree}</text>
{}{}{}{}</svg>
"##,
        window.panel(MAP_CORNER, MAP_SIZE, &scene),
        legend(pixel),
        if is_large { overview(whole, window) } else { String::new() },
        timeline(story, &film),
    )
}

fn trails(stage: &Stage, film: &Film, pixel: f32) -> String {
    let mut svg = format!(r#"<g fill="none" opacity=".6" stroke-width="{:.3}">"#, 2.0 * pixel);
    let intruder = line(film.keys.iter().filter_map(|key| key.intruder));
    svg += &format!(
        r#"<path d="{intruder}" stroke="{INTRUDER}" stroke-dasharray="0 {:.3}"/>"#,
        5.0 * pixel
    );
    let legs: Vec<_> = film.keys.windows(2).collect();
    for legs in legs.chunk_by(|a, b| a[0].state == b[0].state) {
        let points = legs.iter().flat_map(|leg| [leg[0].guard, leg[1].guard]);
        svg += &format!(r#"<path d="{}" stroke="{}"/>"#, line(points), colour(legs[0][0].state));
    }
    svg + &format!(
        r#"</g><g transform="translate({}) scale({pixel})">{POST_ICON}</g>"#,
        pair(stage.post.xz())
    )
}

fn actors(film: &Film, pixel: f32) -> String {
    let in_pixels = |icon: &str| format!(r#"<g transform="scale({pixel})">{icon}</g>"#);

    let mut last = film.keys.iter().find_map(|key| key.intruder).unwrap_or_default();
    let intruder_at = |key: &Frame| {
        last = key.intruder.unwrap_or(last);
        pair(last.xz())
    };
    let intruder = in_pixels(&format!(r#"<g fill="{INTRUDER}">{INTRUDER_ICON}</g>"#));
    let intruder = film.moving("translate", intruder_at, &intruder);

    // Each turn goes the short way round.
    let (mut facing, mut angle) = (Vec2::X, 0.0);
    let heading = |key: &Frame| {
        angle += facing.angle_to(key.facing.xz()).to_degrees();
        facing = key.facing.xz();
        format!("{angle:.0}")
    };
    let labels = [State::Patrol, State::Chase, State::Attack, State::Other].map(|state| {
        let label = format!(
            r##"<rect x="-27" y="-37" width="54" height="19" rx="9.5"/><text y="-23.5" font-size="12" text-anchor="middle" font-weight="bold" fill="#fff">{}</text>"##,
            state.name()
        );
        film.showing(|key| key.state == state, &label)
    });
    let body = film.moving("rotate", heading, GUARD_ICON) + &labels.concat();
    let guard = format!(r#"<circle r="{SIGHT}" opacity=".13"/>{}"#, in_pixels(&body));
    let guard = film.moving("translate", |key| pair(key.guard.xz()), &guard);

    film.switching("fill", |key| colour(key.state), &guard)
        + &film.showing(|key| key.intruder.is_some(), &intruder)
}

fn legend(pixel: f32) -> String {
    let filled = |colour: &str, icon: &str| format!(r#"<g fill="{colour}">{icon}</g>"#);
    let swatch =
        |colour: &str| filled(colour, r#"<rect x="-10" y="-8" width="20" height="16" rx="3"/>"#);
    let rows = [
        (filled(colour(State::Patrol), GUARD_ICON), "Guard, patrolling"),
        (filled(colour(State::Chase), GUARD_ICON), "Guard, chasing"),
        (filled(colour(State::Attack), GUARD_ICON), "Guard, attacking"),
        (filled(colour(State::Patrol), r#"<circle r="11" opacity=".2"/>"#), "Range of sight"),
        (POST_ICON.into(), "Guard's post"),
        (filled(INTRUDER, INTRUDER_ICON), "Intruder"),
        (swatch(&map::mesh_colour(0.5)), "Reachable navmesh"),
        (swatch(&map::mesh_colour(0.75)), "The same, higher up"),
        (swatch(&map::ground_colour(0.8)), "Walls and obstacles"),
    ];
    let row = |(i, (icon, text)): (u16, (String, &str))| {
        let y = MAP_CORNER.y + 14.0 + 27.0 * f32::from(i);
        format!(
            r#"<g transform="translate({},{y})">{icon}<text x="24" y="4.5">{text}</text></g>"#,
            SIDE + 12.0
        )
    };
    let metres =
        [20.0, 10.0, 5.0, 2.0].into_iter().find(|metres| metres / pixel <= 125.0).unwrap_or(0.5);
    let length = metres / pixel;
    (0..).zip(rows).map(row).collect::<String>()
        + &format!(
            r#"<path d="M{SIDE},324v5h{length:.1}v-5" fill="none" stroke="{}"/><text x="{:.1}" y="331">{metres} m</text>"#,
            map::WALL,
            SIDE + length + 7.0,
        )
}

fn overview(whole: Window, shown: Window) -> String {
    let (whole, size) = (whole.fitted(OVERVIEW_SIZE), shown.max - shown.min);
    let content = format!(
        r##"<use href="#level"/><path d="M{}h{}v{}h-{1}z" fill="none" stroke="{}" stroke-width="{}"/>"##,
        pair(shown.min),
        size.x,
        size.y,
        colour(State::Chase),
        1.5 * whole.pixel(OVERVIEW_SIZE),
    );
    let corner = Vec2::new(SIDE, MAP_CORNER.y + MAP_SIZE.y - OVERVIEW_SIZE.y);
    format!(r#"<text x="{SIDE}" y="{}">The whole level</text>"#, corner.y - 8.0)
        + &whole.panel(corner, OVERVIEW_SIZE, &content)
}

fn timeline(story: &[Frame], film: &Film) -> String {
    let x = |time: f32| MAP_CORNER.x + 912.0 * (time / film.seconds).min(1.0);
    let mut svg = String::new();
    for phase in story.chunk_by(|a, b| a.state == b.state) {
        let (Frame { time, state, .. }, seconds) =
            (&phase[0], phase.len() as f32 / FRAMES_A_SECOND as f32);
        let (left, width) = (x(*time), x(time + seconds) - x(*time));
        svg += &format!(
            r#"<rect x="{left:.1}" y="580" width="{width:.1}" height="24" fill="{}"/>"#,
            colour(*state)
        );
        if width > 54.0 {
            svg += &format!(
                r##"<text x="{:.1}" y="596.5" font-weight="bold" fill="#fff">{}</text><text x="{left:.1}" y="623" fill="#66707c">{time:.1} s</text>"##,
                left + 8.0,
                state.name(),
            );
        }
    }
    let cursor = r##"<path d="M-6,570h12l-5,8v29h-2v-29z" stroke="#fff"/>"##;
    svg + &film.moving("translate", |key| format!("{:.0}", x(key.time)), cursor)
}
