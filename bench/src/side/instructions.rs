//! The instructions of an agent's steady step in side view, with a brain, a moving target and a body of the game's.
//! Callgrind counts them, in a second run of this program.

use std::process::Command;

use surefoot::{BrainOptions, GraphOptions, ProfileOptions};

use crate::measure::{Figures, Result, Scale, require};
use crate::ours::Ours;

/// The argument that has the program [`play`], before the number of steps.
pub const ARGUMENT: &str = "--chase";

const DT: f32 = 0.02;
const AGENTS: usize = 100;
/// The steps in which the chase gets under way, and then those that are counted.
const STEPS: [usize; 2] = [100, 500];

pub fn measure(_: Scale, figures: &mut Figures) -> Result {
    let counted = instructions(STEPS[0] + STEPS[1])? - instructions(STEPS[0])?;
    figures.add("side_chase_instructions", counted / (AGENTS * STEPS[1]) as f64);
    Ok(())
}

/// All that `surefoot_graph_step` carries out in so many steps.
fn instructions(steps: usize) -> Result<f64> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=surefoot_graph_step", "--callgrind-out-file=/dev/null"])
        .arg(std::env::current_exe()?)
        .args([ARGUMENT, &steps.to_string()])
        .output()
        .map_err(|error| format!("valgrind cannot be run ({error}): run scripts/install valgrind"))?;
    let log = String::from_utf8_lossy(&output.stderr);
    let count =
        log.lines().find_map(|line| line.split_once("Collected :")).filter(|_| output.status.success());
    Ok(count.ok_or_else(|| format!("valgrind counted nothing: {log}"))?.1.trim().parse()?)
}

/// Agents run along a floor after a target that keeps its lead.
pub fn play(steps: usize) -> Result {
    let profile = ProfileOptions { jump_height: 2.0, ..Default::default() };
    let (mut ours, lead) = (Ours::new(GraphOptions::default(), &profile)?, 3.5);
    ours.with(|graph| graph.add_box(None, [-10.0, -1.0, 0.0], [100.0, 0.0, 0.0]))?;
    ours.commit()?;
    let target = ours.with(|graph| graph.create_target([lead, 0.0, 0.0], 0))?;
    for index in 0..AGENTS {
        let agent = ours.add_agent([index as f32 / AGENTS as f32, 0.0, 0.0], false)?;
        ours.with(|graph| graph.set_brain(agent, Some(&BrainOptions::default())))?;
        ours.with(|graph| graph.set_brain_targets(agent, &[target]))?;
    }
    for step in 0..steps {
        let x = lead + step as f32 * DT * profile.run_speed;
        ours.with(|graph| graph.move_target(target, [x, 0.0, 0.0]))?;
        ours.step(DT)?;
        for (body, command) in ours.bodies.iter_mut().zip(&ours.commands) {
            body.velocity = command.velocity;
            body.position.x += command.velocity.x * DT;
        }
    }
    let is_running = ours.bodies.iter().all(|body| body.velocity.x > 0.9 * profile.run_speed);
    require(is_running, || "an agent has given up the chase".into())
}

#[test]
fn the_agents_keep_up_their_chase() {
    play(STEPS[0]).unwrap();
}
