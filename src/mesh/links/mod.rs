//! The links of a mesh: those that a designer placed, and generated jumps and drops.

mod flights;
mod ground;
mod leaps;
mod placed;
mod section;

use std::sync::Arc;

pub(super) use leaps::{SWEPT_BEYOND, leaps_from, reach_of_leaps};

use super::Terrain;
use super::base::Base;
use crate::base::ids::LinkId;
use crate::base::terms::LinkKind;
use crate::geometry::{Rect, Vec3, from_above, lift};
use crate::network::{AnchoredLink, Batch, TileKey};
use crate::space::{BodyParams, Link, LinkSource, PlacedLink};

/// A generated link is anchored to a cell within this many metres. It was made on one.
const ON_ITS_CELL: f64 = 0.01;

/// The batch of the links that were generated in a tile.
pub(super) fn generated_batch(base: &Base, source: LinkSource, leaps: &[Arc<Link>]) -> Batch {
    let anchored = |link: &Arc<Link>| {
        let [from, to] = link.ends.map(|end| anchor(base, end, ON_ITS_CELL));
        Some(AnchoredLink { link: link.clone(), tiles: [from?.0, to?.0] })
    };
    let ends = leaps.iter().flat_map(|link| link.ends).chain([source.origin()]);
    let depends_on = vec![Rect::around(ends.map(from_above)).grow(ON_ITS_CELL)];
    Batch { links: leaps.iter().filter_map(anchored).collect(), source, depends_on }
}

/// The batch of a link that a designer placed.
pub(super) fn placed_batch(
    terrain: &Terrain,
    base: &Base,
    params: &BodyParams,
    snap: f64,
    id: LinkId,
    placed: PlacedLink,
) -> Batch {
    let stops = Vec::from_iter(placed.stops.iter().map(|&stop| anchor(base, stop, snap)));
    let fitted = placed.trips(id).filter_map(|(trip, name)| {
        let (from, to) = (stops[trip[0]]?, stops[trip[1]]?);
        let link = placed::placed_link(terrain, params, placed.kind, [from.1, to.1])?;
        Some(AnchoredLink {
            link: Arc::new(Link { placed: Some(Box::new(name)), ..link }),
            tiles: [from.0, to.0],
        })
    });
    let links = fitted.collect();
    let mut depends_on =
        Vec::from_iter(placed.stops.iter().map(|&stop| Rect::point(from_above(stop)).grow(snap)));
    if matches!(placed.kind, LinkKind::Jump | LinkKind::Fall) && !terrain.is_flat {
        depends_on = vec![Rect::over(depends_on).grow(params.half_width)];
    }
    Batch { source: LinkSource::Placed(id, placed), links, depends_on }
}

/// The tile, and the point in it, that the end of a link resolves to: the floor under it, or else the nearest.
fn anchor(base: &Base, point: Vec3, snap: f64) -> Option<(TileKey, Vec3)> {
    let (flat, mut best) = (from_above(point), None);
    let area = Rect::point(flat).grow(snap);
    base.cells.overlapping(area, |key, cells| {
        for cell in cells.overlapping(area) {
            let near = cell.nearest(flat);
            let at = lift(near, cell.height(near));
            let is_under = near == flat && at.y <= point.y + base.recipe.headway();
            let rank = (!is_under, at.distance(point));
            if rank.1 <= snap && best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, (key, at)));
            }
        }
    });
    best.map(|(_, found)| found)
}
