//! Makes the links of what a game has placed, each among the floors near it.

use std::sync::Arc;

use super::bake::Bake;
use super::floors::Floors;
use super::links::{Scene, hazard_reach, keep_out, leaps_over, placed_link};
use super::network::Cover;
use super::platforms::{transfer_reach, way_of};
use super::tiled_floors::{GRID, Made};
use crate::base::ids::{LinkId, PlatformId};
use crate::base::terms::LinkKind;
use crate::geometry::{BoxMap, EPSILON, Rect, Vec2};
use crate::network::Batch;
use crate::space::{Link, LinkSource, PlacedLink, Platform, Travel};

/// The floors that a link is first fitted among reach this many metres round it.
const USUAL_REACH: f64 = 16.0;

/// What a batch is made among, besides the bake.
#[derive(Clone, Copy)]
pub(super) struct Placements<'a> {
    /// How many metres the stops of a placed link may be from their floors.
    pub snap: f64,
    pub covers: &'a BoxMap<Cover>,
    pub platforms: &'a BoxMap<(PlatformId, Platform)>,
}

/// The x of each side of an area that no other hides, and that flights can therefore pass over.
pub(super) fn open_sides(feet: Rect, covers: &BoxMap<Cover>) -> impl Iterator<Item = f64> {
    let is_open =
        move |&x: &f64| !covers.any(Rect::point(Vec2::new(x, feet.max.y - EPSILON)), |it| it.is_area);
    [feet.min.x - EPSILON, feet.max.x + EPSILON].into_iter().filter(is_open)
}

impl Bake {
    pub fn batch(&self, source: LinkSource, placements: Placements) -> Batch {
        let mut batch = Batch {
            links: Vec::new(),
            depends_on: vec![Rect::point(source.origin().truncate())],
            source: source.clone(),
        };
        match source {
            LinkSource::Placed(id, link) => self.add_placed(id, &link, placements.snap, &mut batch),
            LinkSource::Platform(id, platform) => {
                self.add_platform(id, &platform, placements.platforms, &mut batch)
            }
            LinkSource::Hazard(feet) => self.add_hazard(feet, placements.covers, &mut batch),
            LinkSource::Generated(_, middle) => {
                batch.links.extend(self.links_of(GRID.key_at(middle.truncate())).cloned())
            }
        }
        batch.links.shrink_to_fit();
        batch
    }

    fn add_placed(&self, id: LinkId, link: &PlacedLink, snap: f64, batch: &mut Batch) {
        let stops = link.stops.iter().map(|stop| stop.truncate());
        batch.depends_on.extend(stops.clone().map(|stop| Rect::point(stop).grow(snap)));
        let points = Vec::from_iter(
            stops.map(|stop| Some(self.stand(stop, snap, |place, _| Some(place.offset))?.point())),
        );
        // Nothing between its ends matters to a link that the body does not travel along.
        let is_travelled = !matches!(link.kind, LinkKind::Teleport | LinkKind::Custom);
        let area = if is_travelled {
            Rect::around(points.iter().flatten().copied()).grow(USUAL_REACH)
        } else {
            Rect::EMPTY
        };
        let (floors, mut seen) = (self.floors.window(area), [Rect::EMPTY; 2]);
        for (trip, placed) in link.trips(id) {
            let [Some(from), Some(to)] = trip.map(|stop| points[stop]) else { continue };
            let made = self.made_near(&floors, area, |scene| placed_link(scene, link.kind, [from, to]));
            seen = [seen[0].hull(made.seen), seen[1].hull(made.below)];
            let named =
                |made: Link| Link { kind: link.kind, surcharge: 0.0, placed: Some(Box::new(placed)), ..made };
            batch
                .links
                .extend(made.links.into_iter().filter_map(|made| self.floors.anchor(Arc::new(named(made)))));
        }
        batch.depends_on.extend(seen.into_iter().filter(|area| area.overlaps(*area)));
    }

    fn add_platform(
        &self,
        id: PlatformId,
        platform: &Platform,
        all: &BoxMap<(PlatformId, Platform)>,
        batch: &mut Batch,
    ) {
        let (area, mut others) = (way_of(platform).swept_by(transfer_reach(&self.params)), Vec::new());
        all.overlapping(area, |(other, platform)| {
            others.extend((*other != id).then_some((*other, platform)))
        });
        others.sort_by_key(|&(id, platform)| LinkSource::Platform(id, platform.clone()).name());
        let made = self.platform_links((id, platform), &others);
        batch.depends_on.push(made.seen.hull(area));
        others.push((id, platform));
        let home =
            |id| others.iter().find(|it| it.0 == id).map(|(_, platform)| GRID.key_at(platform.stops[0]));
        batch.links.extend(
            made.links.into_iter().filter_map(|link| self.floors.anchor_with_decks(Arc::new(link), home)),
        );
    }

    fn add_hazard(&self, feet: Rect, covers: &BoxMap<Cover>, batch: &mut Batch) {
        for edge in open_sides(feet, covers).filter(|_| self.params.travel == Travel::Walks) {
            let reach = hazard_reach(&self.params, feet, edge);
            let (area, mut hazards) = (reach.grow(reach.x().length() / 2.0), Vec::new());
            covers.overlapping(area, |cover| {
                hazards.extend(cover.is_area.then(|| keep_out(cover.feet.flat())))
            });
            let made = self.made_near(&self.floors.window(area), area, |scene| {
                leaps_over(Scene { hazards: &hazards, ..scene }, feet, edge)
            });
            batch
                .depends_on
                .extend([made.seen.hull(area), made.below].into_iter().filter(|it| it.overlaps(*it)));
            for link in made.links.into_iter().filter_map(|link| self.floors.anchor(Arc::new(link))) {
                // One that clears the whole area passes over both sides.
                if !batch.links.contains(&link) {
                    batch.links.push(link);
                }
            }
        }
    }

    fn made_near(&self, floors: &Floors, area: Rect, make: impl Fn(Scene) -> Made) -> Made {
        let make = |floors: &Floors, _| make(Scene::new(&self.terrain, floors, &self.params));
        self.floors.made_whole(make(floors, area), area, make)
    }
}
