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
    ("air_jump_cost", |profile| &mut profile.air_jump_cost),
    ("wall_jump_cost", |profile| &mut profile.wall_jump_cost),
    ("dash_cost", |profile| &mut profile.dash_cost),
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

const ABILITIES: [&str; 3] = ["air_jumps", "wall_jump", "dash"];

const LINK_KINDS: [LinkKind; 8] = {
    use LinkKind::{Climb, Custom, Drop, Fall, Jump, Platform, Step, Teleport};
    [Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom]
};

pub fn keys() -> Vec<&'static str> {
    [toml::keys(NUMBERS), toml::keys(FLAGS), vec!["radius", "area_costs", "link_costs"], ABILITIES.into()]
        .concat()
}

pub fn read(table: &Table, area_kinds: &[String], profile: &mut ProfileOptions) -> Result<()> {
    let (other, own) =
        if table.whole.space == Space::Side { ("radius", "width") } else { ("width", "radius") };
    table.refuse(&[other], &format!("does not apply to {}: set `{own}`", table.whole.space))?;
    table.only_in(SIDE, &["corner_radius", "drops_through", "crawls"])?;
    table.only_in(SIDE, &ABILITIES)?;
    table.only_in(FROM_ABOVE, &["turn_speed"])?;
    table.only_in(MESH, &["voxel_size", "min_region_area"])?;
    table.only_in(WITH_HEIGHT, &["height", "step_height", "max_slope", "jump_height", "max_fall"])?;
    table.set("radius", &mut profile.width, |radius| {
        Ok(2.0 * radius.number_that("from 0 to 50", |radius| (0.0..=50.0).contains(&radius))? as f32)
    })?;
    for key in ["air_jump_cost", "wall_jump_cost", "dash_cost"] {
        table.read(key, |cost| cost.number_that("1 or more, or inf", |cost| cost >= 1.0))?;
    }
    set_fields(table, NUMBERS, profile, Value::limit)?;
    set_fields(table, FLAGS, profile, Value::flag)?;
    table.set("air_jumps", &mut profile.air_jumps, |count| {
        Ok(count.number_that("a whole number from 0 to 8", |count| {
            count.fract() == 0.0 && (0.0..=8.0).contains(&count)
        })? as u32)
    })?;
    table.set("wall_jump", &mut profile.wall_jump, |jump| match jump.flag() {
        Ok(false) => Ok([0.0; 2]),
        _ => jump.pair("[away, up]", Value::positive),
    })?;
    table.read("dash", |value| dash(value, profile))?;
    table.read("area_costs", |costs| area_costs(costs, area_kinds, profile))?;
    table.read("link_costs", |costs| link_costs(costs, profile))?;
    Ok(())
}

/// Some keys of a profile, and their new values.
#[derive(Clone, Debug)]
pub struct ProfileChange {
    keys: Vec<String>,
    /// A cost that is not to change is NaN here.
    values: ProfileOptions,
}

impl ProfileChange {
    pub(super) fn read(value: Value, scenario: &Scenario) -> Result<Self> {
        let (table, mut values) = (value.table(&keys())?, scenario.default_profile());
        values.area_costs.fill(f32::NAN);
        values.link_costs.fill(f32::NAN);
        read(&table, &scenario.area_kinds, &mut values)?;
        Ok(Self { keys: table.entries.iter().map(|entry| entry.key.into()).collect(), values })
    }

    /// Changes those keys, and leaves the others.
    pub fn apply(&self, profile: &mut ProfileOptions) {
        let (values, has) = (&mut self.values.clone(), |key: &str| self.keys.iter().any(|own| own == key));
        NUMBERS.iter().filter(|(key, _)| has(key)).for_each(|(_, field)| *field(profile) = *field(values));
        FLAGS.iter().filter(|(key, _)| has(key)).for_each(|(_, field)| *field(profile) = *field(values));
        for key in &self.keys {
            match key.as_str() {
                "radius" => profile.width = values.width,
                "air_jumps" => profile.air_jumps = values.air_jumps,
                "wall_jump" => profile.wall_jump = values.wall_jump,
                "dash" => (profile.dash_speed, profile.dash_time) = (values.dash_speed, values.dash_time),
                _ => {}
            }
        }
        let costs = profile.area_costs.iter_mut().chain(&mut profile.link_costs);
        let new_costs = values.area_costs.into_iter().chain(values.link_costs);
        costs.zip(new_costs).filter(|(_, new)| !new.is_nan()).for_each(|(cost, new)| *cost = new);
    }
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
    settings.extend((own.air_jumps > 0).then(|| format!("air_jumps = {}", own.air_jumps)));
    settings.extend((own.wall_jump != [0.0; 2]).then(|| format!("wall_jump = {:?}", own.wall_jump)));
    settings.extend(
        (own.dash_speed > 0.0)
            .then(|| format!("dash = {{ speed = {}, seconds = {} }}", own.dash_speed, own.dash_time)),
    );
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

fn dash(value: Value, profile: &mut ProfileOptions) -> Result<()> {
    (profile.dash_speed, profile.dash_time) = match value.flag() {
        Ok(false) => (0.0, 0.0),
        _ => {
            let table = value.table(&["speed", "seconds"])?;
            (table.need("speed")?.positive()?, table.need("seconds")?.positive()?)
        }
    };
    Ok(())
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
