//! The changes, to a profile or to the level, that might open a way.

use surefoot::{LinkKind, Profile};

use crate::scenario::{Edit, Scenario};
use crate::words::{label, rounded, word};

/// One kind of change, in doses from the smallest to the largest. A larger dose opens all the ways that
/// a smaller one does.
pub struct Remedy {
    pub doses: Vec<Dose>,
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
    Profile(Box<dyn Fn(&mut Profile)>),
    /// An edit, and the one that undoes it.
    Level(Edit, Edit),
}

/// Everything worth trying for this profile in this level.
pub fn all(scenario: &Scenario, profile: &Profile) -> Vec<Remedy> {
    let singles = edits(scenario).into_iter().chain(abilities(scenario, profile));
    let remedies = singles.map(|dose| Remedy { doses: vec![dose] }).chain(measures(profile));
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

fn ability(need: String, lack: &str, grant: impl Fn(&mut Profile) + 'static) -> Dose {
    Dose { change: Change::Profile(Box::new(grant)), need, lack: Some(lack.into()), strain: 0.0 }
}

fn abilities(scenario: &Scenario, profile: &Profile) -> Vec<Dose> {
    use LinkKind::{Climb, Custom, Drop, Fall, Jump, Platform, Step, Teleport};
    let mut doses = Vec::new();
    if !profile.climbs {
        doses.push(ability("a climb".into(), "does not climb", |profile| profile.climbs = true));
    }
    if !profile.drops_through {
        let need = "a drop through a one-way floor".into();
        doses.push(ability(need, "does not drop through", |profile| profile.drops_through = true));
    }
    for (kind, name) in scenario.area_kinds.iter().enumerate() {
        if profile.area_costs[kind].is_infinite() {
            let need = format!("a way through {name:?}");
            doses.push(ability(need, "keeps out of it", move |profile| profile.area_costs[kind] = 1.0));
        }
    }
    for kind in [Jump, Fall, Drop, Climb, Teleport, Step, Platform, Custom] {
        if profile.link_costs[kind as usize].is_infinite() {
            let need = format!("a {} link", word(kind));
            doses.push(ability(need, "bans them", move |profile| profile.link_costs[kind as usize] = 1.0));
        }
    }
    doses
}

/// A number in a profile, and how far to try it.
struct Measure {
    need: &'static str,
    unit: &'static str,
    field: fn(&mut Profile) -> &mut f32,
    /// The gap between two tries. Negative if less opens more.
    step: f32,
    limit: f32,
    /// The change that counts as a strain of 1.
    much: f32,
}

fn measures(profile: &Profile) -> impl Iterator<Item = Remedy> {
    let Profile { jump_height, run_speed, width, height, .. } = *profile;
    let measure = |need, unit, field, step, limit, much| Measure { need, unit, field, step, limit, much };
    let highest_jump = (jump_height + 6.0).min(100.0);
    let measures = [
        measure("a jump of", " m", |p| &mut p.jump_height, 0.1, highest_jump, jump_height.max(2.0)),
        measure("a fall of", " m", |p| &mut p.max_fall, 0.1, 200.0, 20.0),
        measure(
            "a run speed of",
            " m/s",
            |p| &mut p.run_speed,
            0.5,
            (run_speed * 3.0).min(1000.0),
            run_speed,
        ),
        measure("a slope of", "°", |p| &mut p.max_slope, 1.0, 80.0, 45.0),
        measure("a step of", " m", |p| &mut p.step_height, 0.05, 0.5, 2.0),
        measure("a height of at most", " m", |p| &mut p.height, -0.05, height / 4.0 + 0.05, height),
        measure("a width of at most", " m", |p| &mut p.width, -0.05, width / 4.0 + 0.05, width),
    ];
    let mut profile = profile.clone();
    measures.into_iter().map(move |measure| measure.remedy(*(measure.field)(&mut profile)))
}

impl Measure {
    fn remedy(&self, has: f32) -> Remedy {
        let Self { need, unit, field, step, limit, much } = *self;
        // In steps, so that the values tried are round. The slack keeps out the one that it has.
        let (first, last) = ((has / step + 0.01).ceil(), (limit / step + 0.01).floor());
        let values = (first as i64..=last as i64).map(|count| rounded(count as f32 * step, 2) as f32);
        let dose = |value: f32| Dose {
            change: Change::Profile(Box::new(move |profile| *field(profile) = value)),
            need: format!("{need} {value:?}{unit}"),
            lack: Some(format!("has {has:?}")),
            strain: (value - has).abs() / much,
        };
        Remedy { doses: values.map(dose).collect() }
    }
}
