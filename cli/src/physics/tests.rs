//! The physics alone, under commands written by hand.

use glam::{Vec2, vec2};
use surefoot::{Action, AgentId, AgentOptions, Command, Graph, GraphOptions, ProfileOptions};

use super::{Motor, World};
use crate::shapes::{Line, Rect};
use crate::terrain::Terrain;

struct Rig {
    world: World,
    motor: Motor,
    /// It has no level, and serves only for its motor.
    graph: Graph,
    agent: AgentId,
}

impl Rig {
    fn new(terrain: Terrain, feet: Vec2) -> Self {
        Self::with(terrain, feet, &ProfileOptions::default())
    }

    fn with(terrain: Terrain, feet: Vec2, profile: &ProfileOptions) -> Self {
        let mut world = World::new(0.02);
        world.set_terrain(&terrain);
        let mut motor = Motor::new(&mut world, feet, profile);
        motor.sense(&world);
        let graph = Graph::new(&GraphOptions::default()).unwrap();
        let agent =
            graph.create_agent(graph.create_profile(profile).unwrap(), &AgentOptions::default()).unwrap();
        graph.tick(&surefoot::Body { agent, grounded: true, ..Default::default() }, 0.02).unwrap();
        Self { world, motor, graph, agent }
    }

    /// Where the feet are after each step.
    fn drive(&mut self, steps: usize, velocity: Vec2, action: Action) -> Vec<Vec2> {
        let mut command = Command::default();
        (command.driving, command.velocity, command.action) = (true, [velocity.x, velocity.y, 0.0], action);
        command.agent = self.agent;
        let step = |_| {
            self.motor.obey(&mut self.world, &self.graph, &command).unwrap();
            self.world.step();
            self.motor.sense(&self.world);
            self.feet()
        };
        (0..steps).map(step).collect()
    }

    fn walk(&mut self, steps: usize, speed: f32) -> Vec<Vec2> {
        self.drive(steps, Vec2::X * speed, Action::None)
    }

    fn feet(&self) -> Vec2 {
        self.motor.feet(&self.world)
    }

    fn is_grounded(&self) -> bool {
        self.motor.body(&self.world).grounded
    }

    #[track_caller]
    fn assert_at(&self, place: Vec2) {
        assert!(self.feet().distance(place) < 0.02, "at {}, not {place}", self.feet());
    }
}

fn rect(left: f32, bottom: f32, right: f32, top: f32) -> Rect {
    Rect { min: vec2(left, bottom), max: vec2(right, top) }
}

fn level_line(left: f32, right: f32, y: f32) -> Line {
    Line { from: vec2(left, y), to: vec2(right, y) }
}

fn floor() -> Terrain {
    Terrain { boxes: vec![rect(-50.0, -1.0, 250.0, 0.0)], ..Terrain::default() }
}

fn ramp(rise: f32) -> Terrain {
    Terrain {
        polygons: vec![vec![vec2(2.0, 0.0), vec2(20.0, 0.0), vec2(20.0, rise), vec2(6.0, rise)]],
        ..floor()
    }
}

#[test]
fn a_body_crosses_every_kind_of_seam_at_full_speed() {
    let terrain = Terrain {
        boxes: (0..10u8).map(f32::from).map(|x| rect(x, -1.0, x + 1.0, 0.0)).collect(),
        segments: vec![level_line(10.0, 11.0, 0.0), level_line(11.0, 12.0, 0.0)],
        one_ways: vec![level_line(12.0, 14.0, 0.0), level_line(16.0, 30.0, 0.0)],
        ..Terrain::default()
    };
    for speed in [0.7, 4.0, 20.0] {
        let mut rig = Rig::new(terrain.clone(), vec2(1.0, 0.0));
        rig.world.set_obstacles([rect(14.0, -1.0, 16.0, 0.0)].into_iter());
        for (way, end) in [(speed, 29.0), (-speed, 1.0)] {
            let path = rig.walk((28.0 / speed / 0.02_f32).round() as usize, way);
            assert!(path.iter().all(|feet| feet.y.abs() < 0.004), "it bumped at {way} m/s");
            rig.assert_at(vec2(end, 0.0));
        }
    }
}

#[test]
fn a_long_fall_ends_on_a_thin_floor_without_sinking() {
    let thin = vec![level_line(-5.0, 5.0, 0.0)];
    let solid = Terrain { segments: thin.clone(), ..Terrain::default() };
    for terrain in [solid, Terrain { one_ways: thin, ..Terrain::default() }] {
        let mut rig = Rig::new(terrain, vec2(0.0, 200.0));
        assert!(rig.walk(250, 0.0).iter().all(|feet| feet.y > -0.005));
        assert!(rig.is_grounded());
    }
}

