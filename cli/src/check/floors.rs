//! A level's floors, and which of them lead to which.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use glam::{Vec2, Vec3};
use surefoot::{Graph, ProfileId, ProfileOptions, SpanPart};

use crate::scenario::Scenario;
use crate::shapes::{Rect, signed_area};
use crate::space::Space;
use crate::stage::Stage;
use crate::volume::Volume;

/// Feet this near a level's top edge are on it, in metres.
const ON_EDGE: f32 = 0.01;

/// Where the middle of the feet can stand: a line in side view, and on a mesh a convex polygon.
#[derive(Clone, Debug)]
pub struct Patch(pub Vec<Vec3>);

impl Patch {
    /// Its length, or its area as seen from above.
    pub fn size(&self, space: Space) -> f32 {
        match self.0[..] {
            [from, to] => from.distance(to),
            _ => signed_area(&self.0.iter().map(|&it| space.flatten(it)).collect::<Vec<_>>()).abs() as f32,
        }
    }
}

/// A stretch or an island that a body can walk all over.
#[derive(Clone)]
pub struct Floor {
    /// Where it can stop.
    pub parts: Vec<Patch>,
    /// A point well inside it, which stands for all of it.
    pub probe: Vec3,
}

impl Floor {
    fn new(parts: Vec<Patch>, space: Space) -> Option<Self> {
        let Patch(largest) = parts.iter().max_by(|a, b| a.size(space).total_cmp(&b.size(space)))?;
        Some(Self { probe: largest.iter().sum::<Vec3>() / largest.len() as f32, parts })
    }

    pub fn lies_in(&self, volume: Volume) -> bool {
        self.parts.iter().flat_map(|part| &part.0).all(|&corner| volume.contains(corner))
    }
}

/// The fixed floors inside the level, from left to right.
pub fn find(ways: &Ways, scenario: &Scenario) -> Result<Vec<Floor>> {
    let is_side = scenario.space == Space::Side;
    let walks = if is_side { stretches(ways)? } else { islands(ways)? };
    let mut floors: Vec<_> =
        walks.into_iter().filter_map(|parts| Floor::new(parts, scenario.space)).collect();
    floors.retain(|floor| !(is_side && is_roof(floor.probe.truncate(), &scenario.extents)));
    floors.sort_by(|a, b| a.probe.x.total_cmp(&b.probe.x).then(a.probe.y.total_cmp(&b.probe.y)));
    Ok(floors)
}

fn stretches(ways: &Ways) -> Result<Vec<Vec<Patch>>> {
    let is_open = |part: &SpanPart| part.cost_factor.is_finite() && part.platform.is_none();
    let spans = ways.graph.spans(ways.profile)?;
    let walks = spans.chunk_by(|a, b| a.span == b.span && is_open(a) && is_open(b)).map(|walk| {
        let standable = walk.iter().filter(|part| part.standable && is_open(part));
        standable.map(|part| Patch(vec![part.from.into(), part.to.into()])).collect()
    });
    Ok(walks.collect())
}

fn islands(ways: &Ways) -> Result<Vec<Vec<Patch>>> {
    let mut islands: BTreeMap<u32, Vec<Patch>> = BTreeMap::new();
    for polygon in ways.graph.polygons(ways.profile)? {
        let Some(island) = polygon.island else { continue };
        islands
            .entry(island)
            .or_default()
            .push(Patch(polygon.corners.iter().map(|it| it.position.into()).collect()));
    }
    Ok(islands.into_values().collect())
}

/// The top of a level's topmost cells is outside it, unless another level lies above.
fn is_roof(feet: Vec2, extents: &[Rect]) -> bool {
    let inside = |point: Vec2| extents.iter().any(|extent| extent.contains(point));
    inside(feet - Vec2::Y * ON_EDGE) && !inside(feet + Vec2::Y * ON_EDGE)
}

/// Floors that all lead to each other.
type Group = Vec<Floor>;

/// Where one profile can get to.
pub struct Ways<'a> {
    graph: &'a Graph,
    space: Space,
    pub profile: ProfileId,
}

impl<'a> Ways<'a> {
    pub fn new(stage: &'a Stage, profile: &ProfileOptions) -> Result<Self> {
        Ok(Self { graph: &stage.graph, space: stage.scenario.space, profile: stage.bake(profile)? })
    }

    /// Frees the profile's bake.
    pub fn close(self) -> Result<()> {
        Ok(self.graph.destroy_profile(self.profile)?)
    }

    /// Where the body stands near this point, or else near the line from there down to `bottom`.
    pub fn landing(&self, point: Vec3, bottom: f32) -> Result<Vec3> {
        let drops = 0..=(point.y - bottom).max(0.0) as u32;
        for below in drops.map(|metres| point - Vec3::Y * metres as f32) {
            if let Some(found) = self.graph.standable_point(self.profile, below.into())? {
                return Ok(found.into());
            }
        }
        bail!("{} is not near or above any floor that this body fits", self.space.place(point))
    }

    pub fn lead(&self, from: Vec3, to: Vec3) -> Result<bool> {
        Ok(self.graph.can_reach(self.profile, from.into(), to.into())?)
    }

    pub fn lead_to_any(&self, from: Vec3, goals: &[Vec3]) -> Result<bool> {
        goals.iter().try_fold(false, |found, &goal| Ok(found || self.lead(from, goal)?))
    }

    pub fn group(&self, floors: Vec<Floor>) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        'floors: for floor in floors {
            // Floors come from left to right, so the latest groups are the likeliest.
            for group in groups.iter_mut().rev() {
                if self.lead(floor.probe, group[0].probe)? && self.lead(group[0].probe, floor.probe)? {
                    group.push(floor);
                    continue 'floors;
                }
            }
            groups.push(vec![floor]);
        }
        Ok(groups)
    }

    /// The groups that lead to none of the others, and the rest.
    pub fn dead_ends(&self, groups: Vec<Group>) -> Result<(Vec<Group>, Vec<Group>)> {
        let probes: Vec<_> = groups.iter().map(|group| group[0].probe).collect();
        let (mut dead_ends, mut passages) = (Vec::new(), Vec::new());
        for (index, group) in groups.into_iter().enumerate() {
            let leads_to = |others| self.lead_to_any(probes[index], others);
            let leads_on = leads_to(&probes[index + 1..])? || leads_to(&probes[..index])?;
            if leads_on { passages.push(group) } else { dead_ends.push(group) }
        }
        Ok((dead_ends, passages))
    }
}
