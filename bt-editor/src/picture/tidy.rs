//! Lays a tree out in rows, with each branch as near to the one before as their outlines allow.

use super::Card;
use egui::{Pos2, pos2};
use std::ops::RangeInclusive;

const SIBLING_GAP: f32 = 20.0;
const ROW_GAP: f32 = 48.0;
const COLUMN_GAP: f32 = 12.0;
/// Between the wire down the side of a column and its cards.
pub const GUTTER: f32 = 24.0;
/// In a tree with more leaves than this, rows of leaves become columns, or it would be too wide.
const FEW_LEAVES: usize = 12;
const COLUMN_LENGTHS: RangeInclusive<usize> = 2..=8;

/// The left and right edges of a branch in each of its rows, from the centre of its top.
type Outline = Vec<[f32; 2]>;

/// The middle of each card's upper edge.
pub fn layout(cards: &[Card]) -> Vec<Pos2> {
    let is_leaf = |card: &Card| card.children.is_empty() || card.is_collapsed;
    let is_wide = cards.iter().filter(|card| is_leaf(card) && !card.is_hidden).count() > FEW_LEAVES;
    // From its parent, across and in rows.
    let mut offsets = vec![(0.0, 1); cards.len()];
    let mut outlines = vec![Outline::new(); cards.len()];
    for (index, card) in cards.iter().enumerate().rev() {
        let is_column = is_wide
            && COLUMN_LENGTHS.contains(&card.children.len())
            && card.children.iter().all(|&child| is_leaf(&cards[child]));
        let mut below = Outline::new();
        let widest =
            card.children.iter().map(|&child| cards[child].rect.width()).fold(0.0, f32::max);
        for (place, &child) in card.children.iter().enumerate() {
            let width = cards[child].rect.width();
            if is_column {
                offsets[child] = (GUTTER + width / 2.0, place + 1);
                below.push([0.0, GUTTER + widest]);
            } else {
                offsets[child].0 = append(&mut below, &std::mem::take(&mut outlines[child]));
            }
        }
        if let Some(&last) = card.children.last().filter(|_| !is_column) {
            let middle = (offsets[last].0 / 2.0).round();
            card.children.iter().for_each(|&child| offsets[child].0 -= middle);
            below.iter_mut().flatten().for_each(|edge| *edge -= middle);
        }
        if card.is_collapsed {
            below.clear();
        }
        below.insert(0, [-card.rect.width() / 2.0, card.rect.width() / 2.0]);
        outlines[index] = below;
    }

    // Unconnected branches go to the right of the tree, level with its root.
    let mut right = outlines[0].iter().map(|row| row[1]).fold(0.0, f32::max) + 2.0 * SIBLING_GAP;
    let mut cells = vec![(0.0, 0); cards.len()];
    for (index, card) in cards.iter().enumerate().skip(1) {
        cells[index] = match card.parent {
            Some(parent) => {
                (cells[parent].0 + offsets[index].0, cells[parent].1 + offsets[index].1)
            }
            None => {
                let edges = || outlines[index].iter().flatten().copied();
                let x = right + SIBLING_GAP - edges().fold(0.0, f32::min);
                right = x + edges().fold(0.0, f32::max);
                (x, 1)
            }
        };
    }
    rows_to_points(cards, &cells, &offsets)
}

/// Puts a branch to the right of those before it, and gives the place of its centre.
fn append(all: &mut Outline, branch: &Outline) -> f32 {
    let gaps = all.iter().zip(branch).map(|(before, row)| before[1] + SIBLING_GAP - row[0]);
    let x = gaps.fold(0.0, f32::max);
    for (depth, [left, right]) in branch.iter().enumerate() {
        match all.get_mut(depth) {
            Some(row) => row[1] = x + right,
            None => all.push([x + left, x + right]),
        }
    }
    x
}

/// A row is as tall as its tallest card. The cards of a column close up within their rows.
fn rows_to_points(cards: &[Card], cells: &[(f32, usize)], offsets: &[(f32, usize)]) -> Vec<Pos2> {
    let mut heights = vec![0.0_f32; cells.iter().map(|&(_, row)| row + 1).max().unwrap_or(0)];
    for (card, &(_, row)) in cards.iter().zip(cells) {
        heights[row] = heights[row].max(card.rect.height());
    }
    let tops =
        heights.iter().scan(0.0, |y, height| Some(std::mem::replace(y, *y + height + ROW_GAP)));
    let tops: Vec<f32> = tops.collect();
    let mut points: Vec<Pos2> = cells.iter().map(|&(x, row)| pos2(x, tops[row])).collect();
    for pair in cards.iter().flat_map(|card| card.children.windows(2)) {
        if offsets[pair[1]].1 > 1 {
            points[pair[1]].y = points[pair[0]].y + cards[pair[0]].rect.height() + COLUMN_GAP;
        }
    }
    points
}
