//! Bakes a terrain for one body, chunk by chunk, reusing what an edit did not touch.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::body::{self, SEAM, SKIN};
use super::floors::Floors;
use super::links::{Batch, Connection, Scene, ladder_links, leaps_in, prune, step_links};
use super::pieces::{self, Piece};
use super::span::Place;
use super::terrain::Terrain;
use crate::base::error::Result;
use crate::base::progress::Baking;
use crate::geometry::{BoxTree, Interval, Rect, Vec2};
use crate::space::{BodyParams, Link, Travel};

/// The side of a chunk, in metres.
pub(super) const CHUNK: f64 = 32.0;
/// Chunks start at this odd offset, so that no floor of an ordinary level lies along a border.
pub(super) const CHUNK_ORIGIN: f64 = 0.371_937;
/// A goal this many metres under a floor is still taken to be on it.
pub(super) const SINK: f64 = 0.1;

pub(super) type ChunkId = (i32, i32);

pub(super) struct Chunk {
    pub pieces: Arc<[Piece]>,
    pub leaps: Arc<Batch>,
}

/// The spans of a terrain, and the links generated between them.
pub(crate) struct Bake {
    pub(super) terrain: Arc<Terrain>,
    pub params: BodyParams,
    pub(super) floors: Floors,
    pub(super) connections: Vec<Connection>,
    pub(super) chunks: BTreeMap<ChunkId, Chunk>,
}

impl Bake {
    /// `old` is a bake of a terrain that differs from this one only inside the boxes of `changed`.
    pub fn new(
        terrain: Arc<Terrain>,
        params: BodyParams,
        old: Option<(&Self, &BoxTree)>,
        baking: &Baking,
    ) -> Result<Self> {
        let (none, nothing) = (BTreeMap::new(), BoxTree::default());
        let (old, changed) = old.map_or((&none, &nothing), |(old, changed)| (&old.chunks, changed));
        let is_untouched = |area: Rect| is_untouched(area, &params, changed);
        let pieces_of = |id: ChunkId| match old.get(&id) {
            Some(chunk) if is_untouched(chunk_area(id)) => (id, chunk.pieces.clone()),
            _ if let Some(chunk) = terrain.stocked(&params, id, |_| chunk_area(id)) => {
                (id, chunk.pieces.clone())
            }
            _ => (id, pieces::pieces_in(&terrain, &params, chunk_area(id)).into()),
        };
        let ids = terrain
            .stocked_ids(&params)
            .unwrap_or_else(|| Vec::from_iter(chunks_with_floors(&terrain, &params)));
        let pieces: Vec<(ChunkId, Arc<[Piece]>)> = baking.each([0.0, 0.05], &ids, |&id, ()| pieces_of(id))?;
        let floors =
            Floors::new(&pieces.iter().flat_map(|(_, pieces)| pieces.iter().copied()).collect::<Vec<_>>());

        let scene = Scene::new(&terrain, &floors, &params);
        let walks = params.travel == Travel::Walks;
        let leaps_of = |id: ChunkId| match old.get(&id) {
            Some(chunk) if is_untouched(chunk.leaps.depends_on) => chunk.leaps.clone(),
            _ if let Some(chunk) = terrain.stocked(&params, id, |chunk| chunk.leaps.depends_on) => {
                chunk.leaps.clone()
            }
            _ => Arc::new(leaps_in(scene, if walks { chunk_area(id) } else { Rect::EMPTY })),
        };
        let leaps = baking.each([0.05, 0.8], &ids, |&id, ()| leaps_of(id))?;
        let chunks: BTreeMap<_, _> = pieces
            .into_iter()
            .zip(leaps)
            .map(|((id, pieces), leaps)| (id, Chunk { pieces, leaps }))
            .collect();

        let ladders = terrain
            .ladders
            .iter()
            .filter(|_| walks && params.climbs)
            .flat_map(|&ends| ladder_links(scene, ends));
        let steps = (0..floors.spans.len() as u32).filter(|_| walks).flat_map(|span| step_links(scene, span));
        let leaps = chunks.values().flat_map(|chunk| chunk.leaps.links.iter().cloned());
        let links = leaps.chain(ladders).chain(steps);
        let mut connections: Vec<Connection> = links.filter_map(|link| connect(&floors, link)).collect();
        for [a, b] in floors.junctions() {
            connections.extend([(a, b), (b, a)].map(|(from, to)| Connection { from, to, link: None }));
        }
        prune(&mut connections, params.run_speed);
        Ok(Self { terrain, params, floors, connections, chunks })
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.terrain, &self.floors, &self.params)
    }

    /// The place within `snap` of a point where the body can stand, preferring the floor under it.
    ///
    /// Given a place and a range of offsets round it, `open` answers with the nearest of those offsets
    /// that nothing closes.
    pub(super) fn stand(
        &self,
        point: Vec2,
        snap: f64,
        open: impl Fn(Place, Interval) -> Option<f64>,
    ) -> Option<Place> {
        let allowed = |wanted: Place, among: Interval| {
            let stands = self.floors.spans[wanted.span as usize].stands.iter();
            let options = stands.filter_map(|stand| stand.and(among).non_empty());
            let options = options
                .filter_map(|range| open(Place { offset: range.clamp(wanted.offset), ..wanted }, range));
            options.min_by(|a, b| (a - wanted.offset).abs().total_cmp(&(b - wanted.offset).abs()))
        };
        let on_the_floor_below = || {
            let ground = self.terrain.ground_below(point + Vec2::Y * SINK, snap + SINK)?;
            let hover = 2.0 * self.params.half_width * self.params.max_grade + SKIN;
            let is_allowed = |place: Place| allowed(place, Interval::point(place.offset)).is_some();
            let heights = Interval::new(ground - SEAM, ground + hover.min(self.params.height) + SEAM);
            self.floors.nearest_at(point.with_y(ground), heights, is_allowed).or_else(|| {
                let aside = self.floors.nearest_allowed(point.with_y(ground), snap, allowed);
                aside.filter(|&place| self.floors.point(place).distance(point) <= snap)
            })
        };
        // A crawler's goal may well be on a wall or a ceiling.
        let clings = self.params.travel == Travel::Crawls;
        let reach = body::outline(&self.params).bounds.max.max_element() + 2.0 * SKIN;
        let on_a_wall =
            clings.then(|| self.floors.nearest_allowed(point, reach.min(snap), allowed)).flatten();
        on_a_wall.or_else(on_the_floor_below).or_else(|| self.floors.nearest_allowed(point, snap, allowed))
    }
}

