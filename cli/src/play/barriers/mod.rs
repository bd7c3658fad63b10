//! The game's physics on a mesh: it keeps bodies, which are cylinders, out of the obstacles that the mesh
//! has no sure hole for.

mod prism;

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, Vec2, Vec3};
use surefoot::{Carving, ProfileId};

use self::prism::Prism;
use crate::scenario::Obstacle;
use crate::space::Space;
use crate::stage::Stage;

/// A body may be this many metres inside an obstacle, which allows for rounding far from the origin.
const GRAZE: f64 = 0.004;
/// Even a body of no radius has this one, so that rounding never takes it to the far side of a thin obstacle.
const LEAST_RADIUS: f64 = 2.0 * GRAZE;
/// A body passes an obstacle that overlaps its feet or head by less than this: a mesh's heights are inexact.
const CLEARANCE: f32 = 0.05;
/// Feet this near the mesh, in metres, stand on it.
const ON_MESH: f32 = 0.02;
/// A move is clipped in parts of this many metres, so that it follows a corner closely.
const STRIDE: f32 = 0.05;
const MOST_STRIDES: f32 = 500.0;
/// How many ways out of an obstacle are tried, and how many shoves each may take.
const WAYS_OUT: u8 = 16;
const MOST_SHOVES: usize = 200;

/// The obstacles as they stand in one step.
pub struct Barriers<'a> {
    pub stage: &'a Stage<'a>,
    prisms: Vec<Prism>,
}

impl<'a> Barriers<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        let space = stage.scenario.space;
        let is_hole = |it: &Obstacle| it.known && it.carving != Carving::Never && it.tour.is_none();
        let solid = stage.obstacles.iter().filter(|it| space != Space::Side && it.present && !is_hole(it));
        Self { stage, prisms: solid.map(|obstacle| Prism::new(obstacle.volume, space)).collect() }
    }

    /// What they are to a body of this width and height.
    pub fn against(&self, size: Vec2, profile: ProfileId, flies: bool) -> Collider<'_> {
        let (space, radius) = (self.stage.scenario.space, f64::from(size.x / 2.0).max(LEAST_RADIUS));
        Collider { barriers: self, space, radius, height: size.y, profile, flies }
    }
}

pub struct Collider<'a> {
    barriers: &'a Barriers<'a>,
    space: Space,
    radius: f64,
    height: f32,
    profile: ProfileId,
    flies: bool,
}

