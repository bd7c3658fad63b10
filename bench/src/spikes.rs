//! How even the steps of a [chase](crate::chase) are.

use surefoot::ffi::SurefootActivity;

use crate::chase::{SPACES, STEPS_A_SECOND, Stage};
use crate::measure::{Figures, Result, Scale, require, timed};

/// A request should have its route within this many steps: 0.25 s.
const PROMPT: usize = 12;

/// The seconds of each step, and the share of requests that were answered promptly.
type Run = (Vec<f64>, f64);

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let mut worst: f64 = 0.0;
    for (name, stage) in SPACES {
        // Every run does the same work, so the least time for each step is that step's without the machine's hiccups.
        let (mut times, prompt) = play(stage(scale)?, scale)?;
        for _ in 1..scale.pick(3, 1) {
            times
                .iter_mut()
                .zip(play(stage(scale)?, scale)?.0)
                .for_each(|(least, time)| *least = least.min(time));
        }
        times.sort_by(f64::total_cmp);
        let at = |share: f64| times[((times.len() - 1) as f64 * share).round() as usize];
        figures.add(format!("{name}_chase_median_step_ms"), at(0.5) * 1e3);
        figures.add(format!("{name}_chase_worst_step_ms"), at(1.0) * 1e3);
        figures.add(format!("{name}_chase_prompt_share"), prompt);
        figures.add(format!("{name}_spike_ratio"), at(0.999) / at(0.5));
        worst = worst.max(at(0.999) / at(0.5));
    }
    figures.add("spike_ratio", worst);
    Ok(())
}

fn play(stage: Stage, scale: Scale) -> Result<Run> {
    let steps = scale.pick(60, 4) * STEPS_A_SECOND;
    let mut chase = stage.begin(scale, steps)?;
    let (mut times, mut waits, [mut requests, mut late]) =
        (Vec::new(), vec![0; chase.ours.bodies.len()], [0, 0]);
    for step in 0..steps {
        let (result, seconds) = timed(|| chase.step(step));
        result?;
        times.push(seconds);
        for (wait, command) in waits.iter_mut().zip(&chase.ours.commands) {
            *wait = if command.activity == SurefootActivity::Planning { *wait + 1 } else { 0 };
            (requests, late) = (requests + usize::from(*wait == 1), late + usize::from(*wait == PROMPT + 1));
        }
    }
    require(requests > 0, || "no agent ever had to wait".into())?;
    Ok((times, 1.0 - late as f64 / requests as f64))
}
