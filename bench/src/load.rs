//! Loading a saved graph, beside baking it.

use surefoot::{Graph, GraphOptions};

use crate::measure::{Figures, Result, Scale, best_of, require, timed};
use crate::mesh::city::city;
use crate::mesh::level::Level;
use crate::ours::Ours;
use crate::side::castle::{self, Castle};

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let castle = Castle::new(scale.pick(castle::LARGE, (60, 3)));
    let mut least = compare("castle", scale, figures, || castle.bake(GraphOptions::default()))?;
    for level in Level::grids().take(scale.pick(3, 0)).chain([city(scale.pick(22, 2))]) {
        least = least.min(compare(level.name, scale, figures, || level.bake())?);
    }
    figures.add("load_speedup", least);
    Ok(())
}

fn compare(name: &str, scale: Scale, figures: &mut Figures, bake: impl Fn() -> Result<Ours>) -> Result<f64> {
    let bytes = bake()?.with(Graph::save)?;
    require(Graph::load(&bytes, 1)?.save()? == bytes, || format!("{name} was changed by loading"))?;
    let [load_time, bake_time] = best_of(scale.pick(3, 1), || {
        let ((loaded, load_time), (baked, bake_time)) = (timed(|| Graph::load(&bytes, 1)), timed(&bake));
        baked.and(Ok(loaded?)).map(|_| [load_time, bake_time])
    })?;
    figures.add(format!("{name}_saved_kb"), bytes.len() as f64 / 1e3);
    figures.add(format!("{name}_load_ms"), load_time * 1e3);
    figures.add(format!("{name}_load_speedup"), bake_time / load_time);
    Ok(bake_time / load_time)
}
