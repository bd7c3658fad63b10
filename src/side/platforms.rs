//! Links onto and off a moving platform, wherever its way comes within reach of a floor or of another platform.
//!
//! A platform has one span, which moves with it. Riding is no link: it is the wait at the start of the link that
//! leads off. Each link is found by rehearsing it with the platform standing still.

use super::bake::Bake;
use super::body::{self, SEAM};
use super::rehearsal::{Deck, HIGHEST_FALL, Rehearsal, Surroundings};
use super::span::Span;
use super::tiled_floors::Made;
use crate::base::ids::PlatformId;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Rect, Vec2};
use crate::space::{Ballistics, BodyParams, Link, Manner, Manoeuvre, Platform, Surface, Transfer, Travel};

/// A body waits with its side this many metres from a platform's edge, on it or off it.
const WAITING_GAP: f64 = 0.1;
/// Metres between the points of a platform's way that are tried, unless that would make over `MOST_PASSES`.
const PASS_SPACING: f64 = 0.75;
const MOST_PASSES: f64 = 256.0;
/// How many places across a platform are tried for a rider.
const RIDING_PLACES: u32 = 16;
/// Of two links between a platform and one floor that are within this many metres there, only the better is kept.
const ALIKE: f64 = 6.0;
/// Seconds added to the cost of a link that has no margin, or that is crossed as the platform passes.
const SURCHARGE: f64 = 1.0;

/// A floor that stands still for the moment.
#[derive(Clone, Copy)]
struct Berth<'a> {
    kind: BerthKind<'a>,
    /// The range of x in which the middle of the feet is over it.
    firm: Interval,
}

#[derive(Clone, Copy)]
enum BerthKind<'a> {
    Floor(&'a Span),
    /// With the stop that it is at, and where a rider stands on its left and on its right.
    Platform(Deck, Option<usize>, [f64; 2]),
}

impl Berth<'_> {
    fn deck(&self) -> Option<Deck> {
        if let BerthKind::Platform(deck, ..) = self.kind { Some(deck) } else { None }
    }

    fn stop(&self) -> Option<usize> {
        if let BerthKind::Platform(_, stop, _) = self.kind { stop } else { None }
    }

    fn surface(&self) -> Surface {
        self.deck().map_or(Surface::Fixed, |deck| deck.surface)
    }

    fn is_passing(&self) -> bool {
        self.deck().is_some() && self.stop().is_none()
    }

    /// Where a body waits or lands, and how far it may go, to cross on one side to another berth.
    fn wait_and_edge(&self, other: &Self, side: f64, params: &BodyParams) -> (Vec2, f64) {
        let end = |range: Interval, side: f64| if side < 0.0 { range.low } else { range.high };
        match self.kind {
            BerthKind::Platform(deck, _, riders) => {
                (deck.middle + Vec2::X * riders[usize::from(side > 0.0)], end(self.firm, side))
            }
            BerthKind::Floor(span) => {
                let beside = end(other.firm, -side) - side * (params.half_width + WAITING_GAP);
                let inside = self.firm.shrink(params.half_width.min(self.firm.length() / 2.0));
                (span.point_at(inside.clamp(beside)), self.firm.clamp(beside))
            }
        }
    }
}

struct StandingStill<'a> {
    berths: [Berth<'a>; 2],
    landing: Vec2,
}

impl Surroundings for StandingStill<'_> {
    fn decks(&self, _: f64) -> impl Iterator<Item = Deck> {
        self.berths.iter().filter_map(Berth::deck)
    }

    fn landing(&self, _: f64) -> Vec2 {
        self.landing
    }

    fn allows(&self, _: Vec2) -> bool {
        true
    }

    fn is_landing_floor(&self, feet: Vec2) -> bool {
        matches!(self.berths[1].kind, BerthKind::Floor(span) if span.point_at(feet.x).distance(feet) <= SEAM)
    }
}

/// How far from a platform's top the floors that it connects to can be.
pub(super) fn transfer_reach(params: &BodyParams) -> Rect {
    let air_time = Ballistics::staying_under(params, params.jump_height).time_down_to(-HIGHEST_FALL);
    let across = params.run_speed * air_time + 2.0 * params.half_width + WAITING_GAP;
    Rect::new(
        Interval::point(0.0).grow(across),
        Interval::point(0.0).grow(HIGHEST_FALL.max(params.jump_height)),
    )
}

