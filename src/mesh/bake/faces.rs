//! Fills outlines with triangles, and merges those into convex faces.

use std::cmp::Reverse;

use glam::{I64Vec2, IVec2};
use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::nearest_on;

/// Faces are not merged past this many corners: a search tries every way across a face.
const MOST_CORNERS: usize = 12;

/// What lies to the right of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    Wall,
    /// Perhaps another sheet or tile. A seam runs along an axis.
    Seam,
    Area(u8),
}

/// A part of an outline, with floor of one kind of area to its left.
pub(super) struct Chain {
    pub points: Vec<IVec2>,
    pub area: u8,
    pub beyond: Beyond,
}

/// What lies across an edge of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mesh) enum Across {
    Wall,
    Seam,
    /// Another face of the same tile.
    Face(u32),
}

pub(in crate::mesh) struct Face {
    /// Where each edge starts on its tile's lattice, anticlockwise.
    pub edges: Vec<(IVec2, Across)>,
    pub area: u8,
    pub relief: u32,
}

type Triangles = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// One side of an edge. Those of a face form a ring.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: I64Vec2,
    next: usize,
    previous: usize,
    /// The kind of area to its left. None outside the outlines, and once the edge has been merged away.
    area: Option<u8>,
    /// None unless it is on an outline.
    beyond: Option<Beyond>,
}

/// The two halves of an edge are neighbours in the list.
fn twin(edge: usize) -> usize {
    edge ^ 1
}

/// Adds the faces that `chains` enclose. No way is left through a gap
/// that is narrower than `least_gap`, in the units of the chains.
pub(super) fn add(chains: &[Chain], least_gap: f64, relief: u32, faces: &mut Vec<Face>) {
    let mut edges = triangulate(chains);
    if least_gap > 0.0 {
        close_gaps(&mut edges, least_gap);
    }
    merge(&mut edges);

    let (mut face_of, mut firsts) = (vec![None; edges.len()], Vec::new());
    for first in 0..edges.len() {
        if let (Some(area), None) = (edges[first].area, face_of[first]) {
            ring(&edges, first).for_each(|edge| face_of[edge] = Some((faces.len() + firsts.len()) as u32));
            firsts.push((first, area));
        }
    }
    let across = |edge: usize| match (edges[edge].beyond, face_of[twin(edge)]) {
        (Some(Beyond::Seam), _) => Across::Seam,
        (Some(Beyond::Wall), _) | (_, None) => Across::Wall,
        (_, Some(face)) => Across::Face(face),
    };
    faces.extend(firsts.into_iter().map(|(first, area)| {
        let edges = ring(&edges, first).map(|edge| (edges[edge].from.as_ivec2(), across(edge))).collect();
        Face { edges, area, relief }
    }));
}

fn ring(edges: &[HalfEdge], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&edge| Some(edges[edge].next).filter(|&next| next != first))
}

fn triangulate(chains: &[Chain]) -> Vec<HalfEdge> {
    let mut triangles = Triangles::new();
    // Every point goes in first, so that no later one splits an edge that has been noted.
    let mut insert = |point: &IVec2| triangles.insert(Point2::new(point.x.into(), point.y.into())).ok();
    let vertices: Vec<Vec<_>> =
        chains.iter().map(|chain| chain.points.iter().filter_map(&mut insert).collect()).collect();
    let mut outlines: Vec<(FixedDirectedEdgeHandle, &Chain)> = Vec::new();
    for (chain, vertices) in chains.iter().zip(&vertices) {
        for pair in vertices.windows(2) {
            outlines
                .extend(triangles.try_add_constraint(pair[0], pair[1]).into_iter().map(|edge| (edge, chain)));
        }
    }

    let half_edge = |edge: spade::handles::DirectedEdgeHandle<_, _, _, _>| {
        let from: Point2<f64> = edge.from().position();
        let (next, previous) = (edge.next().index(), edge.prev().index());
        HalfEdge {
            from: I64Vec2::new(from.x as i64, from.y as i64),
            next,
            previous,
            area: None,
            beyond: None,
        }
    };
    let mut edges: Vec<HalfEdge> = triangles.directed_edges().map(half_edge).collect();
    let mut seeds = Vec::new();
    for (edge, chain) in outlines {
        edges[edge.index()].beyond = Some(chain.beyond);
        seeds.push((edge.index(), chain.area));
        if let Beyond::Area(other) = chain.beyond {
            edges[twin(edge.index())].beyond = Some(Beyond::Area(chain.area));
            seeds.push((twin(edge.index()), other));
        }
    }
    let is_inner: Vec<bool> = triangles.directed_edges().map(|edge| !edge.is_outer_edge()).collect();
    while let Some((first, area)) = seeds.pop() {
        if is_inner[first] && edges[first].area.is_none() {
            for edge in [first, edges[first].next, edges[first].previous] {
                edges[edge].area = Some(area);
                seeds.extend(edges[edge].beyond.is_none().then_some((twin(edge), area)));
            }
        }
    }
    edges
}

/// A gap lies between two corners, or between a corner and a wall. The first is an edge, and the second a triangle.
fn close_gaps(edges: &mut [HalfEdge], least_gap: f64) {
    let mut waiting = Vec::from_iter(0..edges.len());
    while let Some(edge) = waiting.pop() {
        let HalfEdge { from, next, previous, area: Some(_), beyond } = edges[edge] else { continue };
        let [a, b, apex] = [from, edges[next].from, edges[previous].from].map(|point| point.as_dvec2());
        let is_beside = || {
            (apex - a).dot(apex - b) < -least_gap * least_gap
                && nearest_on(a, b, apex).distance(apex) < least_gap
        };
        if a.distance(b) < least_gap {
            [edge, twin(edge)].into_iter().for_each(|half| edges[half].beyond = Some(Beyond::Wall));
        } else if beyond == Some(Beyond::Wall) && is_beside() {
            for half in [edge, next, previous] {
                (edges[half].area, edges[twin(half)].beyond) = (None, Some(Beyond::Wall));
                waiting.push(twin(half));
            }
        }
    }
}

/// Takes out each edge, longest first, that leaves a convex face.
fn merge(edges: &mut [HalfEdge]) {
    let is_spare = |edge: usize| edges[edge].area.is_some() && edges[edge].beyond.is_none();
    let mut spare: Vec<usize> =
        (0..edges.len()).step_by(2).filter(|&edge| is_spare(edge) && is_spare(twin(edge))).collect();
    spare.sort_by_key(|&edge| Reverse(edges[edge].from.distance_squared(edges[twin(edge)].from)));
    for edge in spare {
        let halves = [edge, twin(edge)];
        // At the start of each half, the edge before it will be followed by the one after the other half.
        let joints = halves.map(|half| (edges[half].previous, edges[twin(half)].next));
        let is_convex = joints.iter().all(|&(before, after)| {
            let (a, b, c) = (edges[before].from, edges[after].from, edges[twin(after)].from);
            (b - a).perp_dot(c - b) >= 0 && a != c
        });
        if is_convex && halves.map(|half| ring(edges, half).count() - 1).iter().sum::<usize>() <= MOST_CORNERS
        {
            for (before, after) in joints {
                (edges[before].next, edges[after].previous) = (after, before);
            }
            halves.into_iter().for_each(|half| edges[half].area = None);
        }
    }
}
