//! LDtk projects: one level, or a whole world.

mod project;

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec2;

use self::project::{Definitions, Layer, LayerDefinition, Layout, Level, Project, World};
use super::{Legend, Shape, Sketch};
use crate::files::InputFile;
use crate::words::listed;

/// Which part of a project to read. What is left out must be the only choice.
pub struct Choice<'a> {
    pub world: Option<&'a str>,
    /// None is every level at one depth.
    pub level: Option<&'a str>,
    /// None is depth 0.
    pub depth: Option<i64>,
    pub layer: Option<&'a str>,
}

#[derive(PartialEq)]
pub enum Mark {
    /// An IntGrid value.
    Value(u32),
    /// The name of an IntGrid value, or of an entity.
    Name(String),
}

impl fmt::Debug for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl Mark {
    fn is_name(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if own == name)
    }

    fn is_value(&self, value: u32, layer: &LayerDefinition) -> bool {
        let mut names = layer.int_grid_values.iter().filter(|known| known.value == value);
        *self == Self::Value(value)
            || names.any(|known| known.identifier.as_ref().is_some_and(|n| self.is_name(n)))
    }
}

pub fn read(file: &InputFile, choice: &Choice, legend: &Legend<Mark>) -> Result<Sketch> {
    let project = Project::parse(&file.text()?)?;
    let grid = choose_layer(&project.defs, choice.layer)?;
    legend.marks.iter().try_for_each(|(mark, _)| check_mark(mark, grid, &project.defs))?;

    let mut sketch = Sketch::new(grid.grid_size, &legend.area_kinds);
    for (level, corner) in choose_levels(choose_world(&project, choice)?, choice)? {
        sketch.add_extent(corner, DVec2::new(level.px_wid, level.px_hei));
        draw_level(level, corner, file, grid, legend, &mut sketch)
            .with_context(|| format!("level {:?}", level.identifier))?;
    }
    ensure!(!sketch.is_empty(), "it has no cell or entity of the kinds asked for");
    Ok(sketch)
}

fn choose_layer<'a>(defs: &'a Definitions, name: Option<&str>) -> Result<&'a LayerDefinition> {
    let grids: Vec<_> = defs.layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let grid_names = listed(grids.iter().map(|layer| &layer.identifier));
    let layer = match (name, grids.as_slice()) {
        (None, &[only]) => only,
        (None, _) => bail!("say which `layer` to read; its IntGrid layers are {grid_names}"),
        (Some(name), _) => defs.layers.iter().find(|layer| layer.identifier == name).with_context(|| {
            let all = listed(defs.layers.iter().map(|layer| &layer.identifier));
            format!("it has no layer {name:?}; its layers are {all}, of which IntGrid: {grid_names}")
        })?,
    };
    let LayerDefinition { identifier, kind, grid_size, .. } = layer;
    ensure!(
        kind == "IntGrid" || kind == "Entities",
        "layer {identifier:?} is of type {kind}, which is not supported; its IntGrid layers are {grid_names}"
    );
    ensure!(*grid_size > 0.0, "layer {identifier:?} has a grid size of {grid_size}");
    Ok(layer)
}

fn check_mark(mark: &Mark, grid: &LayerDefinition, defs: &Definitions) -> Result<()> {
    let values = &grid.int_grid_values;
    let entities = defs.entities.iter().map(|entity| &entity.identifier);
    ensure!(
        values.iter().any(|known| mark.is_value(known.value, grid))
            || entities.clone().any(|n| mark.is_name(n)),
        "it has no value or entity {mark:?}; layer {:?} has the values {}, named {}, and the entities are {}",
        grid.identifier,
        listed(values.iter().map(|known| known.value)),
        listed(values.iter().flat_map(|known| &known.identifier)),
        listed(entities),
    );
    Ok(())
}

fn choose_world<'a>(project: &'a Project, choice: &Choice) -> Result<&'a World> {
    let names = listed(project.worlds.iter().map(|world| &world.identifier));
    if let Some(name) = choice.world {
        let world = project.worlds.iter().find(|world| world.identifier == name);
        return world.with_context(|| format!("it has no world {name:?}; its worlds are {names}"));
    }
    let has_level =
        |world: &&World| world.levels.iter().any(|level| Some(&*level.identifier) == choice.level);
    let with_level: Vec<_> = project.worlds.iter().filter(has_level).collect();
    match (project.worlds.as_slice(), with_level.as_slice()) {
        ([], _) => Ok(&project.only_world),
        ([only], _) | (_, &[only]) => Ok(only),
        _ => bail!("say which `world` to read; its worlds are {names}"),
    }
}

