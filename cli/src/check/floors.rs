//! A level's floors, and which of them lead to which.

use anyhow::{Result, bail};
use glam::Vec2;
use surefoot::{Graph, Profile, ProfileId, SpanPart};

use crate::scenario::Scenario;
use crate::shapes::{Line, Rect, deep, flat};
use crate::words::place;

/// Feet this near a level's top edge are on it, in metres.
const ON_EDGE: f32 = 0.01;

/// A stretch that a body can walk from end to end.
#[derive(Clone)]
pub struct Floor {
    /// Where it can stop.
    pub parts: Vec<Line>,
    /// A point well inside it, which stands for all of it.
    pub probe: Vec2,
}

impl Floor {
    pub fn lies_in(&self, rect: Rect) -> bool {
        self.parts.iter().all(|part| rect.contains(part.from) && rect.contains(part.to))
    }
}

/// The fixed floors inside the level, from left to right.
pub fn find(ways: &Ways, scenario: &Scenario) -> Result<Vec<Floor>> {
    let is_open = |part: &SpanPart| part.cost_factor.is_finite() && part.platform.is_none();
    let spans = ways.graph.spans(ways.profile)?;
    let walks = spans.chunk_by(|a, b| a.span == b.span && is_open(a) && is_open(b));
    let floors = walks.filter_map(|walk| {
        let standable = walk.iter().filter(|part| part.standable && is_open(part));
        let parts: Vec<_> = standable.map(|part| Line { from: flat(part.from), to: flat(part.to) }).collect();
        let longest = parts.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        Some(Floor { probe: longest.from.midpoint(longest.to), parts })
    });
    let mut floors: Vec<_> = floors.filter(|floor| !is_roof(floor.probe, &scenario.extents)).collect();
    floors.sort_by(|a, b| a.probe.x.total_cmp(&b.probe.x).then(a.probe.y.total_cmp(&b.probe.y)));
    Ok(floors)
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
    pub profile: ProfileId,
}

impl<'a> Ways<'a> {
    pub fn new(graph: &'a Graph, profile: &Profile) -> Result<Self> {
        Ok(Self { graph, profile: graph.create_profile(profile)? })
    }

    /// Frees the profile's bake.
    pub fn close(self) -> Result<()> {
        Ok(self.graph.destroy_profile(self.profile)?)
    }

    /// Where the body stands near this point, or else near the line from there down to `bottom`.
    pub fn landing(&self, point: Vec2, bottom: f32) -> Result<Vec2> {
        let drops = 0..=(point.y - bottom).max(0.0) as u32;
        for below in drops.map(|metres| point - Vec2::Y * metres as f32) {
            if let Some(found) = self.graph.standable_point(self.profile, deep(below))? {
                return Ok(flat(found));
            }
        }
        bail!("{} is not near or above any floor that this body fits", place(point))
    }

    pub fn lead(&self, from: Vec2, to: Vec2) -> Result<bool> {
        Ok(self.graph.can_reach(self.profile, deep(from), deep(to))?)
    }

    pub fn lead_to_any(&self, from: Vec2, goals: &[Vec2]) -> Result<bool> {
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
