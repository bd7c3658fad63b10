//! Follows the edges of a sheet, and the borders between its areas, from voxel to voxel.

use glam::IVec2;

use super::faces::{Beyond, Chain};
use super::floors::WAYS;
use super::sheets::Sheet;

/// The corner of a column at which its edge in each way starts, going anticlockwise round it.
const STARTS: [IVec2; 4] = [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO];

/// One side of a column.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    at: IVec2,
    way: usize,
}

/// Every border once. Chains meet only at their ends.
pub(super) fn trace(sheet: &Sheet) -> Vec<Chain> {
    let [min, max] = sheet.extent;
    let index = |at: IVec2| ((at.y - min.y) * (max.x - min.x + 1) + at.x - min.x) as usize;
    // Every loop has an edge that faces the least y, so only those are looked for.
    let mut seen = vec![false; index(max) + 1];
    let (mut chains, mut ring) = (Vec::new(), Vec::new());
    for at in sheet.columns() {
        let Some(area) = area_at(sheet, at) else { continue };
        let first = Edge { at, way: 3 };
        if area_at(sheet, at + WAYS[first.way]) == Some(area) || seen[index(at)] {
            continue;
        }
        ring.clear();
        let mut edge = first;
        while ring.is_empty() || edge != first {
            seen[index(edge.at)] |= edge.way == first.way;
            ring.push(edge);
            edge = next(sheet, edge, area);
        }
        split(sheet, &ring, area, &mut chains);
    }
    chains
}

fn area_at(sheet: &Sheet, at: IVec2) -> Option<u8> {
    sheet.floor(at).map(|floor| floor.area)
}

/// It keeps to the left, so columns that touch only at a corner are gone round separately.
fn next(sheet: &Sheet, Edge { at, way }: Edge, area: u8) -> Edge {
    let along = (way + 1) % 4;
    let (ahead, diagonal) = (at + WAYS[along], at + WAYS[along] + WAYS[way]);
    match [ahead, diagonal].map(|at| area_at(sheet, at) == Some(area)) {
        [false, _] => Edge { at, way: along },
        [true, false] => Edge { at: ahead, way },
        [true, true] => Edge { at: diagonal, way: (way + 3) % 4 },
    }
}

fn beyond(sheet: &Sheet, edge: Edge) -> Beyond {
    match area_at(sheet, edge.at + WAYS[edge.way]) {
        Some(area) => Beyond::Area(area),
        None if sheet.leads_on(edge.at, edge.way) => Beyond::Seam,
        None => Beyond::Wall,
    }
}

/// Whether more than two edges meet at a corner.
fn is_junction(sheet: &Sheet, corner: IVec2) -> bool {
    let areas = STARTS.map(|start| area_at(sheet, corner - start));
    (0..4).filter(|&index| areas[index] != areas[(index + 1) % 4]).count() > 2
}

/// Cuts a loop of edges into chains. A seam is cut at each corner too, since it has to stay where it is.
fn split(sheet: &Sheet, ring: &[Edge], area: u8, chains: &mut Vec<Chain>) {
    let count = ring.len();
    let (beyonds, start): (Vec<Beyond>, _) =
        (ring.iter().map(|&edge| beyond(sheet, edge)).collect(), |index: usize| {
            ring[index].at + STARTS[ring[index].way]
        });
    let turns = |index: usize| ring[index].way != ring[(index + count - 1) % count].way;
    let breaks = |index: usize| {
        beyonds[index] != beyonds[(index + count - 1) % count]
            || (turns(index) && (beyonds[index] == Beyond::Seam || is_junction(sheet, start(index))))
    };
    let first = (0..count).find(|&index| breaks(index)).unwrap_or(0);
    let mut points = vec![start(first)];
    for index in (1..=count).map(|step| (first + step) % count) {
        let ends = index == first || breaks(index);
        points.extend((ends || turns(index)).then(|| start(index)));
        if ends {
            let (points, beyond) =
                (std::mem::replace(&mut points, vec![start(index)]), beyonds[(index + count - 1) % count]);
            let is_repeat = matches!(beyond, Beyond::Area(other) if other < area);
            chains.extend((!is_repeat).then_some(Chain { points, area, beyond }));
        }
    }
}
