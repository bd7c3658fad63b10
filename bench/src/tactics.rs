//! Archers that keep their distance from a moving player, beside as many agents that chase it.

use surefoot::{GraphKind, GraphOptions, Point, TacticsOptions};

use crate::measure::{Figures, Random, Result, Scale, US, best_of, distance, require, timed};
use crate::mesh::town::town;
use crate::ours::Ours;
use crate::side::castle::Castle;

const DT: f32 = 0.02;
/// The player's speed, in metres a second, and the metres after which it turns back.
const SPEED: f32 = 3.0;
const BEAT: f32 = 30.0;

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let castle = Castle::new((120, 4));
    let side = compare("side", scale, figures, || castle.bake(GraphOptions::default()), [45.0, 3.5, 0.0])?;
    let mesh = compare("mesh", scale, figures, || town(GraphKind::TopDown, 110.0), [40.0, 0.0, 49.0])?;
    figures.add("archers_ratio", side.max(mesh));
    Ok(())
}

fn compare(
    name: &str,
    scale: Scale,
    figures: &mut Figures,
    level: impl Fn() -> Result<Ours>,
    start: Point,
) -> Result<f64> {
    let [archers, chasers] = best_of(scale.pick(3, 1), || {
        Ok([play(level()?, start, scale, true)?, play(level()?, start, scale, false)?])
    })?;
    figures.compare(&format!("archers_{name}_step"), US, [archers, chasers]);
    figures.add(format!("archers_{name}_ratio"), archers / chasers);
    Ok(archers / chasers)
}

/// The mean seconds of a step.
fn play(mut ours: Ours, start: Point, scale: Scale, are_archers: bool) -> Result<f64> {
    let (mut random, steps) = (Random(3), scale.pick(2000, 400));
    let player = ours.with(|graph| graph.create_target(start, 0))?;
    let tactics = TacticsOptions { needs_sight: true, ..Default::default() };
    while ours.bodies.len() < scale.pick(200, 8) {
        let near = [start[0] + random.between(-10.0, 40.0), start[1], start[2] + random.between(-25.0, 25.0)];
        let Some(position) = ours.with(|graph| graph.standable_point(ours.profile, near))? else { continue };
        let agent = ours.add_agent(position, true)?;
        ours.with(|graph| graph.set_tactics(agent, &tactics))?;
        ours.with(|graph| {
            if are_archers { graph.keep_distance(agent, player) } else { graph.approach(agent, player) }
        })?;
    }
    let (mut seconds, mut position) = (0.0, start);
    for step in 0..steps {
        position[0] = start[0] + BEAT - ((step as f32 * DT * SPEED) % (2.0 * BEAT) - BEAT).abs();
        ours.with(|graph| graph.move_target(player, position))?;
        let (result, time) = timed(|| ours.carry(DT));
        seconds += result.map(|()| time)?;
        ours.with(|graph| Ok(std::iter::from_fn(|| graph.poll_event()).count()))?;
    }
    let near = ours.positions().into_iter().filter(|&it| distance(it, position) < 12.0).count();
    require(4 * near >= ours.bodies.len(), || format!("only {near} agents are near the player"))?;
    Ok(seconds / f64::from(steps))
}
