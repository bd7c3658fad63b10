//! The changes, to a profile or to the level, that might open a way.

use surefoot::{LinkKind, ProfileOptions};

use crate::scenario::{Edit, Scenario};
use crate::space::Space;
use crate::words::{label, rounded, word};

/// The strain of gaining an ability, besides that of its size.
const NEW_ABILITY: f32 = 1.0;
/// Seconds that a dash lasts, for a body that has none.
const USUAL_DASH_TIME: f32 = 0.25;

/// One kind of change, in doses from the smallest to the largest. A larger dose opens all the ways that
/// a smaller one does.
pub struct Remedy {
    pub doses: Vec<Dose>,
    /// Whether it is worth naming beside a likelier one.
    pub is_an_ability: bool,
}

pub struct Dose {
    pub change: Change,
    /// What is needed, as it follows the word "needs".
    pub need: String,
    /// What there is instead.
    pub lack: Option<String>,
    /// How large a change it is, to choose the likeliest cause: 1 doubles an ability.
    pub strain: f32,
}

pub enum Change {
    Profile(Box<dyn Fn(&mut ProfileOptions)>),
    /// An edit, and the one that undoes it.
    Level(Edit, Edit),
}

/// Everything worth trying for this profile in this level.
pub fn all(scenario: &Scenario, profile: &ProfileOptions) -> Vec<Remedy> {
    let singles = edits(scenario).into_iter().chain(abilities(scenario, profile));
    let remedies = singles
        .map(|dose| Remedy { doses: vec![dose], is_an_ability: false })
        .chain(measures(scenario.space, profile));
    let remedies = remedies.chain(air_moves(scenario.space, profile));
    remedies.filter(|remedy| !remedy.doses.is_empty()).collect()
}

fn edits(scenario: &Scenario) -> Vec<Dose> {
    let dose = |edit: fn(usize, bool) -> Edit, index, on: bool, need| Dose {
        change: Change::Level(edit(index, on), edit(index, !on)),
        need,
        lack: None,
        strain: 0.0,
    };
    let mut doses = Vec::new();
    for (index, obstacle) in scenario.obstacles.iter().enumerate().filter(|(_, it)| it.present && it.known) {
        let need = format!("{} out of the way", label("obstacle", &obstacle.name, index));
        doses.push(dose(Edit::ObstaclePresent, index, false, need));
    }
    for (index, link) in scenario.links.iter().enumerate().filter(|(_, link)| !link.options.enabled) {
        doses.push(dose(
            Edit::LinkEnabled,
            index,
            true,
            format!("{} switched on", label("link", &link.name, index)),
        ));
    }
    for (index, room) in scenario.rooms.iter().enumerate().filter(|(_, room)| !room.present) {
        doses.push(dose(Edit::RoomPresent, index, true, format!("room {:?} added", room.name)));
    }
    doses
}

fn ability(need: String, lack: &str, grant: impl Fn(&mut ProfileOptions) + 'static) -> Dose {
    Dose { change: Change::Profile(Box::new(grant)), need, lack: Some(lack.into()), strain: 0.0 }
}

fn abilities(scenario: &Scenario, profile: &ProfileOptions) -> Vec<Dose> {
    use LinkKind::{Climb, Custom, Drop, Fall, Jump, Platform, Step, Teleport};
    let mut doses = Vec::new();
    if !profile.climbs {
        doses.push(ability("a climb".into(), "does not climb", |profile| profile.climbs = true));
    }
    if !profile.drops_through && scenario.space == Space::Side {
        let need = "a drop through a one-way floor".into();
        doses.push(ability(need, "does not drop through", |profile| profile.drops_through = true));
    }
    for (kind, name) in scenario.area_kinds.iter().enumerate() {
        if profile.area_costs[kind].is_infinite() {
            let need = format!("a way through {name:?}");
            doses.push(ability(need, "keeps out of it", move |profile| profile.area_costs[kind] = 1.0));
        }
    }
    type Cost = fn(&mut ProfileOptions) -> &mut f32;
    let costs: [(&str, Cost); 3] = [
        ("a jump in the air", |it| &mut it.air_jump_cost),
        ("a wall jump", |it| &mut it.wall_jump_cost),
        ("a dash", |it| &mut it.dash_cost),
    ];
    for (need, cost) in costs.into_iter().filter(|(_, cost)| cost(&mut profile.clone()).is_infinite()) {
        doses.push(ability(need.into(), "bans it", move |profile| *cost(profile) = 1.0));
    }
    for kind in [Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom] {
        if profile.link_costs[kind as usize].is_infinite() {
            let need = format!("a {} link", word(kind));
            doses.push(ability(need, "bans them", move |profile| profile.link_costs[kind as usize] = 1.0));
        }
    }
    doses
}

