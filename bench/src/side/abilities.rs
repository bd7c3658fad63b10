//! What jumps in the air, jumps from walls and a dash add to a bake.

use surefoot::{GraphOptions, ProfileOptions};

use super::castle::{self, Castle};
use crate::measure::{Figures, Result, Scale, best_of, require, timed};

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let plain = castle::profile();
    let agile = ProfileOptions {
        air_jumps: 1,
        wall_jump: [6.0, 12.0],
        dash_speed: 15.0,
        dash_time: 0.25,
        ..plain.clone()
    };
    let castle = Castle::new(scale.pick((400, 24), (60, 3)));
    let mut links = [0; 2];
    let [plain_time, agile_time] = best_of(scale.pick(3, 1), || {
        let mut seconds = [0.0; 2];
        for (index, profile) in [&plain, &agile].into_iter().enumerate() {
            let (ours, time) = timed(|| castle.bake_for(profile, GraphOptions::default()));
            let ours = ours?;
            (links[index], seconds[index]) = (ours.with(|graph| graph.links(ours.profile))?.len(), time);
        }
        Ok(seconds)
    })?;
    require(links[1] > links[0], || "the abilities add no link".into())?;
    figures.add("abilities_bake_ms", agile_time * 1e3);
    figures.add("abilities_bake_ratio", agile_time / plain_time);
    figures.add("abilities_link_ratio", links[1] as f64 / links[0] as f64);
    Ok(())
}
