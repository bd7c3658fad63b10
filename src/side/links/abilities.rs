//! Chooses when a flight uses an ability, and in what order such flights are looked into.
//!
//! A body gets highest if it jumps again at the top of a jump, and farthest if it waits until it is back at the height
//! that it left. It dashes at the top, or as it falls past an overhang. It jumps from a wall as near to the top as it
//! can touch one. With those times fixed, its height still depends on time alone, so the scout can follow each phase
//! as it does a plain jump.

use std::collections::VecDeque;
use std::ops::Range;

use super::Scene;
use super::scout::{DASH_ROOM, Landing, Scout};
use super::stopovers::Stopovers;
use super::takeoff::Takeoff;
use crate::geometry::{Interval, Rect};
use crate::side::body::SKIN;
use crate::space::{Abilities, Ability, Ballistics, Launch};

/// A phase is followed this many metres below its start, or so many if that was a wall.
const DEEPEST: f64 = 8.0;
const DEEPEST_FROM_A_WALL: f64 = 4.0;
/// The most phases in a flight.
const MOST_PHASES: usize = 48;
/// The most that are followed from one span.
const MOST_BRANCHES: usize = 400;
/// A launch is not followed if a simpler flight has the same one this many metres below it or less, or as far above.
const ALIKE: Interval = Interval::new(-0.15, 0.6);
/// The most overhangs below a ledge that are dashed under.
const MOST_OVERHANGS: usize = 2;
/// A jump of less than this many metres is not worth a phase.
const LOWEST_JUMP: f64 = 0.3;
/// The share of the time to a wall that is added before the jump from it, so that a body can be late.
const SPARE_TIME: f64 = 0.12;
/// A wall is beside these shares of the body's height, and leans by at most so many metres in one.
const GRIPS: [f64; 2] = [0.3, 0.7];
const MOST_LEAN: f64 = 0.1;

/// A phase, and the one before it.
struct Branch {
    takeoff: Takeoff,
    cells: Range<usize>,
    before: Option<usize>,
    /// Where the body can be as it starts.
    reach: Interval,
    used: Abilities,
    /// How many its flight has, up to and with this phase.
    launches: u32,
    air_jumps: u32,
}

/// The phases of the flights from one span, those with the fewest before them first.
pub(super) struct Branches<'a> {
    scene: Scene<'a>,
    all: Vec<Branch>,
    waiting: VecDeque<usize>,
    /// The one that was followed last.
    current: Option<usize>,
    /// The floors that it comes down on.
    pub stopovers: Stopovers,
}

/// A wall that the scout has come up against.
struct Touch {
    x: f64,
    side: f64,
    /// The first slice in which a body can be sure to be there.
    from: usize,
    is_used: bool,
}

