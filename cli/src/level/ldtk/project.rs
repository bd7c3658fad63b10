//! The parts of LDtk's JSON that say where things are.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// The first version with `intGridCsv`, numbered IntGrid values and entities that state their size.
const OLDEST: [u32; 2] = [0, 8];

/// What can be read from a project of any version.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    json_version: Option<String>,
}

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    /// Empty unless the project has multi-worlds switched on, which empties `only_world` instead.
    #[serde(default)]
    pub worlds: Vec<World>,
    #[serde(flatten)]
    pub only_world: World,
}

impl Project {
    pub fn parse(text: &str) -> Result<Self> {
        let header: Header = serde_json::from_str(text).context("not an LDtk project")?;
        if let Some(version) = header.json_version {
            let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
            let [major, minor] = OLDEST;
            ensure!(
                numbers[..] >= OLDEST[..],
                "it is from LDtk {version}, and the oldest version that can be read is {major}.{minor}: \
                 open it in a newer LDtk and save it"
            );
        }
        serde_json::from_str(text).context("not an LDtk project")
    }
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub grid_size: f64,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub struct ValueDefinition {
    pub value: u32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
pub struct EntityDefinition {
    pub identifier: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    #[serde(default)]
    pub identifier: String,
    pub world_layout: Option<Layout>,
    #[serde(default)]
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    /// Meaningless in a linear layout, as is `world_y`.
    pub world_x: f64,
    pub world_y: f64,
    #[serde(default)]
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    /// None if the level is saved in a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    /// Where in its box `px` is, from 0 to 1 along each axis.
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
}
