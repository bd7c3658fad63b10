//! Finds where a body can rest in one chunk of the level.
//!
//! Each face offers the lines along which the body would touch it, and every other solid cuts away
//! the parts where the body would overlap that. So solids need no union: seams between tiles vanish, head
//! room is kept, and a slot narrower than the body is bridged.

use super::body::{self, SEAM, SKIN};
use super::ladders;
use super::outline::{CORNER, Outline};
use super::terrain::{Face, Terrain};
use crate::geometry::{BoxTree, EPSILON, Interval, Rect, Vec2};
use crate::space::{BodyParams, Travel};

/// Shorter pieces, in metres, are slivers left by rounding.
pub(super) const LEAST_LENGTH: f64 = 1e-4;
/// One-way floors are let pass until they are at least this many metres above the feet.
const UNDERPASS_DEPTH: f64 = 0.4;
/// Floors whose grades differ by less than this are parallel.
const PARALLEL: f64 = 1e-3;

/// A straight stretch of floor. Going from `a` to `b`, the solid is on the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub a: Vec2,
    pub b: Vec2,
    /// Whether there is floor under the middle of the feet.
    pub standable: bool,
    /// Whether it leads down through a one-way floor, or under the foot of one.
    pub underpass: bool,
    /// Whether only a one-way floor holds it up.
    pub one_way: bool,
    /// Whether it is no floor, but a ladder's [rung](super::ladders).
    pub rung: bool,
}

/// The part of a terrain that matters to one chunk. Each of its faces is looked up many times.
struct Surroundings<'a> {
    terrain: &'a Terrain,
    faces: Vec<Face>,
    tree: BoxTree,
}

impl<'a> Surroundings<'a> {
    fn new(terrain: &'a Terrain, area: Rect) -> Self {
        let mut faces = Vec::new();
        terrain.faces_in(area, |&face| faces.push(face));
        Self { terrain, tree: BoxTree::new(faces.iter().map(Face::bounds)), faces }
    }
}

impl Piece {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b, standable: true, underpass: false, one_way: false, rung: false }
    }

    /// Keeps a coordinate exact where both ends share it, so that level pieces stay level.
    fn part(self, fractions: Interval) -> Self {
        let at = |fraction: f64| self.a + (self.b - self.a) * fraction;
        Self { a: at(fractions.low), b: at(fractions.high), ..self }
    }

    fn is_sliver(&self) -> bool {
        self.a.distance(self.b) < LEAST_LENGTH
    }

    /// Cuts this piece where `cover`, asked of each face near it, starts and stops.
    fn split(
        self,
        around: &Surroundings,
        near: Rect,
        cover: impl Fn(&Face) -> [Interval; 2],
    ) -> Vec<(Self, bool)> {
        let mut covers = Vec::new();
        // In a heap of solids most pieces are buried whole, and then the other faces do not matter.
        around.tree.any(Rect::between(self.a, self.b).swept_by(near), |face| {
            let found = cover(&around.faces[face]);
            covers.extend(found.into_iter().filter(|cover| !cover.is_empty()));
            found.iter().any(|cover| cover.covers(Interval::UNIT))
        });
        let mut parts = Vec::new();
        Interval::UNIT
            .partition(&mut covers, |fractions, covered| parts.push((self.part(fractions), covered)));
        parts.retain(|(part, _)| !part.is_sliver());
        parts
    }
}

/// All round a body's feet that can decide whether it rests there.
pub(super) fn influence(params: &BodyParams) -> Rect {
    let mut reach = body::outline(params).bounds.grow(2.0 * SKIN);
    reach.min.y -= 2.0 * params.half_width * params.max_grade;
    if params.corner_radius > 0.0 {
        reach.min.y -= lowest_step(params);
    }
    if params.climbs { reach.hull(ladders::rung_influence(params)) } else { reach }
}

pub(super) fn pieces_in(terrain: &Terrain, params: &BodyParams, chunk: Rect) -> Vec<Piece> {
    let (around, mut pieces) = (&Surroundings::new(terrain, chunk.swept_by(influence(params))), Vec::new());
    for face in &around.faces {
        for line in contact_lines(terrain, face, params) {
            if let Some(inside) = chunk.clip(line.a, line.b).non_empty() {
                let line = Piece { one_way: face.one_way, ..line.part(inside) };
                pieces.extend(free_parts(around, params, line, Some(face)));
            }
        }
    }
    let pieces = merge_overlaps(pieces);
    match params.travel {
        Travel::Walks => {
            let mut floors =
                Vec::from_iter(pieces.into_iter().flat_map(|piece| by_footing(around, params, piece)));
            if around.faces.iter().any(|face| face.one_way) {
                floors = floors.into_iter().flat_map(|piece| by_underpass(around, params, piece)).collect();
            }
            floors.extend(rungs_in(around, params, chunk));
            floors
        }
        Travel::Crawls | Travel::Flies => pieces,
    }
}

