//! The stored form of the geometry that meshes are baked from.

use i_overlay::i_float::int::point::IntPoint;

use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::error::Result;
use crate::geometry::FARTHEST;
use crate::geometry::{Interval, Prism, Vec2, convex};
use crate::mesh::shape::GRAIN;
use crate::mesh::{Outline, Shape, Soup};

/// A solid is a box or a cylinder, which has far fewer corners than this.
const MOST_CORNERS: usize = 64;

impl Shape {
    pub fn write(&self, out: &mut Writer) {
        match self {
            Self::Soup(soup) => {
                out.put(4_u8);
                out.list(&soup.vertices, |out, &vertex| out.vec3(vertex));
                out.list(&soup.triangles, |out, &(corners, area)| {
                    out.all(corners);
                    out.put(area);
                });
            }
            Self::Solid(prism, area) => {
                out.all([5, *area]);
                out.all([prism.heights.low, prism.heights.high]);
                out.list(&prism.ring, |out, &corner| out.vec2(corner));
            }
            Self::Floor(outline) | Self::Wall(outline) => {
                out.put(6 + u8::from(matches!(self, Self::Wall(_))));
                out.list(&outline.rings, |out, ring| out.list(ring, |out, at| out.all([at.x, at.y])));
            }
        }
    }

    pub fn read(input: &mut Reader, is_flat: bool) -> Result<Self> {
        match (input.get::<u8>()?, is_flat) {
            (4, false) => read_soup(input).map(Self::Soup),
            (5, false) => input.area_kind().and_then(|area| Ok(Self::Solid(read_prism(input)?, area))),
            (6, true) => read_outline(input).map(Self::Floor),
            (7, true) => read_outline(input).map(Self::Wall),
            _ => Err(corrupt("a shape does not belong in this kind of graph")),
        }
    }
}

fn read_soup(input: &mut Reader) -> Result<Soup> {
    let vertices = input.list(Reader::vec3)?;
    let last = (vertices.len() as u32).checked_sub(1).ok_or_else(|| corrupt("a model has no vertices"))?;
    let triangles = input.list(|input| {
        let mut corner = || input.within("a vertex's index", 0..=last);
        Ok(([corner()?, corner()?, corner()?], input.area_kind()?))
    })?;
    ensure(!triangles.is_empty(), "a model has no triangles")?;
    Ok(Soup::new(vertices, triangles))
}

fn read_prism(input: &mut Reader) -> Result<Prism> {
    let heights = Interval::new(input.coordinate()?, input.coordinate()?);
    let prism = Prism { heights, ring: input.list(Reader::vec2)? };
    let holds = |&corner: &Vec2| convex::contains(prism.edges(), corner, GRAIN);
    let is_convex = (3..=MOST_CORNERS).contains(&prism.ring.len()) && prism.ring.iter().all(holds);
    ensure(heights.low <= heights.high && is_convex, "a solid is not convex")?;
    Ok(prism)
}

fn read_outline(input: &mut Reader) -> Result<Outline> {
    let last = (FARTHEST / GRAIN) as i32;
    let corner = |input: &mut Reader| {
        Ok(IntPoint::new(input.within("a corner", -last..=last)?, input.within("a corner", -last..=last)?))
    };
    let rings = input.list(|input| input.list(corner))?;
    ensure(!rings.is_empty() && rings.iter().all(|ring| ring.len() >= 3), "an outline has too few corners")?;
    Ok(Outline::of(rings))
}
