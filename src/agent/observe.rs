//! The first half of an agent's step: taking in what the body did, and passing that to the judge.

use super::body::Forecast;
use super::context::{Context, Sensed};
use super::follow::{Follower, Progress, Walker, awaited_link};
use super::judge::{Facts, judge};
use super::link::{Crossing, Verdict};
use super::moves::{Cause, Course, MoveKind, Outdated};
use super::progress::{Awaited, Reading, Sample, Wait, Watch};
use super::state::{Agent, State};
use super::steering::Act;
use crate::geometry::{Vec3, level};
use crate::space::{Block, Link, Space, Spot, Surface, Travel};

/// A body that is stopped with its goal within its own width, and this many metres more, touches what is there.
const TOUCH: f64 = 0.6;
/// How often it tries to jump whatever has stopped it at one spot.
const MOST_HOPS: u32 = 2;
/// How often it may set off for a platform, or from one, and turn back.
const MOST_FALSE_STARTS: u32 = 8;
/// Two platforms are taken to meet once in this many round trips.
const LAPS_TO_MEET: f64 = 3.0;

impl Agent {
    /// Takes in what the body did with the last command, and ends the move if that is due. `dt` is the length of
    /// the step that now starts.
    pub fn observe(&mut self, cx: &mut Context<impl Space>, sensed: Sensed, dt: f64) {
        let State { body, output, clock, blocks, past, .. } = &mut self.state;
        let elapsed = output.dt();
        *clock += elapsed;
        let before = body.observe(cx, sensed, output.last(), self.settings.has_built_in_mover, elapsed);
        if elapsed > 0.0 && !self.settings.has_built_in_mover {
            body.learn(cx, &before, elapsed);
        }
        past.ended.take_if(|ended| ended.until <= *clock);
        if blocks.expire(*clock) {
            self.block_forgotten();
        }
        if sensed.is_out_of_range {
            self.leave_link(cx);
            return self.settle(cx, &Facts { is_out_of_range: true, ..Facts::default() });
        }
        self.clear_doubts(cx);
        if !self.is_moving() && self.state.crossing.is_none() {
            return;
        }

        let stopped = self.watch_progress(cx, &before, elapsed);
        if self.state.crossing.is_some() {
            self.observe_link(cx, stopped);
        } else if let Some(way) = stopped {
            self.meet_block(cx, way);
        }
        if let Some(goal) = self.goal().filter(|_| !self.state.blocks.avoided().is_empty()) {
            self.retry_blocks_for(cx, cx.space.world(goal));
        }
        let mut facts = self.follow(cx, dt);
        self.keep_time(cx, elapsed);
        if cx.follower == Follower::Mesh {
            facts = self.heed_crowd(cx, facts, elapsed);
        }
        facts.is_crowded_out |= self.is_in_line();
        self.settle(cx, &facts);
    }

    /// Ends the move, if the judge says so.
    #[inline(always)]
    pub(super) fn settle(&mut self, cx: &mut Context<impl Space>, facts: &Facts) {
        let facts = Facts { is_on_link: self.state.crossing.is_some(), ..*facts };
        if let Some(outcome) =
            self.state.current.as_ref().and_then(|current| judge(current, &facts, cx.rules))
        {
            self.end(cx, outcome);
        }
    }

    /// The way in which the body is stopped, if it is.
    fn watch_progress(&mut self, cx: &Context<impl Space>, before: &Sensed, elapsed: f64) -> Option<Vec3> {
        let State { body, output, watch, crossing, current, .. } = &mut self.state;
        let (now, last) = (body.sensed(), output.last());
        // A walker's height is up to the ground, and hopping up a wall is no progress.
        let is_level = cx.params.travel == Travel::Walks && last.act != Act::Climb;
        let steered = |velocity| if is_level { level(velocity) } else { velocity };
        let wanted = steered(last.watched);
        if matches!(last.act, Act::AirJump(_) | Act::WallJump(_) | Act::Dash) {
            // The new phase may well lead back the way that the last one came.
            *watch = Watch::default();
        }
        if wanted == Vec3::ZERO || now.held || !self.settings.watches_progress {
            watch.resume_from(steered(now.own_velocity()));
            return None;
        }
        let acceleration = match last.act {
            act if act.is_weightless() || act.launch().is_some() => f64::INFINITY,
            _ if body.is_supported() => cx.params.acceleration,
            _ => cx.params.air_acceleration,
        };
        let displacement = now.position - before.position - before.ground_velocity * elapsed;
        let sample = Sample { wanted, displacement, dt: elapsed, acceleration };
        if let Some(crossing) = crossing.as_mut() {
            crossing.note_snag(&sample, now.position);
        }
        match (watch.record(&sample, cx.rules), current) {
            (Reading::Stopped(way), _) => return Some(way),
            (Reading::Knocked, Some(current)) => current.backstop.set_back(),
            _ => {}
        }
        None
    }