fn rungs_in(around: &Surroundings, params: &BodyParams, chunk: Rect) -> Vec<Piece> {
    let (terrain, mut rungs) = (around.terrain, Vec::new());
    if params.climbs {
        terrain.ladders_in(chunk.swept_by(influence(params)), |ends| {
            rungs.extend(ladders::rungs(terrain, params, ends))
        });
    }
    rungs.sort_by(|a, b| a.a.x.total_cmp(&b.a.x).then(a.a.y.total_cmp(&b.a.y)));
    rungs.dedup();
    let parts = rungs.into_iter().filter_map(|rung| Some(rung.part(chunk.clip(rung.a, rung.b).non_empty()?)));
    parts.flat_map(|rung| free_parts(around, params, rung, None)).collect()
}

/// Whether a body can rest against this face at all.
pub(super) fn bears(face: &Face, params: &BodyParams) -> bool {
    face.is_walkable(params) || (params.travel == Travel::Crawls && !face.one_way)
}

/// The lines that the feet follow while the body touches a face: along it, and round its ends.
fn contact_lines(terrain: &Terrain, face: &Face, params: &BodyParams) -> Vec<Piece> {
    if !bears(face, params) {
        return Vec::new();
    }
    let crawls = params.travel == Travel::Crawls;
    let outline = body::outline(params).grow(if crawls { SKIN } else { 0.0 });
    // From where the body touches to its feet, given the way from there to its middle.
    let feet = |to_middle: Vec2| to_middle - outline.bounds.center();
    let along = |a: Vec2, b: Vec2| {
        let offset = feet(outline.farthest((b - a).perp()));
        Piece::new(a + offset, b + offset)
    };
    let round_end = |end: Vec2, from: Vec2, to: Vec2| Piece::new(end + feet(from), end + feet(to));
    let mirror = |point: Vec2| point.with_x(-point.x);
    let corner = CORNER.map(|facet_end| outline.to_corner(facet_end));

    let mut lines = vec![along(face.a, face.b)];
    lines.extend([face.a, face.b].map(|end| round_end(end, mirror(corner[0]), corner[0])));
    if crawls && !face.one_way {
        lines.push(along(face.b, face.a));
        let [upper_right, upper_left] = [corner[0], mirror(corner[0])];
        for (from, to) in
            [(upper_right, -upper_left), (-upper_left, -upper_right), (-upper_right, upper_left)]
        {
            lines.extend([face.a, face.b].map(|end| round_end(end, from, to)));
        }
    }
    for (end, side) in [(face.a, -1.0), (face.b, 1.0)].into_iter().filter(|_| outline.radius > 0.0) {
        let facets = if floor_goes_on(terrain, params, end, side) { corner.len() } else { 1 };
        let is_walkable = |ends: &&[Vec2]| Face::new([ends[0], ends[1]], false).is_walkable(params);
        lines.extend(corner.windows(2).take(facets).take_while(is_walkable).map(|ends| match side > 0.0 {
            true => round_end(end, ends[0], ends[1]),
            false => round_end(end, mirror(ends[1]), mirror(ends[0])),
        }));
    }
    lines
}

/// Whether a slope or a low step leads down from one side of a corner. A round body rolls over such a corner as
/// steeply as it can walk. At a ledge or a slot it would lose its footing.
fn floor_goes_on(terrain: &Terrain, params: &BodyParams, corner: Vec2, side: f64) -> bool {
    let beside = Interval::between(side * LEAST_LENGTH, side * params.corner_radius);
    let below = Rect::new(beside, Interval::new(-lowest_step(params), -LEAST_LENGTH));
    let mut goes_on = false;
    terrain.faces_in(Rect::point(corner).swept_by(below), |face| {
        goes_on |= face.is_walkable(params) && !face.contact(below, corner, corner).is_empty();
    });
    goes_on
}

fn lowest_step(params: &BodyParams) -> f64 {
    params.step_height.max(SEAM) + 1e-3
}

/// The parts of a line at which the body overlaps nothing, while it rests on `holder`.
fn free_parts(
    around: &Surroundings,
    params: &BodyParams,
    line: Piece,
    holder: Option<&Face>,
) -> impl Iterator<Item = Piece> {
    let boxes = match params.travel {
        Travel::Crawls => [body::outline(params).grow(SKIN - EPSILON); 2],
        _ => body::clearance(params),
    };
    let overlaps = |face: &Face| match (face.one_way, line.one_way) {
        (false, _) => boxes.map(|body| face.contact(body, line.a, line.b)),
        (true, true) if holder.is_some_and(|holder| is_one_floor(holder, face)) => {
            [lifts(face, boxes[0], line), Interval::EMPTY]
        }
        (true, _) => [Interval::EMPTY; 2],
    };
    let middle = Vec2::new(0.0, params.height / 2.0);
    let parts = line.split(around, influence(params), overlaps).into_iter();
    parts
        .filter(move |(part, hit)| !hit && !around.terrain.is_inside_solid(part.a.midpoint(part.b) + middle))
        .map(|(part, _)| part)
}