#[test]
fn a_wall_stops_a_fast_body_at_its_face() {
    let wall = Line { from: vec2(200.0, 0.0), to: vec2(200.0, 3.0) };
    let mut rig = Rig::new(Terrain { segments: vec![wall], ..floor() }, vec2(190.0, 0.0));
    let farthest = rig.walk(50, 60.0).iter().map(|feet| feet.x).fold(0.0, f32::max);
    assert!(farthest < 199.605, "it got to {farthest}");
    rig.assert_at(vec2(199.6, 0.0));
}

#[test]
fn a_one_way_floor_is_passed_from_below_stood_on_and_dropped_through() {
    let mut rig = Rig::new(Terrain { one_ways: vec![level_line(-2.0, 2.0, 2.0)], ..floor() }, Vec2::ZERO);
    rig.drive(1, Vec2::ZERO, Action::Jump([0.0, 11.0, 0.0]));
    assert!(!rig.is_grounded());
    rig.walk(60, 0.0);
    rig.assert_at(vec2(0.0, 2.0));
    rig.drive(4, Vec2::ZERO, Action::DropThrough);
    rig.walk(40, 0.0);
    rig.assert_at(Vec2::ZERO);
}

#[test]
fn a_jump_against_a_wall_is_as_high_as_one_in_the_open() {
    let peak = |speed| {
        let mut terrain = floor();
        terrain.boxes.push(rect(0.4, 0.0, 2.0, 1.0));
        let mut rig = Rig::new(terrain, Vec2::ZERO);
        rig.drive(1, Vec2::ZERO, Action::Jump([0.0, 10.0, 0.0]));
        rig.walk(30, speed).iter().map(|feet| feet.y).fold(0.0, f32::max)
    };
    // Two metres in theory, less half a step's travel.
    assert!((peak(0.0) - 1.9).abs() < 0.005, "{}", peak(0.0));
    assert!((peak(4.0) - 1.9).abs() < 0.005, "{}", peak(4.0));
}

#[test]
fn a_body_rests_on_a_slope_without_sliding() {
    let mut rig = Rig::new(ramp(4.0), vec2(3.6, 2.0));
    rig.walk(200, 0.0);
    assert!(rig.is_grounded());
    rig.assert_at(vec2(3.6, 2.0));
}

#[test]
fn a_capsule_rests_lower_on_a_slope_than_a_box_and_drops_into_a_slot_that_a_box_bridges() {
    let capsule = ProfileOptions { corner_radius: 0.4, ..ProfileOptions::default() };
    let mut rig = Rig::with(ramp(4.0), vec2(3.6, 2.0), &capsule);
    rig.walk(100, 0.0);
    assert!(rig.is_grounded());
    // It slides a little as it lands.
    let x = rig.feet().x;
    assert!((3.55..=3.6).contains(&x), "{x}");
    rig.assert_at(vec2(x, x - 2.0 + 0.4 * (2.0_f32.sqrt() - 1.0)));

    let slot =
        Terrain { boxes: vec![rect(-5.0, -1.0, -0.3, 0.0), rect(0.3, -1.0, 5.0, 0.0)], ..Terrain::default() };
    let mut rig = Rig::with(slot, Vec2::ZERO, &capsule);
    rig.walk(50, 0.0);
    rig.assert_at(vec2(0.0, 0.07_f32.sqrt() - 0.4));
}

#[test]
fn a_ramp_is_entered_and_left_at_both_ends() {
    let mut rig = Rig::new(ramp(2.0), Vec2::ZERO);
    rig.walk(150, 4.0);
    assert!(rig.feet().x > 10.0 && (rig.feet().y - 2.0).abs() < 0.01, "{}", rig.feet());
    rig.walk(200, -4.0);
    assert!(rig.feet().x < -3.0 && rig.feet().y.abs() < 0.01, "{}", rig.feet());
}

#[test]
fn a_slope_that_is_too_steep_is_not_entered() {
    let mut rig = Rig::new(ramp(14.0), Vec2::ZERO);
    let sunk = |feet: &Vec2| (feet.x + 0.4 - 2.0) - feet.y / 3.5;
    assert!(rig.walk(100, 4.0).iter().all(|feet| sunk(feet) < 0.03));
}

#[test]
fn a_platform_carries_a_body_up_sideways_and_down() {
    let mut rig = Rig::new(Terrain::default(), Vec2::ZERO);
    rig.world.add_platform(Vec2::ZERO, 2.0);
    rig.motor.sense(&rig.world);
    let mut middle = Vec2::ZERO;
    for velocity in [vec2(0.0, 4.0), vec2(3.0, 0.0), Vec2::ZERO, vec2(-1.0, -4.0), Vec2::ZERO] {
        for _ in 0..50 {
            middle += velocity * 0.02;
            rig.world.steer_platform(0, middle);
            rig.walk(1, 0.0);
            rig.assert_at(middle);
            let carried = Vec2::from_slice(&rig.motor.body(&rig.world).ground_velocity);
            assert!(rig.is_grounded() && carried.distance(velocity) < 0.01);
        }
    }
}
