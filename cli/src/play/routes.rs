//! Notices when an agent takes a new route, for which the library raises no event.

use glam::Vec3;
use surefoot::{AgentStatus, MoveId};

use crate::page::events::Route;
use crate::report::Tone;

/// Points that are nearer than this, in metres, are the same place for someone who watches a replay.
const NEAR: f32 = 0.5;
/// Two headings are opposed if the cosine between them is below this: 120°.
const OPPOSED: f32 = -0.5;

#[derive(Default)]
pub struct RouteWatch {
    /// The count of searches that has been accounted for.
    searches: u64,
    /// The last route that the agent had. It may have none for a few steps before the next is planned.
    last: Option<Followed>,
}

/// What is left of a route.
struct Followed {
    move_id: MoveId,
    goal: Vec3,
    /// From the body to the end.
    line: Vec<Vec3>,
    drawn: Route,
}

pub struct NewRoute {
    pub text: String,
    pub tone: Tone,
    pub replaces: Route,
}

impl RouteWatch {
    /// Takes in one step. `ahead` has the points of `drawn`, as the library gave them.
    pub fn note(&mut self, status: &AgentStatus, ahead: &[Vec3], drawn: &Route) -> Option<NewRoute> {
        let Some(goal) = status.goal.filter(|_| status.is_moving) else {
            *self = Self { searches: status.searches, last: None };
            return None;
        };
        if ahead.is_empty() {
            return None;
        }
        let line = [&[status.position.into()], ahead].concat();
        let route = Followed { move_id: status.move_id, goal: goal.into(), line, drawn: drawn.clone() };
        let is_planned = std::mem::replace(&mut self.searches, status.searches) != status.searches;
        let last = self.last.take();
        let route = self.last.insert(route);
        is_planned.then(|| route.compared_with(last)).flatten()
    }
}

impl Followed {
    /// None if there is nothing to tell: it is the same way again, or a chase goes on as it did.
    fn compared_with(&self, last: Option<Self>) -> Option<NewRoute> {
        let length = metres(self.length());
        let first =
            || NewRoute { text: format!("route of {length}"), tone: Tone::Minor, replaces: Route::new() };
        let Some(last) = last.filter(|last| last.length() > NEAR) else { return Some(first()) };
        let turns_back = self.heading().dot(last.heading()) < OPPOSED;
        let text = if self.goal.distance(last.goal) > NEAR {
            if !turns_back {
                return (self.move_id != last.move_id).then(first);
            }
            format!("turns back for a new goal, {length} away")
        } else {
            if self.keeps_to(&last) && last.keeps_to(self) {
                return None;
            }
            let lead = if turns_back { "turns back: new route" } else { "new route" };
            format!("{lead} of {length}, was {}", metres(last.length()))
        };
        Some(NewRoute { text, tone: Tone::Plain, replaces: last.drawn })
    }

    fn length(&self) -> f32 {
        self.line.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }

    /// The way that it sets off, or zero if it goes nowhere.
    fn heading(&self) -> Vec3 {
        let mut offsets = self.line.iter().map(|point| point - self.line[0]);
        offsets.find(|offset| offset.length() > NEAR).unwrap_or_default().normalize_or_zero()
    }

    /// Whether each of its points is near the other route.
    fn keeps_to(&self, other: &Self) -> bool {
        self.line
            .iter()
            .all(|&point| other.line.array_windows().any(|&side| distance_to(side, point) <= NEAR))
    }
}

/// With a space at which no line breaks.
fn metres(length: f32) -> String {
    format!("{length:.1}\u{a0}m")
}

fn distance_to([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    let way = (to - from).normalize_or_zero();
    point.distance(from + way * (point - from).dot(way).clamp(0.0, from.distance(to)))
}