impl Collider<'_> {
    /// Where a body ends that is moved from one place towards another, sliding along what it meets.
    pub fn clip(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        let (mut at, way) = (self.flatten(from), self.flatten(to) - self.flatten(from));
        if !self.barriers.prisms.iter().any(|prism| prism.may_be_within(at, self.radius + way.length())) {
            return Ok(to);
        }
        let strides = (from.distance(to) / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        let (stride, mut height) = (way / f64::from(strides), self.space.height(from));
        let (rise, mut touched) = ((self.space.height(to) - height) / strides, false);
        for _ in 0..strides as u32 {
            // A walker that comes down on an obstacle has no mesh there to stand on, so it is shoved off later.
            let is_stopped = self.flies && self.depth(at, height + rise) > GRAZE.max(self.depth(at, height));
            height += if is_stopped { 0.0 } else { rise };
            let allowed = self.allowed(at, height, stride);
            touched |= is_stopped || allowed != stride;
            at += allowed;
        }
        // The mover keeps its finer position only if it gets its own result back.
        if !touched {
            return Ok(to);
        }
        if !self.stands(to)? {
            return Ok(self.space.lift(at.as_vec2(), height));
        }
        let end = self.walk(from, at)?;
        Ok(if self.is_inside(end) { from } else { end })
    }

    /// The nearest place outside every obstacle, for a body that one has appeared on or run into. One that
    /// stands on the mesh stays on it, and so stays where it is if it is walled in.
    pub fn free(&self, feet: Vec3) -> Result<Vec3> {
        if !self.is_inside(feet) {
            return Ok(feet);
        }
        let (at, height, stands) = (self.flatten(feet), self.space.height(feet), self.stands(feet)?);
        let around = (0..WAYS_OUT).map(|way| DVec2::from_angle(TAU * f64::from(way) / f64::from(WAYS_OUT)));
        let ways = self.gaps(at, height, 0.0).map(|(_, way_out)| way_out).chain(around);
        let mut exits: Vec<_> = ways.filter_map(|way| self.exit(at, height, way)).collect();
        exits.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        // One that is coming down needs somewhere to land.
        if !stands && !self.flies {
            exits.sort_by_cached_key(|&exit| !self.is_over_mesh(exit, height));
        }
        for exit in exits {
            let end = if stands { self.walk(feet, exit)? } else { self.space.lift(exit.as_vec2(), height) };
            if !self.is_inside(end) {
                return Ok(end);
            }
        }
        Ok(feet)
    }

    fn exit(&self, mut at: DVec2, height: f32, way: DVec2) -> Option<DVec2> {
        for _ in 0..MOST_SHOVES {
            match self.depth(at, height) {
                depth if depth > GRAZE / 2.0 => at += way * depth,
                _ => return Some(at),
            }
        }
        None
    }

    /// What is left of a stride. Each obstacle is convex, so it lies wholly behind the line that touches it
    /// where it is nearest: a stride that crosses no such line cannot tunnel, however long it is.
    fn allowed(&self, at: DVec2, height: f32, stride: DVec2) -> DVec2 {
        let gaps: Vec<_> = self.gaps(at, height, stride.length()).collect();
        let excess =
            |stride: DVec2, (gap, way_out): (f64, DVec2)| (-stride.dot(way_out) - gap.max(0.0)).max(0.0);
        let slides = gaps.iter().map(|&gap| stride + gap.1 * excess(stride, gap));
        let fits = |&slide: &DVec2| gaps.iter().all(|&gap| excess(slide, gap) < 1e-9);
        // Between two obstacles there may be no slide, and then it goes as far as the first.
        let part = gaps
            .iter()
            .map(|&gap| 1.0 - excess(stride, gap) / stride.dot(gap.1).abs().max(f64::MIN_POSITIVE));
        slides.into_iter().find(fits).unwrap_or_else(|| stride * part.fold(1.0, f64::min))
    }

    /// For each obstacle within `reach` of the body's side: how far it is, and the way from it.
    fn gaps(&self, at: DVec2, height: f32, reach: f64) -> impl Iterator<Item = (f64, DVec2)> {
        let is_level = move |prism: &&Prism| {
            prism.top > height + CLEARANCE && prism.bottom < height + self.height - CLEARANCE
        };
        let near =
            self.barriers.prisms.iter().filter(move |prism| prism.may_be_within(at, self.radius + reach));
        near.filter(is_level).map(move |prism| prism.distance(at)).map(|(far, way)| (far - self.radius, way))
    }

    fn depth(&self, at: DVec2, height: f32) -> f64 {
        self.gaps(at, height, 0.0).fold(0.0, |depth, (gap, _)| depth.max(-gap))
    }

    fn is_inside(&self, feet: Vec3) -> bool {
        self.depth(self.flatten(feet), self.space.height(feet)) > GRAZE
    }

    fn stands(&self, feet: Vec3) -> Result<bool> {
        Ok(self.barriers.stage.graph.nearest_point(self.profile, feet.into(), ON_MESH)?.is_some())
    }

    fn is_over_mesh(&self, at: DVec2, height: f32) -> bool {
        let graph = &self.barriers.stage.graph;
        let found = graph.standable_point(self.profile, self.space.lift(at.as_vec2(), height).into());
        matches!(found, Ok(Some(ground)) if self.flatten(ground.into()).distance(at) < ON_MESH.into())
    }

    /// Follows the ground towards a point, as far as the mesh goes.
    fn walk(&self, from: Vec3, to: DVec2) -> Result<Vec3> {
        let to = self.space.lift(to.as_vec2(), self.space.height(from));
        let end = self.barriers.stage.graph.raycast(self.profile, from.into(), to.into())?;
        Ok(end.map_or(from, |end| end.position.into()))
    }

    fn flatten(&self, point: Vec3) -> DVec2 {
        self.space.flatten(point).as_dvec2()
    }
}
