//! Geometry, and the groups that hold it.

use super::prelude::*;
use crate::{TileKind, TileOptions};

/// Adds a floor, a wall or a ceiling. `kind` is a `SurefootSegmentKind`. Segments that meet at their
/// ends are joined. From above, it is a wall. Not for a 3D mesh.
///
/// Like all geometry, it is seen after the next commit. It goes in `group`, or with a null group stays
/// for good.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_add_segment(
    graph: SurefootGraph,
    group: SurefootGroup,
    from: SurefootVec3,
    to: SurefootVec3,
    kind: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| {
        Ok(graph.add_segment(group.into(), from.into(), to.into(), Decode::decode("kind", kind)?)?)
    })
}

/// Adds a solid box, from its corner with the least coordinates to that with the greatest.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_add_box(
    graph: SurefootGraph,
    group: SurefootGroup,
    min: SurefootVec3,
    max: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.add_box(group.into(), min.into(), max.into())?))
}

/// Adds a solid polygon of three or more corners, in either winding. Not for a 3D mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_polygon(
    graph: SurefootGraph,
    group: SurefootGroup,
    corners: *const SurefootVec3,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let corners = input::points("corners", corners, count, limit!(MAX_EDGES))?;
        Ok(graph.add_polygon(group.into(), corners)?)
    })
}

/// Adds a ladder, for the profiles that climb. Side view only.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_add_ladder(
    graph: SurefootGraph,
    group: SurefootGroup,
    bottom: SurefootVec3,
    top: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.add_ladder(group.into(), bottom.into(), top.into())?))
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_tile_options_default(
    options: *mut SurefootTileOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, TileOptions::default()) })
}

/// Adds a grid of `count` cells, row after row. Each is a `SurefootTileKind`. Not for a 3D mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_add_tiles(
    graph: SurefootGraph,
    group: SurefootGroup,
    options: *const SurefootTileOptions,
    tiles: *const u8,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, TileOptions::default())?;
        Ok(graph.add_tiles(group.into(), &options, &tile_kinds(tiles, count)?)?)
    })
}

/// Sets `count` cells, in rows of `columns`, of a grid that was added to this group: to dig or to build. `first` is
/// any point in the first of them. They must fit in that grid, and count from the next commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_set_tiles(
    graph: SurefootGraph,
    group: SurefootGroup,
    first: SurefootVec3,
    columns: u32,
    tiles: *const u8,
    count: u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        Ok(graph.set_tiles(group.into(), first.into(), columns, &tile_kinds(tiles, count)?)?)
    })
}

unsafe fn tile_kinds(tiles: *const u8, count: u32) -> Result<Vec<TileKind>> {
    let tiles = unsafe { input::array("tiles", tiles, count, limit!(MAX_TILES))? };
    tiles.iter().map(|&tile| TileKind::decode("a tile", tile.into())).collect()
}

/// Publishes all changes to the geometry at once, baking only near them. Queries need one commit first.
/// Links, obstacles, areas and platforms need none.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_graph_commit(graph: SurefootGraph) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.commit()?))
}

/// Reads how much is done, from 0 to 1, of the bake that another thread is running in
/// `surefoot_graph_commit` or `surefoot_profile_create`. If there is none, `found` is false and `fraction`
/// is not written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_bake_progress(
    graph: SurefootGraph,
    fraction: *mut f32,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        OutOption::new("fraction", fraction, found)?.write(graph.bake_progress())
    })
}

/// Asks that bake to stop, and writes whether there was one. Unless it was all but over, its call fails
/// with `SUREFOOT_STATUS_CANCELLED`, and the geometry waits for the next commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_graph_cancel_bake(
    graph: SurefootGraph,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("found", found)?.write(graph.cancel_bake()) })
}

/// Creates an empty group of geometry. `tag` is the caller's own number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_group_create(
    graph: SurefootGraph,
    tag: u64,
    group: *mut SurefootGroup,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("group", group)?.write(graph.create_group(tag)?) })
}

/// Removes a group's geometry, from the next commit on, and keeps the group.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_group_clear(graph: SurefootGraph, group: SurefootGroup) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.clear_group(group.native())?))
}

/// Destroys a group. Its geometry goes at the next commit.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_group_destroy(graph: SurefootGraph, group: SurefootGroup) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_group(group.native())?))
}

/// Finds the box round a group's geometry. For an empty group `found` is false, and `bounds` is not
/// written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_group_bounds(
    graph: SurefootGraph,
    group: SurefootGroup,
    bounds: *mut SurefootBounds,
    found: *mut SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        OutOption::new("bounds", bounds, found)?.write(graph.group_bounds(group.native())?)
    })
}

/// Reads the tag that the group was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_group_tag(
    graph: SurefootGraph,
    group: SurefootGroup,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(group.native())?) })
}
