//! Walkers that keep apart in side view.

use surefoot::*;

use crate::support::*;

struct Pack {
    graph: Graph,
    bodies: Vec<Body>,
    ends: usize,
}

impl Pack {
    fn new(solids: &[Rect], starts: &[f32], spacing: f32) -> Self {
        let graph = level(solids);
        let profile = graph.create_profile(&ProfileOptions { acceleration: 30.0, ..jumper(2.0) }).unwrap();
        let body = |&x: &f32| {
            let options = AgentOptions { position: at(x, 0.0), built_in_mover: true, ..Default::default() };
            let agent = graph.create_agent(profile, &options).unwrap();
            graph.set_handling(agent, &HandlingOptions { spacing, ..Default::default() }).unwrap();
            Body { agent, position: options.position, ..Body::default() }
        };
        Self { bodies: starts.iter().map(body).collect(), graph, ends: 0 }
    }

    fn chase(&self, x: f32, y: f32) -> TargetId {
        let target = self.graph.create_target(at(x, y), 0).unwrap();
        self.bodies.iter().for_each(|body| self.graph.approach(body.agent, target).unwrap());
        target
    }

    fn play(&mut self, seconds: f32) {
        let mut commands = vec![Command::default(); self.bodies.len()];
        for _ in 0..(seconds / DT).round() as u32 {
            self.graph.step(&self.bodies, DT, &mut commands).unwrap();
            self.bodies
                .iter_mut()
                .zip(&commands)
                .for_each(|(body, command)| body.position = command.position);
            let events = std::iter::from_fn(|| self.graph.poll_event());
            self.ends += events.filter(|it| matches!(it.kind, EventKind::MoveEnded { .. })).count();
        }
    }

    /// Where they are from left to right, once it has been seen that they stay there and start no move.
    #[track_caller]
    fn at_rest(&mut self) -> Vec<f32> {
        let (before, ends) = (self.bodies.clone(), self.ends);
        self.play(7.0);
        assert_eq!((&self.bodies, self.ends), (&before, ends));
        assert!(self.bodies.iter().all(|body| !self.graph.agent_status(body.agent).unwrap().is_moving));
        let mut places = Vec::from_iter(self.bodies.iter().map(|body| body.position[0]));
        places.sort_by(f32::total_cmp);
        places
    }
}

#[track_caller]
fn assert_line(places: &[f32], spacing: f32) {
    assert!(
        places.windows(2).all(|pair| (0.85 * spacing..spacing + 0.5).contains(&(pair[1] - pair[0]))),
        "{places:?}"
    );
}

#[test]
fn chasers_from_one_spot_line_up_and_close_up_when_the_first_is_gone() {
    for start in [2.0, 19.0] {
        let mut pack = Pack::new(&[floor(0.0, 40.0)], &[start; 5], 1.2);
        pack.chase(20.0, 0.0);
        pack.play(10.0);
        let places = pack.at_rest();
        assert_line(&places, 1.2);
        assert!((places[4] - 20.0).abs() < 0.1, "{places:?}");
        let first = pack.bodies.iter().position(|body| body.position[0] == places[4]).unwrap();
        pack.graph.destroy_agent(pack.bodies.remove(first).agent).unwrap();
        pack.play(3.0);
        let places = pack.at_rest();
        assert_line(&places, 1.2);
        assert!((places[3] - 20.0).abs() < 0.1, "{places:?}");
    }
}

#[test]
fn a_line_forms_under_a_target_that_is_out_of_reach_and_follows_it_down() {
    let mut pack = Pack::new(&[floor(0.0, 40.0), [20.0, 0.0, 40.0, 6.0]], &[2.0, 2.0, 3.0, 7.0], 1.0);
    let target = pack.chase(30.0, 6.0);
    pack.play(8.0);
    assert_line(&pack.at_rest(), 1.0);
    pack.graph.move_target(target, at(5.0, 0.0)).unwrap();
    pack.play(8.0);
    let places = pack.at_rest();
    assert_line(&places, 1.0);
    assert!((places[0] - 5.0).abs() < 0.1, "{places:?}");
}

#[test]
fn a_line_stops_nobody_from_passing() {
    let mut pack = Pack::new(&[floor(0.0, 40.0)], &[1.0, 10.0, 11.0, 12.0, 30.0], 1.0);
    for (index, goal) in [(0, 25.0), (4, 3.0)] {
        pack.graph.request_move(pack.bodies[index].agent, at(goal, 0.0)).unwrap();
    }
    pack.play(7.3);
    let places = pack.at_rest();
    assert!(
        places.iter().zip([3.0, 10.0, 11.0, 12.0, 25.0]).all(|(x, wanted)| (x - wanted).abs() < 0.06),
        "{places:?}"
    );
}

#[test]
fn idle_bodies_spread_out_and_none_leaves_a_ledge_that_is_too_small() {
    let mut pack = Pack::new(&[floor(0.0, 40.0)], &[1.0; 4], 1.0);
    pack.play(6.0);
    assert_line(&pack.at_rest(), 1.0);
    let mut pack = Pack::new(&[floor(0.0, 2.5)], &[1.0; 6], 1.0);
    pack.play(12.0);
    assert!(pack.at_rest().iter().all(|x| (0.0..=2.5).contains(x)));
}

#[test]
fn without_spacing_chasers_stand_in_one_spot() {
    let mut pack = Pack::new(&[floor(0.0, 40.0)], &[1.0, 3.0], 0.0);
    pack.chase(20.0, 0.0);
    pack.play(8.0);
    assert!(pack.at_rest().iter().all(|x| (x - 20.0).abs() < 0.1));
}

#[test]
fn archers_choose_different_places() {
    let mut pack = Pack::new(&[floor(0.0, 60.0)], &[50.0; 3], 0.0);
    let target = pack.graph.create_target(at(10.0, 0.0), 0).unwrap();
    pack.bodies.iter().for_each(|body| pack.graph.keep_distance(body.agent, target).unwrap());
    pack.play(12.0);
    let places = pack.at_rest();
    assert!(
        places.windows(2).all(|pair| pair[1] - pair[0] > 0.9) && places[0] >= 15.0 && places[2] <= 18.0,
        "{places:?}"
    );
}
