//! Notes the level of a recording as it changes, for its page.

use std::collections::HashMap;

use anyhow::Result;
use serde_json::{Value, json};
use surefoot::limits::AREA_KINDS;
use surefoot::replay::{PlacedPlatform, PlacedZone, Replay};

use super::cast::Cast;
use crate::lens::Lens;
use crate::level::saved::terrain;
use crate::page::dot::{Dot, dots};
use crate::page::events::Event;
use crate::play::Sights;
use crate::report::Tone;

/// An obstacle or an area. Those that have one slot in turn, and are alike, are drawn as one.
struct Zone {
    last: PlacedZone,
    /// Among the obstacles, or among the areas.
    place: usize,
    is_present: bool,
}

struct Platform {
    slot: usize,
    width: f32,
    stops: Vec<Dot>,
    /// One for each step. None while it is not there.
    positions: Vec<Option<Dot>>,
}

#[derive(Default)]
pub(super) struct LevelWatch {
    zones: Vec<Zone>,
    /// Places in that list, by slot, kind of area and whether it is a crate.
    places: HashMap<(usize, Option<usize>, bool), usize>,
    /// How many of them are obstacles, and how many areas.
    counts: [usize; 2],
    platforms: Vec<Platform>,
    /// The last step that was noted.
    step: Option<usize>,
    /// How many agents there have been so far.
    members: usize,
    /// What has been done since the last step.
    is_committed: bool,
    is_restored: bool,
    is_edited: bool,
}

impl LevelWatch {
    pub fn note_call(&mut self, method: &str) {
        self.is_committed |= method == "commit";
        self.is_restored |= method == "restore";
        self.is_edited |= ["commit", "restore", "create_platform", "destroy_platform"].contains(&method)
            || (method.contains("link") && method != "finish_link")
            || method.contains("profile");
    }

    pub fn note_step(
        &mut self,
        replay: &Replay,
        cast: &mut Cast,
        (step, time): (usize, f64),
        sights: &mut Sights,
    ) -> Result<()> {
        let (graph, lens) = (replay.graph(), Lens::of(replay.graph()));
        let has_newcomers = std::mem::replace(&mut self.members, cast.members.len()) < cast.members.len();
        cast.measure(graph)?;
        if has_newcomers {
            sights.give_bakes(graph, &cast.profiles(graph), step)?;
        }
        if self.step.replace(step) == Some(step) {
            return Ok(());
        }
        let is_committed = std::mem::take(&mut self.is_committed);
        if step == 0 || is_committed {
            sights.picture.note_terrain(&terrain(graph)?, lens.space, step);
        }
        if is_committed {
            sights.events.push(Event::of_change(step, "geometry is committed".into(), Vec::new()));
        }
        if std::mem::take(&mut self.is_restored) {
            sights.events.push(Event::about(
                step,
                None,
                "restore",
                "a snapshot is restored".into(),
                Tone::Minor,
            ));
        }
        self.note_platforms(replay.platforms(), lens, step);
        if self.note_zones(replay.zones(), lens, step, sights) | std::mem::take(&mut self.is_edited) {
            sights.stir(time + f64::from(2.0 * replay.step().dt + graph.options().rules.carve_time));
        }
        if sights.is_due_a_look(step) {
            sights.note_bakes(graph, &cast.profiles(graph), (step, time))?;
        }
        Ok(())
    }

    /// Says whether any has changed.
    fn note_zones(&mut self, present: Vec<PlacedZone>, lens: Lens, step: usize, sights: &mut Sights) -> bool {
        let were_present =
            Vec::from_iter(self.zones.iter_mut().map(|zone| std::mem::take(&mut zone.is_present)));
        for zone in present {
            let index =
                *self.places.entry((zone.slot, zone.area, zone.is_standable)).or_insert(self.zones.len());
            if let Some(known) = self.zones.get_mut(index) {
                (known.last, known.is_present) = (zone, true);
            } else {
                let count = &mut self.counts[usize::from(zone.area.is_some())];
                self.zones.push(Zone {
                    last: zone,
                    place: std::mem::replace(count, *count + 1),
                    is_present: true,
                });
            }
        }
        let mut has_changed = false;
        for (index, Zone { last, place, is_present }) in self.zones.iter().enumerate() {
            let (mut outline, is_area) = (dots(lens.space, &lens.points(&last.outline)), last.area.is_some());
            let top = lens.space.height(lens.point(last.top));
            has_changed |=
                sights.picture.note_zone((is_area, *place), step, outline.clone(), top, *is_present);
            if step > 0 && were_present.get(index).is_some_and(|&was| was) != *is_present {
                let (noun, verb) = (
                    if is_area { "area" } else { "obstacle" },
                    if *is_present { "appears" } else { "is removed" },
                );
                outline.extend(outline.first().copied());
                sights.events.push(Event::of_change(step, format!("an {noun} {verb}"), outline));
            }
        }
        has_changed
    }

    fn note_platforms(&mut self, present: Vec<PlacedPlatform>, lens: Lens, step: usize) {
        for PlacedPlatform { slot, position, width, stops } in present {
            let (width, stops) = (lens.metres(width), dots(lens.space, &lens.points(&stops)));
            let known =
                self.platforms.iter().position(|it| (it.slot, it.width, &it.stops) == (slot, width, &stops));
            let index = known.unwrap_or_else(|| {
                self.platforms.push(Platform { slot, width, stops, positions: Vec::new() });
                self.platforms.len() - 1
            });
            self.platforms[index].positions.resize(step, None);
            self.platforms[index].positions.push(Some(Dot::new(lens.space, lens.point(position))));
        }
    }

    /// What the page has to know of the obstacles, the areas and the platforms.
    pub fn finish(self) -> Value {
        let zones = self.zones.iter().map(|zone| &zone.last);
        let obstacles = zones.clone().filter(|it| it.area.is_none());
        let obstacles =
            obstacles.map(|it| json!({ "name": null, "known": true, "standable": it.is_standable }));
        let areas = Vec::from_iter(zones.filter_map(|it| it.area));
        let kinds = areas.iter().filter(|&&kind| kind < AREA_KINDS).max().map_or(0, |last| last + 1);
        let platforms = self.platforms.iter().map(|Platform { width, stops, positions, .. }| {
            json!({ "name": null, "width": width, "stops": stops, "positions": positions })
        });
        json!({
            "obstacles": Value::from_iter(obstacles),
            "areas": areas,
            "areaKinds": Value::from_iter((0..kinds).map(|kind| format!("area kind {kind}"))),
            "platforms": Value::from_iter(platforms),
        })
    }
}
