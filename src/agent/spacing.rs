//! Keeps walkers apart in side view: one that follows another drops back, one that comes to a line of others stops
//! behind it, and of two that rest too close one steps aside. Nobody is kept from passing.

use super::context::Context;
use super::moves::MoveKind;
use super::state::Agent;
use super::steering::{Act, Steering, approach_speed};
use crate::base::stored::stored;
use crate::base::terms::{Activity, Outcome, Reason};
use crate::crowd::{Row, RowMember};
use crate::geometry::Vec3;
use crate::space::{Space, Support};

/// A body with no move that is slower than this, in metres a second, is at rest. The game moves any other.
const AT_REST: f64 = 0.3;
/// A body whose pace is this many times another's passes it.
const OVERTAKING: f64 = 1.25;
/// The least share of its speed that a body keeps as it drops back.
const SLOWEST: f64 = 0.4;
/// It starts to step aside from within this share of its spacing.
const TOO_CLOSE: f64 = 0.85;
/// Bodies are in one line if they are no more than this many metres beyond their spacing.
const LOOSE: f64 = 0.5;
/// It is at a point when it is within this many metres of it.
const THERE: f64 = 0.05;
/// The share of its pace at which it steps aside, and the most seconds that it does so for.
const ASIDE_PACE: f64 = 0.6;
const LONGEST_ASIDE: f64 = 10.0;
/// The most bodies of a line that are counted.
const LONGEST_LINE: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    /// The goal of its present or last move, and how far short of that it would stop if it were alone.
    goal: Option<(Vec3, f64)>,
    /// That move's goal, as it was asked for.
    asked: Vec3,
    aside: Aside,
    /// Whether it is away from its goal only because others are there.
    pub is_in_line: bool,
}

stored! { struct Spacing { goal, asked, aside, is_in_line } }

#[derive(Clone, Copy, Default)]
enum Aside {
    #[default]
    No,
    Stepping {
        way: f64,
        may_turn: bool,
        seconds: f64,
    },
    /// The floor has no room for it.
    GivenUp,
}

stored! { enum Aside { No, Stepping { way, may_turn, seconds }, GivenUp } }

/// One agent in a row.
struct Neighbours<'a> {
    row: &'a Row,
    number: u32,
    own: &'a RowMember,
    goal: Option<(Vec3, f64)>,
    chest: Vec3,
}

impl<'a> Neighbours<'a> {
    /// Those that it keeps apart from. What it is after is not among them.
    fn beside(&self, of: u32, way: f64, reach: f64) -> impl Iterator<Item = (u32, &'a RowMember)> {
        let is_quarry = |other: &RowMember| {
            other.spacing == 0.0 && self.goal.is_some_and(|(goal, _)| goal.distance(other.position) <= LOOSE)
        };
        self.row.beside(of, way, reach).filter(move |(_, other)| !is_quarry(other))
    }

    fn resting(&self, of: u32, way: f64, reach: f64) -> impl Iterator<Item = (u32, &'a RowMember)> {
        self.beside(of, way, reach).filter(|(_, other)| other.walk.is_none())
    }

    /// Whether no wall is between it and another.
    fn is_beside(&self, space: &impl Space, other: Vec3) -> bool {
        space.sees(self.own.position + self.chest, other + self.chest)
    }

    /// The distance to the first of a line of resting bodies, if that reaches to where it would stop by itself.
    fn line_ahead(&self, space: &impl Space, way: f64, reach: f64) -> Option<f64> {
        let ((goal, short), spacing, position) = (self.goal?, self.own.spacing, self.own.position);
        let first = self.resting(self.number, way, reach).next()?;
        let next = |&(number, last): &(u32, &RowMember)| {
            self.resting(number, way, spacing.max(last.spacing) + LOOSE).next()
        };
        let is_at_the_goal =
            |other: Vec3| (goal.x - other.x) * way - short < spacing && (goal.x - position.x) * way > 0.0;
        let mut line = std::iter::successors(Some(first), next).take(LONGEST_LINE);
        (line.any(|(_, it)| is_at_the_goal(it.position)) && self.is_beside(space, first.1.position))
            .then(|| (first.1.position.x - position.x).abs())
    }

