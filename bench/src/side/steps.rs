//! The instructions in a steady side-view step, counted by callgrind. This program runs itself under that.

use std::process::Command;

use surefoot::ffi::{SurefootAction, SurefootActivity};
use surefoot::{GraphOptions, ProfileOptions};

use crate::measure::{Figures, Random, Result, Scale, require};
use crate::ours::Ours;

/// The argument that makes the program do nothing but [`run`].
pub const UNDER_CALLGRIND: &str = "--only-step";

const DT: f32 = 0.02;
/// The level is a row of floors, each so many metres long.
const FLOOR: f32 = 18.5;
/// After each is a gap of so many metres, to jump.
const GAP: f32 = 1.5;
/// Steps that are not counted, while routes are planned and agents spread out.
const WARM_UP_STEPS: usize = 60;
/// Steps that are.
const COUNTED_STEPS: usize = 100;
const AGENTS: usize = 10_000;

pub fn measure(_: Scale, figures: &mut Figures) -> Result {
    let counts = std::env::current_exe()?.with_file_name("callgrind.out");
    let mut valgrind = Command::new("valgrind");
    valgrind.args([
        "--quiet",
        "--tool=callgrind",
        "--toggle-collect=surefoot_graph_step",
        "--zero-before=*steps::counted_steps*",
    ]);
    valgrind
        .arg(format!("--callgrind-out-file={}", counts.display()))
        .arg(std::env::current_exe()?)
        .arg(UNDER_CALLGRIND);
    let status = valgrind
        .status()
        .map_err(|error| format!("valgrind would not run ({error}): run scripts/install valgrind"))?;
    require(status.success(), || "the run under callgrind failed".into())?;
    let text = std::fs::read_to_string(counts)?;
    let total: f64 = text
        .lines()
        .find_map(|line| line.strip_prefix("totals: "))
        .ok_or("callgrind gave no total")?
        .parse()?;
    figures.add("side_step_instructions", total / (AGENTS * COUNTED_STEPS) as f64);
    figures.add("side_step_share_on_links", run(Scale::Full)? as f64 / (AGENTS * COUNTED_STEPS) as f64);
    Ok(())
}

/// Gives how many of the counted commands were for an agent on a link.
pub fn run(scale: Scale) -> Result<usize> {
    let (profile, period) = (ProfileOptions { jump_height: 2.0, ..ProfileOptions::default() }, FLOOR + GAP);
    let (mut ours, mut random) = (Ours::new(GraphOptions::default(), &profile)?, Random(4));
    for left in (0..110).map(|floor| floor as f32 * period) {
        ours.with(|graph| graph.add_box(None, [left, -1.0, 0.0], [left + FLOOR, 0.0, 0.0]))?;
    }
    ours.commit()?;
    for _ in 0..scale.pick(AGENTS, 100) {
        let x = random.below(100) as f32 * period + random.between(0.0, FLOOR);
        let agent = ours.add_agent([x, 0.0, 0.0], false)?;
        ours.with(|graph| graph.request_move(agent, [x + 4.0 * period, 0.0, 0.0]))?;
    }
    (0..WARM_UP_STEPS).try_for_each(|_| step(&mut ours, &profile))?;
    counted_steps(&mut ours, &profile)
}

#[inline(never)]
fn counted_steps(ours: &mut Ours, profile: &ProfileOptions) -> Result<usize> {
    let mut on_links = 0;
    for _ in 0..COUNTED_STEPS {
        step(ours, profile)?;
        let count = |wanted| ours.commands.iter().filter(|command| command.activity == wanted).count();
        let (crossing, following) = (count(SurefootActivity::Crossing), count(SurefootActivity::Following));
        require(crossing + following == ours.commands.len(), || "not every agent is on its way".into())?;
        on_links += crossing;
    }
    Ok(on_links)
}

/// The game's part: a plain integrator, over floors that are all at one height.
fn step(ours: &mut Ours, profile: &ProfileOptions) -> Result {
    ours.step(DT)?;
    for (body, command) in ours.bodies.iter_mut().zip(&ours.commands) {
        body.velocity.x = command.velocity.x;
        body.velocity.y =
            if command.action == SurefootAction::Jump { command.launch_velocity.y } else { body.velocity.y }
                - profile.gravity * DT;
        (body.position.x, body.position.y) =
            (body.position.x + body.velocity.x * DT, body.position.y + body.velocity.y * DT);
        let is_over_floor = (body.position.x + profile.width / 2.0) % (FLOOR + GAP) <= FLOOR + profile.width;
        body.grounded = (body.position.y <= 0.0 && is_over_floor).into();
        if body.grounded != 0 {
            (body.position.y, body.velocity.y) = (0.0, 0.0);
        }
    }
    Ok(())
}
