//! Games that move the body themselves, and not quite as the profile says.

use std::collections::VecDeque;

use surefoot::*;

use crate::support::*;

/// A game with the library's motor, on floors that are all at height zero.
struct Host {
    graph: Graph,
    floors: Vec<Rect>,
    body: Body,
    late: VecDeque<Command>,
    easing: f32,
    gravity: f32,
    drag: f32,
    dt: f32,
    events: Vec<EventKind>,
    /// Each command, with where the body was.
    history: Vec<(Point, Command)>,
}

impl Host {
    fn new(floors: &[Rect], profile: &ProfileOptions) -> Self {
        let (graph, position) = (level(floors), at(1.0, 0.0));
        let options = AgentOptions { position, ..Default::default() };
        let agent = graph.create_agent(graph.create_profile(profile).unwrap(), &options).unwrap();
        Self {
            graph,
            floors: floors.into(),
            body: Body { agent, position, grounded: true, ..Body::default() },
            late: VecDeque::new(),
            easing: 0.0,
            gravity: profile.gravity,
            drag: 0.0,
            dt: DT,
            events: Vec::new(),
            history: Vec::new(),
        }
    }

    fn gap(profile: &ProfileOptions) -> Self {
        Self::new(&[floor(0.0, 6.0), floor(8.0, 14.0), floor(16.0, 22.0)], profile)
    }

    fn late_by(mut self, steps: usize) -> Self {
        let mut nothing = Command::default();
        nothing.agent = self.body.agent;
        self.late = vec![nothing; steps].into();
        self
    }

    fn step(&mut self) {
        let given = self.graph.tick(&self.body, self.dt).unwrap();
        self.history.push((self.body.position, given));
        self.late.push_back(given);
        let command = self.late.pop_front().unwrap();
        let drive = self.graph.drive(&self.body, &command, self.dt).unwrap();
        // With no command, it comes to rest on the ground.
        let [own_x, own_y, _] = self.body.velocity;
        let [mut vx, mut vy, _] =
            drive.velocity.unwrap_or(at(if self.body.grounded { 0.0 } else { own_x }, own_y));
        if command.action == Action::None {
            vx += (own_x - vx) * self.easing / (self.easing + self.dt);
        }
        vy -= drive.gravity_scale * self.gravity * self.dt;
        let kept = if self.body.grounded { 1.0 } else { 1.0 / (1.0 + self.drag * self.dt) };
        let [x, y, _] = self.body.position;
        let next = at(x + vx * kept * self.dt, y + vy * kept * self.dt);
        let is_over_floor =
            self.floors.iter().any(|floor| (floor[0] - 0.4..=floor[2] + 0.4).contains(&next[0]));
        self.body.grounded = is_over_floor && y >= 0.0 && next[1] <= 0.0;
        (self.body.position, self.body.velocity) = match self.body.grounded {
            true => (at(next[0], 0.0), at(vx * kept, 0.0)),
            false => (next, at(vx * kept, vy * kept)),
        };
        self.events.extend(std::iter::from_fn(|| self.graph.poll_event()).map(|event| event.kind));
    }

    fn status(&self) -> AgentStatus {
        self.graph.agent_status(self.body.agent).unwrap()
    }

    #[track_caller]
    fn travel(&mut self, x: f32) {
        self.graph.request_move(self.body.agent, at(x, 0.0)).unwrap();
        while self.status().is_moving {
            self.step();
        }
        assert_eq!(self.status().last_outcome, Some(Outcome::Arrived), "after {:?}", self.events);
        (0..25).for_each(|_| self.step());
        assert_near(self.body.position, x, 0.0, 0.1);
    }

    /// The top of each flight.
    fn apexes(&self) -> Vec<f32> {
        let flights =
            self.history.split(|(position, _)| position[1] == 0.0).filter(|flight| !flight.is_empty());
        flights.map(|flight| flight.iter().map(|(position, _)| position[1]).fold(0.0, f32::max)).collect()
    }

    fn mismatches(&self) -> Vec<(Mismatch, f32, f32)> {
        let pick = |kind: &EventKind| match *kind {
            EventKind::Mismatch { what, expected, measured, .. } => Some((what, expected, measured)),
            _ => None,
        };
        self.events.iter().filter_map(pick).collect()
    }
}

