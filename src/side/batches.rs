//! Makes the links of what a game has placed, each among the floors near it.

use std::sync::Arc;

use super::bake::Bake;
use super::body::SEAM;
use super::floors::Floors;
use super::links::{Scene, placed_link, platform_links};
use super::tiled_floors::{GRID, Made};
use crate::base::ids::{LinkId, PlatformId};
use crate::base::terms::LinkKind;
use crate::geometry::Rect;
use crate::network::Batch;
use crate::space::{Link, LinkSource, PlacedLink, Platform};

/// The floors that a link is first fitted among reach this many metres round it.
const USUAL_REACH: f64 = 16.0;

impl Bake {
    /// The stops of a placed link resolve within `snap`.
    pub fn batch(&self, source: LinkSource, snap: f64) -> Batch {
        let mut batch = Batch {
            links: Vec::new(),
            depends_on: vec![Rect::point(source.origin().truncate())],
            source: source.clone(),
        };
        match source {
            LinkSource::Placed(id, link) => self.add_placed(id, &link, snap, &mut batch),
            LinkSource::Platform(id, platform) => self.add_platform(id, &platform, &mut batch),
            LinkSource::Generated(_, middle) => {
                batch.links.extend(self.links_of(GRID.key_at(middle.truncate())).cloned())
            }
        }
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
            let named = |made: Link| Link { kind: link.kind, surcharge: 0.0, placed: Some(placed), ..made };
            batch.links.extend(
                made.links.into_iter().filter_map(|made| self.floors.anchor(Arc::new(named(made)), None)),
            );
        }
        batch.depends_on.extend(seen.into_iter().filter(|area| area.overlaps(*area)));
    }

    fn add_platform(&self, id: PlatformId, platform: &Platform, batch: &mut Batch) {
        let home = GRID.key_at(platform.stops[0]);
        for &stop in &platform.stops {
            let area = Rect::point(stop).grow(platform.half_width + SEAM + 2.0 * USUAL_REACH);
            let made = self.made_near(&self.floors.window(area), area, |scene| {
                platform_links(scene, id, platform, stop)
            });
            batch.depends_on.extend([made.seen, made.below].into_iter().filter(|area| area.overlaps(*area)));
            batch.links.extend(
                made.links.into_iter().filter_map(|link| self.floors.anchor(Arc::new(link), Some(home))),
            );
        }
    }

    fn made_near(&self, floors: &Floors, area: Rect, make: impl Fn(Scene) -> Made) -> Made {
        self.floors.made_in((floors, area), |floors| make(Scene::new(&self.terrain, floors, &self.params)))
    }
}
