//! The geometry that only navigation meshes are baked from.

use super::prelude::*;
use crate::SolidOptions;

/// Adds triangles to a 3D mesh. They may overlap, cross or have no area.
///
/// `indices` holds three indices into `vertices` for each triangle. A triangle `a, b, c` is a floor only
/// if the cross product of `b - a` and `c - a` points up, as it does for a floor that Unity or an OBJ file
/// draws from above. `areas` has the kind of area of each triangle, or one for all, or none for kind 0. A
/// kind may be `SUREFOOT_NOT_WALKABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_triangles(
    graph: SurefootGraph,
    group: SurefootGroup,
    vertices: *const SurefootVec3,
    vertex_count: u32,
    indices: *const u32,
    triangle_count: u32,
    areas: *const u8,
    area_count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let vertices = input::points("vertices", vertices, vertex_count, limit!(MAX_TRIANGLES))?;
        let triangles = input::array("triangles", indices.cast(), triangle_count, limit!(MAX_TRIANGLES))?;
        let areas = input::array("areas", areas, area_count, limit!(MAX_TRIANGLES))?;
        Ok(graph.add_triangles(group.into(), vertices, triangles, areas)?)
    })
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_solid_options_default(
    options: *mut SurefootSolidOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, SolidOptions::default()) })
}

/// Adds an upright box, at any yaw, or a cylinder. Unlike triangles, it has no floor inside it. From
/// above, it is a wall. Not for side view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_solid(
    graph: SurefootGraph,
    group: SurefootGroup,
    options: *const SurefootSolidOptions,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.add_solid(group.into(), &input::options(options, SolidOptions::default())?)?)
    })
}

/// Adds ground to a top-down graph: a polygon, convex or not, and then any holes in it, in either
/// winding. Floors that touch or overlap are joined, and walls are cut out of them all.
///
/// `ring_sizes` says how many of `corners` the outside has, and then each hole. With a `ring_count` of
/// zero, all of them are the outside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_floor(
    graph: SurefootGraph,
    group: SurefootGroup,
    corners: *const SurefootVec3,
    count: u32,
    ring_sizes: *const u32,
    ring_count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let corners = input::points("corners", corners, count, limit!(MAX_EDGES))?;
        let sizes = input::array("ring_sizes", ring_sizes, ring_count, limit!(MAX_EDGES))?;
        Ok(graph.add_floor(group.into(), &input::rings(corners, sizes)?)?)
    })
}
