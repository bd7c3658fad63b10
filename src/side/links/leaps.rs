//! Generates the falls, drops and jumps that start in one part of the level.

use std::cell::LazyCell;
use std::ops::Range;

use super::Scene;
use super::abilities::Branches;
use super::fit::{Candidate, Fitter, LAST_RESORT, MARGINS};
use super::plane::Waypoint;
use super::prune::LEAST_SAVING;
use super::scout::{Landing, Opening, Scout};
use super::takeoff::Takeoff;
use crate::geometry::{EPSILON, Interval, Rect, Vec2};
use crate::side::body::{self, SEAM, SKIN};
use crate::side::span::Span;
use crate::side::tiled_floors::Made;
use crate::space::{Abilities, Ballistics, Launch, Link};

/// A flight is not looked into if one as safe takes off and lands within this many metres of it.
const ALIKE: f64 = 1.0;
/// Metres between take-off points on a slope.
const SLOPE_SPACING: f64 = 1.0;
/// Metres between straight jumps or drops through a one-way floor. Each can slide this far either way.
const STRAIGHT_SPACING: f64 = 2.0;
/// About how many metres one strength of jump is above the next.
const JUMP_SPACING: f64 = 0.9;
/// A drop passes the one-way floors within this many metres, since a game may not tell them from the first.
const DROP_DEPTH: f64 = 0.25;
/// It can be made to stop at one that is at least this many metres down.
const SHALLOWEST_DROP: f64 = 0.08;

pub(super) struct Found {
    pub link: Link,
    pub spans: [u32; 2],
    /// Its place in [`MARGINS`], or past them all for a last resort, so that a softer landing is still looked for.
    margin: usize,
}

pub(in crate::side) struct Leaper<'a> {
    pub scene: Scene<'a>,
    scout: Scout<'a>,
    fitter: Fitter<'a>,
    corridor: Vec<Opening>,
    /// The range of x that it is making links for.
    home: Interval,
    pub(super) found: Vec<Found>,
    /// The area that the scene has all the floors of. Once a flight leaves it, nothing more is worth finding.
    known: Rect,
}

