//! Wavefront `.obj` models. Only positions, faces and their names are read, so no `.mtl` file is needed.

mod parse;
mod triangulate;

use anyhow::{Result, bail, ensure};
use glam::{DVec3, Vec3};
use surefoot::limits::{MAX_COORDINATE, MAX_TRIANGLES};

use self::parse::Model;
use self::triangulate::triangulate;
use crate::files::InputFile;
use crate::terrain::Soup;
use crate::words::listed;

/// A face whose normal rises less than this is no floor for any profile: the cosine of 80°.
const LEAST_RISE: f32 = 0.17;

/// How to take a model.
pub struct Import {
    /// Metres in one of its units.
    pub scale: f64,
    pub z_is_up: bool,
    /// Whether its faces are wound the other way.
    pub flip: bool,
    /// Where its own origin goes.
    pub origin: Vec3,
    /// Names of materials, groups or objects, each with a kind of area. A face takes the first that it has.
    pub areas: Vec<(String, u8)>,
}

pub fn read(file: &InputFile, import: &Import) -> Result<Soup> {
    let model = Model::parse(&file.text()?)?;
    ensure!(!model.faces.is_empty(), "it has no faces: no line begins with `f`");
    let kinds = kinds_of_parts(&model, import)?;
    let mut soup = Soup::default();
    for &(line, vertex) in &model.vertices {
        let turned = if import.z_is_up { DVec3::new(vertex.x, vertex.z, -vertex.y) } else { vertex };
        let vertex = (turned * import.scale + import.origin.as_dvec3()).as_vec3();
        let is_near = vertex.abs().max_element() <= MAX_COORDINATE;
        ensure!(is_near, "line {line}: the vertex is farther than {MAX_COORDINATE} m from the origin");
        soup.vertices.push(vertex.into());
    }
    for face in &model.faces {
        let corners: Vec<_> = face.corners.iter().map(|&index| model.vertices[index as usize].1).collect();
        for triangle in triangulate(&corners) {
            let [a, b, c] = triangle.map(|corner| face.corners[corner]);
            soup.triangles.push(if import.flip { [a, c, b] } else { [a, b, c] });
            soup.areas.push(kinds[face.part]);
        }
        ensure!(soup.triangles.len() <= MAX_TRIANGLES, "it has more than {MAX_TRIANGLES} triangles");
    }
    check_floors(&soup, import)?;
    Ok(soup)
}

fn kinds_of_parts(model: &Model, import: &Import) -> Result<Vec<u8>> {
    let names = || model.parts.iter().flatten();
    if let Some((name, _)) = import.areas.iter().find(|(name, _)| names().all(|known| known != name)) {
        bail!("no face has the material, group or object {name:?}; there are {}", listed(names()));
    }
    let kind = |part: &Vec<String>| import.areas.iter().find(|(name, _)| part.contains(name));
    Ok(model.parts.iter().map(|part| kind(part).map_or(0, |&(_, kind)| kind)).collect())
}

fn check_floors(soup: &Soup, import: &Import) -> Result<()> {
    let rises = || soup.faces().map(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y);
    if rises().any(|rise| rise > LEAST_RISE) {
        return Ok(());
    }
    if rises().any(|rise| rise < -LEAST_RISE) {
        bail!("its level faces all face down, so it has no floor: set `flip = {}`", !import.flip);
    }
    let (taken, other) = if import.z_is_up { ('z', 'y') } else { ('y', 'z') };
    bail!("it has no floor, with {taken} taken as up: if {other} is up in it, set `up = \"{other}\"`")
}
