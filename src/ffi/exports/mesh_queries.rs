//! Questions that only a navigation mesh can answer.

use super::prelude::*;

/// Finds the point of the mesh that is nearest to `position`. If none is within `max_distance`, `found`
/// is false and `point` is not written.
///
/// Like the next two, it is refused in side view. It heeds obstacles and banned areas, and not links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_nearest_point(
    graph: SurefootGraph,
    profile: SurefootProfile,
    position: SurefootVec3,
    max_distance: f32,
    point: *mut SurefootMeshPoint,
    point_size: u32,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let point = OutOption::sized("point", point, point_size, found)?;
        point.write(graph.nearest_point(profile.native(), position.into(), max_distance)?)
    })
}

/// Walks along the surface from `from` straight towards `to`, whose height does not matter. `point` is
/// where that ends, with a normal if an edge stopped it. If the start is not near the mesh, `found` is
/// false and `point` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_raycast(
    graph: SurefootGraph,
    profile: SurefootProfile,
    from: SurefootVec3,
    to: SurefootVec3,
    point: *mut SurefootMeshPoint,
    point_size: u32,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let point = OutOption::sized("point", point, point_size, found)?;
        point.write(graph.raycast(profile.native(), from.into(), to.into())?)
    })
}

/// Finds the nearest edge of the mesh, on the storey of `position`. If that is not near the mesh, `found`
/// is false and `point` is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_nearest_edge(
    graph: SurefootGraph,
    profile: SurefootProfile,
    position: SurefootVec3,
    point: *mut SurefootMeshPoint,
    point_size: u32,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let point = OutOption::sized("point", point, point_size, found)?;
        point.write(graph.nearest_edge(profile.native(), position.into())?)
    })
}
