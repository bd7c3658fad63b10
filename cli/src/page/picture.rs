//! The level and its bakes as they change, in the form that the page's scripts draw.

use anyhow::Result;
use serde::Serialize;
use surefoot::{Graph, ProfileId};

use super::dot::{Dot, dots, level_dots};
use super::pool::{Pool, Runs};
use super::scenery::Scenery;
use super::storeys;
use crate::lens::Lens;
use crate::play::Track;
use crate::space::Space;
use crate::stage::Stage;
use crate::terrain::Terrain;
use crate::words::word;

#[derive(Default, Serialize)]
pub struct Picture {
    /// Places in `sceneries`.
    scenery: Track<usize>,
    sceneries: Pool<Scenery>,
    /// One for each of the scenario's.
    obstacles: Vec<Track<Zone>>,
    areas: Vec<Track<Zone>>,
    bakes: Pool<Bake>,
    spans: Pool<(&'static str, Vec<Dot>)>,
    polygons: Pool<Polygon>,
    links: Pool<Link>,
}

/// Where an obstacle or an area is.
#[derive(PartialEq, Serialize)]
struct Zone {
    /// That of its underside.
    outline: Vec<Dot>,
    top: f32,
    present: bool,
}

/// Where one profile can go.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Bake {
    spans: Runs,
    polygons: Runs,
    links: Runs,
}

/// Its corners; the sides that are edges of the mesh; its last kind of area, or -1 under an obstacle; and
/// whether it is open. There are too many for each to name its fields.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Polygon(Vec<Dot>, Vec<usize>, i32, bool);

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Link {
    kind: String,
    open: bool,
    points: Vec<Dot>,
}

impl Picture {
    pub fn note_terrain(&mut self, terrain: &Terrain, space: Space, step: usize) {
        self.scenery.note(step, self.sceneries.add(Scenery::new(terrain, space)));
    }

    /// Notes the obstacles and the areas, and says whether any has changed.
    pub fn note_zones(&mut self, stage: &Stage, step: usize) -> bool {
        let space = stage.scenario.space;
        let obstacles = stage.obstacles.iter().map(|it| (it.volume, it.present)).enumerate();
        let areas = stage.areas.iter().map(|it| (it.volume, it.present)).enumerate();
        let mut changed = false;
        for (is_area, (place, (volume, present))) in
            obstacles.map(|it| (false, it)).chain(areas.map(|it| (true, it)))
        {
            let outline = level_dots(space, &volume.outline(space), space.height(volume.min));
            changed |= self.note_zone((is_area, place), step, outline, space.height(volume.max), present);
        }
        changed
    }

    /// The same for one, given by whether it is an area and by its place. A new one takes the next place.
    pub fn note_zone(
        &mut self,
        (is_area, place): (bool, usize),
        step: usize,
        outline: Vec<Dot>,
        top: f32,
        present: bool,
    ) -> bool {
        let tracks = if is_area { &mut self.areas } else { &mut self.obstacles };
        if place == tracks.len() {
            tracks.push(Track::default());
            if step > 0 {
                tracks[place].note(0, Zone { outline: outline.clone(), top, present: false });
            }
        }
        tracks[place].note(step, Zone { outline, top, present })
    }

    /// Adds a profile's bake as it is now, and gives its number and how many polygons or spans it has.
    pub fn add_bake(&mut self, graph: &Graph, profile: ProfileId) -> Result<(usize, usize)> {
        let lens = Lens::of(graph);
        let space = lens.space;
        let (spans, polygons) = if space == Space::Side {
            (graph.spans(profile)?, Vec::new())
        } else {
            (Vec::new(), graph.polygons(profile)?)
        };
        let size = spans.len() + polygons.len();
        // A moving platform is drawn by itself, wherever it is.
        let spans = spans.into_iter().filter(|part| part.platform.is_none()).map(|part| {
            let kind = match part.cost_factor {
                f32::INFINITY => "closed",
                _ if !part.standable => "edge",
                factor if factor > 1.0 => "dear",
                _ => "open",
            };
            (kind, dots(space, &lens.points(&[part.from, part.to])))
        });
        let drawn = polygons.iter().map(|polygon| {
            let corners = polygon.corners.iter().map(|corner| Dot::new(space, lens.point(corner.position)));
            let edges = (0..corners.len()).filter(|&side| polygon.corners[side].is_edge);
            let area = polygon.areas.checked_ilog2().map_or(-1, |kind| kind as i32);
            Polygon(corners.collect(), edges.collect(), area, polygon.island.is_some())
        });
        let links = graph.links(profile)?.into_iter().filter_map(|link| {
            Some(Link {
                kind: word(link.kind?),
                open: link.cost.is_finite(),
                points: dots(space, &lens.points(&link.points)),
            })
        });
        let bake = Bake {
            spans: self.spans.add_all(spans),
            polygons: self.polygons.add_all(drawn),
            links: self.links.add_all(links),
        };
        Ok((self.bakes.add(bake), size))
    }

    /// The heights at which a new storey begins.
    pub fn storeys(&self) -> Vec<f32> {
        let corners = |polygon: &Polygon| polygon.0.iter().map(|corner| corner.position()).collect();
        storeys::cuts(&self.polygons.values().into_iter().map(corners).collect::<Vec<_>>())
    }
}