/// Jumps in the air, a jump from walls and a dash: a usual one for a body that has none, or else more of its own.
fn air_moves(space: Space, profile: &ProfileOptions) -> Vec<Remedy> {
    let ProfileOptions {
        air_jumps, wall_jump: [_, up], dash_speed, dash_time, jump_height, run_speed, ..
    } = *profile;
    if space != Space::Side || profile.flies || profile.crawls {
        return Vec::new();
    }
    let more_jumps = |count: u32| Dose {
        change: Change::Profile(Box::new(move |profile| profile.air_jumps = count)),
        need: if count == 1 { "a jump in the air".into() } else { format!("{count} jumps in the air") },
        lack: Some(if air_jumps == 0 { "has no jump in the air".into() } else { format!("has {air_jumps}") }),
        strain: if air_jumps == 0 { NEW_ABILITY } else { 0.0 }
            + (count - air_jumps) as f32 / (1 + air_jumps) as f32,
    };
    let counts = air_jumps + 1..=if jump_height > 0.0 { (air_jumps + 3).min(8) } else { 0 };
    let launch = rounded((2.0 * profile.gravity * jump_height.max(1.0)).sqrt(), 0) as f32;
    let wall_jump = Measure {
        need: "a wall jump that goes up at",
        unit: " m/s",
        has: if up > 0.0 { up } else { launch - 1.0 },
        set: |it, up| it.wall_jump = [if it.wall_jump[0] > 0.0 { it.wall_jump[0] } else { it.run_speed }, up],
        step: 1.0,
        limit: 1.5 * up.max(launch),
        much: up.max(launch),
    };
    let dash = Measure {
        need: "a dash of",
        unit: " m",
        has: dash_speed * dash_time,
        set: |it, length| {
            it.dash_time = if it.dash_time > 0.0 { it.dash_time } else { USUAL_DASH_TIME };
            it.dash_speed = length / it.dash_time;
        },
        step: 0.5,
        limit: dash_speed * dash_time + 2.0 * run_speed.min(10.0),
        much: (dash_speed * dash_time).max(4.0),
    };
    let remedy = |measure: Measure, is_new: bool, name: &str| {
        let as_new = |dose: Dose| Dose {
            lack: Some(format!("has no {name}")),
            strain: NEW_ABILITY + 1.0 + dose.strain,
            ..dose
        };
        let doses = measure.remedy().doses.into_iter();
        Remedy {
            doses: doses.map(|dose| if is_new { as_new(dose) } else { dose }).collect(),
            is_an_ability: true,
        }
    };
    vec![
        Remedy { doses: counts.map(more_jumps).collect(), is_an_ability: true },
        remedy(wall_jump, up == 0.0, "wall jump"),
        remedy(dash, dash_speed == 0.0, "dash"),
    ]
}

/// A number in a profile, and how far to try it.
struct Measure {
    need: &'static str,
    unit: &'static str,
    has: f32,
    set: fn(&mut ProfileOptions, f32),
    /// The gap between two tries. Negative if less opens more.
    step: f32,
    limit: f32,
    /// The change that counts as a strain of 1.
    much: f32,
}

fn measures(space: Space, profile: &ProfileOptions) -> Vec<Remedy> {
    let ProfileOptions { jump_height, max_fall, run_speed, max_slope, step_height, width, height, .. } =
        *profile;
    let remedy = |need, unit, has, set, [step, limit, much]: [f32; 3]| {
        Measure { need, unit, has, set, step, limit, much }.remedy()
    };
    let highest_jump = (jump_height + 6.0).min(100.0);
    let jump = |by| {
        let range = [by, highest_jump, jump_height.max(2.0)];
        remedy("a jump of", " m", jump_height, |p, it| p.jump_height = it, range)
    };
    let fall = |has, by, much| remedy("a fall of", " m", has, |p, it| p.max_fall = it, [by, 200.0, much]);
    let fastest = (run_speed * 3.0).min(1000.0);
    let run =
        |by| remedy("a run speed of", " m/s", run_speed, |p, it| p.run_speed = it, [by, fastest, run_speed]);
    let slope = |by| remedy("a slope of", "°", max_slope, |p, it| p.max_slope = it, [by, 80.0, 45.0]);
    let step = |by, most| remedy("a step of", " m", step_height, |p, it| p.step_height = it, [by, most, 2.0]);
    let stoop = |by: f32| {
        remedy("a height of at most", " m", height, |p, it| p.height = it, [-by, height / 4.0 + 0.05, height])
    };
    let slim =
        |need, has: f32, set, least: f32| remedy(need, " m", has, set, [-0.05, has * least + 0.05, has]);
    let shrink = |least| slim("a radius of at most", width / 2.0, |p, it| p.width = 2.0 * it, least);
    match space {
        Space::Side => {
            let narrow = slim("a width of at most", width, |p, it| p.width = it, 0.25);
            if profile.flies {
                return vec![stoop(0.05), narrow];
            }
            vec![
                jump(0.1),
                fall(max_fall, 0.1, 20.0),
                run(0.5),
                slope(1.0),
                step(0.05, 0.5),
                stoop(0.05),
                narrow,
            ]
        }
        // Each shape of body costs a bake, whose voxels shrink with its radius, so fewer are tried.
        Space::Mesh => {
            // The least jump brings drops with it, and must not seem a likelier cause than the drop itself.
            let has_no_drops = jump_height == 0.0 && max_fall.is_infinite();
            let fall = if has_no_drops { fall(0.0, 1.0, f32::MAX) } else { fall(max_fall, 1.0, 20.0) };
            vec![jump(0.5), fall, run(2.0), slope(10.0), step(0.2, height / 2.0), stoop(0.25), shrink(0.4)]
        }
        Space::TopDownXy | Space::TopDownXz => vec![shrink(0.0)],
    }
}

impl Measure {
    fn remedy(&self) -> Remedy {
        let Self { need, unit, has, set, step, limit, much } = *self;
        // In steps, so that the values tried are round. The slack keeps out the one that it has.
        let (first, last) = ((has / step + 0.01).ceil(), (limit / step + 0.01).floor());
        let values = (first as i64..=last as i64).map(|count| rounded(count as f32 * step, 2) as f32);
        let dose = |value: f32| Dose {
            change: Change::Profile(Box::new(move |profile| set(profile, value))),
            need: format!("{need} {value:?}{unit}"),
            lack: Some(format!("has {has:?}")),
            strain: (value - has).abs() / much,
        };
        Remedy { doses: values.map(dose).collect(), is_an_ability: false }
    }
}
