//! One physics step: bodies in, commands out. Both go as packed arrays, since each call from GDScript costs more
//! than stepping an agent does. `level/stepper.gd` is the other side of this.

use godot::prelude::*;
use surefoot::{Action, Body, Command, Point};

use crate::graph::SurefootGraph;
use crate::values::{id, vector, vector_or_inf};

const GROUNDED: u8 = 1;
const HELD: u8 = 2;

/// A `SurefootAgent.Action`, with the velocity of a jump or the end of a link.
fn action(action: Action) -> (u8, Point) {
    match action {
        Action::Jump(velocity) => (1, velocity),
        Action::DropThrough => (2, Point::default()),
        Action::Climb => (3, Point::default()),
        Action::Teleport(end) => (4, end),
        Action::Custom(end) => (5, end),
        Action::AirJump(velocity) => (6, velocity),
        Action::WallJump(velocity) => (7, velocity),
        Action::Dash => (8, Point::default()),
        _ => (0, Point::default()),
    }
}

fn body(agent: i64, vectors: &[Vector3; 4], flags: u8) -> Body {
    let [position, velocity, ground_velocity, ground_normal] = vectors.map(|it| it.to_array());
    let (grounded, held) = (flags & GROUNDED != 0, flags & HELD != 0);
    Body {
        agent: id(agent),
        position,
        velocity,
        ground_velocity,
        ground_normal,
        grounded,
        held,
        ..Body::default()
    }
}

#[godot_api(secondary)]
impl SurefootGraph {
    /// Steps these agents. Each has four `vectors`, as in `body`, and its `flags`.
    ///
    /// Gives an array of vectors and one of numbers. For each agent, the vectors are its wanted velocity, its action's
    /// argument, its facing, its position and the motor's velocity. The numbers are whether it is driving, its action,
    /// the motor's gravity scale and whether it passes one-way floors.
    #[func]
    fn step(
        &self,
        agents: PackedInt64Array,
        vectors: PackedVector3Array,
        flags: PackedByteArray,
        delta: f32,
    ) -> VarArray {
        let given = agents.as_slice().iter().zip(vectors.as_slice().as_chunks().0).zip(flags.as_slice());
        let bodies: Vec<_> = given.map(|((&agent, vectors), &flags)| body(agent, vectors, flags)).collect();
        let mut commands = vec![Command::default(); bodies.len()];
        self.attempt(|graph| {
            graph.step(&bodies, delta, &mut commands)?;
            let (mut vectors, mut numbers) = (Vec::new(), Vec::new());
            for (body, command) in bodies.iter().zip(&commands) {
                let drive = graph.drive(body, command, delta)?;
                let (action, argument) = action(command.action);
                vectors.extend([command.velocity, argument, command.facing, command.position].map(vector));
                vectors.push(vector_or_inf(drive.velocity));
                numbers.extend([
                    command.driving.into(),
                    action.into(),
                    drive.gravity_scale,
                    f32::from(drive.passes_one_ways),
                ]);
            }
            Ok(varray![&PackedVector3Array::from(&vectors[..]), &PackedFloat32Array::from(&numbers[..])])
        })
    }
}