    /// Follows the link that it is on. A body that is stopped before it has left the floor has met a block like
    /// any other.
    fn observe_link(&mut self, cx: &mut Context<impl Space>, stopped: Option<Vec3>) {
        let State { crossing: slot, body, blocks, current, output, clock, .. } = &mut self.state;
        let Some(crossing) = slot.as_mut() else { return };
        let stopped_on_floor = stopped.filter(|_| crossing.is_running_off());
        let verdict = match stopped_on_floor {
            Some(_) => Some(Verdict::Abandoned),
            None => crossing.observe(cx, body, stopped.is_some(), output.dt()),
        };
        let Some((verdict, crossing)) = verdict.and_then(|verdict| Some((verdict, slot.take()?))) else {
            return;
        };
        crossing.report_end(cx, verdict == Verdict::Crossed);
        let link = crossing.link().spots();
        if crossing.is_hop() {
            return current.iter_mut().for_each(|current| current.drop_route(Cause::Start));
        }
        if verdict == Verdict::Crossed {
            body.set_hanging(crossing.ends_on_ladder());
            if let Some(current) = current {
                current.ride = Some(link[1].surface).filter(|&surface| surface != Surface::Fixed);
            }
            return blocks.link_crossed(link);
        }
        body.let_go();
        let has_failed_too_often = match verdict {
            Verdict::Failed => blocks.link_failed(link) > cx.rules.link_retries,
            _ => crossing.link().is_transfer() && blocks.false_start(link) > MOST_FALSE_STARTS,
        };
        match current {
            _ if has_failed_too_often => self.avoid(cx, crossing.block()),
            Some(current) if current.cursor().is_some() && stopped_on_floor.is_none() => {
                current.drop_route(if verdict == Verdict::Failed { Cause::Slip } else { Cause::Start });
            }
            Some(_) => {}
            None => blocks.release(*clock, cx.rules),
        }
        if let Some(way) = stopped_on_floor {
            self.avoid_ahead(cx, way);
        }
    }

    /// Something that the graph does not know of has stopped the body from going this way.
    fn meet_block(&mut self, cx: &mut Context<impl Space>, way: Vec3) {
        let Some(current) = &self.state.current else { return };
        let is_chased = current.kind == MoveKind::Chase || current.is_chased;
        let facts = Facts {
            has_caught_up: is_chased && self.touches_goal(cx),
            stopped_short_by: self.walk_left(cx),
            is_shut_out: self.state.crowd.is_shut_out(),
            ..Facts::default()
        };
        self.settle(cx, &facts);
        if self.is_moving() && !self.try_hop(cx, way) {
            self.avoid_ahead(cx, way);
        }
    }

    fn try_hop(&mut self, cx: &mut Context<impl Space>, way: Vec3) -> bool {
        let (handling, may_hop) = (self.settings.handling, self.is_free() && !self.touches_goal(cx));
        let State { current: Some(current), crossing, body, blocks, watch, .. } = &mut self.state else {
            return false;
        };
        let position = body.sensed().position;
        if handling.hops_blocks
            && may_hop
            && current.kind != MoveKind::Pace
            && cx.params.travel == Travel::Walks
        {
            let link = cx.space.hop(position, way).filter(|_| blocks.hop_tried(position) <= MOST_HOPS);
            crossing
                .replace(link.and_then(|link| Crossing::hop(cx, link, body, handling.game_crosses_links)));
            if crossing.is_some() {
                watch.take_trip();
            }
        }
        crossing.is_some()
    }

    /// Notes whether a body that needs a new route has come off its platform. One that keeps doing so gives that up.
    pub(super) fn check_ride(&mut self, cx: &Context<impl Space>) {
        let State { current: Some(current), body, blocks, .. } = &mut self.state else { return };
        let is_lost = |ride: &mut Surface| {
            cx.space.footing(body.sensed().position).is_none_or(|it| it.surface != *ride)
        };
        if let Some(ride) = current.ride.take_if(is_lost)
            && blocks.ride_lost(ride) > cx.rules.link_retries
        {
            self.avoid(cx, Block::Ride(ride));
        }
    }

