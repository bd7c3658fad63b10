//! Joins cells into larger boxes and longer lines.

use glam::Vec2;

use crate::shapes::{Line, Rect};

/// Joins boxes into rows, and rows of the same width into blocks.
pub fn boxes(mut boxes: Vec<Rect>) -> Vec<Rect> {
    for (along, across) in [(0, 1), (1, 0)] {
        let order = |rect: &Rect| [rect.min[across], rect.max[across], rect.min[along]];
        boxes.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("a sketch has checked its numbers"));
        boxes.dedup_by(|next, kept| {
            let joins = order(next)[..2] == order(kept)[..2] && next.min[along] <= kept.max[along];
            if joins {
                kept.max = kept.max.max(next.max);
            }
            joins
        });
    }
    boxes
}

/// Joins level or upright lines that continue each other.
pub fn lines(lines: Vec<Line>) -> Vec<Line> {
    let is_straight = |line: &Line| Vec2::cmpeq(line.from, line.to).any();
    let (straight, sloped): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_straight);
    let joined = boxes(straight.into_iter().map(Line::bounds).collect());
    joined.into_iter().map(|flat| Line { from: flat.min, to: flat.max }).chain(sloped).collect()
}
