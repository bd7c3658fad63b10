//! The geometry that navigation meshes are baked from.

use super::Graph;
use super::options::SolidOptions;
use crate::base::error::{Error, Result};
use crate::base::ids::GroupId;
use crate::base::limits::{MAX_EDGES, MAX_TRIANGLES};
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind::{Mesh, TopDown};
use crate::geometry::{EPSILON, Vec2};
use crate::mesh::{Outline, Shape, Soup};

/// Seen from above, a segment is a wall this many metres to each side of it.
const THIN: f64 = 0.001;

/// Like all geometry, this is seen only after the next [`commit`](Graph::commit).
impl Graph {
    /// Adds triangles to a 3D mesh. They may overlap, cross or have no area.
    ///
    /// Each is three indices into `vertices`. A triangle `a, b, c` is a floor only if `(b - a) × (c - a)`
    /// points up, as it does for a floor that Unity or an OBJ file draws from above. `areas` has the kind of
    /// area of each, or one for all, or none for kind 0. A kind may be
    /// [`NOT_WALKABLE`](crate::limits::NOT_WALKABLE).
    pub fn add_triangles(
        &self,
        group: Option<GroupId>,
        vertices: &[Point],
        triangles: &[[u32; 3]],
        areas: &[u8],
    ) -> Result<()> {
        self.require(&[Mesh], "triangles")?;
        check::within_limit("triangles", triangles.len(), MAX_TRIANGLES, "MAX_TRIANGLES")?;
        check::within_limit("vertices", vertices.len(), MAX_TRIANGLES, "MAX_TRIANGLES")?;
        if areas.len() > 1 && areas.len() != triangles.len() {
            let (areas, triangles) = (areas.len(), triangles.len());
            return Err(Error::argument(format!(
                "{triangles} triangles need as many areas, or one, or none, but have {areas}"
            )));
        }
        areas.iter().try_for_each(|&kind| check::area_kind(kind.into()).map(drop))?;
        if let Some(index) = triangles
            .iter()
            .position(|corners| corners.iter().any(|&corner| corner as usize >= vertices.len()))
        {
            let (corners, count) = (triangles[index], vertices.len());
            return Err(Error::argument(format!(
                "triangle {index} has the indices {corners:?}, but there are only {count} vertices"
            )));
        }
        (0..vertices.len()).try_for_each(|index| self.frame.item("vertices", vertices, index).map(drop))?;

        let unmirrored = |&[a, b, c]: &[u32; 3]| if self.frame.mirrors() { [a, c, b] } else { [a, b, c] };
        let faces =
            triangles.iter().map(unmirrored).zip(areas.iter().copied().cycle().chain(std::iter::repeat(0)));
        let soup =
            || Soup::new(vertices.iter().map(|&vertex| self.frame.inward(vertex)).collect(), faces.collect());
        let shape = (!triangles.is_empty()).then(soup).map(Shape::Soup);
        self.source.lock().add(group, shape)
    }

    /// Adds an upright box, at any yaw, or a cylinder. Unlike triangles, it has no floor inside it. From above,
    /// it is a wall.
    pub fn add_solid(&self, group: Option<GroupId>, options: &SolidOptions) -> Result<()> {
        self.require(&[Mesh, TopDown], "turned and round solids")?;
        let SolidOptions { min, max, form, yaw, area, .. } = *options;
        let (volume, area) = (self.volume(min, max, form, yaw)?, check::area_kind(area.into())?);
        if volume.half_size().min_element() < EPSILON {
            return Err(Error::argument(format!(
                "the box from {min:?} to {max:?} has zero size as seen from above"
            )));
        }
        match self.options.kind {
            TopDown => self.add_wall(group, volume.prism(0.0).ring),
            _ => self.source.lock().add(group, [Shape::Solid(volume.prism(0.0), area)]),
        }
    }

    /// Adds ground to a top-down graph: a polygon, convex or not, and then any holes in it. Corners may be in
    /// either order. Floors that touch or overlap are joined, and walls are cut out of them all.
    pub fn add_floor(&self, group: Option<GroupId>, rings: &[&[Point]]) -> Result<()> {
        self.require(&[TopDown], "floors")?;
        check::within_limit("corners", rings.iter().map(|ring| ring.len()).sum(), MAX_EDGES, "MAX_EDGES")?;
        let rings = rings.iter().enumerate().map(|(index, ring)| self.ring(&format!("rings[{index}]"), ring));
        let outline = Outline::new(&rings.collect::<Result<Vec<_>>>()?);
        let outline = outline.ok_or_else(|| {
            Error::argument("the floor has no area: its first ring must be its outside, and any others holes")
        })?;
        self.source.lock().add(group, [Shape::Floor(outline)])
    }

    pub(super) fn add_wall(&self, group: Option<GroupId>, ring: Vec<Vec2>) -> Result<()> {
        let outline = Outline::new(&[ring])
            .ok_or_else(|| Error::argument("the wall has no area: add a segment instead"))?;
        self.source.lock().add(group, [Shape::Wall(outline)])
    }

    pub(super) fn add_thin_wall(&self, group: Option<GroupId>, [a, b]: [Vec2; 2]) -> Result<()> {
        let along = (b - a).normalize() * THIN;
        let (a, b, across) = (a - along, b + along, along.perp());
        self.add_wall(group, vec![a - across, b - across, b + across, a + across])
    }
}
