use super::ScreenPen;
use crate::picture::colours;
use egui::emath::TSTransform;
use egui::{MouseWheelSource, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};

const LEAST_ZOOM: f32 = 0.001;
const MOST_ZOOM: f32 = 2.5;
const MARGIN: f32 = 36.0;

/// A window onto a picture, with a grid behind it. It pans and zooms.
///
/// It is not an `egui::Scene`, which blurs text by scaling what it has drawn.
#[derive(Default)]
pub struct Viewport {
    /// From the picture to the top left corner of the viewport.
    transform: TSTransform,
    rect: Option<Rect>,
    wish: Option<Wish>,
}

enum Wish {
    Fit(Rect),
    Reveal(Rect),
}

impl Viewport {
    /// Shows all of this area, no larger than life.
    pub fn fit(&mut self, area: Rect) {
        self.wish = Some(Wish::Fit(area));
    }

    /// Centres this area at a readable size, unless it can be read already.
    pub fn reveal(&mut self, area: Rect) {
        self.wish = Some(Wish::Reveal(area));
    }

    /// Fills the room that is left. The middle and right buttons pan it.
    pub fn show(&mut self, ui: &mut Ui, left_pans: bool) -> (Response, ScreenPen) {
        let rect = ui.allocate_space(ui.available_size()).1;
        // The edges belong to the dividers of the panels around it.
        let inner = rect.shrink(ui.style().interaction.resize_grab_radius_side + 1.0);
        let response = ui.interact(inner, ui.scope_id().with("canvas"), Sense::click_and_drag());
        let painter = ui.painter_at(rect);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        self.rect = Some(rect);
        self.grant_wish(rect);
        if response.dragged() && (left_pans || !response.dragged_by(PointerButton::Primary)) {
            self.transform.translation += response.drag_delta();
        }
        if let Some(pointer) = response.hover_pos() {
            self.scroll(ui, pointer - rect.min);
        }
        painter.rect_filled(rect, 0.0, colours::CANVAS);
        let pen = ScreenPen::new(painter, self.to_screen());
        pen.grid();
        (response, pen)
    }

    pub fn to_screen(&self) -> TSTransform {
        let corner = self.rect.map_or(Vec2::ZERO, |rect| rect.min.to_vec2());
        TSTransform::from_translation(corner) * self.transform
    }

    /// The point of the screen for what goes "here": the pointer if it is over the viewport.
    pub fn here(&self, ctx: &egui::Context) -> Pos2 {
        let rect = self.rect.unwrap_or(Rect::ZERO);
        ctx.pointer_hover_pos().filter(|&at| rect.contains(at)).unwrap_or(rect.center())
    }

    fn grant_wish(&mut self, rect: Rect) {
        const READABLE: f32 = 0.6;
        let zoom = self.transform.scaling;
        let (area, zoom) = match self.wish.take() {
            Some(Wish::Fit(area)) => {
                let room = rect.size() - Vec2::splat(2.0 * MARGIN);
                (area, (room / area.size()).min_elem().clamp(LEAST_ZOOM, 1.0))
            }
            Some(Wish::Reveal(area)) if zoom < READABLE => (area, 1.0),
            Some(Wish::Reveal(area)) if !rect.contains_rect(self.to_screen() * area) => {
                (area, zoom)
            }
            _ => return,
        };
        if area.is_finite() {
            let translation = rect.size() / 2.0 - area.center().to_vec2() * zoom;
            self.transform = TSTransform::new(translation.round(), zoom);
        }
    }

    /// A wheel or a pinch zooms about the pointer, and two fingers pan.
    fn scroll(&mut self, ui: &Ui, pointer: Vec2) {
        let (mut factor, scroll, source) = ui.input(|input| {
            (input.zoom_delta(), input.smooth_scroll_delta(), input.scroll_source())
        });
        match source {
            Some(MouseWheelSource::Trackpad | MouseWheelSource::Momentum) => {
                self.transform.translation += scroll
            }
            _ => factor *= (scroll.y / 500.0).exp(),
        }
        let TSTransform { scaling, translation } = self.transform;
        let zoom = (scaling * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.transform =
            TSTransform::new(pointer + (translation - pointer) * (zoom / scaling), zoom);
    }
}