/// Whether two one-way faces run on from each other, or side by side. Any others cross or turn back, and a body on
/// one may pass under the other.
fn is_one_floor(a: &Face, b: &Face) -> bool {
    a.b.distance(b.a) <= SEAM || b.b.distance(a.a) <= SEAM || (a.grade() - b.grade()).abs() < PARALLEL
}

/// The fractions of a line at which a one-way face runs through the feet, and so would lift the body.
fn lifts(face: &Face, outline: Outline, line: Piece) -> Interval {
    let body = outline.bounds;
    let depth = body.x().length() * face.grade().abs() + SEAM;
    let feet = Rect::new(body.x(), Interval::new(body.min.y, (body.min.y + depth).min(body.max.y)));
    face.contact(feet, line.a, line.b).and(face.contact(outline, line.a, line.b))
}

/// Makes one piece of those that overlap on the same level or upright line.
fn merge_overlaps(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let line = |piece: &Piece| {
        let way = (piece.b - piece.a).normalize();
        // Adding zero makes the two zeros one, so that they sort together.
        [way.x, way.y, way.perp_dot(piece.a), way.dot(piece.a)].map(|value| value + 0.0)
    };
    pieces.sort_by(|a, b| {
        let order = line(a).into_iter().zip(line(b)).map(|(a, b)| (a as f32).total_cmp(&(b as f32)));
        order.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
    });
    pieces.dedup_by(|next, kept| {
        let way = (kept.b - kept.a).normalize();
        let in_line = [next.a, next.b].iter().all(|&end| way.perp_dot(end - kept.a).abs() < EPSILON);
        let touches = way.dot(next.a - kept.b) < EPSILON && way.dot(kept.a - next.b) < EPSILON;
        let merges = in_line && touches && way.dot(next.b - next.a) > 0.0;
        kept.one_way |= merges && next.one_way && way.dot(next.b - kept.b) > 0.0;
        if merges && way.dot(next.b - kept.b) > 0.0 {
            kept.b = next.b;
        }
        // A line that is a hair from level sorts after all the level ones, wherever it starts.
        if merges && way.dot(next.a - kept.a) < 0.0 {
            kept.a = next.a;
        }
        merges
    });
    pieces
}

/// Cuts a walker's piece by whether it may stop there.
fn by_footing(around: &Surroundings, params: &BodyParams, piece: Piece) -> impl Iterator<Item = Piece> {
    let own_grade = Face::new([piece.a, piece.b], false).grade().abs();
    let under_middle = |face: &Face| {
        // On a slope the box rests on a corner, and its middle is this far off the floor.
        let hover = params.half_width * (face.grade().abs() + own_grade) + SEAM;
        let plumb = Rect::new(Interval::point(0.0), Interval::new(-hover, SEAM));
        [
            if face.is_walkable(params) { face.contact(plumb, piece.a, piece.b) } else { Interval::EMPTY },
            Interval::EMPTY,
        ]
    };
    let parts = piece.split(around, influence(params), under_middle).into_iter();
    parts.map(|(part, standable)| Piece { standable, ..part })
}

/// Cuts a walker's piece by whether it passes under a ramp.
fn by_underpass(around: &Surroundings, params: &BodyParams, piece: Piece) -> impl Iterator<Item = Piece> {
    let grade = Face::new([piece.a, piece.b], false).grade();
    let under_ramp = |face: &Face| {
        let closing = face.grade().abs() + grade.abs();
        let crosses = face.one_way && (face.grade() - grade).abs() >= PARALLEL && face.is_walkable(params);
        // Deep enough for a body that is a step late in sinking through.
        let depth = (2.0 * params.half_width * closing).max(UNDERPASS_DEPTH).min(params.height);
        let mut body = body::clearance(params)[0];
        body.bounds.min.y = 10.0 * EPSILON;
        let feet = Rect::new(body.bounds.x(), Interval::new(body.bounds.min.y, depth));
        let contact = || face.contact(feet, piece.a, piece.b).and(face.contact(body, piece.a, piece.b));
        [if crosses { contact() } else { Interval::EMPTY }, Interval::EMPTY]
    };
    let parts = piece.split(around, influence(params), under_ramp).into_iter();
    parts.map(|(part, underpass)| Piece { underpass, ..part })
}