impl<'a> Branches<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self {
            scene,
            all: Vec::new(),
            waiting: VecDeque::new(),
            current: None,
            stopovers: Stopovers::new(scene.params),
        }
    }

    pub fn has_abilities(&self) -> bool {
        Ability::ALL.into_iter().any(|ability| self.scene.params.has(ability))
    }

    /// Adds the flights that a body starts where it stands.
    pub fn start_from(&mut self, scout: &mut Scout, standing: &Takeoff) {
        let standing = Takeoff { max_fall: standing.max_fall.min(DEEPEST), ..*standing };
        let strongest = Ballistics::staying_under(self.scene.params, self.scene.params.jump_height);
        let jumps =
            self.arcs(scout, standing.x, standing.y, strongest).map(|arc| Takeoff { arc, ..standing });
        for takeoff in jumps.chain(self.dashes(&standing)) {
            self.add(takeoff, scout.start(&takeoff), takeoff.x);
        }
    }

    /// Adds a walk off a ledge.
    pub fn run_off(&mut self, scout: &mut Scout, takeoff: &Takeoff) {
        let takeoff = Takeoff { max_fall: takeoff.max_fall.min(DEEPEST), ..*takeoff };
        self.add(takeoff, scout.start(&takeoff), takeoff.x);
    }

    /// Follows the next phase. Gives its landings, and writes the take-offs of its whole flight.
    pub fn follow_next(&mut self, scout: &mut Scout, takeoffs: &mut Vec<Takeoff>) -> Option<Vec<Landing>> {
        self.current = self.waiting.pop_front();
        let branch = &self.all[self.current?];
        let flight = std::iter::successors(Some(branch), |branch| Some(&self.all[branch.before?]));
        takeoffs.clear();
        takeoffs.extend(flight.map(|branch| branch.takeoff));
        takeoffs.reverse();
        self.stopovers.clear();
        Some(scout.follow(&branch.takeoff, branch.cells.clone()))
    }

    /// Adds the phases that can come after the one just followed. If that gets to a higher floor, the body can rest
    /// there and start again, so no further wall is tried. A shaft would else have a link between any two ledges.
    pub fn branch(&mut self, scout: &mut Scout, takeoffs: &[Takeoff]) {
        let (params, last) = (self.scene.params, &takeoffs[takeoffs.len() - 1]);
        if last.launch == Launch::Dash {
            let slice = scout.dash_slices();
            let end = self.later(scout, takeoffs, slice, Launch::DashEnd);
            return self.add_at(scout, slice, [end]);
        }
        if takeoffs.len() >= MOST_PHASES {
            return;
        }
        let Some(&Branch { used, air_jumps, .. }) = self.current.map(|index| &self.all[index]) else {
            return;
        };
        // A phase that starts with a fall has no top, and is given a moment.
        let top =
            ((last.arc.apex_time() / scout.slice).ceil() as usize).max((0.06 / scout.slice).ceil() as usize);
        // From the top of a fall, a body gets nowhere that it would not from a jump.
        let has_top = last.launch != Launch::RunOff || params.jump_height < LOWEST_JUMP;
        if last.launch == Launch::RunOff && params.has(Ability::Dash) {
            self.add_low_dashes(scout, takeoffs);
        }
        if has_top && air_jumps < params.air_jumps {
            let level = (last.arc.time_down_to(0.0) / scout.slice) as usize;
            let waits = last.y <= takeoffs[0].y && level > top;
            for slice in [Some(top), waits.then_some(level)].into_iter().flatten() {
                let (Some(front), jump) =
                    (scout.front(slice), self.later(scout, takeoffs, slice, Launch::AirJump))
                else {
                    continue;
                };
                let strongest = Ballistics::staying_under(params, params.jump_height);
                let arcs = self.arcs(scout, scout.reach(front), jump.y, strongest);
                self.add_at(scout, slice, arcs.map(|arc| Takeoff { arc, ..jump }));
            }
        }
        if has_top && !used.contains(Ability::Dash) {
            let dashes = self.dashes(&self.later(scout, takeoffs, top, Launch::Dash));
            self.add_at(scout, top, dashes);
        }
        let can_rest = last.launch == Launch::WallJump && self.stopovers.has_one_above(last.y);
        if params.has(Ability::WallJump) && !can_rest {
            self.add_wall_jumps(scout, takeoffs, top);
        }
    }

    /// Adds the dashes of a body that has walked off a ledge, as soon as its head is under each overhang.
    fn add_low_dashes(&mut self, scout: &mut Scout, takeoffs: &[Takeoff]) {
        let (params, fall) = (self.scene.params, &takeoffs[0]);
        let ceilings = scout.ceilings(
            fall.x.grow(params.dash_speed * params.dash_time),
            fall.y - fall.max_fall,
            fall.max_fall,
        );
        for room in ceilings.into_iter().rev().take(MOST_OVERHANGS) {
            let slice =
                (fall.arc.time_down_to(room - fall.max_fall - DASH_ROOM) / scout.slice).ceil() as usize;
            let dashes = self.dashes(&self.later(scout, takeoffs, slice, Launch::Dash));
            self.add_at(scout, slice, dashes);
        }
    }

    fn add_wall_jumps(&mut self, scout: &mut Scout, takeoffs: &[Takeoff], top: usize) {
        let (params, last) = (self.scene.params, &takeoffs[takeoffs.len() - 1]);
        let strongest = Ballistics::new(params, params.wall_jump[1]);
        let last_wall = takeoffs.iter().rfind(|takeoff| takeoff.launch == Launch::WallJump);
        let lowest = last.arc.time_down_to(-strongest.apex());
        let mut touches: Vec<Touch> = Vec::new();
        for slice in 1..(lowest / scout.slice) as usize {
            let Some(front) = scout.front(slice) else { break };
            for cell in front {
                for (x, side) in scout
                    .stops(cell)
                    .filter(|&(_, side)| last_wall.is_none_or(|wall| wall.speed * side > 0.0))
                {
                    let known = touches
                        .iter()
                        .position(|touch| touch.side == side && (touch.x - x).abs() <= MOST_LEAN);
                    let index = known.unwrap_or_else(|| {
                        let from = self.slices_to(last, x, slice, scout.slice).max(top);
                        touches.push(Touch { x, side, from, is_used: false });
                        touches.len() - 1
                    });
                    let (touch, jump) =
                        (&mut touches[index], self.later(scout, takeoffs, slice, Launch::WallJump));
                    if touch.is_used || slice < touch.from || !self.is_wall(x, jump.y, side) {
                        continue;
                    }
                    touch.is_used = true;
                    let jump = Takeoff { x: Interval::point(x), speed: -side * params.wall_jump[0], ..jump };
                    for arc in self.arcs(scout, jump.x, jump.y, strongest) {
                        self.add(Takeoff { arc, ..jump }, scout.narrowed(cell, x), jump.x);
                    }
                }
            }
        }
    }

    /// How many slices a body needs to get to a wall that the scout, which steers at once, meets after `soonest`.
    fn slices_to(&self, last: &Takeoff, x: f64, soonest: usize, slice: f64) -> usize {
        let (params, speed) = (self.scene.params, last.speed.abs());
        let mut seconds = soonest as f64 * slice;
        if last.launch == Launch::WallJump && speed < params.run_speed {
            let (gap, acceleration) = ((x - last.x.low).abs(), params.air_acceleration / 2.0);
            // This form of the root holds for no acceleration too.
            seconds = seconds.max(2.0 * gap / (speed + (speed * speed + 2.0 * acceleration * gap).sqrt()));
        }
        (seconds * (1.0 + SPARE_TIME) / slice).ceil() as usize
    }

    /// Whether a body whose feet are here has a wall right beside it.
    fn is_wall(&self, x: f64, y: f64, side: f64) -> bool {
        let Scene { terrain, params, .. } = self.scene;
        let beside = Interval::between(0.0, side * (2.0 * SKIN + MOST_LEAN * params.height))
            .shift(x + side * params.half_width);
        GRIPS.into_iter().all(|share| {
            let height = Interval::point(y + share * params.height);
            terrain.any_face_in(Rect::new(beside, height), |face| {
                !face.one_way
                    && face.grade().abs() * MOST_LEAN >= 1.0
                    && !face.across(height).and(beside).is_empty()
            })
        })
    }

    /// The strongest jump, and those that just miss the highest and the lowest ceiling in its way.
    fn arcs(
        &self,
        scout: &mut Scout,
        x: Interval,
        y: f64,
        strongest: Ballistics,
    ) -> impl Iterator<Item = Ballistics> + use<> {
        let ceilings =
            if strongest.apex() < LOWEST_JUMP { Vec::new() } else { scout.ceilings(x, y, strongest.apex()) };
        let spare = if self.scene.params.has(Ability::Dash) { DASH_ROOM } else { 0.0 };
        let [highest, lowest] = [ceilings.last(), ceilings.first().filter(|_| ceilings.len() > 1)]
            .map(|room| Some(scout.jump_under(room? - spare)));
        [Some(strongest), highest, lowest].into_iter().flatten().filter(|arc| arc.apex() >= LOWEST_JUMP)
    }

    fn dashes(&self, at: &Takeoff) -> impl Iterator<Item = Takeoff> + use<> {
        let (speed, dash) =
            (self.scene.params.dash_speed, Takeoff { launch: Launch::Dash, roomy: false, ..*at });
        [-speed, speed].into_iter().filter(|&speed| speed != 0.0).map(move |speed| Takeoff { speed, ..dash })
    }

    /// A launch after so many slices of the last phase, with no speed of its own yet.
    fn later(&self, scout: &Scout, takeoffs: &[Takeoff], slices: usize, launch: Launch) -> Takeoff {
        let (params, last) = (self.scene.params, &takeoffs[takeoffs.len() - 1]);
        let y = last.y_at(slices as f64 * scout.slice);
        let deepest = if launch == Launch::WallJump { DEEPEST_FROM_A_WALL } else { DEEPEST };
        Takeoff {
            launch,
            x: Interval::ALL,
            y,
            arc: Ballistics::new(params, 0.0),
            speed: 0.0,
            first_slice: last.first_slice + slices,
            roomy: launch.is_upward(),
            max_fall: (y - takeoffs[0].y + params.max_fall).min(deepest),
            passes: 0.0,
        }
    }

    fn add_at(&mut self, scout: &mut Scout, slice: usize, takeoffs: impl IntoIterator<Item = Takeoff>) {
        let Some(cells) = scout.front(slice) else { return };
        for takeoff in takeoffs {
            self.add(takeoff, cells.clone(), scout.reach(cells.clone()));
        }
    }

    fn add(&mut self, takeoff: Takeoff, cells: Range<usize>, reach: Interval) {
        let before = self.current.map(|index| &self.all[index]);
        let used = before.map_or(Abilities::default(), |it| it.used).with(takeoff.launch.ability());
        let air_jumps = before.map_or(0, |it| it.air_jumps) + u32::from(takeoff.launch == Launch::AirJump);
        let launches = before.map_or(0, |it| it.launches) + u32::from(takeoff.launch != Launch::DashEnd);
        let serves = |other: &Branch| {
            (other.takeoff.launch, other.takeoff.speed) == (takeoff.launch, takeoff.speed)
                && ALIKE.contains(other.takeoff.y - takeoff.y)
                && (other.takeoff.arc.apex() - takeoff.arc.apex()).abs() <= -ALIKE.low
                && other.reach.grow(SKIN).covers(reach)
                && other.used.is_subset_of(used)
                && other.air_jumps <= air_jumps
        };
        let is_needless = takeoff.is_in_the_air()
            && (self.stopovers.replace(&takeoff, reach, launches, air_jumps) || self.all.iter().any(serves));
        if self.all.len() < MOST_BRANCHES && !is_needless {
            self.waiting.push_back(self.all.len());
            self.all.push(Branch { takeoff, cells, before: self.current, reach, used, launches, air_jumps });
        }
    }
}
