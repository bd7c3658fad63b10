//! Adding and removing a level's geometry.

use super::Graph;
use super::options::{SegmentKind, SolidOptions, TileOptions};
use crate::base::error::{Error, Result};
use crate::base::ids::GroupId;
use crate::base::limits::{MAX_EDGES, MAX_TILES};
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind::{Side, TopDown};
use crate::geometry::{Bounds, EPSILON, Vec2, Vec3, from_above};
use crate::level::{self, Group, TileGrid, TileKind};
use crate::side::Shape;

/// A ladder may lean by this many metres, which allows for rounding.
const LADDER_LEAN: f64 = 0.02;

/// Geometry is seen only after the next [`commit`](Graph::commit). Each call takes the group to add to,
/// or none for geometry that is never removed.
impl Graph {
    /// Creates an empty group of geometry, such as a room.
    pub fn create_group(&self, tag: u64) -> Result<GroupId> {
        self.source.lock().groups.insert(tag, Group::default())
    }

    /// Removes all of a group's geometry, and keeps the group.
    pub fn clear_group(&self, group: GroupId) -> Result<()> {
        self.source.lock().clear(group)
    }

    /// Removes a group and its geometry.
    pub fn destroy_group(&self, group: GroupId) -> Result<()> {
        let mut source = self.source.lock();
        source.clear(group)?;
        source.groups.remove(group).map(drop)
    }

    /// The least and the greatest corner of the box round a group's geometry. None if it has none.
    pub fn group_bounds(&self, group: GroupId) -> Result<Option<(Point, Point)>> {
        let bounds =
            self.source.lock().groups.get(group)?.all_shapes().map(level::Shape::bounds).reduce(Bounds::hull);
        Ok(bounds.map(|bounds| self.frame.corners(bounds)))
    }

    /// Adds a floor, wall or ceiling of no thickness. Segments that meet at their ends are joined.
    /// From above, it is a wall. Not for a 3D mesh.
    pub fn add_segment(
        &self,
        group: Option<GroupId>,
        from: Point,
        to: Point,
        kind: SegmentKind,
    ) -> Result<()> {
        self.require(if kind == SegmentKind::OneWay { &[Side] } else { &[Side, TopDown] }, "such segments")?;
        let ends =
            [self.frame.point("from", from)?, self.frame.point("to", to)?].map(|end| self.in_plane(end));
        if ends[0].distance(ends[1]) < EPSILON {
            return Err(Error::argument(format!("the segment from {from:?} to {to:?} has zero length")));
        }
        if self.options.kind == TopDown {
            return self.add_thin_wall(group, ends);
        }
        let shape = match kind {
            SegmentKind::Solid => Shape::Segment(ends),
            SegmentKind::OneWay if (ends[0].x - ends[1].x).abs() >= EPSILON => Shape::OneWay(ends),
            SegmentKind::OneWay => {
                return Err(Error::argument(format!(
                    "the one-way floor from {from:?} to {to:?} is upright, so it has no top"
                )));
            }
        };
        self.source.lock().add(group, [shape])
    }

    /// Adds a solid box.
    pub fn add_box(&self, group: Option<GroupId>, min: Point, max: Point) -> Result<()> {
        if self.options.kind != Side {
            return self.add_solid(group, &SolidOptions { min, max, ..SolidOptions::default() });
        }
        let rect = self.frame.bounds(min, max)?.flat();
        if (rect.max - rect.min).min_element() < EPSILON {
            return Err(Error::argument(format!(
                "the box from {min:?} to {max:?} has zero size: add a segment instead"
            )));
        }
        self.source.lock().add(group, [Shape::Polygon(rect.corners().into())])
    }

    /// Adds a solid polygon, convex or not, with its corners in either order. Not for a 3D mesh.
    pub fn add_polygon(&self, group: Option<GroupId>, corners: &[Point]) -> Result<()> {
        self.require(&[Side, TopDown], "polygons")?;
        let corners = self.ring("corners", corners)?;
        if self.options.kind == TopDown {
            return self.add_wall(group, corners);
        }
        self.source.lock().add(group, [Shape::Polygon(corners.into())])
    }

    /// A point in the plane of a graph that has only two dimensions.
    pub(super) fn in_plane(&self, point: Vec3) -> Vec2 {
        if self.options.kind == Side { point.truncate() } else { from_above(point) }
    }

