//! The stored form of a graph's options and of a profile. Both are checked as a caller's would be.

use crate::agent::rules::Rules;
use crate::api::options::GraphOptions;
use crate::base::bytes::{Reader, Writer};
use crate::base::error::Result;
use crate::geometry::frame::{Axes, GraphKind};
use crate::space::ProfileOptions;

const KINDS: [GraphKind; 3] = [GraphKind::Side, GraphKind::Mesh, GraphKind::TopDown];
const AXES: [Axes; 3] = [Axes::YUp, Axes::YDown, Axes::ZUp];

fn rule_numbers(rules: &mut Rules) -> [&mut f32; 14] {
    [
        &mut rules.snap_distance,
        &mut rules.arrive_distance,
        &mut rules.stopped_arrive_distance,
        &mut rules.progress_time,
        &mut rules.progress_distance,
        &mut rules.block_memory_time,
        &mut rules.same_goal_distance,
        &mut rules.replan_time,
        &mut rules.link_grace_time,
        &mut rules.wait_time,
        &mut rules.air_time,
        &mut rules.backstop_time,
        &mut rules.carve_time,
        &mut rules.carve_distance,
    ]
}

pub(super) fn write_options(out: &mut Writer, options: &GraphOptions) {
    let mut rules = options.rules;
    out.choice(&KINDS, options.kind);
    out.choice(&AXES, options.axes);
    out.put(options.units_per_metre);
    out.put(options.seed);
    out.all([options.event_capacity, options.plan_budget, rules.backstop_resets, rules.link_retries]);
    out.all(rule_numbers(&mut rules).map(|number| *number));
    out.all([rules.block_rest_time, rules.chase_time]);
}

pub(super) fn read_options(input: &mut Reader, version: u32) -> Result<GraphOptions> {
    let mut options = GraphOptions {
        kind: input.choice("the graph's kind", &KINDS)?,
        axes: input.choice("the graph's axes", &AXES)?,
        units_per_metre: input.get()?,
        seed: input.get()?,
        event_capacity: input.get()?,
        plan_budget: input.get()?,
        rules: Rules { backstop_resets: input.get()?, link_retries: input.get()?, ..Rules::default() },
        ..GraphOptions::default()
    };
    for number in rule_numbers(&mut options.rules) {
        *number = input.get()?;
    }
    if version >= 2 {
        (options.rules.block_rest_time, options.rules.chase_time) = (input.get()?, input.get()?);
    }
    options.check()?;
    Ok(options)
}

fn profile_numbers(profile: &mut ProfileOptions) -> impl Iterator<Item = &mut f32> {
    let numbers = [
        &mut profile.width,
        &mut profile.height,
        &mut profile.walk_speed,
        &mut profile.run_speed,
        &mut profile.climb_speed,
        &mut profile.acceleration,
        &mut profile.air_acceleration,
        &mut profile.max_slope,
        &mut profile.step_height,
        &mut profile.jump_height,
        &mut profile.max_fall,
        &mut profile.gravity,
        &mut profile.fall_gravity_scale,
        &mut profile.terminal_speed,
        &mut profile.jump_windup,
        &mut profile.time_step,
        &mut profile.turn_speed,
        &mut profile.voxel_size,
        &mut profile.min_region_area,
    ];
    numbers.into_iter().chain(&mut profile.area_costs).chain(&mut profile.link_costs)
}

fn ability_numbers(profile: &mut ProfileOptions) -> impl Iterator<Item = &mut f32> {
    let numbers = [
        &mut profile.dash_speed,
        &mut profile.dash_time,
        &mut profile.air_jump_cost,
        &mut profile.wall_jump_cost,
        &mut profile.dash_cost,
    ];
    numbers.into_iter().chain(&mut profile.wall_jump)
}

pub(super) fn write_profile(out: &mut Writer, profile: &ProfileOptions) {
    let has_abilities = |profile: &mut ProfileOptions| {
        profile.air_jumps > 0 || ability_numbers(profile).ne(ability_numbers(&mut ProfileOptions::default()))
    };
    let has_abilities = has_abilities(&mut profile.clone());
    out.flags([
        profile.climbs,
        profile.drops_through,
        profile.crawls,
        profile.flies,
        profile.avoids_solids,
        profile.avoids_one_ways,
        has_abilities,
    ]);
    out.all(profile_numbers(&mut profile.clone()).map(|number| *number));
    out.put(profile.corner_radius);
    if has_abilities {
        out.all(ability_numbers(&mut profile.clone()).map(|number| *number));
        out.put(profile.air_jumps);
    }
}

pub(super) fn read_profile(input: &mut Reader, version: u32) -> Result<ProfileOptions> {
    let [climbs, drops_through, crawls, flies, avoids_solids, avoids_one_ways, has_abilities] =
        input.flags()?;
    let mut profile = ProfileOptions {
        climbs,
        drops_through,
        crawls,
        flies,
        avoids_solids,
        avoids_one_ways,
        ..ProfileOptions::default()
    };
    for number in profile_numbers(&mut profile) {
        *number = input.get()?;
    }
    if version >= 2 {
        profile.corner_radius = input.get()?;
    }
    if has_abilities {
        for number in ability_numbers(&mut profile) {
            *number = input.get()?;
        }
        profile.air_jumps = input.get()?;
    }
    Ok(profile)
}
