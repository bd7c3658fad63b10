//! The bake beside Recast's: how long it takes, and how well the two meshes agree.

use surefoot::{GraphOptions, Point};

use super::city::city;
use super::detour::Mesh;
use super::level::{Level, Sampler};
use crate::measure::{Figures, MS, Result, Scale, best_of, geometric_mean, require, timed};
use crate::ours::Ours;

const PAIRS: usize = 2000;

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let (mut speedups, city) = (Vec::new(), city(scale.pick(12, 2)));
    for level in Level::models().chain([city.clone()]) {
        let times = best_of(scale.rounds(), || {
            let ((ours, our_time), (peer, their_time)) =
                (timed(|| level.bake()), timed(|| Mesh::bake(&level)));
            ours.and(peer).map(|_| [our_time, their_time])
        })?;
        speedups.push(figures.compare(&format!("{}_bake", level.name), MS, times));
        compare_meshes(&level, figures)?;
    }
    figures.add("bake_speedup", geometric_mean(&speedups));

    let on =
        |threads| timed(|| city.bake_with(GraphOptions { threads, ..Default::default() }, &city.profile())).1;
    let [two, one] = best_of(scale.rounds(), || Ok([on(2), on(1)]))?;
    figures.add("bake_two_thread_speedup", one / two);
    Ok(())
}

fn compare_meshes(level: &Level, figures: &mut Figures) -> Result {
    let (ours, mut peer) = (level.bake()?, Mesh::bake(level)?);
    let mut sampler = Sampler::new(&ours)?;
    let area_ratio = sampler.area() / peer.survey()[1].abs();
    let trips: Vec<[Point; 2]> =
        (0..PAIRS).map(|_| [sampler.point_on(&ours), sampler.point_on(&ours)]).collect();
    let (agreement, listed) =
        (agreement(&ours, &mut peer, &trips)?, agreement(&ours, &mut peer, &level.listed_trips())?);
    figures.add(format!("{}_area_ratio", level.name), area_ratio);
    figures.add(format!("{}_reach_agreement", level.name), agreement);
    require((area_ratio - 1.0).abs() <= 0.05 && agreement >= 0.99 && listed == 1.0, || {
        format!(
            "on {} we have {area_ratio} of Recast's area, and agree on {agreement} of random trips and {listed} of listed ones",
            level.name
        )
    })
}

/// The share of trips that both sides can make, or neither.
fn agreement(ours: &Ours, peer: &mut Mesh, trips: &[[Point; 2]]) -> Result<f64> {
    let mut differences = 0;
    for &[from, to] in trips {
        differences +=
            usize::from(ours.with(|graph| graph.can_reach(ours.profile, from, to))? != peer.path(from, to).0);
    }
    Ok(1.0 - differences as f64 / trips.len().max(1) as f64)
}
