//! Bakes one tile from floors and walls, with no voxels: the floors, less the walls, less a margin.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;

use super::faces::{self, Beyond, Chain};
use super::{Draft, Recipe, Relief};
use crate::geometry::{Rect, Vec2, convex, round};
use crate::mesh::shape::{GRAIN, Ring, from_grain, to_grain};
use crate::mesh::{Outline, Shape};

/// Cracks between floors are closed if they are under twice this many metres wide. Rounding leaves them.
const CRACK: f64 = 8.0 * GRAIN;
/// How many overlapping walls are united at a time.
const FEW_WALLS: usize = 16;

/// How many metres round a tile can affect it.
pub(super) fn border(radius: f64) -> f64 {
    1.25 * radius + 0.25
}

/// The part of an outline that lies in an area.
pub(super) fn clipped(outline: &Outline, area: Rect) -> impl Iterator<Item = Ring> {
    let (min, max) = ((area.min / GRAIN).floor(), (area.max / GRAIN).ceil());
    let rings = outline.rings.iter().map(move |ring| {
        let mut points: Vec<Vec2> = ring.iter().copied().map(from_grain).collect();
        for axis in 0..2 {
            points = convex::clip(&points, |point| point[axis] - min[axis]);
            points = convex::clip(&points, |point| max[axis] - point[axis]);
        }
        points.into_iter().map(to_grain).collect::<Ring>()
    });
    rings.filter(|ring| ring.len() >= 3)
}

pub(super) fn bake(shapes: &[&Shape], recipe: &Recipe, tile: &mut Draft) {
    let (reach, own) = (recipe.reach(tile.key), recipe.grid().rect(tile.key));
    let (mut floor, mut walls, mut floors) = (Vec::new(), Vec::new(), 0);
    for shape in shapes {
        match shape {
            Shape::Floor(outline) => {
                floor.extend(clipped(outline, reach));
                floors += 1;
            }
            Shape::Wall(outline) => walls.push(Vec::from_iter(clipped(outline, reach))),
            Shape::Soup(_) | Shape::Solid(..) => {}
        }
    }
    if floors > 1 {
        floor = combine(&floor, OverlayRule::Subject, &[]);
        let outside: Vec<Ring> = floor.iter().map(|ring| ring.iter().rev().copied().collect()).collect();
        floor = eroded(combine(&floor, OverlayRule::Union, &margin(&outside, CRACK)), CRACK);
    }
    floor = eroded(combine(&floor, OverlayRule::Difference, &unheaped(walls)), recipe.radius);
    floor = combine(&floor, OverlayRule::Intersect, &Outline::rect(own).rings);

    let [min, max] = [own.min, own.max].map(|corner| (corner / GRAIN).as_ivec2());
    let chain = |(a, b): (&_, &_)| {
        let [a, b] = [*a, *b].map(|end| from_grain(end).as_ivec2());
        let is_on_border = (a.cmpeq(b) & (a.cmpeq(min) | a.cmpeq(max))).any();
        Chain {
            points: vec![a - min, b - min],
            area: 0,
            beyond: if is_on_border { Beyond::Seam } else { Beyond::Wall },
        }
    };
    let chains: Vec<Chain> = floor.iter().flat_map(|ring| round(ring)).map(chain).collect();
    faces::add(&chains, recipe.least_gap() / GRAIN, 0, &mut tile.faces);
    tile.reliefs.push(Relief::level(0.0));
}

/// The rings of some walls. Where many overlap, their edges would cross in far more places than show in the result, so
/// they are first united a few at a time.
fn unheaped(mut walls: Vec<Vec<Ring>>) -> Vec<Ring> {
    let bounds = |wall: &Vec<Ring>| Rect::around(wall.iter().flatten().copied().map(from_grain));
    let area = |rect: Rect| rect.x().length() * rect.y().length();
    let whole = area(Rect::over(walls.iter().map(bounds)));
    while walls.len() > FEW_WALLS && walls.iter().map(bounds).map(area).sum::<f64>() > 2.0 * whole {
        walls =
            walls.chunks(FEW_WALLS).map(|few| combine(&few.concat(), OverlayRule::Subject, &[])).collect();
    }
    walls.concat()
}

fn combine(subject: &[Ring], rule: OverlayRule, other: &[Ring]) -> Vec<Ring> {
    Overlay::from_subj_and_clip(subject, other).overlay(rule, FillRule::NonZero).concat()
}

fn eroded(rings: Vec<Ring>, radius: f64) -> Vec<Ring> {
    if radius < GRAIN { rings } else { combine(&rings, OverlayRule::Difference, &margin(&rings, radius)) }
}

/// Rings that together cover all that lies within `width` to the left of these.
fn margin(rings: &[Ring], width: f64) -> Vec<Ring> {
    let width = width / GRAIN;
    let mut cover: Vec<Ring> = Vec::new();
    for ring in rings {
        let points: Vec<Vec2> = ring.iter().copied().map(from_grain).collect();
        let normals: Vec<Vec2> = round(&points).map(|(&a, &b)| (b - a).normalize().perp()).collect();
        // For each corner: where the strip after it starts, any points between, and where the one before it ends.
        let fan = |index: usize| {
            let (before, after) = (normals[(index + normals.len() - 1) % normals.len()], normals[index]);
            let (mut fan, juts) = (Vec::new(), after.perp_dot(before) > 0.0);
            let mut emit = |offset: Vec2| fan.push(to_grain(points[index] + offset * width));
            if juts {
                convex::mitres(after, before, &mut emit);
            } else {
                [after, before].into_iter().for_each(emit);
            }
            (fan, juts)
        };
        let fans: Vec<(Ring, bool)> = (0..points.len()).map(fan).collect();
        for (((start, juts), (end, _)), (&a, &b)) in round(&fans).zip(round(ring)) {
            cover.push(vec![a, b, end[end.len() - 1], start[0]]);
            cover.extend(
                (*juts && start.len() > 1).then(|| [a].into_iter().chain(start.iter().copied()).collect()),
            );
        }
    }
    cover
}