    /// Checks and converts the corners of a polygon.
    pub(super) fn ring(&self, name: &str, points: &[Point]) -> Result<Vec<Vec2>> {
        check::within_limit("corners", points.len(), MAX_EDGES, "MAX_EDGES")?;
        if points.len() < 3 {
            return Err(Error::argument(format!(
                "a polygon needs at least 3 points, but has {}",
                points.len()
            )));
        }
        let corners: Vec<Vec2> =
            self.frame.points(name, points)?.into_iter().map(|point| self.in_plane(point)).collect();
        let turns =
            |pair: &[Vec2]| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]).abs() > EPSILON * EPSILON;
        if !corners.windows(2).any(turns) {
            return Err(Error::argument(
                "the polygon has zero area, since its points are in line: add a segment instead",
            ));
        }
        Ok(corners)
    }

    /// Adds an upright ladder. It is entered and left at any floor that it crosses or whose edge is
    /// within 0.6 m of it. It leads through one-way floors, but not through solids. Side view only.
    pub fn add_ladder(&self, group: Option<GroupId>, bottom: Point, top: Point) -> Result<()> {
        self.require(&[Side], "ladders")?;
        let ends = [self.frame.point("bottom", bottom)?.truncate(), self.frame.point("top", top)?.truncate()];
        if ends[1].y <= ends[0].y {
            return Err(Error::argument(format!(
                "the ladder's top {top:?} must be above its bottom {bottom:?}"
            )));
        }
        if (ends[0].x - ends[1].x).abs() > LADDER_LEAN {
            return Err(Error::argument(format!(
                "the ladder from {bottom:?} to {top:?} must be upright: use a climb link"
            )));
        }
        self.source.lock().add(group, [Shape::Ladder(ends)])
    }

    /// Adds a grid of tiles, given row after row. From above, an empty tile is floor. Not for a 3D mesh.
    pub fn add_tiles(&self, group: Option<GroupId>, options: &TileOptions, tiles: &[TileKind]) -> Result<()> {
        self.require(&[Side, TopDown], "tile grids")?;
        check::positive("cell_width", options.cell_width)?;
        check::positive("cell_height", options.cell_height)?;
        let columns = self.check_tiles(options.columns, tiles)?;
        let origin = self.frame.point("origin", options.origin)?;
        // Rows run along the second axis or the third, and the other of those is ignored.
        let cell = self.frame.inward([options.cell_width, options.cell_height, options.cell_height]);
        let rows = (tiles.len() / columns) as f64;
        let far = origin + cell * Vec3::new(columns as f64, rows, rows);
        self.frame.point("the grid's far corner", self.frame.outward(far))?;
        let (origin, cell, is_from_above) =
            (self.in_plane(origin), self.in_plane(cell), self.options.kind == TopDown);
        let grid =
            (!tiles.is_empty()).then(|| TileGrid::new(origin, cell, columns, tiles.to_vec(), is_from_above));
        self.source
            .lock()
            .add_all(group, Group { shapes: Vec::new(), grids: Vec::from_iter(grid.transpose()?) })
    }

    /// Sets some tiles of a grid that was [added](Graph::add_tiles) to this group, to dig or to build. They are
    /// given row after row, as they were then, and `first` is any point in the cell of the first. They must fit
    /// in that grid. Where grids overlap, it is the latest.
    pub fn set_tiles(
        &self,
        group: Option<GroupId>,
        first: Point,
        columns: u32,
        tiles: &[TileKind],
    ) -> Result<()> {
        self.require(&[Side, TopDown], "tile grids")?;
        let (first, columns) =
            (self.in_plane(self.frame.point("first", first)?), self.check_tiles(columns, tiles)?);
        self.source.lock().set_tiles(group, first, columns, tiles)
    }

    fn check_tiles(&self, columns: u32, tiles: &[TileKind]) -> Result<usize> {
        check::within_limit("tiles", tiles.len(), MAX_TILES, "MAX_TILES")?;
        if columns == 0 || !tiles.len().is_multiple_of(columns as usize) {
            return Err(Error::argument(format!(
                "{} tiles do not make whole rows of {columns} columns",
                tiles.len()
            )));
        }
        if tiles.iter().any(|tile| matches!(tile, TileKind::OneWay | TileKind::Ladder)) {
            self.require(&[Side], "one-way and ladder tiles")?;
        }
        Ok(columns as usize)
    }
}
