//! Reads a saved graph as a level.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use surefoot::limits::MAX_SAVED_BYTES;
use surefoot::{Geometry, Graph, Object, Point};

use super::Level;
use crate::files::InputFile;
use crate::lens::Lens;
use crate::shapes::Line;
use crate::space::Space;
use crate::terrain::{Saved, Soup, Terrain};
use crate::words::counted;

pub fn read(file: &InputFile, space: Space) -> Result<Level> {
    let bytes = file.bytes(MAX_SAVED_BYTES as u64 + 1)?;
    let graph = Graph::load(&bytes, 1)?;
    check_space(&graph, space)?;
    let placed =
        graph.objects().iter().filter(|(it, _)| !matches!(it, Object::Group(_) | Object::Profile(_))).count();
    if placed > 0 {
        let placed = counted(placed, "placed object");
        file.warn(&format!("it holds {placed}. These are left out: list them in the scenario"));
    }
    let geometry = terrain(&graph)?;
    let saved = Some(Arc::new(Saved { bytes, geometry: geometry.clone() }));
    Ok(Level { terrain: Terrain { saved, ..geometry }, ..Level::default() })
}

fn check_space(graph: &Graph, space: Space) -> Result<()> {
    let options = graph.options();
    let fits = |space: &Space| {
        (space.kind(), space.axes(), 1.0) == (options.kind, options.axes, options.units_per_metre)
    };
    let keys = match [Space::Side, Space::Mesh, Space::TopDownXy, Space::TopDownXz].into_iter().find(fits) {
        Some(Space::Side) => r#"`space = "side"`"#,
        Some(Space::Mesh) => r#"`space = "mesh"`"#,
        Some(Space::TopDownXy) => r#"`space = "top_down"` and `plane = "xy"`"#,
        Some(Space::TopDownXz) => r#"`space = "top_down"` and `plane = "xz"`"#,
        None => bail!(
            "it was saved with {:?} axes and {} units in a metre, but a scenario is in metres with y up",
            options.axes,
            options.units_per_metre
        ),
    };
    ensure!(fits(&space), "it was saved for another space: give the scenario {keys}");
    Ok(())
}

/// All of a graph's geometry.
pub fn terrain(graph: &Graph) -> Result<Terrain> {
    let lens = Lens::of(graph);
    let flat = |point: Point| lens.space.flatten(lens.point(point));
    let ring = |corners: Vec<Point>| corners.into_iter().map(flat).collect();
    let line = |[from, to]: [Point; 2]| Line { from: flat(from), to: flat(to) };
    let mut terrain = Terrain::default();
    for piece in graph.geometry() {
        match piece {
            Geometry::Segment(ends) => terrain.segments.push(line(ends)),
            Geometry::OneWay(ends) => terrain.one_ways.push(line(ends)),
            Geometry::Ladder(ends) => terrain.ladders.push(line(ends)),
            Geometry::Polygon(corners) => terrain.polygons.push(ring(corners)),
            Geometry::Floor(rings) => terrain.floors.push(rings.into_iter().map(ring).collect()),
            Geometry::Triangles(vertices, faces) => {
                let vertices = vertices.into_iter().map(|vertex| lens.point(vertex).into()).collect();
                let (triangles, areas) = faces.into_iter().unzip();
                terrain.soups.push(Arc::new(Soup { vertices, triangles, areas }));
            }
            other => bail!("it has geometry that this program cannot draw: {other:?}"),
        }
    }
    Ok(terrain)
}
