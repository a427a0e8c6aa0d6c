use std::fmt;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{DebugDraw, Ink, Point, math::point::is_usable};

/// The picture's longer side and its margin, in pixels.
const SIZE: f32 = 1000.0;
const MARGIN: f32 = 16.0;

/// A picture from above of whatever is drawn into it. [`Display`](fmt::Display) writes the file.
///
/// ```
/// use bt_nav::{Grid, Level, Svg};
///
/// let grid = Grid::from_ascii("..#..\n.....")?;
/// let mut picture = Svg::new("A detour");
/// grid.draw(&mut picture);
/// grid.find_path([0.5, 0.5], [4.5, 0.5]).unwrap().draw(&mut picture);
/// assert!(picture.to_string().starts_with("<svg"));
/// # Ok::<(), bt_nav::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Svg {
    title: String,
    shapes: Vec<Shape>,
}

#[derive(Clone, Debug)]
struct Shape {
    points: Vec<Vec2>,
    ink: Ink,
    is_filled: bool,
}

impl Svg {
    /// An empty picture. The title may be any text.
    pub fn new(title: &str) -> Self {
        let is_illegal = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let title = title.replace(is_illegal, "?").replace('&', "&amp;");
        Self { title: title.replace('<', "&lt;").replace('>', "&gt;"), shapes: Vec::new() }
    }

    fn add(&mut self, points: &[impl Point], ink: Ink, is_filled: bool) {
        let points = points.iter().map(|point| point.to_3d());
        let points: Vec<_> = points.filter(|&point| is_usable(point)).map(Vec3::xz).collect();
        if !points.is_empty() {
            self.shapes.push(Shape { points, ink, is_filled });
        }
    }
}

impl<P: Point> DebugDraw<P> for Svg {
    fn line(&mut self, points: &[P], ink: Ink) {
        self.add(points, ink, false);
    }

    fn polygon(&mut self, corners: &[P], ink: Ink) {
        self.add(corners, ink, true);
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let points = || self.shapes.iter().flat_map(|shape| shape.points.iter().copied());
        let min = points().reduce(Vec2::min).unwrap_or_default();
        let extent = points().reduce(Vec2::max).unwrap_or_default() - min;
        let scale = SIZE / extent.max_element().max(1e-3);
        let pixel = |point: Vec2| (point - min) * scale + MARGIN;
        let Vec2 { x: width, y: height } = (extent * scale + 2.0 * MARGIN).ceil();
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="none" stroke-linejoin="round" stroke-linecap="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#fff"/>"##,
            self.title
        )?;
        // Like shapes share an element, which leaves no seams between them. Paths do not, so that
        // a way that many take shows darker.
        let is_path = |shape: &Shape| matches!(shape.ink, Ink::Path | Ink::PartialPath);
        let is_alike = |a: &Shape, b: &Shape| (a.ink, a.is_filled) == (b.ink, b.is_filled);
        for run in self.shapes.chunk_by(|a, b| is_alike(a, b) && !is_path(a)) {
            write!(out, r#"<path d=""#)?;
            for shape in run {
                for (i, Vec2 { x, y }) in shape.points.iter().copied().map(pixel).enumerate() {
                    write!(out, "{}{x:.2},{y:.2}", if i == 0 { 'M' } else { ' ' })?;
                }
                out.write_str(if shape.is_filled { "z" } else { "" })?;
            }
            let [red, green, blue] = run[0].ink.colour();
            let colour = format!("#{red:02x}{green:02x}{blue:02x}");
            match run[0].ink {
                _ if run[0].is_filled => writeln!(out, r#"" fill="{colour}"/>"#),
                Ink::Path | Ink::PartialPath => {
                    writeln!(out, r#"" stroke="{colour}" stroke-width="1.5" opacity=".6"/>"#)
                }
                Ink::Link => writeln!(
                    out,
                    r#"" stroke="{colour}" stroke-width="3" stroke-dasharray="1 6"/>"#
                ),
                _ => writeln!(out, r#"" stroke="{colour}"/>"#),
            }?;
        }
        writeln!(out, "</svg>")
    }
}
