//! Hands fixed geometry to a graph.

use anyhow::Result;
use glam::Vec2;
use surefoot::{Graph, GroupId, SegmentKind, SolidOptions, TileKind, TileOptions};

use crate::grid::Grid;
use crate::space::Space;
use crate::terrain::Terrain;
use crate::volume::Volume;

pub fn add_terrain(graph: &Graph, space: Space, group: Option<GroupId>, terrain: &Terrain) -> Result<()> {
    let deep = |point: Vec2| space.lift(point, 0.0).to_array();
    let ring = |corners: &Vec<Vec2>| corners.iter().copied().map(deep).collect::<Vec<_>>();
    let nothing = Terrain::default();
    let added = match &terrain.saved {
        Some(saved) => graph.add_saved(group, &saved.bytes).map(|()| &saved.geometry)?,
        None => &nothing,
    };
    for soup in &terrain.soups[added.soups.len()..] {
        graph.add_triangles(group, &soup.vertices, &soup.triangles, &soup.areas)?;
    }
    for &(Volume { min, max, form, yaw }, area) in &terrain.blocks {
        let solid = SolidOptions { min: min.into(), max: max.into(), form, yaw, area, ..Default::default() };
        graph.add_solid(group, &solid)?;
    }
    for floor in &terrain.floors[added.floors.len()..] {
        let rings: Vec<_> = floor.iter().map(ring).collect();
        graph.add_floor(group, &rings.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
    }
    for rect in &terrain.boxes {
        graph.add_box(group, deep(rect.min), deep(rect.max))?;
    }
    for corners in &terrain.polygons[added.polygons.len()..] {
        graph.add_polygon(group, &ring(corners))?;
    }
    let (segments, one_ways) =
        (&terrain.segments[added.segments.len()..], &terrain.one_ways[added.one_ways.len()..]);
    for (lines, kind) in [(segments, SegmentKind::Solid), (one_ways, SegmentKind::OneWay)] {
        for line in lines {
            graph.add_segment(group, deep(line.from), deep(line.to), kind)?;
        }
    }
    for ladder in &terrain.ladders[added.ladders.len()..] {
        graph.add_ladder(group, deep(ladder.from), deep(ladder.to))?;
    }
    Ok(())
}

pub fn add_grid(graph: &Graph, grid: &Grid) -> Result<()> {
    let (origin, columns) = (grid.corner.extend(0.0).into(), grid.columns as u32);
    let options =
        TileOptions { origin, cell_width: grid.cell, cell_height: grid.cell, columns, ..Default::default() };
    Ok(graph.add_tiles(None, &options, &Vec::from_iter(grid.is_solid.iter().copied().map(tile_kind)))?)
}

/// Tells the graph what a cell is now.
pub fn set_cell(graph: &Graph, grid: &Grid, cell: usize) -> Result<()> {
    let middle = grid.rect(cell).min + grid.cell / 2.0;
    Ok(graph.set_tiles(None, middle.extend(0.0).into(), 1, &[tile_kind(grid.is_solid[cell])])?)
}

fn tile_kind(is_solid: bool) -> TileKind {
    if is_solid { TileKind::Solid } else { TileKind::Empty }
}
