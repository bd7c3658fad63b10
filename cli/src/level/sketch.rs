//! A level in its file's own terms: pixels, with y down.

use anyhow::{Result, bail, ensure};
use glam::{DAffine2, DVec2, Vec2};
use surefoot::limits::{MAX_COORDINATE, MAX_TILES};

use super::{Level, Role, merge};
use crate::shapes::{Line, Rect, sides, signed_area};
use crate::space::Space;

/// The steepest top edge, as rise over run, that makes a one-way floor: the steepest that a profile walks.
const STEEPEST_FLOOR: f32 = 5.7;

/// The corners of a polygon, or the points of an open line.
#[derive(Clone)]
pub struct Shape {
    pub points: Vec<DVec2>,
    pub closed: bool,
}

impl Shape {
    pub fn rect(corner: DVec2, size: DVec2) -> Self {
        let points = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size);
        Self { points: points.into(), closed: true }
    }

    pub fn moved(mut self, by: DAffine2) -> Self {
        self.points.iter_mut().for_each(|point| *point = by.transform_point2(*point));
        self
    }
}

pub struct Sketch {
    /// Pixels in a cell, which is a metre unless the scenario says otherwise.
    cell: f64,
    area_kinds: usize,
    extents: Vec<Shape>,
    shapes: Vec<(Role, Shape)>,
}

impl Sketch {
    pub(super) fn new(cell: f64, area_kinds: &[String]) -> Self {
        Self { cell, area_kinds: area_kinds.len(), extents: Vec::new(), shapes: Vec::new() }
    }

    /// Says that a level fills this box. The bottom-left corner of all such boxes is the origin.
    pub(super) fn add_extent(&mut self, corner: DVec2, size: DVec2) {
        self.extents.push(Shape::rect(corner, size));
    }

    pub(super) fn add(&mut self, role: Role, shape: Shape) -> Result<()> {
        ensure!(self.shapes.len() < MAX_TILES, "it has more than {MAX_TILES} cells and shapes");
        if matches!(role, Role::Area(_)) && !shape.closed {
            bail!("an open line cannot be an area");
        }
        self.shapes.push((role, shape));
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Brings it to metres, and puts its corner with the least coordinates at `origin`. Rows run against y,
    /// or along z.
    pub fn finish(self, space: Space, origin: Vec2, pixels_per_metre: Option<f64>) -> Result<Level> {
        let down = if space.lies_in_xz() { 1.0 } else { -1.0 };
        let scale = DVec2::new(1.0, down) * pixels_per_metre.unwrap_or(self.cell);
        let corners = self.extents.iter().flat_map(|extent| &extent.points);
        let corner = corners.map(|&point| point / scale).reduce(DVec2::min).unwrap_or_default();
        let in_metres = |shape: &Shape| -> Result<Vec<Vec2>> {
            // Rounding makes the edges of neighbouring cells equal, and those of turned tiles straight.
            let convert = |&point: &DVec2| {
                (((point / scale - corner) * 1e6).round() / 1e6 + origin.as_dvec2()).as_vec2()
            };
            let mut points: Vec<Vec2> = shape.points.iter().map(convert).collect();
            let near = |point: &Vec2| point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
            ensure!(points.iter().all(near), "it reaches farther than {MAX_COORDINATE} m from the origin");
            points.dedup();
            Ok(points)
        };

        let mut level = Level::default();
        let mut areas = vec![Vec::new(); self.area_kinds];
        for extent in &self.extents {
            level.extents.extend(Rect::around(in_metres(extent)?));
        }
        for (role, shape) in &self.shapes {
            place(*role, in_metres(shape)?, shape.closed, &mut level, &mut areas)?;
        }
        let terrain = &mut level.terrain;
        terrain.boxes = merge::boxes(std::mem::take(&mut terrain.boxes));
        for lines in [&mut terrain.segments, &mut terrain.one_ways, &mut terrain.ladders] {
            *lines = merge::lines(std::mem::take(lines));
        }
        for (kind, boxes) in areas.into_iter().enumerate() {
            level.areas.extend(merge::boxes(boxes).into_iter().map(|rect| (kind, rect)));
        }
        if space.is_top_down() {
            level.terrain.floors.extend(level.extents.iter().map(|extent| vec![extent.corners().into()]));
        }
        Ok(level)
    }
}

fn place(
    role: Role,
    points: Vec<Vec2>,
    closed: bool,
    level: &mut Level,
    areas: &mut [Vec<Rect>],
) -> Result<()> {
    let Some(bounds) = Rect::around(points.iter().copied()) else { bail!("it has a shape with no points") };
    let unfit =
        |what: &str| anyhow::anyhow!("the shape at {} {what}", crate::words::place(&bounds.min.to_array()));
    let area = signed_area(&points);
    if points.len() < 2 || (closed && area == 0.0) {
        return Err(unfit("has no size"));
    }
    let lines = sides(&points).take(points.len() - usize::from(!closed)).filter(|line| line.from != line.to);
    let is_box = points.len() == 4 && bounds.corners().iter().all(|corner| points.contains(corner));
    let terrain = &mut level.terrain;
    match role {
        Role::Solid if !closed => terrain.segments.extend(lines),
        Role::Solid if is_box => terrain.boxes.push(bounds),
        Role::Solid => terrain.polygons.push(lines.map(|side| side.from).collect()),
        Role::OneWay => {
            // Going anticlockwise round a polygon, its top runs to the left.
            let is_top = |run: Vec2| !closed || f64::from(run.x) * area < 0.0;
            let is_floor = |run: Vec2| is_top(run) && run.y.abs() <= STEEPEST_FLOOR * run.x.abs();
            let floors: Vec<_> = lines.filter(|line| is_floor(line.to - line.from)).collect();
            if floors.is_empty() {
                return Err(unfit("is too steep for a one-way floor"));
            }
            terrain.one_ways.extend(floors);
        }
        Role::Ladder if bounds.min.y == bounds.max.y => return Err(unfit("has no height, for a ladder")),
        Role::Ladder => {
            let x = bounds.min.x.midpoint(bounds.max.x);
            terrain.ladders.push(Line { from: bounds.min.with_x(x), to: bounds.max.with_x(x) });
        }
        Role::Area(kind) => areas[kind].push(bounds),
    }
    Ok(())
}
