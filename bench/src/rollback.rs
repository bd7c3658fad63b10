//! What snapshots and a recording cost, beside the steps of the same [chase](crate::chase).

use crate::chase::{Chase, SPACES, STEPS_A_SECOND, Stage};
use crate::measure::{Figures, Result, Scale, require, timed};

/// A rollback goes this many steps back, and there is one in every so many steps.
const DEPTH: usize = 7;
/// Room for one snapshot.
const ROOM: usize = 32 << 20;

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    for (name, stage) in SPACES {
        let [step, snapshot, restore, checksum, bytes] = roll_back(stage(scale)?, scale)?;
        figures.add(format!("{name}_rollback_step_ms"), step * 1e3);
        figures.add(format!("{name}_snapshot_steps"), snapshot / step);
        figures.add(format!("{name}_restore_steps"), restore / step);
        figures.add(format!("{name}_checksum_steps"), checksum / step);
        figures.add(format!("{name}_snapshot_bytes_an_agent"), bytes);
        let [share, bytes] = record([stage(scale)?, stage(scale)?], scale)?;
        figures.add(format!("{name}_recording_steps"), share);
        figures.add(format!("{name}_recording_bytes_an_agent_step"), bytes);
    }
    Ok(())
}

/// Two chases take turns, and one is recorded. Gives the time that this adds, as a share of the other's, and the
/// bytes that it takes for an agent in a step.
fn record([plain, recorded]: [Stage; 2], scale: Scale) -> Result<[f64; 2]> {
    let steps = scale.pick(20, 1) * STEPS_A_SECOND;
    let mut chases = [plain.begin(scale, steps)?, recorded.begin(scale, steps)?];
    chases[1].ours.with(|graph| graph.start_recording(&Default::default()))?;
    let size = |chase: &Chase| chase.ours.with(|graph| graph.recording()).map(|bytes| bytes.len() as f64);
    let (empty, mut bytes, mut seconds) = (size(&chases[1])?, 0.0, [0.0; 2]);
    for step in 0..steps {
        for (chase, sum) in chases.iter_mut().zip(&mut seconds) {
            let (result, time) = timed(|| chase.step(step));
            result?;
            *sum += time;
        }
        // Nothing has been dropped yet.
        if step + 1 == STEPS_A_SECOND {
            bytes = (size(&chases[1])? - empty) / (STEPS_A_SECOND * chases[1].ours.bodies.len()) as f64;
        }
    }
    require(chases[0].ours.positions() == chases[1].ours.positions(), || {
        "recording changed a result".into()
    })?;
    Ok([seconds[1] / seconds[0] - 1.0, bytes])
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median seconds of a step, a snapshot, a restore and a checksum, and the median bytes of an agent.
fn roll_back(stage: Stage, scale: Scale) -> Result<[f64; 5]> {
    let steps = scale.pick(20, 1) * STEPS_A_SECOND;
    let mut chase = stage.begin(scale, steps)?;
    let mut ring = [(); DEPTH + 1].map(|()| (vec![0; ROOM], 0));
    let [mut stepped, mut taken, mut restored, mut summed, mut sizes] = [(); 5].map(|()| Vec::new());
    for step in 0..steps {
        let (result, seconds) = timed(|| chase.step(step));
        result?;
        stepped.push(seconds);
        let (room, size) = &mut ring[step % (DEPTH + 1)];
        let (result, seconds) = timed(|| chase.ours.snapshot(room));
        *size = result?;
        taken.push(seconds);
        sizes.push(*size as f64 / chase.ours.bodies.len() as f64);
        let (checksum, seconds) = timed(|| surefoot::snapshot_checksum(&room[..*size]));
        summed.push(seconds);
        if step > 0 && step.is_multiple_of(DEPTH) {
            // Going forward again by a second restore leaves the game's own state as it is.
            for (bytes, size) in [step - DEPTH, step].map(|step| &ring[step % (DEPTH + 1)]) {
                let (result, seconds) = timed(|| chase.ours.restore(&bytes[..*size]));
                result?;
                restored.push(seconds);
            }
            let (room, size) = &mut ring[step % (DEPTH + 1)];
            *size = chase.ours.snapshot(room)?;
            require(surefoot::snapshot_checksum(&room[..*size]) == checksum, || {
                "a restore changed the state".into()
            })?;
        }
    }
    Ok([stepped, taken, restored, summed, sizes].map(median))
}
