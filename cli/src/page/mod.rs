//! Self-contained web pages: the replay of a run, and the picture of a check.
//!
//! Both are one viewer. Names from users' files reach it only as JSON, and its scripts only set them as text.

pub(crate) mod drawing;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use self::drawing::{dot, dots, lines};
use crate::check::Survey;
use crate::play::Recording;
use crate::report::describe;
use crate::scenario::Scenario;
use crate::words::word;

const TEMPLATE: &str = include_str!("../../page/page.html");
const STYLE: &str = include_str!("../../page/page.css");
/// In the order in which they need each other.
const SCRIPTS: [&str; 7] = [
    include_str!("../../page/model.js"),
    include_str!("../../page/camera.js"),
    include_str!("../../page/pen.js"),
    include_str!("../../page/draw-level.js"),
    include_str!("../../page/draw-agents.js"),
    include_str!("../../page/panels.js"),
    include_str!("../../page/main.js"),
];

/// The replay of a run that was played with [`Detail::Replay`](crate::play::Detail::Replay).
pub fn replay(title: &str, scenario: &Scenario, recording: &Recording) -> Result<String> {
    let sights = recording.sights.as_ref().context("this run was not recorded for a replay")?;
    let mut data = serde_json::to_value(sights)?;
    let agents = scenario.agents.iter().zip(&recording.agents).map(|(agent, record)| {
        json!({
            "name": agent.name,
            "size": dot(agent.size()),
            "waypoints": dots(&agent.waypoints),
            "ranges": agent.brain.as_ref().map(|brain| [brain.options.alert_range, brain.options.chase_range]),
            "positions": record.trace.iter().map(|row| dot(row.position)).collect::<Vec<_>>(),
            "wanted": record.trace.iter().map(|row| dot(row.wanted)).collect::<Vec<_>>(),
        })
    });
    let events = recording.events.iter().filter_map(|event| {
        let (text, tone) = describe(event.kind)?;
        Some(json!({ "step": event.step, "agent": event.agent, "text": text, "tone": tone }))
    });
    data["agents"] = agents.collect();
    data["events"] = events.collect();
    Ok(page(title, scenario, scenario.steps, data))
}

/// The picture of a check: every floor in the colour of its verdict, and the findings beside it.
pub fn survey(title: &str, scenario: &Scenario, survey: &Survey) -> String {
    let findings = survey.findings.iter().map(|finding| {
        let (kind, floors) = (word(finding.kind), lines(&finding.floors));
        json!({ "kind": kind, "place": finding.place(), "cause": finding.cause, "floors": floors })
    });
    let picture = &survey.picture;
    let data = json!({
        "scenery": [[0, 0]],
        "sceneries": [picture.scenery],
        "fixtures": [[0, picture.fixtures]],
        "bakes": [picture.bake],
        "agents": [],
        "events": [],
        "survey": {
            "summary": survey.summary(),
            "start": dot(survey.start),
            "sound": lines(&survey.sound),
            "doomed": lines(&survey.doomed),
            "findings": findings.collect::<Value>(),
        },
    });
    page(title, scenario, 1, data)
}

fn page(title: &str, scenario: &Scenario, steps: usize, mut data: Value) -> String {
    let platforms = scenario.moving_platforms.iter().map(|platform| {
        let positions: Vec<_> = (0..steps).map(|step| dot(platform.position(scenario.time(step)))).collect();
        let stops = dots(&platform.stops);
        json!({ "name": platform.name, "width": platform.width, "stops": stops, "positions": positions })
    });
    data["title"] = title.into();
    data["dt"] = scenario.dt.into();
    data["steps"] = steps.into();
    data["areaKinds"] = json!(scenario.area_kinds);
    data["platforms"] = platforms.collect();
    // With no `<` in it, no name can end the script element. It goes in last, so no name is taken for a marker.
    let data = data.to_string().replace('<', "\\u003c");
    let template = TEMPLATE.replace("/* STYLE */", STYLE).replace("/* SCRIPTS */", &SCRIPTS.join("\n"));
    template.replacen("/* DATA */", &data, 1)
}