#[test]
fn a_late_or_eased_body_is_learnt_and_never_sent_back() {
    for (steps, easing) in [(0, 0.0), (1, 0.0), (2, 0.0), (0, 0.1), (2, 0.08)] {
        let mut host = Host { easing, ..Host::new(&[floor(0.0, 20.0)], &jumper(0.0)).late_by(steps) };
        host.travel(9.03);
        let (delay, wanted) = (host.status().delay, steps as f32 * DT + easing);
        assert!((delay - wanted).abs() < 0.005, "it learnt {delay} s for {wanted} s");
        assert!(
            host.history.iter().all(|(position, command)| command.velocity[0] >= 0.0 && position[0] < 9.08)
        );
        assert_eq!(host.mismatches(), []);
    }
}

#[test]
fn a_late_body_jumps_gaps_at_the_first_try() {
    for air_acceleration in [f32::INFINITY, 20.0, 0.0] {
        let mut host = Host::gap(&ProfileOptions { air_acceleration, ..jumper(2.0) }).late_by(2);
        host.travel(20.0);
        assert!(!host.events.iter().any(|kind| matches!(kind, EventKind::LinkEnded { crossed: false, .. })));
    }
}

#[test]
fn gravity_and_drag_are_learnt_in_one_flight_and_the_next_jump_is_as_high_as_planned() {
    let mut ideal = Host::gap(&jumper(2.0));
    ideal.travel(20.0);
    assert_eq!((ideal.status().gravity, ideal.status().drag), (25.0, 0.0));
    for (gravity, drag) in [(26.25, 0.0), (25.0, 0.2), (23.0, 0.1)] {
        let mut host = Host { gravity, drag, ..Host::gap(&jumper(2.0)) };
        host.travel(20.0);
        let status = host.status();
        assert!((status.gravity - gravity).abs() < 0.05 && (status.drag - drag).abs() < 0.01, "{status:?}");
        let (apexes, planned) = (host.apexes(), ideal.apexes());
        assert!((apexes[0] - planned[0]).abs() > 0.02, "{apexes:?} against {planned:?}");
        assert!((apexes[1] - planned[1]).abs() < 0.015, "{apexes:?} against {planned:?}");
        assert_eq!(host.mismatches(), []);
    }
}

#[test]
fn a_fall_through_an_updraught_does_not_spoil_the_next_jump_and_a_low_gravity_is_believed_in_time() {
    let mut ideal = Host::gap(&jumper(2.0));
    ideal.travel(20.0);
    let mut host = Host { gravity: 12.0, ..Host::gap(&jumper(2.0)) };
    (host.body.position, host.body.grounded) = (at(1.0, 2.0), false);
    (0..50).for_each(|_| host.step());
    host.gravity = 25.0;
    host.travel(20.0);
    assert!(host.events.iter().all(|kind| !matches!(kind, EventKind::LinkEnded { crossed: false, .. })));
    assert!((host.apexes()[2] - ideal.apexes()[1]).abs() < 0.015 && host.status().gravity == 25.0);

    let mut host = Host { gravity: 18.0, ..Host::gap(&jumper(2.0)) };
    host.travel(20.0);
    host.travel(1.0);
    assert!((host.apexes()[2] - ideal.apexes()[0]).abs() < 0.015, "{:?}", host.apexes());
}

#[test]
fn a_jump_is_as_high_at_any_rate_of_steps() {
    let apex = |dt: f32| {
        let mut host = Host { dt, ..Host::gap(&jumper(2.0)) };
        host.travel(20.0);
        host.apexes()[0]
    };
    for dt in [0.1, 1.0 / 30.0, 1.0 / 240.0] {
        assert!(
            (apex(dt) - apex(DT)).abs() < 0.035,
            "{} m at {dt} s, and {} m as planned",
            apex(dt),
            apex(DT)
        );
    }
}

#[test]
fn a_large_mismatch_is_named_once_with_both_numbers() {
    let mut light = Host { gravity: 9.81, ..Host::gap(&jumper(2.0)) };
    light.travel(20.0);
    let [(Mismatch::Gravity, 25.0, measured)] = light.mismatches()[..] else { panic!("{:?}", light.events) };
    assert!((measured - 9.81).abs() < 0.05, "{measured}");

    let mut sluggish = Host { easing: 0.35, ..Host::new(&[floor(0.0, 20.0)], &jumper(0.0)) };
    sluggish.travel(15.0);
    assert!(matches!(sluggish.mismatches()[..], [(Mismatch::Delay, 0.0, 0.3..0.4)]), "{:?}", sluggish.events);

    let mut in_pixels = Host { gravity: 800.0, ..Host::new(&[floor(0.0, 20.0)], &jumper(0.0)) };
    (in_pixels.body.position, in_pixels.body.grounded) = (at(1.0, 300.0), false);
    (0..20).for_each(|_| in_pixels.step());
    assert!(
        matches!(in_pixels.mismatches()[..], [(Mismatch::Units, 1.0, 31.9..32.1)]),
        "{:?}",
        in_pixels.events
    );
}

