//! A level as lines of text, for other programs to read.

use std::io::{self, Write};

use glam::Vec2;

use crate::scenario::Scenario;

/// Writes a side view's fixed geometry as the scenario starts, a shape a line, as `docs/program.md` describes it.
///
/// With `united`, the outlines of all the solids together stand in for the boxes and polygons.
pub fn write_geometry(out: &mut impl Write, scenario: &Scenario, united: bool) -> io::Result<()> {
    let terrain = scenario.first_terrain();
    let mut write = |head: &str, points: &[Vec2]| {
        write!(out, "{head}")?;
        points.iter().try_for_each(|point| write!(out, " {} {}", point.x + 0.0, point.y + 0.0))?;
        writeln!(out)
    };
    let (name, polygons) =
        if united { ("outline", &terrain.outlines()) } else { ("polygon", &terrain.polygons) };
    if !united {
        terrain.boxes.iter().try_for_each(|rect| write("box", &[rect.min, rect.max]))?;
    }
    polygons.iter().try_for_each(|corners| write(&format!("{name} {}", corners.len()), corners))?;
    for (name, lines) in
        [("segment", &terrain.segments), ("one_way", &terrain.one_ways), ("ladder", &terrain.ladders)]
    {
        lines.iter().try_for_each(|line| write(name, &[line.from, line.to]))?;
    }
    let mut areas = scenario.areas.iter().filter(|area| area.present);
    areas.try_for_each(|area| {
        write(&format!("area {}", area.kind), &[area.volume.rect().min, area.volume.rect().max])
    })
}
