//! Carving one cylinder beside DetourTileCache, up to the answer to the next query.

use surefoot::{ObstacleOptions, Point, VolumeForm};

use super::city::city;
use super::detour::Mesh;
use super::level::{Level, Sampler, on_ground};
use crate::measure::{Figures, Result, Scale, US, best_of, geometric_mean, require, timed};

const RADIUS: f32 = 1.0;
/// The query is for a path from this many metres to one side of the obstacle to as far on the other.
const SPAN: f32 = 2.5;

fn cylinder([x, y, z]: Point) -> ObstacleOptions {
    let (min, max) = ([x - RADIUS, y - 0.5, z - RADIUS], [x + RADIUS, y + 2.0, z + RADIUS]);
    ObstacleOptions { min, max, form: VolumeForm::Cylinder, ..Default::default() }
}

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let [mut speedups, mut with_long_paths] = [(); 2].map(|()| Vec::new());
    for level in Level::models().chain([city(scale.pick(22, 2))]) {
        let (mut ours, mut peer) = (level.bake()?, Mesh::in_tile_cache(&level)?);
        let (mut sampler, mut sites) = (Sampler::new(&ours)?, Vec::new());
        while sites.len() < scale.pick(200, 10) {
            let site @ [x, y, z] = sampler.point_on(&ours);
            let room =
                ours.with(|graph| graph.nearest_edge(ours.profile, site))?.map_or(0.0, |edge| edge.distance);
            let [Some(from), Some(to)] = [-SPAN, SPAN].map(|aside| on_ground(&ours, [x + aside, y, z]))
            else {
                continue;
            };
            // The tile cache misses a few sites.
            let hole = peer.carve([x, y - 1.0, z], RADIUS + level.settings.radius, 3.0);
            sites.extend((room > SPAN + 0.5 && peer.path(from, to).1.len() > 2).then_some([site, from, to]));
            peer.uncarve(hole);
        }
        let times = best_of(scale.rounds(), || {
            let mut times = [0.0; 2];
            for &[site @ [x, y, z], from, to] in &sites {
                let ((obstacle, our_corners), our_time) =
                    timed(|| (ours.create_obstacle(cylinder(site)), ours.path(from, to).1.len()));
                // It does not grow an obstacle by the agent's radius, so that is done for it.
                let reach = RADIUS + level.settings.radius;
                let ((hole, their_corners), their_time) =
                    timed(|| (peer.carve([x, y - 1.0, z], reach, 3.0), peer.path(from, to).1.len()));
                ours.destroy_obstacle(obstacle?)?;
                peer.uncarve(hole);
                let is_right = our_corners > 2 && their_corners > 2 && ours.path(from, to).1.len() == 2;
                require(is_right, || {
                    format!("at {site:?} our path has {our_corners} corners, and Detour's {their_corners}")
                })?;
                times = [times[0] + our_time, times[1] + their_time];
            }
            Ok(times.map(|seconds| seconds / sites.len() as f64))
        })?;
        speedups.push(figures.compare(&format!("{}_carve", level.name), US, times));

        // A path from afar needs the tables that the carve has dropped, so it pays for all that was put off.
        let (few, mut times) = (&sites[..sites.len().min(40)], [0.0; 2]);
        for (&[site @ [x, y, z], _, to], &[_, from, _]) in few.iter().zip(few.iter().cycle().skip(1)) {
            ours.path(from, to);
            let (obstacle, our_time) =
                timed(|| (ours.create_obstacle(cylinder(site)), ours.path(from, to).0).0);
            let reach = RADIUS + level.settings.radius;
            let (hole, their_time) =
                timed(|| (peer.carve([x, y - 1.0, z], reach, 3.0), peer.path(from, to).0).0);
            ours.destroy_obstacle(obstacle?)?;
            peer.uncarve(hole);
            times = [times[0] + our_time, times[1] + their_time];
        }
        let name = format!("{}_carve_and_long_path", level.name);
        with_long_paths.push(figures.compare(&name, US, times.map(|seconds| seconds / few.len() as f64)));
    }
    figures.add("carve_speedup", geometric_mean(&speedups));
    figures.add("carve_and_long_path_speedup", geometric_mean(&with_long_paths));
    Ok(())
}