/// A box round all that a platform's top passes through.
pub(super) fn way_of(platform: &Platform) -> Rect {
    let top = Rect::between(Vec2::NEG_X * platform.half_width, Vec2::X * platform.half_width);
    Rect::around(platform.stops.iter().copied()).swept_by(top)
}

impl Bake {
    /// The links between a platform and the floors, and from it to `others`.
    pub(super) fn platform_links(
        &self,
        (id, platform): (PlatformId, &Platform),
        others: &[(PlatformId, &Platform)],
    ) -> Made {
        if self.params.travel != Travel::Walks {
            return Made::default();
        }
        let reach = transfer_reach(&self.params);
        let seen = way_of(platform).swept_by(reach).swept_by(body::outline(&self.params).bounds);
        let (floors, own) = (self.floors.window(seen), self.berths(id, platform));
        let near = |berth: &Berth| {
            let deck = berth.deck().map_or(0.0, |deck| deck.middle.y);
            Rect::new(berth.firm, Interval::point(deck)).swept_by(reach)
        };
        let mut links = Vec::new();
        for span in floors.spans.iter().filter(|span| !span.stands.is_empty()) {
            let floor = Berth { kind: BerthKind::Floor(span), firm: span.firm() };
            let within = own.iter().filter(|berth| near(berth).overlaps(span.bounds()));
            links.extend(self.best_links(within.clone().map(|&berth| [floor, berth]), platform.cost));
            links.extend(self.best_links(within.map(|&berth| [berth, floor]), 0.0));
        }
        for &(other_id, other) in others {
            let theirs = self.berths(other_id, other);
            let pairs = own.iter().flat_map(|&from| theirs.iter().map(move |&to| [from, to]));
            let pairs = pairs.filter(|[from, to]| near(from).overlaps(near(to).swept_by(negated(reach))));
            links.extend(self.best_links(pairs, other.cost));
        }
        Made { links, seen, below: Rect::EMPTY }
    }