#[test]
fn a_profile_in_pixels_is_told_of_units_per_metre() {
    let refusal = |profile| level(&[]).create_profile(&profile).unwrap_err().to_string();
    let message = refusal(ProfileOptions { width: 24.0, height: 48.0, gravity: 980.0, ..jumper(128.0) });
    assert!(message.contains("jump_height") && message.contains("units_per_metre"), "{message}");
    assert!(!refusal(jumper(-1.0)).contains("units_per_metre"));

    let profile = ProfileOptions { width: 24.0, height: 48.0, gravity: 800.0, ..jumper(96.0) };
    let mut host = Host::new(&[floor(-90.0, 90.0)], &profile);
    (0..5).for_each(|_| host.step());
    assert_eq!(host.mismatches(), [(Mismatch::Units, 1.0, 32.0)]);
}

#[test]
fn a_ground_flag_that_is_always_false_is_weighed_against_position_and_speed() {
    let mut host = Host::gap(&ProfileOptions { air_acceleration: 0.0, ..jumper(2.0) });
    host.graph.request_move(host.body.agent, at(20.0, 0.0)).unwrap();
    while host.status().is_moving {
        host.body.grounded = false;
        host.step();
    }
    assert_eq!(host.status().last_outcome, Some(Outcome::Arrived));
    assert_eq!(host.events.iter().filter(|&&kind| kind == EventKind::TookOff).count(), 2);
}

#[test]
fn a_grounded_body_is_never_given_the_remains_of_its_fall() {
    let mut host = Host::gap(&jumper(2.0));
    host.graph.request_move(host.body.agent, at(20.0, 0.0)).unwrap();
    let mut early = 0;
    while host.status().is_moving {
        // The sensor fires while the body is still coming down.
        host.body.grounded |= host.body.position[1] < 0.3 && host.body.velocity[1] < 0.0;
        let was_grounded = host.body.grounded;
        early += usize::from(was_grounded && host.body.velocity[1] < -1.0);
        host.step();
        assert!(!was_grounded || host.history.last().unwrap().1.velocity[1] >= 0.0);
    }
    assert!(early > 0 && host.status().last_outcome == Some(Outcome::Arrived), "{:?}", host.events);
}

#[test]
fn the_motor_keeps_to_acceleration_slope_ground_and_terminal_speed() {
    let profile =
        ProfileOptions { acceleration: 50.0, terminal_speed: 10.0, fall_gravity_scale: 2.0, ..jumper(2.0) };
    let Host { graph, body, .. } = Host::gap(&profile);
    let mut command = graph.tick(&body, DT).unwrap();
    assert_eq!(graph.drive(&body, &command, DT).unwrap().velocity, None);

    (command.driving, command.velocity) = (true, at(4.0, 0.0));
    let riding = Body { velocity: at(3.0, 0.0), ground_velocity: at(3.0, 0.0), ..body };
    let drive = graph.drive(&riding, &command, DT).unwrap();
    assert_near(drive.velocity.unwrap(), 4.0, 0.0, 0.06);
    assert_eq!((drive.gravity_scale, drive.passes_one_ways), (0.0, false));

    (command.velocity, command.normal) = (at(2.0, 2.0), at(-0.5_f32.sqrt(), 0.5_f32.sqrt()));
    assert_near(graph.drive(&body, &command, DT).unwrap().velocity.unwrap(), 1.0, 1.0, 0.06);

    let falling = Body { velocity: at(0.0, -30.0), grounded: false, ..body };
    let drive = graph.drive(&falling, &command, DT).unwrap();
    assert_eq!((drive.velocity, drive.gravity_scale), (Some(at(2.0, -9.0)), 2.0));

    command.action = Action::Climb;
    let drive = graph.drive(&falling, &command, DT).unwrap();
    assert_eq!((drive.velocity, drive.gravity_scale, drive.passes_one_ways), (Some(at(2.0, 2.0)), 0.0, true));
    assert_eq!(graph.drive(&Body { held: true, ..body }, &command, DT).unwrap().velocity, None);
}
