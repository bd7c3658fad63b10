//! Links onto and off a moving platform at each of its stops.
//!
//! A platform has one span, which moves with it. Riding is no link: it is the wait at the start of a
//! link that opens at the next stop.

use super::Scene;
use super::leaps::{Found, Leaper};
use super::scene::{DECK, Deck};
use crate::base::ids::PlatformId;
use crate::base::terms::LinkKind;
use crate::geometry::{Vec2, Vec3};
use crate::side::body::{LEAST_SUPPORT, SEAM};
use crate::side::tiled_floors::Made;
use crate::space::Platform;
use crate::space::{Ballistics, Link, Manner, PlatformStop, Surface, Travel};

/// A body waits with its side this many metres from where the platform will be.
const WAITING_GAP: f64 = 0.1;
/// Falls onto a platform start at most this many metres above it.
const HIGHEST_FALL: f64 = 6.0;

/// The links of a platform at one of its stops.
pub(in crate::side) fn platform_links(scene: Scene, id: PlatformId, platform: &Platform, stop: Vec2) -> Made {
    let params = scene.params;
    if params.travel != Travel::Walks {
        return Made::default();
    }
    let deck = Deck::new(stop, platform.half_width, params);
    let scene = Scene { deck: Some(&deck), ..scene };
    let mut links: Vec<(Link, [u32; 2])> =
        [-1.0, 1.0].into_iter().filter_map(|side| strides(scene, &deck, side)).flatten().collect();

    let air_time = Ballistics::staying_under(params, params.jump_height).time_down_to(-HIGHEST_FALL);
    let mut area = deck.span.bounds().grow(params.run_speed * air_time);
    (area.min.y, area.max.y) = (stop.y - params.jump_height - SEAM, stop.y + HIGHEST_FALL);
    let mut leaper = Leaper::new(scene);
    leaper.leap_in(area);
    let walked: Vec<[u32; 2]> = links.iter().map(|(_, spans)| *spans).collect();
    let adds = |found: &Found| found.spans.contains(&DECK) && !walked.contains(&found.spans);
    links.extend(leaper.found.drain(..).filter(adds).map(|found| (found.link, found.spans)));

    let surface = Surface::Platform(id);
    let links = links.into_iter().map(|(link, spans)| Link {
        surfaces: spans.map(|span| if span == DECK { surface } else { Surface::Fixed }),
        surcharge: link.surcharge + if spans[1] == DECK { platform.cost } else { 0.0 },
        platform_stop: Some(PlatformStop { surface, stop: stop.extend(0.0) }),
        slide_range: [Vec3::ZERO; 2],
        ..link
    });
    let made = leaper.made(links.collect());
    Made { seen: made.seen.hull(area), ..made }
}

/// The walks on and off at one side, if a floor there is near enough, and within a low step of the deck.
fn strides(scene: Scene, deck: &Deck, side: f64) -> Option<[(Link, [u32; 2]); 2]> {
    let params = scene.params;
    let (top, y) = (deck.span.firm(), deck.span.ends()[0].y);
    let edge = if side < 0.0 { top.low } else { top.high };
    let beside = Vec2::new(edge + side * (params.half_width + WAITING_GAP), y);
    let place = scene.floors.nearest(beside, 2.0 * params.half_width)?;
    let floor = scene.span(place.span);

    let ashore = floor.point_at(floor.firm().clamp(beside.x));
    let aboard = Vec2::new(top.shrink(params.half_width + WAITING_GAP).clamp(edge), y);
    let step = params.step_height.max(2.0 * SEAM) + 1e-3;
    let is_level = [ashore, floor.point_at(edge)].iter().all(|point| (point.y - y).abs() <= step);
    let is_bridged = floor.x_range().and(deck.span.x_range()).length() >= LEAST_SUPPORT;
    let top = ashore.y.max(y) + 2.0 * SEAM;
    if !(is_level && is_bridged && scene.terrain.has_room(params, ashore.with_y(top), aboard.with_y(top))) {
        return None;
    }
    let stride = |from: Vec2, to: Vec2| {
        Link::new(
            LinkKind::Platform,
            [from.extend(0.0), to.extend(0.0)],
            Manner::Stride,
            from.distance(to) / params.run_speed,
        )
    };
    Some([(stride(ashore, aboard), [place.span, DECK]), (stride(aboard, ashore), [DECK, place.span])])
}
