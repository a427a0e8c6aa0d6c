use bt::{ParamType, Value};
use egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};

/// The whole numbers that an `f64`, and so a `DragValue`, holds exactly.
const EXACT: i128 = 1 << 53;

/// The widget for a value of this type, with its numbers between the limits. Tells if it changed.
pub fn value_field(
    ui: &mut Ui,
    ty: &ParamType,
    limits: [Option<f64>; 2],
    value: &mut Value,
) -> bool {
    match (ty, value) {
        (ParamType::Named(_, ty), value) => value_field(ui, ty, limits, value),
        (ParamType::Choice(names), Value::Text(chosen)) => {
            let list = ComboBox::from_id_salt("choice").selected_text(&*chosen).truncate();
            let before = chosen.clone();
            list.show_ui(ui, |ui| {
                names.iter().for_each(|name| _ = ui.selectable_value(chosen, name.clone(), name));
            });
            *chosen != before
        }
        (ParamType::Vector(_), Value::List(items)) => vector(ui, limits, items),
        (ParamType::List(ty), Value::List(items)) => list(ui, ty, limits, items),
        (&ParamType::Integer { min, max }, Value::Integer(number)) => {
            let min = limits[0].map_or(min, |limit| min.max(limit.ceil() as i128));
            let max = limits[1].map_or(max, |limit| max.min(limit.floor() as i128));
            integer(ui, min, max, number)
        }
        (ParamType::Duration, Value::Number(seconds)) => {
            let limits = [limits[0].or(Some(0.0)), limits[1]];
            let row = |ui: &mut Ui| {
                let is_changed = number(ui, limits, seconds);
                ui.weak("seconds");
                is_changed
            };
            ui.horizontal(row).inner
        }
        (_, Value::Number(value)) => number(ui, limits, value),
        (_, Value::Bool(flag)) => ui.checkbox(flag, "").changed(),
        (_, Value::Text(text)) => {
            ui.add(TextEdit::singleline(text).desired_width(ui.available_width())).changed()
        }
        (_, other) => {
            ui.monospace(other.to_string());
            false
        }
    }
}

fn integer(ui: &mut Ui, min: i128, max: i128, number: &mut i128) -> bool {
    if number.unsigned_abs() > EXACT as u128 {
        let mut digits = number.to_string();
        let is_changed = ui.text_edit_singleline(&mut digits).changed();
        let typed = digits.parse().ok().filter(|typed| is_changed && (min..=max).contains(typed));
        *number = typed.unwrap_or(*number);
        return typed.is_some();
    }
    let [mut shown, min, max] = [*number, min, max].map(|it| it.clamp(-EXACT, EXACT) as i64);
    let field = DragValue::new(&mut shown).range(min..=max).clamp_existing_to_range(false);
    let is_changed = ui.add(field.speed(0.1)).changed();
    *number = shown.into();
    is_changed
}

fn number(ui: &mut Ui, limits: [Option<f64>; 2], value: &mut f64) -> bool {
    *value = shortest(*value);
    let before = *value;
    let response = match limits.map(|limit| limit.filter(|it| it.is_finite()).map(shortest)) {
        [Some(min), Some(max)] if min < max => ui.add(
            Slider::new(value, min..=max).clamping(SliderClamping::Edits).custom_formatter(in_full),
        ),
        _ => ui.add(drag(value, limits)),
    };
    response.changed() && *value != before && !value.is_nan()
}

fn drag(value: &mut f64, [min, max]: [Option<f64>; 2]) -> DragValue<'_> {
    let range = min.map_or(f64::NEG_INFINITY, shortest)..=max.map_or(f64::INFINITY, shortest);
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.05);
    field.custom_formatter(in_full)
}

/// Rounded for show, a number would be rounded for good by a click in its field.
fn in_full(number: f64, _decimals: std::ops::RangeInclusive<usize>) -> String {
    number.to_string()
}

/// Without the digits that an `f32` gains as an `f64`, which would end up in the file.
fn shortest(number: f64) -> f64 {
    Value::Number(number).to_string().parse().unwrap_or(number)
}

fn vector(ui: &mut Ui, limits: [Option<f64>; 2], items: &mut [Value]) -> bool {
    let mut is_changed = false;
    ui.horizontal_wrapped(|ui| {
        for (index, item) in items.iter_mut().enumerate() {
            let mut number = shortest(item.as_number().unwrap_or_default());
            let axis = ["x ", "y ", "z ", "w "].get(index).copied().unwrap_or_default();
            is_changed |= ui.add(drag(&mut number, limits).prefix(axis)).changed();
            *item = Value::Number(number);
        }
    });
    is_changed
}

fn list(ui: &mut Ui, ty: &ParamType, limits: [Option<f64>; 2], items: &mut Vec<Value>) -> bool {
    let (count, mut is_changed, mut index) = (items.len(), false, 0);
    ui.vertical(|ui| {
        items.retain_mut(|item| {
            index += 1;
            let row = |ui: &mut Ui| {
                let is_removed = ui.small_button("×").accessible_name("Remove item").clicked();
                is_changed |= value_field(ui, ty, limits, item);
                !is_removed
            };
            ui.push_id(index, |ui| ui.horizontal(row).inner).inner
        });
        if ui.small_button("Add item").clicked() {
            items.push(items.last().cloned().unwrap_or_else(|| ty.zero()));
        }
    });
    is_changed || items.len() != count
}