impl<'a> Leaper<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        let scout = Scout::new(scene);
        Self {
            scene,
            fitter: Fitter::new(scene, scout.slice),
            scout,
            corridor: Vec::new(),
            home: Interval::ALL,
            found: Vec::new(),
            known: Rect::ALL,
        }
    }

    /// For a scene that has only the floors in an area. It gives up on links that turn out to depend on more.
    pub fn within(self, known: Rect) -> Self {
        Self { known, ..self }
    }

    fn has_left_the_scene(&self) -> bool {
        !self.known.covers(self.made(Vec::new()).seen)
    }

    /// The links that take off from a span inside `area`.
    pub fn leaps_from(&mut self, span: u32, area: Rect) -> Made {
        (self.home, self.scout.seen, self.scout.below) = (area.x(), Rect::EMPTY, Rect::EMPTY);
        self.leap_from(span, area);
        let links = self.found.drain(..).map(|found| found.link).collect();
        self.made(links)
    }

    /// Some links, with all of the level that has had a say in what was found.
    pub fn made(&self, links: Vec<Link>) -> Made {
        let params = self.scene.params;
        let margin =
            params.run_speed * params.run_speed / params.acceleration + 2.0 * params.half_width + ALIKE;
        Made { links, seen: self.scout.seen.grow(margin), below: self.scout.below.grow(margin) }
    }

    pub fn leap_in(&mut self, area: Rect) {
        self.home = area.x();
        let mut spans = Vec::new();
        self.scene.floors.segments_in(area, |span, _| spans.push(span));
        spans.sort_unstable();
        spans.dedup();
        spans.into_iter().for_each(|span| self.leap_from(span, area));
    }

    /// The gentlest ways come first, and a later one is kept only if it adds something.
    fn leap_from(&mut self, id: u32, area: Rect) {
        let (params, span) = (self.scene.params, self.scene.span(id));
        for (end, sign) in span.ends().into_iter().zip([-1.0, 1.0]) {
            if area.overlaps(Rect::point(end)) && !span.is_rung {
                self.try_takeoff(id, &self.run_off(end, sign), |_, x| Some(x));
            }
        }
        let first = self.found.len();
        let mut parts = Vec::new();
        for (x, y) in takeoffs(span, area) {
            let mut hazards = Vec::from_iter(self.scene.hazards_at(Interval::point(y)));
            match hazards.iter().any(|hazard| !hazard.and(x).is_empty()) {
                true => {
                    x.partition(&mut hazards, |x, is_hazard| parts.extend((!is_hazard).then_some((x, y))))
                }
                false => parts.push((x, y)),
            }
        }
        for &(x, y) in &parts {
            for passes in self.drops(span, x, y).into_iter().flatten() {
                let drop =
                    Takeoff { passes, ..self.takeoff(Launch::Drop, x, y, Ballistics::new(params, 0.0)) };
                self.try_takeoff(id, &drop, |_, x| Some(x));
            }
            for jump in self.jumps(x, y) {
                self.try_takeoff(id, &jump, |_, x| Some(x));
            }
        }
        // The same flight, or a better one, is found from the part of the span that such a take-off is on.
        self.found
            .extract_if(first.., |found| !area.x().grow(EPSILON).contains(found.link.ends[0].x))
            .for_each(drop);
        self.use_abilities(id, area, &parts);
    }

    /// Adds the flights of several phases that go somewhere new, or are clearly quicker.
    fn use_abilities(&mut self, id: u32, area: Rect, parts: &[(Interval, f64)]) {
        let (span, mut branches) = (self.scene.span(id), Branches::new(self.scene));
        if !branches.has_abilities() || self.has_left_the_scene() {
            return;
        }
        // On a slope, the ends get as high and as far as any point between them.
        let is_outer = |x: Interval| [span.firm().low, span.firm().high].iter().any(|&end| x.contains(end));
        for &(x, y) in parts.iter().filter(|&&(x, _)| x.length() > SEAM || is_outer(x) || span.is_rung) {
            if let Some(x) = x.and(area.x()).non_empty() {
                let standing = self.takeoff(Launch::Jump, x, y, Ballistics::new(self.scene.params, 0.0));
                branches.start_from(&mut self.scout, &standing);
            }
        }
        for (end, sign) in span.ends().into_iter().zip([-1.0, 1.0]) {
            if area.overlaps(Rect::point(end)) && !span.is_rung {
                let takeoff = self.run_off(end, sign);
                branches.run_off(&mut self.scout, &takeoff);
            }
        }
        let mut takeoffs = Vec::new();
        while let Some(landings) = branches.follow_next(&mut self.scout, &mut takeoffs) {
            for landing in landings {
                let is_reached = match takeoffs.len() {
                    1 => self.found_between([id, landing.span]).next().is_some(),
                    _ => self.try_landing(id, &takeoffs, landing, landing.x),
                };
                let to = self.scene.span(landing.span);
                if (is_reached || landing.span == id) && !to.is_rung {
                    branches.stopovers.add(landing.x, to.point_at(landing.x.middle()).y, landing.span == id);
                }
            }
            branches.branch(&mut self.scout, &takeoffs);
        }
    }

    /// How far down each of the drops from a place passes one-way floors. From a rung, a body only lets go.
    fn drops(&self, span: &Span, x: Interval, y: f64) -> [Option<f64>; 2] {
        let Scene { terrain, params, .. } = self.scene;
        let has_one_way = |depths: Interval| {
            let heights = Interval::new(y - depths.high, y - depths.low);
            terrain.any_face_in(Rect::new(x.grow(params.half_width + SEAM), heights), |face| face.one_way)
        };
        if span.is_rung {
            return [Some(0.0), None];
        }
        let drops = params.drops_through && has_one_way(Interval::point(0.0).grow(SEAM));
        let mut is_close = false;
        self.scene.floors.segments_in(
            Rect::new(x, Interval::new(y - DROP_DEPTH - SEAM, y - SHALLOWEST_DROP)),
            |_, _| {
                is_close = true;
            },
        );
        [drops.then_some(DROP_DEPTH), (drops && is_close).then_some(SHALLOWEST_DROP)]
    }

    pub(super) fn takeoff(&self, launch: Launch, x: Interval, y: f64, arc: Ballistics) -> Takeoff {
        let params = self.scene.params;
        Takeoff {
            launch,
            x,
            y,
            arc,
            speed: 0.0,
            first_slice: 0,
            roomy: true,
            max_fall: params.max_fall.max(params.step_height),
            passes: DROP_DEPTH,
        }
    }

    /// Walking off the end of a span, to where even a physics engine's skin lets go.
    pub(super) fn run_off(&self, end: Vec2, sign: f64) -> Takeoff {
        let params = self.scene.params;
        let x = Interval::point(end.x + sign * (params.half_width - body::overhang(params) + SKIN + 0.005));
        Takeoff { roomy: false, ..self.takeoff(Launch::RunOff, x, end.y, Ballistics::new(params, 0.0)) }
    }

    /// A few even strengths up to the strongest, and those that just miss each ceiling.
    fn jumps(&mut self, x: Interval, y: f64) -> Vec<Takeoff> {
        let params = self.scene.params;
        let highest = params.jump_height;
        if highest <= 0.0 {
            return Vec::new();
        }
        let strongest = Ballistics::staying_under(params, highest);
        let ceilings = self.scout.ceilings(x, y, highest);
        let count = (highest / JUMP_SPACING).ceil().clamp(2.0, 5.0);
        let mut heights: Vec<f64> = (1..count as u32).map(|step| highest * f64::from(step) / count).collect();
        heights.retain(|height| ceilings.iter().all(|ceiling| (ceiling - height).abs() > JUMP_SPACING / 3.0));
        let mut arcs = Vec::from_iter(
            heights.iter().chain([&highest]).map(|&height| Ballistics::staying_under(params, height)),
        );
        arcs.extend(ceilings.iter().map(|&room| self.scout.jump_under(room)));
        arcs.sort_by(|a, b| a.launch_speed.total_cmp(&b.launch_speed));

        let jump = |arc| self.takeoff(Launch::Jump, x, y, arc);
        let roomy = arcs.into_iter().map(jump);
        let grazing = ceilings.iter().map(|&height| Ballistics::reaching(params, height));
        let grazing =
            grazing.map(|arc| if arc.launch_speed < strongest.launch_speed { arc } else { strongest });
        roomy
            .chain(grazing.map(|arc| Takeoff { roomy: false, ..jump(arc) }))
            .filter(|jump| jump.arc.apex() > 0.0)
            .collect()
    }

    /// Keeps each flight from a take-off that adds something. Given a span and the range of x that the
    /// body can come down in, `aim` says where it may.
    pub(super) fn try_takeoff(
        &mut self,
        id: u32,
        takeoff: &Takeoff,
        aim: impl Fn(u32, Interval) -> Option<Interval>,
    ) {
        if self.has_left_the_scene() {
            return;
        }
        let landings = self.scout.explore(takeoff);
        if self.has_left_the_scene() {
            return;
        }
        for landing in landings {
            if let Some(x) = aim(landing.span, landing.x) {
                self.try_landing(id, std::slice::from_ref(takeoff), landing, x);
            }
        }
    }

    /// Keeps the flight to a part of a landing if it adds something. Says whether there is such a flight, or one as good.
    fn try_landing(&mut self, id: u32, takeoffs: &[Takeoff], landing: Landing, x: Interval) -> bool {
        let under = Interval::between(takeoffs[0].x.middle(), landing.x.middle());
        let is_parted = || self.scene.hazards.iter().any(|hazard| under.covers(hazard.x()));
        if landing.span == id && x == landing.x && !is_parted() {
            return false;
        }
        let (from, landing) = (self.scene.span(id), landing.within(x));
        let mut margins = widest_margin(&takeoffs[0])..MARGINS.len();
        if takeoffs.len() == 1 {
            // Most flights are like one that is known, and then all that is looked for is a wider margin.
            margins.end = self.margin_to_beat(id, &landing);
            let to = self.scene.span(landing.span);
            if !margins.clone().any(|margin| MARGINS[margin].footing(to).touches(landing.x)) {
                return margins.end < MARGINS.len();
            }
        }
        let mut corridor = std::mem::take(&mut self.corridor);
        self.scout.corridor(&landing, &mut corridor);
        let is_served =
            self.try_candidate(id, &Candidate { from, takeoffs, landing, corridor: &corridor }, margins);
        self.corridor = corridor;
        is_served
    }

    /// Tries the margins that have these places in [`MARGINS`].
    fn try_candidate(&mut self, id: u32, candidate: &Candidate, mut margins: Range<usize>) -> bool {
        let spans = [id, candidate.landing.span];
        if candidate.takeoffs.len() > 1 && self.found_between(spans).next().is_some() {
            let Some(starts) = self.fitter.narrow(candidate, &MARGINS[MARGINS.len() - 1]) else {
                return false;
            };
            margins.end = self.margins_worth_trying(candidate, starts, self.found_between(spans));
        }
        for (index, margin) in MARGINS.iter().enumerate().take(margins.end).skip(margins.start) {
            if self.fitter.narrow(candidate, margin).is_none() {
                continue;
            }
            let links = match self.fitter.straight_range(candidate).filter(|range| range.length() > SEAM) {
                Some(range) => self.straight_links(candidate, index, range),
                None => self.fitter.fit(candidate, margin).into_iter().collect(),
            };
            let fitted = !links.is_empty();
            self.found.extend(links.into_iter().map(|link| Found {
                margin: if link.surcharge < LAST_RESORT { index } else { MARGINS.len() },
                link,
                spans,
            }));
            if fitted {
                return true;
            }
        }
        margins.end < MARGINS.len()
    }

    fn found_between(&self, spans: [u32; 2]) -> impl Iterator<Item = &Found> {
        let from_here = self.found.iter().rev().take_while(move |found| found.spans[0] == spans[0]);
        from_here.filter(move |found| found.spans == spans)
    }

    /// The best margin of the known flights that are like the one of a single phase that leads to a landing.
    fn margin_to_beat(&self, id: u32, landing: &Landing) -> usize {
        let ranges = LazyCell::new(|| self.scout.starts(landing));
        let starts_alike = |[from, to]: [f64; 2]| {
            let [starts, straight] = *ranges;
            // A way straight through a floor serves all along it, so a link at one end is no substitute.
            let is_wide = straight.length() > ALIKE;
            (!is_wide || (from == to && starts.contains(from))) && starts.grow(ALIKE).contains(from)
        };
        let is_alike = |found: &&Found| {
            let [from, to] = &found.link.ends;
            landing.x.grow(ALIKE).contains(to.x) && starts_alike([from.x, to.x])
        };
        self.found_between([id, landing.span])
            .filter(is_alike)
            .map(|found| found.margin)
            .min()
            .unwrap_or(MARGINS.len())
    }

    /// With how many of the margins a flight of several phases would be clearly quicker than those that are known
    /// between the same spans, and that need no other ability.
    fn margins_worth_trying<'f>(
        &self,
        candidate: &Candidate,
        starts: Interval,
        known: impl Iterator<Item = &'f Found>,
    ) -> usize {
        let abilities: Abilities =
            candidate.takeoffs.iter().filter_map(|takeoff| takeoff.launch.ability()).collect();
        let by_way_of = |found: &Found| {
            let [from, to] = found.link.ends.map(|end| end.x);
            let walk = (from - starts.clamp(from)).abs() + (to - candidate.landing.x.clamp(to)).abs();
            found.link.cost() + walk / self.scene.params.run_speed
        };
        let simpler = known.filter(|found| found.link.abilities().is_subset_of(abilities));
        let least = simpler.map(by_way_of).fold(f64::INFINITY, f64::min);
        let cost = candidate.slices() as f64 * self.scout.slice + candidate.ability_surcharge();
        MARGINS.partition_point(|margin| cost + margin.surcharge + LEAST_SAVING < least)
    }

    /// Links straight up or down, spread over a range.
    fn straight_links(&self, candidate: &Candidate, margin: usize, range: Interval) -> Vec<Link> {
        let to = self.scene.span(candidate.landing.span);
        let is_level = to
            .segments_over(Interval::new(to.offset_at(range.low), to.offset_at(range.high)).shrink(SEAM))
            .len()
            == 1
            && (to.point_at(range.low).y - to.point_at(range.high).y).abs() < EPSILON;
        let Some(own) = range.and(self.home).non_empty() else { return Vec::new() };
        let gaps = (own.length() / STRAIGHT_SPACING).ceil().max(1.0);
        let track = |x: f64| {
            let launches = candidate.takeoffs.iter().map(|takeoff| takeoff.first_slice as u32);
            Vec::from_iter(launches.chain([candidate.slices()]).map(|slice| Waypoint { slice, x }))
        };
        let link = |index: u32| {
            let x = if is_level { own.at(f64::from(index) / gaps) } else { own.middle() };
            let slide_range = if is_level {
                range.and(Interval::point(x).grow(STRAIGHT_SPACING))
            } else {
                Interval::point(x)
            };
            let link = self.fitter.link(candidate, &MARGINS[margin], &track(x));
            Link { slide_range: [slide_range.low, slide_range.high].map(|end| (end - x) as f32), ..link }
        };
        (0..=if is_level { gaps as u32 } else { 0 }).map(link).collect()
    }
}

