//! The keys that hold for a whole scenario: its step and the graph's options.

use anyhow::Result;
use surefoot::{GraphOptions, Rules};

use super::space::FROM_ABOVE;
use super::toml::{Field, Table, Value, keys, set_fields};

const RULE_NUMBERS: &[Field<Rules, f32>] = &[
    ("snap_distance", |rules| &mut rules.snap_distance),
    ("arrive_distance", |rules| &mut rules.arrive_distance),
    ("stopped_arrive_distance", |rules| &mut rules.stopped_arrive_distance),
    ("progress_time", |rules| &mut rules.progress_time),
    ("progress_distance", |rules| &mut rules.progress_distance),
    ("block_memory_time", |rules| &mut rules.block_memory_time),
    ("block_rest_time", |rules| &mut rules.block_rest_time),
    ("chase_time", |rules| &mut rules.chase_time),
    ("same_goal_distance", |rules| &mut rules.same_goal_distance),
    ("replan_time", |rules| &mut rules.replan_time),
    ("link_grace_time", |rules| &mut rules.link_grace_time),
    ("wait_time", |rules| &mut rules.wait_time),
    ("air_time", |rules| &mut rules.air_time),
    ("backstop_time", |rules| &mut rules.backstop_time),
    ("carve_time", |rules| &mut rules.carve_time),
    ("carve_distance", |rules| &mut rules.carve_distance),
];

const RULE_COUNTS: &[Field<Rules, u32>] = &[
    ("backstop_resets", |rules| &mut rules.backstop_resets),
    ("link_retries", |rules| &mut rules.link_retries),
];

/// The range is that of a profile's time step.
pub fn dt(value: Value) -> Result<f64> {
    value.number_that("from 0.0001 to 0.25", |dt| (0.0001..=0.25).contains(&dt))
}

pub fn options(root: &Table) -> Result<GraphOptions> {
    let space = root.whole.space;
    let mut options = GraphOptions { kind: space.kind(), axes: space.axes(), ..GraphOptions::default() };
    root.set("seed", &mut options.seed, Value::whole)?;
    root.set("threads", &mut options.threads, Value::whole)?;
    root.set("plan_budget", &mut options.plan_budget, Value::whole)?;
    if let Some(rules) = root.get("rules") {
        let rules = rules.table(&[keys(RULE_NUMBERS), keys(RULE_COUNTS)].concat())?;
        rules.only_in(FROM_ABOVE, &["carve_time", "carve_distance"])?;
        set_fields(&rules, RULE_NUMBERS, &mut options.rules, Value::not_negative)?;
        set_fields(&rules, RULE_COUNTS, &mut options.rules, Value::whole)?;
    }
    Ok(options)
}
