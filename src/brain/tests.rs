//! The brain against a stand-in for locomotion that only records. The stand-in offers no way to move a
//! body, so all that a brain does is in the record.

use BrainState::{Alert, Chase, Dead, Idle, Patrol};
use Call::{Approach, Face, SetMode, Told};
use EventKind::{BrainStateChanged, ChaseEnded, ChaseStarted};

use super::*;
use crate::base::ids::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    SetMode(Mode),
    Face(f64),
    Approach(u64),
    Told(EventKind),
}

/// The agent is at the origin, and target `n` is at `xs[n]` along the x axis.
#[derive(Default)]
struct Recorder {
    xs: Vec<f64>,
    is_blind: bool,
    calls: Vec<Call>,
}

impl Intents for Recorder {
    fn set_mode(&mut self, mode: Mode) {
        self.calls.push(SetMode(mode));
    }

    fn face(&mut self, point: Vec3) {
        self.calls.push(Face(point.x));
    }

    fn react_to(&mut self, target: TargetId, _: Mode) {
        self.calls.push(Approach(target.to_bits()));
    }
}

impl Situation for Recorder {
    fn position(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn has_orders(&self) -> bool {
        false
    }

    fn locate(&self, target: TargetId) -> Option<Vec3> {
        self.xs.get(target.to_bits() as usize).map(|&x| Vec3::X * x)
    }

    fn sees(&self, _: Vec3) -> bool {
        !self.is_blind
    }

    fn announce(&mut self, event: EventKind) {
        self.calls.push(Told(event));
    }
}

struct Fixture {
    brain: Brain,
    knowledge: Knowledge,
    recorder: Recorder,
}

impl Fixture {
    /// A brain that has already entered its first state.
    fn new(options: BrainOptions) -> Self {
        let knowledge = Knowledge {
            targets: vec![TargetId::from_bits(0), TargetId::from_bits(1)],
            ..Knowledge::default()
        };
        let mut fixture = Self { brain: Brain::new(options, 0), knowledge, recorder: Recorder::default() };
        assert_eq!(fixture.think(&[], 0.1)[0], Told(BrainStateChanged(options.entry_state)));
        fixture
    }

    /// What it asks for in this many seconds, without repeats.
    fn think(&mut self, xs: &[f64], seconds: f64) -> Vec<Call> {
        self.recorder.xs = xs.to_vec();
        (0..(seconds * 10.0).round() as u32)
            .for_each(|_| self.brain.think(&self.knowledge, &mut self.recorder, 0.1));
        self.recorder.calls.dedup();
        std::mem::take(&mut self.recorder.calls)
    }
}

#[test]
fn it_notices_chases_keeps_chasing_and_gives_up() {
    let mut fixture = Fixture::new(BrainOptions::default());
    assert_eq!(fixture.think(&[9.0], 1.0), []);
    assert_eq!(fixture.think(&[7.0], 1.0), [Told(BrainStateChanged(Alert)), SetMode(Mode::Face), Face(7.0)]);
    assert_eq!(
        fixture.think(&[3.0], 1.0),
        [Told(BrainStateChanged(Chase)), Told(ChaseStarted), SetMode(Mode::Approach), Approach(0)]
    );
    assert_eq!(fixture.think(&[7.0], 1.0), [Approach(0)]);
    assert_eq!(
        fixture.think(&[9.0], 1.0),
        [Told(ChaseEnded), Told(BrainStateChanged(Patrol)), SetMode(Mode::Patrol)]
    );
}

#[test]
fn it_does_not_flicker_at_the_edge_of_its_range() {
    let mut fixture = Fixture::new(BrainOptions::default());
    fixture.think(&[7.9], 0.1);
    for x in [8.1, 7.9].repeat(10) {
        assert_eq!(fixture.think(&[x], 0.1), [Face(7.9)]);
    }
}

#[test]
fn its_states_and_their_modes_can_be_set() {
    let options = BrainOptions {
        uses_alert: false,
        entry_state: Patrol,
        rest_state: Idle,
        chase_mode: Mode::Face,
        ..Default::default()
    };
    let mut fixture = Fixture::new(options);
    assert_eq!(fixture.think(&[7.0], 1.0), []);
    assert_eq!(fixture.think(&[3.0], 1.0)[2..], [SetMode(Mode::Face), Face(3.0)]);
    assert_eq!(fixture.think(&[], 1.0)[1..], [Told(BrainStateChanged(Idle)), SetMode(Mode::Idle)]);
}

#[test]
fn the_nearest_target_is_chosen_again_only_now_and_then() {
    let mut fixture = Fixture::new(BrainOptions::default());
    assert_eq!(fixture.think(&[2.0, 3.0], 0.1).last(), Some(&Approach(0)));
    assert_eq!(fixture.think(&[2.0, 1.0], 0.2), [Approach(0)]);
    assert_eq!(fixture.think(&[2.0, 1.0], 0.2).last(), Some(&Approach(1)));
}

#[test]
fn an_army_chooses_its_targets_again_over_a_whole_period() {
    let mut turns = [0; 4];
    for slot in 0..400 {
        let mut fixture = Fixture::new(BrainOptions::default());
        fixture.brain = Brain::new(BrainOptions::default(), slot);
        fixture.think(&[2.0, 3.0], 1.0);
        let turn = (0..4).position(|_| fixture.think(&[2.0, 1.0], 0.1).contains(&Approach(1)));
        turns[turn.unwrap_or(3)] += 1;
    }
    assert!(turns.iter().all(|count| (90..=110).contains(count)), "{turns:?}");
}

#[test]
fn sight_is_needed_to_notice_but_not_to_keep_chasing() {
    let mut fixture = Fixture::new(BrainOptions { senses: Senses::Sight, ..Default::default() });
    for (is_blind, state) in [(true, Idle), (false, Chase), (true, Chase)] {
        fixture.recorder.is_blind = is_blind;
        fixture.think(&[3.0], 1.0);
        assert_eq!(fixture.brain.state(), state);
    }
}

#[test]
fn the_game_may_say_what_it_perceives() {
    let mut fixture = Fixture::new(BrainOptions { senses: Senses::Game, ..Default::default() });
    assert_eq!(fixture.think(&[1.0, 50.0], 1.0), []);
    fixture.knowledge.perceived = (Some(TargetId::from_bits(1)), Perception::Close);
    assert_eq!(fixture.think(&[1.0, 50.0], 1.0).last(), Some(&Approach(1)));
}

#[test]
fn an_alert_from_another_enemy_wears_off_and_never_lowers_a_chase() {
    let mut fixture = Fixture::new(BrainOptions::default());
    fixture.brain.alert(Vec3::X * 30.0);
    assert_eq!(fixture.think(&[], 2.9), [Told(BrainStateChanged(Alert)), SetMode(Mode::Face), Face(30.0)]);
    assert_eq!(fixture.think(&[], 0.3).last(), Some(&SetMode(Mode::Patrol)));
    fixture.think(&[3.0], 1.0);
    fixture.brain.alert(Vec3::X * 30.0);
    assert_eq!(fixture.think(&[6.0], 1.0), [Approach(0)]);
}

#[test]
fn the_dead_decide_nothing() {
    let mut fixture = Fixture::new(BrainOptions::default());
    fixture.brain.command(Dead, &fixture.knowledge, &mut fixture.recorder);
    assert_eq!(fixture.think(&[1.0], 1.0), [Told(BrainStateChanged(Dead)), SetMode(Mode::Idle)]);
}