    /// A platform at each of its stops, and then at points on the way between them.
    fn berths(&self, id: PlatformId, platform: &Platform) -> Vec<Berth<'static>> {
        let (half_width, Some(riders)) = (platform.half_width, self.riding_places(platform)) else {
            return Vec::new();
        };
        let berth = |middle: Vec2, stop: Option<usize>| Berth {
            kind: BerthKind::Platform(Deck { surface: Surface::of(id), middle, half_width }, stop, riders),
            firm: Interval::point(middle.x).grow(half_width),
        };
        let legs = platform.stops.windows(2).map(|pair| (pair[0], pair[1]));
        let spacing = PASS_SPACING.max(legs.clone().map(|(a, b)| a.distance(b)).sum::<f64>() / MOST_PASSES);
        let passes = legs.flat_map(|(a, b)| {
            let count = (a.distance(b) / spacing).ceil();
            (1..count as u32).map(move |index| a.lerp(b, f64::from(index) / count))
        });
        let stops = platform.stops.iter().enumerate().map(|(stop, &middle)| berth(middle, Some(stop)));
        stops.chain(passes.map(|middle| berth(middle, None))).collect()
    }

    /// The leftmost and the rightmost place at which a rider is wholly on a platform, and meets nothing on the way.
    fn riding_places(&self, platform: &Platform) -> Option<[f64; 2]> {
        let inside = (platform.half_width - self.params.half_width - WAITING_GAP).max(0.0);
        let mut rider = body::outline(&self.params).bounds;
        rider = Rect::new(rider.x().grow(WAITING_GAP), rider.y());
        rider.min.y = (self.params.step_height + 2.0 * SEAM).min(self.params.height / 2.0);
        let legs = || platform.stops.windows(2).map(|pair| (pair[0], pair[1]));
        let is_clear = |x: f64, (a, b): (Vec2, Vec2)| {
            self.terrain.first_hit(rider.into(), a + Vec2::X * x, b + Vec2::X * x).is_none()
        };
        // On the way down, a one-way floor would take a rider off.
        let passes_no_ledge = |x: f64, (a, b): (Vec2, Vec2)| {
            let (feet, [a, b]) =
                (Rect::new(rider.x(), Interval::point(0.0)), [a, b].map(|end| end + Vec2::X * x));
            let way = Rect::between(a, b).swept_by(feet);
            let between = Rect::new(way.x(), way.y().shrink(SEAM));
            a.y == b.y
                || !self
                    .terrain
                    .any_face_in(between, |face| face.one_way && !face.contact(feet, a, b).is_empty())
        };
        let place = |edge: f64| {
            let places = (0..=RIDING_PLACES)
                .map(|index| edge - 2.0 * edge * f64::from(index) / f64::from(RIDING_PLACES));
            let mut clear = places.filter(|&x| legs().all(|leg| is_clear(x, leg)));
            let best = clear.clone().find(|&x| legs().all(|leg| passes_no_ledge(x, leg)));
            // A lift that goes on into the ground or a ceiling still serves the floors short of that.
            best.or_else(|| clear.next())
                .or_else(|| legs().all(|(a, b)| a.x == b.x || is_clear(0.0, (a, b))).then_some(0.0))
        };
        Some([place(-inside)?, place(inside)?])
    }

    /// The best links between two floors, given where those can be. The safest and the plainest come first.
    fn best_links<'a>(&self, pairs: impl Iterator<Item = [Berth<'a>; 2]> + Clone, ride: f64) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for (is_passing, is_tight) in [(false, false), (true, false), (false, true)] {
            for manoeuvre in Manoeuvre::all(&self.params) {
                let pairs = pairs.clone().filter(|pair| pair.iter().any(Berth::is_passing) == is_passing);
                for (berths, way) in pairs.flat_map(|pair| [(pair, -1.0), (pair, 1.0)]) {
                    let is_served = |ends: [Vec2; 2]| {
                        // Between two platforms, one link does for all the places where they pass.
                        let shore = berths.iter().position(|berth| berth.deck().is_none());
                        let apart = |link: &Link, end: usize| link.ends[end].truncate().distance(ends[end]);
                        links.iter().any(|link| is_passing || apart(link, shore.unwrap_or(0)) <= ALIKE)
                    };
                    let link = self.transfer_link(berths, (way, is_tight), manoeuvre, is_served);
                    let surcharge = ride + SURCHARGE * f64::from(is_passing || is_tight);
                    links.extend(link.map(|link| Link { surcharge, ..link }));
                }
            }
        }
        links
    }

    fn transfer_link(
        &self,
        berths @ [from, to]: [Berth; 2],
        (way, is_tight): (f64, bool),
        manoeuvre: Manoeuvre,
        is_served: impl Fn([Vec2; 2]) -> bool,
    ) -> Option<Link> {
        let params = &self.params;
        let ((start, edge), (end, far_edge)) =
            (from.wait_and_edge(&to, way, params), to.wait_and_edge(&from, -way, params));
        if (end.x - start.x) * way < -params.half_width || is_served([start, end]) {
            return None;
        }
        let overhang = if is_tight { body::overhang(params) / 2.0 } else { 0.0 };
        let transfer = Transfer {
            surfaces: berths.map(|berth| berth.surface()),
            origins: berths.map(|berth| berth.deck().map_or(Vec2::ZERO, |deck| deck.middle).extend(0.0)),
            stops: berths.map(|berth| berth.stop()),
            to_edge: ((edge - start.x) * way + overhang).max(0.0),
            from_edge: ((end.x - far_edge) * way).max(0.0),
            way,
            is_tight,
        };
        let surroundings = StandingStill { berths, landing: end };
        let rehearsal = Rehearsal { bake: self, transfer: &transfer, surroundings };
        let success = rehearsal.play(manoeuvre, (start, 0.0), transfer.to_edge, 0.0)?;
        let kind = match manoeuvre {
            Manoeuvre::Jump { .. } => LinkKind::Jump,
            Manoeuvre::Drop => LinkKind::Drop,
            Manoeuvre::Walk if success.flies => LinkKind::Fall,
            Manoeuvre::Walk => LinkKind::Platform,
        };
        let seconds = success.seconds.max((end.x - start.x).abs() / params.run_speed);
        let manner = Manner::Transfer(Box::new(transfer));
        Some(Link::new(kind, [start.extend(0.0), end.extend(0.0)], manner, seconds))
    }
}

/// What undoes a sweep by a box that is the same on both sides.
fn negated(reach: Rect) -> Rect {
    Rect { min: reach.max, max: reach.min }
}
