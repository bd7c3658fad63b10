//! The level and its bakes, in the form that the page's scripts draw.

use anyhow::Result;
use glam::Vec2;
use serde::Serialize;
use surefoot::{Graph, ProfileId};

use crate::shapes::{Line, Rect, flat};
use crate::stage::Stage;
use crate::terrain::Terrain;
use crate::words::{rounded, word};

/// A point to the millimetre, which keeps the page small.
pub type Dot = [f64; 2];

pub fn dot(point: Vec2) -> Dot {
    point.to_array().map(|number| rounded(number, 3))
}

pub fn dots(points: &[Vec2]) -> Vec<Dot> {
    points.iter().copied().map(dot).collect()
}

pub fn lines(lines: &[Line]) -> Vec<[Dot; 2]> {
    lines.iter().map(|line| [dot(line.from), dot(line.to)]).collect()
}

pub fn corners(rect: Rect) -> [Dot; 2] {
    [dot(rect.min), dot(rect.max)]
}

/// Values that may come up many times, each kept once.
#[derive(Serialize)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Pool<T> {
    /// The value's place in the pool.
    pub fn add(&mut self, value: T) -> usize {
        self.0.iter().position(|known| *known == value).unwrap_or_else(|| {
            self.0.push(value);
            self.0.len() - 1
        })
    }
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    outlines: Vec<Vec<Dot>>,
    segments: Vec<[Dot; 2]>,
    one_ways: Vec<[Dot; 2]>,
    ladders: Vec<[Dot; 2]>,
}

impl Scenery {
    pub fn new(terrain: &Terrain) -> Self {
        Self {
            outlines: terrain.outlines().iter().map(|outline| dots(outline)).collect(),
            segments: lines(&terrain.segments),
            one_ways: lines(&terrain.one_ways),
            ladders: lines(&terrain.ladders),
        }
    }
}

#[derive(PartialEq, Serialize)]
pub struct Fixtures {
    obstacles: Vec<Obstacle>,
    areas: Vec<Area>,
}

#[derive(PartialEq, Serialize)]
struct Obstacle {
    name: Option<String>,
    corners: [Dot; 2],
    known: bool,
    present: bool,
}

#[derive(PartialEq, Serialize)]
struct Area {
    kind: usize,
    corners: [Dot; 2],
}

impl Fixtures {
    pub fn new(stage: &Stage) -> Self {
        let obstacles = stage.obstacles.iter().map(|obstacle| Obstacle {
            name: obstacle.name.clone(),
            corners: corners(obstacle.rect),
            known: obstacle.known,
            present: obstacle.present,
        });
        let areas = stage.areas.iter().filter(|area| area.present);
        let areas = areas.map(|area| Area { kind: area.kind, corners: corners(area.rect) });
        Self { obstacles: obstacles.collect(), areas: areas.collect() }
    }
}

/// Where one profile can go.
#[derive(PartialEq, Serialize)]
pub struct Bake {
    spans: Vec<(&'static str, [Dot; 2])>,
    links: Vec<Link>,
}

#[derive(PartialEq, Serialize)]
struct Link {
    kind: String,
    open: bool,
    points: Vec<Dot>,
}

impl Bake {
    pub fn new(graph: &Graph, profile: ProfileId) -> Result<Self> {
        // A moving platform is drawn by itself, wherever it is.
        let spans = graph.spans(profile)?.into_iter().filter(|part| part.platform.is_none()).map(|part| {
            let kind = match part.cost_factor {
                f32::INFINITY => "closed",
                _ if !part.standable => "edge",
                factor if factor > 1.0 => "dear",
                _ => "open",
            };
            (kind, [part.from, part.to].map(|end| dot(flat(end))))
        });
        let links = graph.links(profile)?.into_iter().filter_map(|link| {
            let points = link.points.iter().map(|&point| dot(flat(point))).collect();
            Some(Link { kind: word(link.kind?), open: link.cost.is_finite(), points })
        });
        Ok(Self { spans: spans.collect(), links: links.collect() })
    }
}
