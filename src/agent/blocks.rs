//! What an agent does about obstacles that only the physics knows of.

use super::watch::Sample;
use super::{Act, Agent, Cause, Context, Course, MoveKind, Sensed, State};
use crate::base::terms::{Outcome, Reason};
use crate::geometry::{Bounds, EPSILON, Vec3, Volume, from_above, heading, level};
use crate::space::{Block, BodyParams, Space, Spot, Travel};

/// A block is a box of this half size, in metres, that starts this far ahead of the feet.
const BLOCK: (f64, f64) = (0.15, 0.02);
/// On a floor with breadth, it reaches this many of the body's radii to each side, and at least so many metres.
const WALL: (f64, f64) = (1.5, 0.4);
/// A chaser that is stopped with its target within its own width, and this many metres more, touches it.
const TOUCH: f64 = 0.6;
/// A body on a link that makes less than this share of its speed in a step has run into something.
const SNAGGED: f64 = 0.1;

impl Agent {
    /// The way in which the body is blocked, if it is.
    pub(super) fn watch_progress(&mut self, cx: &Context<impl Space>, before: &Sensed) -> Option<Vec3> {
        let watch = self.watch.as_mut()?;
        // A walker's height is up to the ground, and hopping up a wall is no progress.
        let is_level = cx.params.travel == Travel::Walks && self.last.act != Act::Climb;
        let steered = |velocity| if is_level { level(velocity) } else { velocity };
        let wanted = steered(self.last.watched);
        if wanted == Vec3::ZERO || self.body.held {
            watch.resume_from(steered(self.body.own_velocity()));
            return None;
        }
        let dt = self.last_dt;
        let displacement = self.body.position - before.position - before.ground_velocity * dt;
        let acceleration = match self.last.act {
            Act::Climb => f64::INFINITY,
            _ if self.air_time > 0.0 => cx.params.air_acceleration,
            _ => cx.params.acceleration,
        };
        if let Some(crossing) = &mut self.crossing
            && displacement.dot(wanted).abs() < SNAGGED * wanted.length_squared() * dt
        {
            crossing.snags = crossing.snags.hull(box_ahead(self.body.position, wanted));
        }
        watch.record(&Sample { wanted, displacement, dt, acceleration }, cx.rules)
    }

    /// Something that the graph does not know of stops the body from going this way.
    pub(super) fn blocked(&mut self, cx: &mut Context<impl Space>, way: Vec3) {
        let State::Moving(current) = &self.state else { return };
        let to_goal = cx.space.world(current.goal).distance(self.body.position);
        if current.kind == MoveKind::Chase && to_goal <= 2.0 * cx.params.half_width + TOUCH {
            return self.end(cx, Outcome::Arrived);
        }
        match self.outcome_if_stopped(cx).filter(|_| way != Vec3::NEG_Y) {
            Some(outcome) => self.end(cx, outcome),
            None if self.crowd.avoidance.is_shut_out => self.give_up(cx, Reason::Blocked),
            None => self.avoid_ahead(cx, way),
        }
    }

    /// How its move ends if it is stopped here, if that is near enough to the end of its route.
    pub(super) fn outcome_if_stopped(&self, cx: &Context<impl Space>) -> Option<Outcome> {
        let Course::Planned { short, outdated: None, .. } = self.course()? else { return None };
        let is_near = self.distance_to_end(cx)? <= cx.rules.stopped_arrive_distance.into();
        is_near.then(|| short.map_or(Outcome::Arrived, Outcome::Obstructed))
    }

    pub(super) fn avoid_ahead(&mut self, cx: &mut Context<impl Space>, way: Vec3) {
        let here = cx.space.footing(self.body.position).unwrap_or(Spot::fixed(self.body.position));
        let block = match heading(way, EPSILON).filter(|_| cx.space.has_breadth()) {
            Some(way) => Block::Wall(self.wall_ahead(cx.params, here.at, way)),
            None => Block::Spot(here.surface, box_ahead(here.at, way)),
        };
        self.avoid(cx, block, Reason::Blocked);
    }

    /// How wide the thing in its way is, it cannot know. It guesses wider each time that it meets it again.
    fn wall_ahead(&self, params: &BodyParams, feet: Vec3, way: Vec3) -> Volume {
        let width = (WALL.0 * params.half_width).max(WALL.1);
        let is_beside = |block: &&Block| matches!(block, Block::Wall(wall) if wall.bounds.center().distance(feet) <= wall.half_size().y + 2.0 * width);
        let met = self.memory.blocks().iter().filter(is_beside).count() as f64;
        let half = Vec3::new(BLOCK.0, params.height / 2.0, width * (1.0 + met / 2.0));
        let center = feet + way * (BLOCK.0 + BLOCK.1);
        Volume { turn: from_above(way), ..Bounds::between(center - half, center + half).into() }
    }

    /// Remembers a block, and looks for a way round it.
    pub(super) fn avoid(&mut self, cx: &mut Context<impl Space>, block: Block, reason: Reason) {
        let has_room = self.memory.add(block);
        let State::Moving(current) = &self.state else { return };
        let is_on_route = matches!(current.course, Course::Planned { .. });
        let goal = cx.space.world(current.goal);
        let slack = f64::from(cx.rules.stopped_arrive_distance);
        let miss = self
            .closest_reachable
            .map_or(f64::NEG_INFINITY, |closest| cx.space.world(closest).distance(goal) + slack);
        if !has_room || cx.flies() || current.kind == MoveKind::Pace {
            self.give_up(cx, reason);
        } else if is_on_route {
            self.set_course(Course::Unplanned(Cause::Block { reason, miss }));
        }
    }
}

/// The box that stands for whatever is just ahead of feet that go this way.
fn box_ahead(feet: Vec3, way: Vec3) -> Bounds {
    Bounds::point(feet + way * ((BLOCK.0 + BLOCK.1) / way.abs().max_element())).grow(BLOCK.0)
}
