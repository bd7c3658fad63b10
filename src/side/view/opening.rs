//! Says whether a link can be started now, given where the moving platforms are going to be.

use super::locate::Map;
use crate::base::ids::PlatformId;
use crate::geometry::{Rect, Vec2, Vec3};
use crate::side::platforms::transfer_reach;
use crate::side::rehearsal::{Deck, Rehearsal, Surroundings};
use crate::space::{Flight, Link, Manner, Manoeuvre, Opening, Platform, Spot, Surface, Transfer};

/// A platform is waited for at a stop where it rests for this many seconds longer than the crossing takes.
const AMPLE_REST: f64 = 0.3;
/// A transfer must end well if the body is so many seconds late, or early.
const DELAYS: [f64; 3] = [0.0, -0.12, 0.08];
/// Seconds between the points of a flight that are checked against platforms.
const CHECK_STEP: f64 = 0.05;
/// A flight keeps this many metres from a moving platform.
const CLEARANCE: f64 = 0.1;
/// It may be this many seconds early, or late: a body may have to gather speed, and a round one rolls off a ledge.
const EARLY: f64 = 0.12;
const LATE: f64 = 0.4;
/// A platform that is to rest in a flight's way for more seconds than this is not waited for.
const LONGEST_REST: f64 = 10.0;
/// The most platforms that one crossing is checked against, besides its own.
const MOST_NEAR: usize = 6;

/// The level as it is going to be.
struct Ahead<'a> {
    map: Map<'a>,
    platforms: [Option<(PlatformId, &'a Platform)>; MOST_NEAR + 2],
    landing: Spot,
    /// Whether platforms leave sooner than the body expects.
    is_wary: bool,
}

fn deck(id: PlatformId, platform: &Platform, middle: Vec2) -> Deck {
    Deck { surface: Surface::of(id), middle, half_width: platform.half_width }
}

impl Surroundings for Ahead<'_> {
    fn decks(&self, time: f64) -> impl Iterator<Item = Deck> {
        let forecast = if self.is_wary { Platform::wary_forecast } else { Platform::forecast };
        self.platforms
            .iter()
            .flatten()
            .map(move |&(id, platform)| deck(id, platform, forecast(platform, time)))
    }

    fn landing(&self, time: f64) -> Vec2 {
        self.map.overlay.forecast(self.landing, time).truncate()
    }

    fn allows(&self, feet: Vec2) -> bool {
        !self.map.layer.covers.any(Rect::point(feet), |cover| cover.factor.is_infinite())
    }

    fn is_landing_floor(&self, feet: Vec2) -> bool {
        let [here, there] =
            [feet, self.landing(0.0)].map(|point| self.map.layer.bake.floors.nearest(point, 0.1));
        here.zip(there).is_some_and(|(here, there)| self.map.is_joined(here, there))
    }
}

impl<'a> Map<'a> {
    /// For a body at `position`, at the start of the link.
    pub fn opening(&self, link: &Link, shift: Vec3, position: Vec2) -> Opening {
        match &link.manner {
            Manner::Transfer(transfer) if self.is_due(link, transfer) => {
                let mut manoeuvres = Manoeuvre::all(&self.layer.bake.params);
                let ends_well = |&manoeuvre: &Manoeuvre| {
                    let mut cases = DELAYS.map(|delay| (delay, false)).into_iter().chain([(0.0, true)]);
                    cases.all(|case| self.ends_well(link, manoeuvre, (position, 0.0), case))
                };
                manoeuvres.find(ends_well).map_or(Opening::Closed, Opening::By)
            }
            Manner::Transfer(_) => Opening::Closed,
            Manner::Flight(flight) if self.is_in_a_platforms_way(link, flight, shift) => Opening::Closed,
            _ => Opening::Open,
        }
    }

    /// A platform that is going to rest at the link's stop is let get there. Any other is met on its way.
    fn is_due(&self, link: &Link, transfer: &Transfer) -> bool {
        let is_ready = |end: usize| {
            self.overlay.platform(link.surfaces()[end]).zip(transfer.stops[end]).is_none_or(
                |(platform, stop)| platform.is_at(stop) || platform.rest_at(stop) < link.seconds + AMPLE_REST,
            )
        };
        let [start, end] = link.spots().map(|spot| self.overlay.forecast(spot, link.seconds).truncate());
        let reach = transfer_reach(&self.layer.bake.params).grow(link.ends[0].distance(link.ends[1]));
        is_ready(0) && is_ready(1) && reach.overlaps(Rect::point(end - start))
    }

    /// A body that has set off turns back only if it is sure to miss.
    pub fn may_end_well(&self, link: &Link, manoeuvre: Manoeuvre, body: (Vec2, f64)) -> bool {
        DELAYS.into_iter().any(|delay| self.ends_well(link, manoeuvre, body, (delay / 3.0, false)))
    }

    fn ends_well(
        &self,
        link: &Link,
        manoeuvre: Manoeuvre,
        (position, speed): (Vec2, f64),
        (delay, is_wary): (f64, bool),
    ) -> bool {
        let Manner::Transfer(transfer) = &link.manner else { return false };
        let (bake, [start, landing]) = (&self.layer.bake, link.spots());
        let area = Rect::point(position).swept_by(transfer_reach(&bake.params));
        let own = self.overlay.platforms.iter().filter(|&(id, _)| link.surfaces().contains(&Surface::of(id)));
        let others = self.overlay.platforms.iter().filter(|&(id, platform)| {
            !link.surfaces().contains(&Surface::of(id))
                && area.grow(platform.half_width).overlaps(Rect::point(platform.position))
        });
        let mut near = own.chain(others);
        let surroundings =
            Ahead { map: *self, platforms: std::array::from_fn(|_| near.next()), landing, is_wary };
        let walked = (position.x - self.overlay.forecast(start, 0.0).x) * transfer.way;
        Rehearsal { bake, transfer, surroundings }
            .play(manoeuvre, (position, speed), transfer.to_edge - walked, delay)
            .is_some()
    }

    /// A platform that stays where it is would be waited for in vain.
    fn is_in_a_platforms_way(&self, link: &Link, flight: &Flight, shift: Vec3) -> bool {
        let (params, lead) = (&self.layer.bake.params, (link.seconds - flight.duration()).max(0.0));
        let moves = |platform: &Platform| platform.forecast(LONGEST_REST) != platform.position;
        self.overlay.platforms.iter().filter(|(_, platform)| moves(platform)).any(|(id, platform)| {
            let at = |time: f64| deck(id, platform, platform.forecast(lead + time)).strikes(params);
            let strikes = |time: f64| at(time - EARLY).hull(at(time)).hull(at(time + LATE)).grow(CLEARANCE);
            let travel = [link.seconds / 2.0, link.seconds + LATE].map(|time| platform.forecast(time));
            let travel = platform.position.distance(travel[0]) + travel[0].distance(travel[1]);
            let feet = |step: u32| match f64::from(step) * CHECK_STEP {
                time if time < flight.duration() => (flight.position(time) + shift).truncate(),
                _ => (link.ends[1] + shift).truncate(),
            };
            strikes(0.0).grow(2.0 * travel).overlaps(link.bounds().shift(shift).flat())
                && (1..=(flight.duration() / CHECK_STEP) as u32).any(|step| {
                    strikes(f64::from(step) * CHECK_STEP).overlaps(Rect::between(feet(step), feet(step + 1)))
                })
        })
    }
}