/// Its place in [`MARGINS`]. A jump that may graze a ceiling is never one with a wide margin.
fn widest_margin(takeoff: &Takeoff) -> usize {
    if takeoff.launch == Launch::Jump && !takeoff.roomy { MARGINS.len() - 1 } else { 0 }
}

/// Where to take off from a span, inside an area: any x of a level part, and single points of a slope.
fn takeoffs(span: &Span, area: Rect) -> Vec<(Interval, f64)> {
    let (firm, brink) = (span.firm(), span.brink());
    let mut found: Vec<(Interval, f64)> = Vec::new();
    for segment in &span.segments {
        let Some(inside) = segment.clip(area) else { continue };
        let [a, b] = [inside.low, inside.high].map(|offset| segment.point(offset));
        // Rounding in offsets depends on where the span starts, so a level part is not measured by them.
        let across =
            if segment.is_level() { segment.bounds().x().and(area.x()) } else { Interval::new(a.x, b.x) };
        let Some(x) = across.and(brink).non_empty() else { continue };
        if segment.is_level() {
            // It reaches past the area, so that a straight link at the border can slide both ways.
            found.push((x.grow(STRAIGHT_SPACING).and(segment.bounds().x()).and(brink), a.y));
            continue;
        }
        let gaps = (x.length() / SLOPE_SPACING).ceil().max(1.0);
        let ends = [brink.low, firm.low, firm.high, brink.high];
        let mut points: Vec<f64> = (0..=gaps as u32).map(|index| x.at(f64::from(index) / gaps)).collect();
        points.extend(ends.into_iter().filter(|&end| x.contains(end)));
        points.sort_by(f64::total_cmp);
        for point in points {
            let least_gap = if ends.contains(&point) { SEAM } else { SLOPE_SPACING / 2.0 };
            if found.last().is_none_or(|(last, _)| point - last.high > least_gap) {
                found.push((Interval::point(point), span.point_at(point).y));
            }
        }
    }
    found
}