/// Whether no change can have altered the floors in an area, or the room above them.
pub(super) fn is_untouched(area: Rect, params: &BodyParams, changed: &BoxTree) -> bool {
    !changed.any(area.swept_by(pieces::influence(params)), |_| true)
}

fn connect(floors: &Floors, link: Arc<Link>) -> Option<Connection> {
    let [from, to] = link.ends.map(|end| floors.nearest(end.truncate(), SEAM));
    Some(Connection { from: from?, to: to?, link: Some(link) })
}

pub(super) fn chunk_area((column, row): ChunkId) -> Rect {
    let corner = |column: i32, row: i32| Vec2::new(column.into(), row.into()) * CHUNK + CHUNK_ORIGIN;
    Rect { min: corner(column, row), max: corner(column + 1, row + 1) }
}

/// The chunks in which a body might rest against some face.
fn chunks_with_floors(terrain: &Terrain, params: &BodyParams) -> BTreeSet<ChunkId> {
    let outline = body::outline(params).bounds.grow(2.0 * SKIN);
    let round = Rect { min: -outline.max, max: -outline.min };
    let cell = |point: Vec2| ((point - CHUNK_ORIGIN) / CHUNK).floor().as_ivec2();
    let mut chunks = BTreeSet::new();
    for face in terrain.faces.iter().filter(|face| pieces::bears(face, params)) {
        let steps = (face.a.distance(face.b) / CHUNK).ceil();
        for step in 0..steps as u32 {
            let [a, b] = [step, step + 1].map(|step| face.a.lerp(face.b, f64::from(step) / steps));
            let area = Rect::between(a, b).swept_by(round);
            let (first, last) = (cell(area.min), cell(area.max));
            chunks.extend(
                (first.x..=last.x).flat_map(|column| (first.y..=last.y).map(move |row| (column, row))),
            );
        }
    }
    chunks
}
