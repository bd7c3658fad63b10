//! Generates the links of one tile, in a set for each of its spans and ladders.

use std::cell::LazyCell;
use std::sync::Arc;

use super::Bake;
use crate::base::digest::Digest;
use crate::geometry::{EPSILON, Rect, Vec2};
use crate::network::{AnchoredLink, TileKey};
use crate::side::body::SEAM;
use crate::side::floors::Floors;
pub(super) use crate::side::links::ladder_reach;
use crate::side::links::{Leaper, Scene, ladder_links, prune, step_links, step_reach};
use crate::side::span::Span;
use crate::side::tiled_floors::{GRID, Made};

/// The floors that a tile's flights are first looked for among reach this many metres beside it, below and above.
const USUAL_REACH: Rect = Rect { min: Vec2::new(-18.0, -26.0), max: Vec2::new(18.0, 10.0) };

/// Links that were made together, and stay good until the level changes inside what they depend on.
pub(super) struct Leaps {
    /// A hash of the tile, and of the span or the ladder.
    pub name: u64,
    pub links: Box<[AnchoredLink]>,
    pub depends_on: [Rect; 2],
}

/// Boxes round all that the sets of one tile depend on, each with a name that no other tile's has.
pub(super) fn boxes(key: TileKey, sets: &[Arc<Leaps>]) -> impl Iterator<Item = (Rect, u64)> {
    let hull = move |index: usize| {
        Rect::over(sets.iter().map(|leaps| leaps.depends_on[index]).filter(|area| area.overlaps(*area)))
    };
    let named = move |index: usize| (hull(index), Digest(key.bits()).word(0).word(index as u64).0);
    (0..2).map(named).filter(|(area, _)| area.overlaps(*area))
}

/// `known` gives the set with a name, if there is one that is still good.
pub(super) fn of_tile(
    bake: &Bake,
    key: TileKey,
    known: impl Fn(u64) -> Option<Arc<Leaps>>,
) -> Vec<Arc<Leaps>> {
    let Some(own) = bake.floors.tiles.get(key) else { return Vec::new() };
    let (tile, mut all) = (GRID.rect(key), Vec::new());
    let name = |kind: u64, ends: [Vec2; 2]| {
        Digest(key.bits()).word(0).word(kind).numbers(ends.iter().flat_map(Vec2::to_array)).0
    };
    let area = tile.swept_by(USUAL_REACH);
    let usual = LazyCell::new(|| bake.floors.window(area));
    let mut leaper = None;
    for span in &own.floors.spans {
        let name = name(0, span.ends());
        all.push(known(name).unwrap_or_else(|| {
            let made = from_span(leaper.get_or_insert_with(|| bake.leaper(&usual, area)), span, tile);
            let again = |floors: &Floors, area| from_span(&mut bake.leaper(floors, area), span, tile);
            anchored(bake, name, bake.floors.made_whole(made, area, again))
        }));
    }
    if bake.params.climbs {
        bake.terrain.ladders_in(tile.grow(ladder_reach(&bake.params)), |ends| {
            let (name, area) =
                (name(1, ends), Rect::between(ends[0], ends[1]).grow(ladder_reach(&bake.params)));
            all.push(known(name).unwrap_or_else(|| {
                let floors = bake.floors.window(area);
                let scene = Scene::new(&bake.terrain, &floors, &bake.params);
                let links = prune(scene, ladder_links(scene, ends, |from| GRID.key_at(from) == key));
                anchored(bake, name, Made { links, seen: area, below: Rect::EMPTY })
            }));
        });
    }
    all
}

impl Bake {
    fn leaper<'a>(&'a self, floors: &'a Floors, area: Rect) -> Leaper<'a> {
        Leaper::new(Scene::new(&self.terrain, floors, &self.params)).within(area)
    }
}

/// The links that take off from the part of a span that is in one tile.
fn from_span(leaper: &mut Leaper, part: &Span, tile: Rect) -> Made {
    let scene = leaper.scene;
    let area = Rect::new(part.x_range().grow(EPSILON).and(tile.x()), tile.y());
    let whole = scene.floors.nearest(part.point(part.offsets().middle()), SEAM);
    let mut made = whole.map(|whole| leaper.leaps_from(whole.span, area)).unwrap_or_default();
    made.links.extend(whole.into_iter().flat_map(|whole| step_links(scene, whole.span, area)));
    let near = part.bounds().grow(step_reach(scene.params));
    Made { links: prune(scene, made.links), seen: made.seen.hull(near), ..made }
}

fn anchored(bake: &Bake, name: u64, made: Made) -> Arc<Leaps> {
    // Collected in place, they would keep the far larger memory of the links themselves.
    let mut links = Vec::with_capacity(made.links.len());
    links.extend(made.links.into_iter().filter_map(|link| bake.floors.anchor(Arc::new(link))));
    Arc::new(Leaps { name, links: links.into(), depends_on: [made.seen, made.below] })
}
