//! What a game places in a level without a commit: links, obstacles, areas and platforms.

use super::prelude::*;
use crate::{AreaOptions, LinkOptions, ObstacleOptions, PlatformOptions};

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_link_options_default(
    options: *mut SurefootLinkOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, LinkOptions::default()) })
}

/// Creates a link with two or more stops. It leads from each stop to every later one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_link_create(
    graph: SurefootGraph,
    options: *const SurefootLinkOptions,
    stops: *const SurefootVec3,
    count: u32,
    link: *mut SurefootLink,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, LinkOptions::default())?;
        let stops = input::points("stops", stops, count, limit!(MAX_STOPS))?;
        Out::new("link", link)?.write(graph.create_link(&options, stops)?)
    })
}

/// Switches a link on or off.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_link_set_enabled(
    graph: SurefootGraph,
    link: SurefootLink,
    enabled: SurefootBool,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_link_enabled(link.native(), enabled != 0)?))
}

/// Sets the cost, in seconds, from one stop to the next. A negative cost stands for the time that
/// crossing takes.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_link_set_cost(
    graph: SurefootGraph,
    link: SurefootLink,
    cost: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.set_link_cost(link.native(), link_cost(cost))?))
}

/// Destroys a link. Routes that used it are planned again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_link_destroy(graph: SurefootGraph, link: SurefootLink) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_link(link.native())?))
}

/// Reads the tag that the link was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_link_tag(
    graph: SurefootGraph,
    link: SurefootLink,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(link.native())?) })
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_obstacle_options_default(
    options: *mut SurefootObstacleOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, ObstacleOptions::default()) })
}

/// Creates an obstacle, such as a closed door. Routes through it are planned again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_obstacle_create(
    graph: SurefootGraph,
    options: *const SurefootObstacleOptions,
    obstacle: *mut SurefootObstacle,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, ObstacleOptions::default())?;
        Out::new("obstacle", obstacle)?.write(graph.create_obstacle(&options)?)
    })
}

/// Moves, resizes or turns an obstacle. The box and `yaw` are as in its options.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_obstacle_move(
    graph: SurefootGraph,
    obstacle: SurefootObstacle,
    min: SurefootVec3,
    max: SurefootVec3,
    yaw: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.move_obstacle(obstacle.native(), min.into(), max.into(), yaw)?))
}

/// Destroys an obstacle. Moves whose goal was out of reach look again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_obstacle_destroy(
    graph: SurefootGraph,
    obstacle: SurefootObstacle,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_obstacle(obstacle.native())?))
}

/// Reads the tag that the obstacle was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_obstacle_tag(
    graph: SurefootGraph,
    obstacle: SurefootObstacle,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(obstacle.native())?) })
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_area_options_default(
    options: *mut SurefootAreaOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, AreaOptions::default()) })
}

/// Creates an area, which each profile prices or bans by its kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_area_create(
    graph: SurefootGraph,
    options: *const SurefootAreaOptions,
    area: *mut SurefootArea,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, AreaOptions::default())?;
        Out::new("area", area)?.write(graph.create_area(&options)?)
    })
}

/// Moves, resizes or turns an area. The box and `yaw` are as in its options.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_area_move(
    graph: SurefootGraph,
    area: SurefootArea,
    min: SurefootVec3,
    max: SurefootVec3,
    yaw: f32,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.move_area(area.native(), min.into(), max.into(), yaw)?))
}

/// Destroys an area. Moves whose goal was out of reach look again.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_area_destroy(graph: SurefootGraph, area: SurefootArea) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_area(area.native())?))
}

/// Reads the tag that the area was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_area_tag(
    graph: SurefootGraph,
    area: SurefootArea,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(area.native())?) })
}

/// Fills the first `size` bytes of `options` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_platform_options_default(
    options: *mut SurefootPlatformOptions,
    size: u32,
) -> SurefootStatus {
    guard(|| unsafe { output::defaults(options, size, PlatformOptions::default()) })
}

/// Creates a moving platform. `stops` are where the middle of its top rests: agents board and leave
/// there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_platform_create(
    graph: SurefootGraph,
    options: *const SurefootPlatformOptions,
    stops: *const SurefootVec3,
    count: u32,
    platform: *mut SurefootPlatform,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, PlatformOptions::default())?;
        let stops = input::points("stops", stops, count, limit!(MAX_STOPS))?;
        Out::new("platform", platform)?.write(graph.create_platform(&options, stops)?)
    })
}

/// Says where the middle of a platform's top is now. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_platform_move(
    graph: SurefootGraph,
    platform: SurefootPlatform,
    position: SurefootVec3,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.move_platform(platform.native(), position.into())?))
}

/// Destroys a moving platform.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_platform_destroy(
    graph: SurefootGraph,
    platform: SurefootPlatform,
) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_platform(platform.native())?))
}

/// Reads the tag that the platform was created with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_platform_tag(
    graph: SurefootGraph,
    platform: SurefootPlatform,
    tag: *mut u64,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe { Out::new("tag", tag)?.write(graph.tag(platform.native())?) })
}
