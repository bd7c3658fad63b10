//! Flights over an area that a profile bans or finds dear.

use super::Scene;
use super::leaps::Leaper;
use crate::geometry::{Interval, Rect};
use crate::side::tiled_floors::Made;
use crate::space::{Ballistics, BodyParams, Link};

/// Metres kept from an area, beside it and above it, besides a flight's usual margins.
const BESIDE: f64 = 0.11;
const ABOVE: f64 = 0.03;
/// Flights start at most this many metres above it.
const HIGHEST_START: f64 = 8.0;

/// Where the feet keep out of, given where they are in an area.
pub(in crate::side) fn keep_out(feet: Rect) -> Rect {
    Rect::new(feet.x().grow(BESIDE), feet.y().grow(ABOVE))
}

/// Where the flights that pass over one side of an area can start, or meet another.
pub(in crate::side) fn hazard_reach(params: &BodyParams, feet: Rect, edge: f64) -> Rect {
    let (arc, drop) =
        (Ballistics::staying_under(params, params.jump_height), params.max_fall.min(HIGHEST_START));
    let air_jumps = f64::from(params.air_jumps);
    let highest = params.jump_height * (1.0 + air_jumps);
    let heights = Interval::new(feet.max.y - highest.max(params.step_height), feet.max.y + drop);
    let seconds = arc.time_down_to(-drop) + air_jumps * arc.time_down_to(0.0);
    let across = params.run_speed * seconds + params.dash_speed * params.dash_time + params.half_width;
    Rect::new(Interval::point(edge).grow(across), heights)
}

/// The flights that pass low over one side of an area, either way. The scene's hazards must include it.
pub(in crate::side) fn leaps_over(scene: Scene, feet: Rect, edge: f64) -> Made {
    let (reach, mut leaper) = (hazard_reach(scene.params, feet, edge), Leaper::new(scene));
    leaper.leap_in(reach);
    let passes = |link: &Link| {
        Interval::between(link.ends[0].x, link.ends[1].x).contains(edge)
            && link.ends[0].y.min(link.ends[1].y) <= feet.max.y + scene.params.jump_height
    };
    let links = leaper.found.drain(..).map(|found| found.link).filter(passes).collect();
    let made = leaper.made(links);
    Made { seen: made.seen.hull(reach), ..made }
}
