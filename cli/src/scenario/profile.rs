//! The keys of an agent that make its profile. The library checks their ranges.

use anyhow::Result;
use surefoot::{LinkKind, ProfileOptions};

use super::Scenario;
use super::space::{FROM_ABOVE, MESH, SIDE, WITH_HEIGHT};
use super::toml::{self, Field, Table, Value, set_fields};
use crate::space::Space;
use crate::words::{listed, word};

const NUMBERS: &[Field<ProfileOptions, f32>] = &[
    ("width", |profile| &mut profile.width),
    ("height", |profile| &mut profile.height),
    ("corner_radius", |profile| &mut profile.corner_radius),
    ("walk_speed", |profile| &mut profile.walk_speed),
    ("run_speed", |profile| &mut profile.run_speed),
    ("climb_speed", |profile| &mut profile.climb_speed),
    ("acceleration", |profile| &mut profile.acceleration),
    ("air_acceleration", |profile| &mut profile.air_acceleration),
    ("max_slope", |profile| &mut profile.max_slope),
    ("step_height", |profile| &mut profile.step_height),
    ("jump_height", |profile| &mut profile.jump_height),
    ("max_fall", |profile| &mut profile.max_fall),
    ("gravity", |profile| &mut profile.gravity),
    ("fall_gravity_scale", |profile| &mut profile.fall_gravity_scale),
    ("terminal_speed", |profile| &mut profile.terminal_speed),
    ("jump_windup", |profile| &mut profile.jump_windup),
    ("turn_speed", |profile| &mut profile.turn_speed),
    ("voxel_size", |profile| &mut profile.voxel_size),
    ("min_region_area", |profile| &mut profile.min_region_area),
];

const FLAGS: &[Field<ProfileOptions, bool>] = &[
    ("climbs", |profile| &mut profile.climbs),
    ("drops_through", |profile| &mut profile.drops_through),
    ("crawls", |profile| &mut profile.crawls),
    ("flying", |profile| &mut profile.flies),
    ("avoids_solids", |profile| &mut profile.avoids_solids),
    ("avoids_one_ways", |profile| &mut profile.avoids_one_ways),
];

const LINK_KINDS: [LinkKind; 8] = {
    use LinkKind::{Climb, Custom, Drop, Fall, Jump, Platform, Step, Teleport};
    [Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom]
};

pub fn keys() -> Vec<&'static str> {
    [toml::keys(NUMBERS), toml::keys(FLAGS), vec!["radius", "area_costs", "link_costs"]].concat()
}

pub fn read(table: &Table, area_kinds: &[String], profile: &mut ProfileOptions) -> Result<()> {
    let (other, own) =
        if table.whole.space == Space::Side { ("radius", "width") } else { ("width", "radius") };
    table.refuse(&[other], &format!("does not apply to {}: set `{own}`", table.whole.space))?;
    table.only_in(SIDE, &["corner_radius", "drops_through", "crawls"])?;
    table.only_in(FROM_ABOVE, &["turn_speed"])?;
    table.only_in(MESH, &["voxel_size", "min_region_area"])?;
    table.only_in(WITH_HEIGHT, &["height", "step_height", "max_slope", "jump_height", "max_fall"])?;
    table.set("radius", &mut profile.width, |radius| {
        Ok(2.0 * radius.number_that("from 0 to 50", |radius| (0.0..=50.0).contains(&radius))? as f32)
    })?;
    set_fields(table, NUMBERS, profile, Value::limit)?;
    set_fields(table, FLAGS, profile, Value::flag)?;
    table.read("area_costs", |costs| area_costs(costs, area_kinds, profile))?;
    table.read("link_costs", |costs| link_costs(costs, profile))?;
    Ok(())
}

/// See [`Scenario::settings_of`].
pub fn settings(profile: &ProfileOptions, scenario: &Scenario) -> Vec<String> {
    let (own, usual) = (&mut profile.clone(), &mut scenario.default_profile());
    let always: &[&str] =
        if scenario.space.is_top_down() { &["run_speed"] } else { &["height", "run_speed", "jump_height"] };
    let (size_key, size) =
        if scenario.space == Space::Side { ("width", own.width) } else { ("radius", own.width / 2.0) };
    let mut settings = vec![format!("{size_key} = {size}")];
    for (key, field) in NUMBERS.iter().filter(|(key, _)| *key != "width") {
        if always.contains(key) || field(own) != field(usual) {
            settings.push(format!("{key} = {}", field(own)));
        }
    }
    for (key, field) in FLAGS {
        if field(own) != field(usual) {
            settings.push(format!("{key} = {}", field(own)));
        }
    }
    let areas = scenario
        .area_kinds
        .iter()
        .zip(own.area_costs)
        .map(|(kind, cost)| (format!("area_costs.{kind}"), cost));
    let links = LINK_KINDS.map(|kind| (format!("link_costs.{}", word(kind)), own.link_costs[kind as usize]));
    settings.extend(
        areas.chain(links).filter(|&(_, cost)| cost != 1.0).map(|(key, cost)| format!("{key} = {cost}")),
    );
    settings
}

fn area_costs(costs: Value, kinds: &[String], profile: &mut ProfileOptions) -> Result<()> {
    for cost in costs.open_table()?.entries {
        let kind = kinds.iter().position(|kind| kind == cost.key);
        let kind =
            kind.ok_or_else(|| cost.error(format!("is not a kind of area; there are {}", listed(kinds))))?;
        profile.area_costs[kind] = cost.number_that("1 or more, or inf", |cost| cost >= 1.0)? as f32;
    }
    Ok(())
}

fn link_costs(costs: Value, profile: &mut ProfileOptions) -> Result<()> {
    let keys = LINK_KINDS.map(word);
    let costs = costs.table(&keys.each_ref().map(String::as_str))?;
    for (kind, key) in LINK_KINDS.into_iter().zip(&keys) {
        costs.set(key, &mut profile.link_costs[kind as usize], |cost| {
            Ok(cost.number_that("0.001 or more, or inf", |cost| cost >= 0.001)? as f32)
        })?;
    }
    Ok(())
}
