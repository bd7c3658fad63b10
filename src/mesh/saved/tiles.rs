//! The stored form of a baked tile. Whatever is read has all the properties that a bake gives it.

use glam::IVec2;

use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::error::Result;
use crate::base::limits::AREA_KINDS;
use crate::geometry::{FARTHEST, round};
use crate::mesh::bake::{Across, Baked, Face, Lattice, Recipe, Relief, TILE_VOXELS, Tile};
use crate::network::TileKey;

const WALL: u32 = u32::MAX;
const SEAM: u32 = u32::MAX - 1;

/// A face with more corners would make every search across it slow.
const MOST_CORNERS: usize = 64;

pub(super) fn write(out: &mut Writer, Baked { digest, tile }: &Baked) {
    out.all(tile.key.cell().to_array());
    out.put(*digest);
    out.list(&tile.reliefs, |out, relief| {
        out.vec2(relief.origin);
        out.put(relief.samples_per_metre);
        out.put(relief.size.x);
        out.list(&relief.heights, |out, &height| out.put(height));
    });
    out.list(0..tile.face_count(), |out, face| {
        let (area, relief) = tile.ground(face);
        out.put(area);
        out.put(relief);
        out.list(tile.edges(face), |out, ([start, _], across)| {
            out.all(start.to_array());
            out.put(match across {
                Across::Wall => WALL,
                Across::Seam => SEAM,
                Across::Face(face) => face,
            });
        });
    });
}

pub(super) fn read(input: &mut Reader, recipe: &Recipe) -> Result<Baked> {
    let last = (FARTHEST / recipe.grid().width) as i32;
    let key = IVec2::new(input.within("a column", -last..=last)?, input.within("a row", -last..=last)?);
    let key = TileKey::new(key);
    let (digest, reliefs, lattice) = (input.get()?, input.list(read_relief)?, Lattice::new(recipe, key));
    let faces = input.list(|input| read_face(input, &lattice))?;
    ensure(faces.iter().all(|face| (face.relief as usize) < reliefs.len()), "a face has no relief")?;
    ensure((0..faces.len()).all(|face| is_joined(&faces, face)), "two faces disagree on their shared edge")?;
    Ok(Baked { digest, tile: Tile::new(key, recipe, &faces, reliefs).into() })
}

fn read_relief(input: &mut Reader) -> Result<Relief> {
    let (origin, samples_per_metre) = (input.vec2()?, input.within("a relief's density", 0.0..=1e4)?);
    let columns = input.within("a relief's width", 1..=2 * TILE_VOXELS as i32)?;
    let heights =
        input.list(|input| input.within("a height", -4.0 * FARTHEST as f32..=4.0 * FARTHEST as f32))?;
    let size = IVec2::new(columns, (heights.len() / columns as usize) as i32);
    let is_whole =
        (1..=2 * TILE_VOXELS as i32).contains(&size.y) && size.element_product() as usize == heights.len();
    ensure(is_whole, "a relief's rows are not whole")?;
    Ok(Relief { origin, samples_per_metre, size, heights: heights.into() })
}

fn read_face(input: &mut Reader, lattice: &Lattice) -> Result<Face> {
    let (area, relief) = (input.within("a face's area", 0..=AREA_KINDS as u8 - 1)?, input.get()?);
    let edges = input.list(|input| {
        let mut step = || input.within("a face's corner", 0..=lattice.size);
        let start = IVec2::new(step()?, step()?);
        let across = match input.get()? {
            WALL => Across::Wall,
            SEAM => Across::Seam,
            face => Across::Face(face),
        };
        Ok((start, across))
    })?;
    ensure((3..=MOST_CORNERS).contains(&edges.len()) && is_convex(&edges), "a face is not convex")?;
    let is_skew = |(a, b): (&(IVec2, Across), &(IVec2, Across))| a.1 == Across::Seam && a.0.cmpne(b.0).all();
    ensure(!round(&edges).any(is_skew), "a seam does not run along an axis")?;
    Ok(Face { edges, area, relief })
}

/// Whether it runs anticlockwise, once, round some area.
fn is_convex(edges: &[(IVec2, Across)]) -> bool {
    let way = |index: usize| (edges[(index + 1) % edges.len()].0 - edges[index % edges.len()].0).as_i64vec2();
    let points_up = |way: glam::I64Vec2| (way.y, way.x) > (0, 0);
    let mut laps = 0;
    for index in 0..edges.len() {
        let (before, after) = (way(index), way(index + 1));
        let turn = before.perp_dot(after);
        if turn < 0 || (turn == 0 && before.dot(after) <= 0) {
            return false;
        }
        laps += u32::from(!points_up(before) && points_up(after));
    }
    laps == 1
}

/// Whether each neighbour of a face has the same edge, the other way round, and leads back across it.
fn is_joined(faces: &[Face], index: usize) -> bool {
    round(&faces[index].edges).all(|(&(start, across), &(end, _))| {
        let Across::Face(other) = across else { return true };
        let twin = ((end, Across::Face(index as u32)), start);
        faces.get(other as usize).is_some_and(|other| round(&other.edges).any(|(a, b)| (*a, b.0) == twin))
    })
}
