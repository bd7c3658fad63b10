//! Self-contained web pages: the replay of a run or of a recording, and the picture of a check.
//!
//! Both are one viewer, and `page/types.d.ts` describes its data. Names from users' files reach it only as
//! JSON, and its scripts only set them as text.

pub(crate) mod dot;
pub(crate) mod events;
pub(crate) mod picture;
mod pool;
mod scenery;
mod storeys;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde_json::{Value, json};

use self::dot::{Dot, changes, dots};
use self::events::Event;
use self::picture::Picture;
use crate::check::{Patch, Question, Survey};
use crate::play::Recording;
use crate::replay::Replayed;
use crate::report::Tone;
use crate::scenario::Scenario;
use crate::space::Space;
use crate::words::{rounded, word};

const TEMPLATE: &str = include_str!("../../page/page.html");
const STYLE: &str = include_str!("../../page/page.css");
/// In the order in which they need each other.
const SCRIPTS: &[&str] = &[
    include_str!("../../page/geometry.js"),
    include_str!("../../page/colors.js"),
    include_str!("../../page/model.js"),
    include_str!("../../page/dom.js"),
    include_str!("../../page/camera.js"),
    include_str!("../../page/pen.js"),
    include_str!("../../page/marks.js"),
    include_str!("../../page/draw-level.js"),
    include_str!("../../page/draw-side.js"),
    include_str!("../../page/ground.js"),
    include_str!("../../page/draw-above.js"),
    include_str!("../../page/draw-agents.js"),
    include_str!("../../page/draw-events.js"),
    include_str!("../../page/draw-check.js"),
    include_str!("../../page/scene.js"),
    include_str!("../../page/panels.js"),
    include_str!("../../page/details.js"),
    include_str!("../../page/event-list.js"),
    include_str!("../../page/legend.js"),
    include_str!("../../page/actions.js"),
    include_str!("../../page/pointer.js"),
    include_str!("../../page/controls.js"),
    include_str!("../../page/main.js"),
];

/// The replay of a run that was played with [`Detail::Replay`](crate::play::Detail::Replay).
pub fn replay(title: &str, scenario: &Scenario, recording: &Recording) -> Result<String> {
    let agents = scenario.agents.iter().map(|agent| {
        json!({
            "leader": agent.leader,
            "waypoints": dots(scenario.space, &agent.waypoints),
            "ranges": agent.brain.as_ref().map(|brain| [brain.options.alert_range, brain.options.chase_range]),
        })
    });
    let mut data = fixtures(scenario, scenario.steps);
    data["agents"] = agents.collect();
    played(title, recording, data)
}

/// The page of a game's recording that was played with [`Detail::Replay`](crate::play::Detail::Replay).
pub fn recorded(title: &str, replayed: &Replayed) -> Result<String> {
    let (times, mut data) = (&replayed.recording.times, replayed.page_data.clone());
    ensure!(times.len() > 1, "the recording has no step, so there is nothing to draw");
    data["dt"] = (times[times.len() - 1] / (times.len() - 1) as f64).into();
    data["times"] = times.iter().map(|&time| rounded(time, 4)).collect();
    played(title, &replayed.recording, data)
}

/// Adds what happened to `data`, which has the fixtures and what else is known of each agent.
fn played(title: &str, recording: &Recording, mut data: Value) -> Result<String> {
    let sights = recording.sights.as_ref().context("this run was not recorded for a replay")?;
    let (space, steps) = (recording.space, recording.times.len() - 1);
    for (agent, record) in data["agents"].as_array_mut().into_iter().flatten().zip(&recording.agents) {
        let rows = (0..steps).map(|step| record.row(step));
        agent["name"] = record.name.as_str().into();
        agent["sizes"] = json!(record.sizes);
        agent["falls"] = record.falls.iter().map(|steps| json!([steps.start, steps.end])).collect();
        agent["positions"] = changes(space, rows.clone().map(|row| row.position)).into();
        agent["wanted"] = changes(space, rows.clone().map(|row| row.wanted)).into();
        agent["facing"] = changes(space, rows.map(|row| row.facing)).into();
    }
    let falls = recording.agents.iter().enumerate().flat_map(|(agent, record)| {
        let text = "falls out of the level";
        record
            .falls
            .iter()
            .map(move |steps| Event::new(steps.start, agent, "fell out", text.into(), Tone::Bad))
    });
    let others: Vec<_> = falls.chain(recording.events.iter().filter_map(Event::of_library)).collect();
    // Within a step, changes, blocks and routes come before what they lead to.
    let mut events: Vec<_> = sights.events.iter().chain(&others).collect();
    events.sort_by_key(|event| event.step);
    data["inner"] = json!(sights.inner);
    data["events"] = json!(events);
    Ok(page(title, space, &sights.picture, steps, data))
}

/// The picture of a check: every floor in the colour of its verdict, and the findings beside it.
pub fn survey(title: &str, scenario: &Scenario, question: &Question, survey: &Survey) -> String {
    let space = scenario.space;
    let lines = |patches: &[Patch]| patches.iter().map(|patch| dots(space, &patch.0)).collect::<Vec<_>>();
    let findings = survey.findings.iter().map(|finding| {
        let (kind, floors) = (word(finding.kind), lines(&finding.floors));
        json!({ "kind": kind, "place": finding.place(space), "remedy": finding.remedy(), "floors": floors })
    });
    let mut data = fixtures(scenario, 1);
    (data["agents"], data["inner"], data["events"]) = (json!([]), json!([]), json!([]));
    data["survey"] = json!({
            "summary": survey.summary(),
            "agent": question.agent,
            "profile": scenario.settings_of(&question.profile),
            "size": [question.profile.width, question.profile.height],
            "start": Dot::new(space, survey.start),
            "exits": dots(space, &survey.exits),
            "sound": lines(&survey.sound),
            "doomed": lines(&survey.doomed),
            "findings": findings.collect::<Value>(),
    });
    page(title, space, &survey.picture, 1, data)
}

/// What a page knows of a scenario's step, obstacles, areas and platforms.
fn fixtures(scenario: &Scenario, steps: usize) -> Value {
    let space = scenario.space;
    let platforms = scenario.moving_platforms.iter().map(|platform| {
        let positions: Vec<Vec3> =
            (0..steps).map(|step| platform.tour.position(scenario.time(step))).collect();
        let (stops, positions) = (dots(space, &platform.tour.stops), dots(space, &positions));
        json!({ "name": platform.name, "width": platform.width, "stops": stops, "positions": positions })
    });
    let obstacles = scenario
        .obstacles
        .iter()
        .map(|it| json!({ "name": it.name, "known": it.known, "standable": it.standable }));
    json!({
        "dt": scenario.dt,
        "obstacles": Value::from_iter(obstacles),
        "areas": Value::from_iter(scenario.areas.iter().map(|area| area.kind)),
        "areaKinds": scenario.area_kinds,
        "platforms": Value::from_iter(platforms),
    })
}

fn page(title: &str, space: Space, picture: &Picture, steps: usize, mut data: Value) -> String {
    data["picture"] = json!(picture);
    data["storeys"] = json!(picture.storeys());
    data["space"] = json!(space);
    data["title"] = title.into();
    data["steps"] = steps.into();
    // With no `<` in it, no name can end the script element. It goes in last, so no name is taken for a marker.
    let data = data.to_string().replace('<', "\\u003c");
    let template = TEMPLATE.replace("/* STYLE */", STYLE).replace("/* SCRIPTS */", &SCRIPTS.join("\n"));
    template.replacen("/* DATA */", &data, 1)
}
