//! The side-view figures.

use std::time::Instant;

use surefoot::{
    AgentOptions, Body, Command, Graph, GraphOptions, Mode, Path, PathKind, PatrolOptions, Point, ProfileId,
};

use crate::level::{self, Castle, Random, Size};
use crate::peer::Peer;
use crate::{Failure, Figures};

const PATHS: usize = 500;
const UNREACHABLE_GOALS: usize = 200;
const AGENTS: usize = 1000;
const STEPS: usize = 500;

struct Scene {
    graph: Graph,
    profile: ProfileId,
    peer: Peer,
    vaults: Vec<Point>,
    random: Random,
}

/// Adds the seconds that some work takes to a total.
fn timed<R>(total: &mut f64, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64();
    result
}

pub fn measure(size: Size) -> Result<Figures, Failure> {
    let (castle, graph) = (Castle::new(size), Graph::new(&GraphOptions::default())?);
    let profile = graph.create_profile(&level::profile())?;
    castle.add_to(&graph)?;
    let (mut bake, mut rebake) = (0.0, 0.0);
    timed(&mut bake, || graph.commit())?;

    let links = graph.links(profile)?;
    let peer = Peer::new(&links, level::profile().run_speed);
    let spans = graph.spans(profile)?.last().map_or(0, |part| part.span + 1);
    let mut figures = vec![
        ("side_spans", spans.into()),
        ("side_links", links.len() as f64),
        ("side_nodes", peer.points.len() as f64),
    ];
    let mut scene = Scene { graph, profile, peer, vaults: castle.vaults, random: Random(2) };
    figures.extend(scene.paths()?);
    figures.extend(scene.unreachable_goals()?);
    figures.push(("side_step_ns_per_agent", scene.steps()? * 1e9));

    scene.graph.add_box(None, [20.0, 1.0, 0.0], [21.0, 2.0, 0.0])?;
    timed(&mut rebake, || scene.graph.commit())?;
    figures.extend([("side_bake_ms", bake * 1e3), ("side_rebake_ms", rebake * 1e3)]);
    Ok(figures)
}

impl Scene {
    /// A node at which a body may stop, so that both sides are asked for exactly the same point.
    fn node(&mut self) -> Result<(u32, Point), Failure> {
        loop {
            let node = self.random.below(self.peer.points.len());
            let point = self.peer.points[node];
            if self.graph.standable_point(self.profile, point)? == Some(point) {
                return Ok((node as u32, point));
            }
        }
    }

    fn paths(&mut self) -> Result<Figures, Failure> {
        let (mut ours, mut theirs, mut path) = (0.0, 0.0, Path::default());
        let mut count = 0;
        while count < PATHS {
            let ((from_node, from), (to_node, to)) = (self.node()?, self.node()?);
            if !self.graph.can_reach(self.profile, from, to)? {
                continue;
            }
            timed(&mut ours, || self.graph.find_path(self.profile, from, to, &mut path))?;
            let cost = timed(&mut theirs, || self.peer.path_cost(from_node, to_node));
            if cost.is_none_or(|cost| (cost - path.cost).abs() > 0.01 + 2e-4 * cost) {
                return Err(format!(
                    "from {from:?} to {to:?} our path costs {} and the peer's {cost:?}",
                    path.cost
                )
                .into());
            }
            count += 1;
        }
        Ok(compare(["side_path_us", "side_path_peer_us", "side_path_speedup"], ours, theirs, PATHS))
    }

    fn unreachable_goals(&mut self) -> Result<Figures, Failure> {
        let (mut ours, mut theirs, mut path) = (0.0, 0.0, Path::default());
        for _ in 0..UNREACHABLE_GOALS {
            let ((node, from), goal) = (self.node()?, self.vaults[self.random.below(self.vaults.len())]);
            timed(&mut ours, || self.graph.find_path(self.profile, from, goal, &mut path))?;
            let least = timed(&mut theirs, || self.peer.closest(node, goal));
            // The peer's nodes include take-offs where a body may not stop, up to half its width out.
            let miss = path
                .points
                .last()
                .map_or(f32::INFINITY, |end| (end.position[0] - goal[0]).hypot(end.position[1] - goal[1]));
            if path.kind != PathKind::Partial || miss > least + level::profile().width / 2.0 {
                return Err(format!(
                    "from {from:?} our path ends {miss} from {goal:?}, and the peer's {least}"
                )
                .into());
            }
        }
        let names = ["side_unreachable_us", "side_unreachable_peer_us", "side_unreachable_speedup"];
        Ok(compare(names, ours, theirs, UNREACHABLE_GOALS))
    }

    /// Seconds for each agent in a step, as they wander with the built-in mover. It has no peer.
    fn steps(&mut self) -> Result<f64, Failure> {
        let mut bodies = Vec::new();
        for _ in 0..AGENTS {
            let (_, position) = self.node()?;
            let agent = self.graph.create_agent(
                self.profile,
                &AgentOptions { position, built_in_mover: true, ..Default::default() },
            )?;
            self.graph.set_patrol(agent, &PatrolOptions { radius: 30.0, ..Default::default() })?;
            self.graph.set_mode(agent, Mode::Patrol)?;
            bodies.push(Body { agent, position, ..Body::default() });
        }
        let (mut commands, mut total) = (vec![Command::default(); AGENTS], 0.0);
        for _ in 0..STEPS {
            timed(&mut total, || self.graph.step(&bodies, 0.02, &mut commands))?;
            bodies.iter_mut().zip(&commands).for_each(|(body, command)| body.position = command.position);
        }
        Ok(total / (AGENTS * STEPS) as f64)
    }
}

fn compare(names: [&'static str; 3], ours: f64, theirs: f64, count: usize) -> Figures {
    names.into_iter().zip([ours * 1e6 / count as f64, theirs * 1e6 / count as f64, theirs / ours]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_sides_give_the_same_answers_on_a_small_castle() {
        let figures = super::measure((120, 8)).unwrap();
        assert!(figures.iter().all(|(_, value)| value.is_finite() && *value > 0.0), "{figures:?}");
    }
}