/// Each with its top-left corner in the world.
fn choose_levels<'a>(world: &'a World, choice: &Choice) -> Result<Vec<(&'a Level, DVec2)>> {
    if let Some(name) = choice.level {
        ensure!(choice.depth.is_none(), "`depth` chooses among all levels, so it cannot go with `name`");
        let level = world.levels.iter().find(|level| level.identifier == name).with_context(|| {
            let names = listed(world.levels.iter().map(|level| &level.identifier));
            format!("it has no level {name:?}; its levels are {names}")
        })?;
        return Ok(vec![(level, DVec2::ZERO)]);
    }
    // Levels at different depths lie over each other, so only one depth makes a side view.
    let depth = choice.depth.unwrap_or(0);
    let mut next = DVec2::ZERO;
    let mut levels = Vec::new();
    for level in world.levels.iter().filter(|level| level.world_depth == depth) {
        let (corner, advance) = match world.world_layout {
            Some(Layout::LinearHorizontal) => (next, DVec2::X * level.px_wid),
            Some(Layout::LinearVertical) => (next, DVec2::Y * level.px_hei),
            Some(Layout::Free | Layout::GridVania) | None => {
                (DVec2::new(level.world_x, level.world_y), DVec2::ZERO)
            }
        };
        levels.push((level, corner));
        next += advance;
    }
    let depths = world.levels.iter().map(|level| level.world_depth);
    ensure!(!levels.is_empty(), "it has no level at `depth` {depth}; its depths are {}", listed(depths));
    Ok(levels)
}

fn draw_level(
    level: &Level,
    corner: DVec2,
    project_file: &InputFile,
    grid: &LayerDefinition,
    legend: &Legend<Mark>,
    sketch: &mut Sketch,
) -> Result<()> {
    let external: Level;
    let level = match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(path)) => {
            let text = project_file.beside(path, "an LDtk level").text()?;
            external = serde_json::from_str(&text).with_context(|| format!("{path} is not an LDtk level"))?;
            &external
        }
        _ => level,
    };
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    ensure!(
        layers.iter().any(|layer| layer.identifier == grid.identifier),
        "it has no layer {:?}; its layers are {}",
        grid.identifier,
        listed(layers.iter().map(|layer| &layer.identifier))
    );
    for layer in layers {
        let corner = corner + DVec2::new(layer.offset_x, layer.offset_y);
        if layer.identifier == grid.identifier && grid.kind == "IntGrid" {
            draw_cells(layer, corner, grid, legend, sketch)?;
        }
        for entity in &layer.entity_instances {
            let size = DVec2::new(entity.width, entity.height);
            let top_left = corner + DVec2::from(entity.px) - DVec2::from(entity.pivot) * size;
            for role in legend.roles(|mark| mark.is_name(&entity.identifier)) {
                sketch.add(role, Shape::rect(top_left, size))?;
            }
        }
    }
    Ok(())
}

fn draw_cells(
    layer: &Layer,
    corner: DVec2,
    grid: &LayerDefinition,
    legend: &Legend<Mark>,
    sketch: &mut Sketch,
) -> Result<()> {
    let Layer { identifier, columns, rows, grid_size, int_grid_csv: cells, .. } = layer;
    ensure!(
        cells.len() as u64 == u64::from(*columns) * u64::from(*rows),
        "layer {identifier:?} is {columns} by {rows} cells, but its intGridCsv has {}",
        cells.len()
    );
    let places = (0..*rows).flat_map(|y| (0..*columns).map(move |x| DVec2::new(x.into(), y.into())));
    for (&value, place) in cells.iter().zip(places) {
        for role in legend.roles(|mark| mark.is_value(value, grid)) {
            sketch.add(role, Shape::rect(corner + place * *grid_size, DVec2::splat(*grid_size)))?;
        }
    }
    Ok(())
}