    fn touches_goal(&self, cx: &Context<impl Space>) -> bool {
        let reach = 2.0 * cx.params.half_width + TOUCH;
        self.goal().is_some_and(|goal| cx.space.world(goal).distance(self.body().position) <= reach)
    }

    fn avoid_ahead(&mut self, cx: &Context<impl Space>, way: Vec3) {
        let block = cx.follower.block_ahead(cx, self.body().position, way, self.state.blocks.avoided());
        self.avoid(cx, block);
    }

    /// Remembers a block, and has the move look for a way round it.
    fn avoid(&mut self, cx: &Context<impl Space>, block: Block) {
        let (is_beside_goal, position) = (self.touches_goal(cx), self.body().position);
        let State { current, blocks, clock, .. } = &mut self.state;
        let goal = current.as_ref().map_or(position, |current| cx.space.world(current.goal));
        let has_room = blocks.add(block, goal, is_beside_goal, *clock, cx.rules);
        let Some(current) = current else { return blocks.release(*clock, cx.rules) };
        let reason = block.reason();
        if !has_room || current.kind == MoveKind::Pace || cx.params.flies_straight() {
            current.course = Course::Failed(reason);
        } else if current.cursor().is_some() {
            let slack = f64::from(cx.rules.stopped_arrive_distance);
            let closest = current.closest_reachable.map(|closest| cx.space.world(closest).distance(goal));
            current.drop_route(Cause::Block {
                reason,
                miss: closest.map_or(f64::NEG_INFINITY, |it| it + slack),
            });
        }
    }

    /// The body on its route, if it is walking one.
    #[inline(always)]
    pub(super) fn walker<'a>(&'a self, forecast: &'a Forecast) -> Option<Walker<'a>> {
        let state = &self.state;
        let current = state.current.as_ref().filter(|_| state.crossing.is_none())?;
        Some(Walker {
            current,
            cursor: current.cursor()?,
            settings: &self.settings,
            body: &state.body,
            forecast,
            last: state.output.last(),
            crowd: &state.crowd,
            is_slowed: state.watch.is_slowed(),
            has_blocks: !self.restriction().is_none(),
            clock: state.clock,
            elapsed: state.output.dt(),
        })
    }

    /// The distance left to walk, if it is walking a route with no link left to cross.
    fn walk_left(&self, cx: &Context<impl Space>) -> Option<f64> {
        self.walker(&self.state.body.forecast(cx.params, 0.0))?.walk_left(cx)
    }

    /// Moves on along the route as far as the body has got: round corners, onto a link, or to the end.
    pub(super) fn follow(&mut self, cx: &mut Context<impl Space>, dt: f64) -> Facts {
        let mut facts = Facts { has_caught_up: self.is_within_stop_distance(cx), ..Facts::default() };
        cx.ahead = None;
        if self.state.crossing.is_some() || self.is_held() {
            return facts;
        }
        let forecast = self.state.body.forecast(cx.params, dt);
        let Some(walker) = self.walker(&forecast) else { return facts };
        let (leg, progress) = walker.progress(cx);
        let State { current: Some(current), crossing, body, .. } = &mut self.state else { return facts };
        current.go_to_leg(leg);
        match progress {
            Progress::OnTheWay => {}
            Progress::AtEnd => facts.is_at_end = true,
            Progress::Strayed => current.outdate(Outdated::Strayed),
            Progress::OffRoute => current.drop_route(Cause::Start),
            Progress::AtLink(index, opening) => {
                let leg = &current.route.legs()[index];
                crossing.replace(Crossing::start(
                    cx,
                    leg,
                    opening,
                    body,
                    self.settings.handling.game_crosses_links,
                ));
                current.go_to_leg(index + 1);
            }
            Progress::Deflected(way) => self.avoid_ahead(cx, way),
            Progress::AboveEnd => {
                facts.has_caught_up |= current.kind == MoveKind::Chase && self.touches_goal(cx);
                if !facts.has_caught_up {
                    self.avoid_ahead(cx, Vec3::NEG_Y);
                }
            }
        }
        facts
    }

    #[inline]
    fn is_within_stop_distance(&self, cx: &Context<impl Space>) -> bool {
        self.settings.stop_distance > 0.0
            && self.state.current.as_ref().is_some_and(|current| {
                current.kind == MoveKind::Chase && self.is_near(cx, cx.space.world(current.goal), 0.0)
            })
    }

