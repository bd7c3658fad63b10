//! The figures for navigation meshes, beside Recast and Detour.

pub mod bake;
pub mod carve;
pub mod city;
pub mod crowd;
mod detour;
pub mod level;
pub mod paths;
pub mod town;

/// The bytes that Detour takes for each polygon of a level, and DetourCrowd for each agent.
pub fn peer_bytes(level: &level::Level) -> crate::measure::Result<[f64; 2]> {
    let [polygons, _, bytes] = detour::Mesh::bake(level)?.survey();
    Ok([bytes / polygons, detour::peer_agent_bytes().into()])
}
