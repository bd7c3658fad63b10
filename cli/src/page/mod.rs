//! Self-contained web pages: the replay of a run, and the picture of a check.
//!
//! Both are one viewer, and `page/types.d.ts` describes its data. Names from users' files reach it only as
//! JSON, and its scripts only set them as text.

pub(crate) mod dot;
pub(crate) mod events;
pub(crate) mod picture;
mod pool;
mod scenery;
mod storeys;

use anyhow::{Context, Result};
use glam::Vec3;
use serde_json::{Value, json};

use self::dot::{Dot, changes, dots};
use self::events::Event;
use self::picture::Picture;
use crate::check::{Patch, Question, Survey};
use crate::play::Recording;
use crate::report::Tone;
use crate::scenario::Scenario;
use crate::words::word;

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
    include_str!("../../page/event-list.js"),
    include_str!("../../page/legend.js"),
    include_str!("../../page/actions.js"),
    include_str!("../../page/pointer.js"),
    include_str!("../../page/controls.js"),
    include_str!("../../page/main.js"),
];

/// The replay of a run that was played with [`Detail::Replay`](crate::play::Detail::Replay).
pub fn replay(title: &str, scenario: &Scenario, recording: &Recording) -> Result<String> {
    let sights = recording.sights.as_ref().context("this run was not recorded for a replay")?;
    let space = scenario.space;
    let agents = scenario.agents.iter().zip(&recording.agents).map(|(agent, record)| {
        json!({
            "name": agent.name,
            "leader": agent.leader,
            "size": agent.size().to_array(),
            "waypoints": dots(space, &agent.waypoints),
            "ranges": agent.brain.as_ref().map(|brain| [brain.options.alert_range, brain.options.chase_range]),
            "falls": record.falls.iter().map(|steps| [steps.start, steps.end]).collect::<Vec<_>>(),
            "positions": changes(space, record.trace.iter().map(|row| row.position)),
            "wanted": changes(space, record.trace.iter().map(|row| row.wanted)),
            "facing": changes(space, record.trace.iter().map(|row| row.facing)),
        })
    });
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
    let mut data = json!({ "inner": sights.inner });
    data["agents"] = agents.collect();
    data["events"] = json!(events);
    Ok(page(title, scenario, &sights.picture, scenario.steps, data))
}

/// The picture of a check: every floor in the colour of its verdict, and the findings beside it.
pub fn survey(title: &str, scenario: &Scenario, question: &Question, survey: &Survey) -> String {
    let space = scenario.space;
    let lines = |patches: &[Patch]| patches.iter().map(|patch| dots(space, &patch.0)).collect::<Vec<_>>();
    let findings = survey.findings.iter().map(|finding| {
        let (kind, floors) = (word(finding.kind), lines(&finding.floors));
        json!({ "kind": kind, "place": finding.place(space), "remedy": finding.remedy(), "floors": floors })
    });
    let data = json!({
        "agents": [],
        "inner": [],
        "events": [],
        "survey": {
            "summary": survey.summary(),
            "agent": question.agent,
            "profile": scenario.settings_of(&question.profile),
            "size": [question.profile.width, question.profile.height],
            "start": Dot::new(space, survey.start),
            "exits": dots(space, &survey.exits),
            "sound": lines(&survey.sound),
            "doomed": lines(&survey.doomed),
            "findings": findings.collect::<Value>(),
        },
    });
    page(title, scenario, &survey.picture, 1, data)
}

fn page(title: &str, scenario: &Scenario, picture: &Picture, steps: usize, mut data: Value) -> String {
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
    data["picture"] = json!(picture);
    data["storeys"] = json!(picture.storeys());
    data["obstacles"] = obstacles.collect();
    data["areas"] = scenario.areas.iter().map(|area| area.kind).collect();
    data["space"] = json!(space);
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
