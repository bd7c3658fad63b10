//! Profiles, and what was baked for them.

use super::prelude::*;
use crate::ProfileOptions;
use crate::base::check;

/// Fills the first `size` bytes of `options` with the defaults for a graph of this scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_options_default(
    options: *mut SurefootProfileOptions,
    size: u32,
    units_per_metre: f32,
) -> SurefootStatus {
    guard(|| unsafe {
        check::positive("units_per_metre", units_per_metre)?;
        output::defaults(options, size, ProfileOptions::in_units(units_per_metre))
    })
}

/// The same, for a person on a navigation mesh: 1 m wide and 2 m tall, who takes steps of 0.4 m and
/// slopes of 45 degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_options_person(
    options: *mut SurefootProfileOptions,
    size: u32,
    units_per_metre: f32,
) -> SurefootStatus {
    guard(|| unsafe {
        check::positive("units_per_metre", units_per_metre)?;
        output::defaults(options, size, ProfileOptions::person(units_per_metre))
    })
}

/// Creates a profile, which cannot be changed afterwards. Each new shape or ability costs a bake, so
/// share one profile among all the agents of a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_create(
    graph: SurefootGraph,
    options: *const SurefootProfileOptions,
    profile: *mut SurefootProfile,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let options = input::options(options, ProfileOptions::in_units(graph.options().units_per_metre))?;
        Out::new("profile", profile)?.write(graph.create_profile(&options)?)
    })
}

/// Destroys a profile. It is refused while an agent uses it.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_profile_destroy(graph: SurefootGraph, profile: SurefootProfile) -> SurefootStatus {
    with_graph(graph, |graph| Ok(graph.destroy_profile(profile.native())?))
}

/// Lists where this body can walk in side view. `count` is written even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_spans(
    graph: SurefootGraph,
    profile: SurefootProfile,
    parts: *mut SurefootSpanPart,
    capacity: u32,
    part_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (parts, count) =
            (OutArray::sized("parts", parts, capacity, part_size)?, Out::new("count", count)?);
        parts.write_counted(graph.spans(profile.native())?.into_iter(), count)
    })
}

/// Lists the polygons of this body's navigation mesh, closed ones too, side by side. `count` is written
/// even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_polygons(
    graph: SurefootGraph,
    profile: SurefootProfile,
    sides: *mut SurefootPolygonSide,
    capacity: u32,
    side_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (sides, count) =
            (OutArray::sized("sides", sides, capacity, side_size)?, Out::new("count", count)?);
        sides.write_counted(polygon_sides(&graph.polygons(profile.native())?).into_iter(), count)
    })
}

/// Lists this body's jumps, falls and other links. `count` is written even if `capacity` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_profile_links(
    graph: SurefootGraph,
    profile: SurefootProfile,
    parts: *mut SurefootLinkPart,
    capacity: u32,
    part_size: u32,
    count: *mut u32,
) -> SurefootStatus {
    with_graph(graph, |graph| unsafe {
        let (parts, count) =
            (OutArray::sized("parts", parts, capacity, part_size)?, Out::new("count", count)?);
        parts.write_counted(link_parts(&graph.links(profile.native())?).into_iter(), count)
    })
}