    /// The nearest resting body within a distance that it must give room to.
    fn crowding(&self, space: &impl Space, reach: f64) -> Option<&'a RowMember> {
        let stays = |(number, other): &(u32, &RowMember)| {
            other.spacing == 0.0 || (other.rank, *number) < (self.own.rank, self.number)
        };
        let nearest =
            [-1.0, 1.0].into_iter().filter_map(|way| self.resting(self.number, way, reach).find(stays));
        let distance = |other: &RowMember| (other.position.x - self.own.position.x).abs();
        nearest
            .map(|(_, other)| other)
            .filter(|other| self.is_beside(space, other.position))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

impl Agent {
    #[inline]
    pub fn is_in_line(&self) -> bool {
        self.state.spacing.as_ref().is_some_and(|spacing| spacing.is_in_line)
    }

    fn spacing(&mut self) -> &mut Spacing {
        self.state.spacing.make_room().get_or_insert_default()
    }

    /// Whether it waits behind others for about this goal.
    pub fn is_in_line_for(&self, goal: Vec3) -> bool {
        self.state.spacing.as_ref().is_some_and(|it| it.is_in_line && it.asked.distance(goal) <= LOOSE)
    }

    /// How others are to see it, if it stands or walks on a floor. `pace` is its speed when nothing slows it.
    pub fn in_row(&self, steering: &Steering, pace: f64) -> Option<RowMember> {
        let (body, spacing) = (self.body(), self.state.spacing.unwrap_or_default());
        let is_walking = steering.activity == Activity::Following && steering.act == Act::None;
        let is_still =
            body.own_velocity().length() < AT_REST || spacing.is_in_line || self.last_steering().driving;
        let is_on_a_floor =
            self.state.body.is_supported() && !self.is_hanging() && self.state.crossing.is_none();
        (is_on_a_floor && if self.is_moving() { is_walking } else { is_still }).then(|| RowMember {
            position: body.position,
            spacing: if self.is_held() { 0.0 } else { self.settings.handling.spacing.into() },
            walk: (self.is_moving() && steering.velocity.x != 0.0).then_some([steering.velocity.x, pace]),
            rank: spacing.goal.map_or(0.0, |(goal, _)| (goal.x - body.position.x).abs()),
        })
    }

    /// Its steering, with what its spacing asks. `member` is its row and its number there.
    pub fn keep_spacing(
        &mut self,
        cx: &mut Context<impl Space>,
        member: Option<(&Row, u32)>,
        steering: Steering,
        dt: f64,
    ) -> Steering {
        let was_in_line = std::mem::take(&mut self.spacing().is_in_line);
        if let Some(current) = &self.state.current {
            // Where the goal is out of reach, a line forms at the closest point.
            let legs = current.legs_left();
            let end = current
                .cursor()
                .and(current.route.end())
                .filter(|_| legs.iter().all(|leg| leg.crossing().is_none()));
            let short = if current.kind == MoveKind::Chase && current.closest_reachable.is_none() {
                self.settings.stop_distance
            } else {
                0.0
            };
            let (asked, goal) = (cx.space.world(current.goal), end.map(|end| (cx.space.world(end), short)));
            *self.spacing() = Spacing { asked, goal, ..Spacing::default() };
        }
        let near = member.map(|(row, number)| Neighbours {
            row,
            number,
            own: row.member(number),
            goal: self.spacing().goal,
            chest: Vec3::Y * cx.params.height / 2.0,
        });
        let steering = match near.filter(|near| near.own.spacing > 0.0) {
            Some(near) if self.is_moving() => self.follow_in_line(cx, &near, steering, dt),
            Some(near) if !self.state.output.is_released() => {
                self.rest_apart(cx, &near, was_in_line, steering, dt)
            }
            _ => steering,
        };
        if was_in_line
            && !self.is_in_line()
            && self.last_outcome() == Some(Outcome::Obstructed(Reason::Crowded))
        {
            self.allow_repeat();
        }
        steering
    }

