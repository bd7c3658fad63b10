//! Choices, read from bytes. Once they run out, every choice is the first.

use surefoot::{Axes, Graph, GraphKind, GraphOptions, Point, ProfileOptions, VolumeForm};

pub const KINDS: [GraphKind; 3] = [GraphKind::Side, GraphKind::Mesh, GraphKind::TopDown];

#[derive(Clone)]
pub struct Dice<'a> {
    bytes: &'a [u8],
    pub kind: GraphKind,
    /// How far from the origin the level lies.
    offset: f32,
    /// Whether a point may be at the edge of the world. A floor out there would rightly be slow to bake.
    pub roams: bool,
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8], kind: GraphKind) -> Self {
        Self { bytes, kind, offset: 0.0, roams: false }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    pub fn of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    /// One of the ids made so far, live or not, or null if there are none.
    pub fn id<T: Copy + Default>(&mut self, made: &[T]) -> T {
        if made.is_empty() { T::default() } else { self.of(made) }
    }

    /// Mostly on a coarse grid, so that shapes meet exactly, and sometimes a hair off it.
    pub fn length(&mut self) -> f32 {
        let byte = self.byte();
        let hair = if byte >= 224 {
            self.of(&[1e-6, -1e-6, 1e-4, -1e-3, 0.015, -0.02, 0.137, 0.371_937])
        } else {
            0.0
        };
        f32::from(byte % 32) * 0.5 + hair
    }

    /// For a call's argument, so it may be one that must be refused.
    pub fn number(&mut self) -> f32 {
        self.of(&[1.0, 0.5, 2.0, 4.0, 0.0, 0.02, 10.0, 1e-30, 1e3, 1e30, -1.0, f32::INFINITY, f32::NAN])
    }

    pub fn point(&mut self) -> Point {
        let [x, up] = [self.length() - 4.0 + self.offset, self.length()];
        let mut point = match self.kind {
            GraphKind::Side => [x, up / 2.0, 0.0],
            GraphKind::Mesh => [x, self.length() / 4.0, up - 4.0],
            _ => [x, 0.0, up - 4.0],
        };
        if self.roams && self.byte() >= 240 {
            point[self.of(&[0, 1, 2])] = self.of(&[1e5, -1e5, 3e3, -3e3]);
        }
        point
    }

    pub fn points(&mut self, least: u8) -> Vec<Point> {
        (0..least + self.byte() % 5).map(|_| self.point()).collect()
    }

    pub fn corners(&mut self) -> (Point, Point) {
        let (min, scale) = (self.point(), if self.roams && self.byte() >= 240 { 5e3 } else { 0.25 });
        (min, min.map(|low| low + self.length() * scale))
    }

    pub fn form(&mut self) -> (VolumeForm, f32) {
        match self.kind {
            GraphKind::Side => (VolumeForm::Box, 0.0),
            _ => (
                self.of(&[VolumeForm::Box, VolumeForm::Cylinder]),
                self.of(&[0.0, 0.0, 45.0, 90.0, 1e-3, 17.0, 1e30]),
            ),
        }
    }

    /// A graph with a floor, near the origin or far from it.
    pub fn graph(&mut self) -> Graph {
        let (plan_budget, event_capacity) = (self.of(&[20_000, 1, 50]), self.of(&[256, 1]));
        let mut options = GraphOptions {
            kind: self.kind,
            axes: Axes::YUp,
            plan_budget,
            event_capacity,
            ..Default::default()
        };
        let rules = &mut options.rules;
        for number in [
            &mut rules.snap_distance,
            &mut rules.arrive_distance,
            &mut rules.progress_time,
            &mut rules.progress_distance,
            &mut rules.replan_time,
            &mut rules.carve_distance,
        ] {
            *number = self.of(&[*number, *number, *number, *number, *number, *number, 1e-30, 1e30]);
        }
        let graph = Graph::new(&options).unwrap();
        self.offset = self.of(&[0.0, 0.0, 0.0, 28.0, 10_000.0, -99_980.0]);
        let (left, right) = (self.offset - 4.0, self.offset + 12.0);
        let ring = [[left, 0.0, -4.0], [right, 0.0, -4.0], [right, 0.0, 12.0], [left, 0.0, 12.0]];
        match self.kind {
            GraphKind::TopDown => graph.add_floor(None, &[&ring]).unwrap(),
            _ => graph.add_box(None, [left, -1.0, -4.0], [right, 0.0, 12.0]).unwrap(),
        }
        graph
    }

    pub fn profile(&mut self) -> ProfileOptions {
        let mut profile = ProfileOptions {
            width: self.of(&[0.8, 1.0, 0.01, 0.0, 2.0, 0.5]),
            height: self.of(&[1.6, 1.0, 0.05, 2.0]),
            jump_height: self.of(&[2.0, 0.0, 0.01, 4.0]),
            step_height: self.of(&[0.1, 0.5, 0.0, 3.0]),
            run_speed: self.of(&[4.0, 4.0, 9.0, 0.001, 100.0]),
            acceleration: self.of(&[f32::INFINITY, 30.0, 0.01]),
            air_acceleration: self.of(&[f32::INFINITY, 20.0, 0.0]),
            max_slope: self.of(&[50.0, 45.0, 0.0, 80.0]),
            max_fall: self.of(&[f32::INFINITY, 3.0, 0.0]),
            terminal_speed: self.of(&[f32::INFINITY, 10.0, 0.5]),
            voxel_size: self.of(&[0.5, 0.25, 1.0, 10.0]),
            time_step: self.of(&[0.02, 0.02, 0.25, 0.001]),
            climbs: self.flag(),
            drops_through: self.flag(),
            crawls: self.kind == GraphKind::Side && self.byte() % 8 == 7,
            flies: self.byte() % 16 == 15,
            ..ProfileOptions::default()
        };
        if self.kind == GraphKind::Side && self.byte() % 4 == 3 {
            (profile.air_jumps, profile.wall_jump) =
                (self.of(&[0, 1, 8]), self.of(&[[0.0; 2], [4.0, 10.0], [100.0, 0.1]]));
            (profile.dash_speed, profile.dash_time) = self.of(&[(0.0, 0.0), (14.0, 0.25), (0.1, 5.0)]);
        }
        profile.area_costs[usize::from(self.byte() % 3)] = self.of(&[1.0, 3.0, 1e30, f32::INFINITY]);
        profile.link_costs[usize::from(self.byte() % 9)] = self.of(&[1.0, 0.001, 1e30, f32::INFINITY]);
        profile
    }
}