    /// Whether it has a stop distance, and a point is within that and `slack` more, with no wall between.
    pub fn is_near(&self, cx: &Context<impl Space>, point: Vec3, slack: f64) -> bool {
        let (position, chest) = (self.body().position, Vec3::Y * (cx.params.height / 2.0));
        self.settings.stop_distance > 0.0
            && self.is_free()
            && position.distance(point) <= self.settings.stop_distance + slack
            && cx.space.sees(position + chest, point + chest)
    }

    /// Counts the time of the last step, against a wait or against the backstop.
    fn keep_time(&mut self, cx: &Context<impl Space>, elapsed: f64) {
        let legs = if self.state.crossing.is_none() { self.legs_left() } else { &[] };
        let awaited = awaited_link(cx, legs, self.body().position).map(Link::spots);
        let (remaining, is_held) = (self.remaining_cost(|spot| cx.space.world(spot)), self.is_held());
        let awaits_room = self.awaits_room(cx);
        let State { current: Some(current), crossing, body, crowd, .. } = &mut self.state else { return };
        if is_held {
            return current.backstop.set_back();
        }
        if crossing.as_ref().is_some_and(Crossing::is_up_to_the_game) {
            return;
        }
        let wait = match awaited {
            Some(_) => Some(Awaited::Platform),
            None if !cx.follower.can_plan(cx) => Some(Awaited::FirstCommit),
            None if awaits_room => Some(Awaited::Room),
            None => (!body.is_supported() && crossing.is_none()).then_some(Awaited::Landing),
        };
        let laps = awaited.map_or(0.0, |ends| laps_of(&cx.space, ends));
        current.wait = wait.map(|wait| Wait::after(current.wait, wait, laps, elapsed));
        if matches!(wait, None | Some(Awaited::Landing)) && !current.awaits_search {
            current.backstop.count(elapsed, crowd.is_held_back(), crowd.is_waiting_its_turn());
        }
        match remaining {
            // How far a knock has set it back is known only once it has landed.
            Some(remaining) if wait == Some(Awaited::Landing) => {
                current.backstop.record_in_the_air(remaining)
            }
            Some(remaining) => current.backstop.record(remaining, cx.rules),
            None => {}
        }
        if let Some(link) = awaited
            && current.wait.take_if(|wait| wait.has_run_out(cx.rules)).is_some()
        {
            self.avoid(cx, Block::Link(link));
        }
    }

    /// Adds what other agents and loose obstacles have to do with the end of the move.
    fn heed_crowd(&mut self, cx: &Context<impl Space>, facts: Facts, elapsed: f64) -> Facts {
        let State { current: Some(current), crowd, blocks, clock, .. } = &mut self.state else {
            return facts;
        };
        let verdict = crowd.bear_with(current, self.settings.pace, elapsed);
        if verdict.is_set_back {
            current.backstop.set_back();
        }
        if let Some(plug) =
            verdict.plug.filter(|_| current.kind != MoveKind::Pace && current.cursor().is_some())
            && blocks.add(Block::Wall(plug), cx.space.world(current.goal), false, *clock, cx.rules)
        {
            current.drop_route(Cause::Plug);
        }
        let has_target = current.kind == MoveKind::Chase && current.closest_reachable.is_none();
        let is_target_still = *clock - current.goal_moved_at >= cx.rules.replan_time.into();
        let is_stopped = verdict.is_shut_out || (verdict.has_given_up && verdict.is_among_the_still);
        Facts {
            has_caught_up: facts.has_caught_up
                || (has_target && is_target_still && verdict.touches_one_at_goal)
                || (current.kind == MoveKind::Chase && verdict.is_shut_out && self.touches_goal(cx)),
            stopped_short_by: is_stopped.then(|| self.walk_left(cx)).flatten(),
            is_shut_out: verdict.is_shut_out,
            is_crowded_out: verdict.has_given_up,
            ..facts
        }
    }
}

/// How many chances the platforms at the ends of a link have had to serve. Two must also be there at once.
fn laps_of(space: &impl Space, ends: [Spot; 2]) -> f64 {
    let [a, b] = ends.map(|end| space.laps(end.surface));
    if ends.iter().any(|end| end.surface == Surface::Fixed) { a + b } else { a.min(b) / LAPS_TO_MEET }
}