    fn follow_in_line(
        &mut self,
        cx: &Context<impl Space>,
        near: &Neighbours,
        steering: Steering,
        dt: f64,
    ) -> Steering {
        let (RowMember { position, spacing, .. }, speed) = (*near.own, steering.velocity.x.abs());
        let (way, pace) = (steering.velocity.x.signum(), near.own.walk.map_or(0.0, |[_, pace]| pace));
        if speed == 0.0 {
            return steering;
        }
        let ahead = self.state.body.forecast(cx.params, dt);
        let coast = (ahead.position + ahead.ground_coast() - position).x * way;
        let braking = speed * speed / cx.params.acceleration + coast.max(0.0) + 2.0 * speed * dt;
        let mut most = speed;
        if let Some(distance) = near.line_ahead(&cx.space, way, spacing + braking + THERE) {
            self.spacing().is_in_line = distance - spacing <= THERE;
            most = approach_speed(distance - spacing - coast, 0.0, cx.params.acceleration, ahead.step);
        }
        let leads = |(_, other): (u32, &RowMember)| {
            let [along, own_pace] = other.walk.filter(|[along, _]| along * way > 0.0)?;
            (pace <= OVERTAKING * own_pace).then_some((other.position, along.abs()))
        };
        if let Some((leader, along)) = near.beside(near.number, way, spacing).find_map(leads)
            && near.is_beside(&cx.space, leader)
        {
            let share = (2.0 * (leader.x - position.x).abs() / spacing - 1.0).max(SLOWEST);
            most = most.min(share * along.max(SLOWEST * speed));
        }
        let share = (most / speed).min(1.0);
        Steering { velocity: steering.velocity * share, watched: steering.watched * share, ..steering }
    }

    fn rest_apart(
        &mut self,
        cx: &mut Context<impl Space>,
        near: &Neighbours,
        was_in_line: bool,
        steering: Steering,
        dt: f64,
    ) -> Steering {
        let (RowMember { position, spacing, .. }, aside) = (*near.own, self.spacing().aside);
        let to_goal = near.goal.map_or(self.facing().x, |(goal, _)| goal.x - position.x).signum();
        let reach = spacing * if matches!(aside, Aside::Stepping { .. }) { 1.0 } else { TOO_CLOSE };
        let mut aside = match (near.crowding(&cx.space, reach), aside) {
            (None, _) => Aside::No,
            (Some(other), Aside::No) => {
                let away = position.x - other.position.x;
                // One that waits in a line must not get ahead of it.
                let may_turn = near.goal.is_none_or(|(goal, _)| (goal.x - position.x).abs() < LOOSE);
                Aside::Stepping {
                    way: if away.abs() > THERE { away.signum() } else { -to_goal },
                    may_turn,
                    seconds: 0.0,
                }
            }
            (Some(_), aside) => aside,
        };
        let mut steering = steering;
        if let Aside::Stepping { way, may_turn, seconds } = aside {
            let ends = cx.space.floor_extent(position, Vec3::X, &self.restriction());
            let ahead = self.state.body.forecast(cx.params, dt);
            let left = ends.map_or(0.0, |ends| {
                (cx.space.world(ends[usize::from(way > 0.0)]) - ahead.position - ahead.ground_coast()).x * way
            });
            aside = match (left <= THERE, may_turn) {
                _ if seconds > LONGEST_ASIDE => Aside::GivenUp,
                (true, false) => Aside::GivenUp,
                (true, true) => Aside::Stepping { way: -way, may_turn: false, seconds },
                (false, _) => Aside::Stepping { way, may_turn, seconds: seconds + dt },
            };
            let speed = approach_speed(left, 0.0, cx.params.acceleration, ahead.step)
                .min(ASIDE_PACE * self.settings.pace);
            let step =
                cx.space.slide(position, Vec3::X * way * speed * dt, Support::Floor).position - position;
            let grade = if step.x == 0.0 {
                0.0
            } else {
                (step.y / step.x).clamp(-cx.params.max_grade, cx.params.max_grade)
            };
            steering = Steering::moving(steering.activity, Vec3::new(1.0, grade, 0.0) * way * speed);
        }
        let waits = || was_in_line && near.resting(near.number, to_goal, spacing + LOOSE).next().is_some();
        let is_in_line = !matches!(aside, Aside::No) || waits();
        *self.spacing() = Spacing { aside, is_in_line, ..*self.spacing() };
        steering
    }
}
