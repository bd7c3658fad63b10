//! Random levels under random edits, against a plain Dijkstra and brute force over what the graph lists.

use std::collections::BTreeMap;

use surefoot::*;

use crate::support::*;

const RUN_SPEED: f32 = 4.0;

struct Oracle {
    parts: BTreeMap<u32, Vec<SpanPart>>,
    links: Vec<BakedLink>,
}

/// A span and an x on it, with the cost of getting there.
type Reached = (u32, f32, f32);

impl Oracle {
    fn new(graph: &Graph, profile: ProfileId) -> Self {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        graph
            .spans(profile)
            .unwrap()
            .into_iter()
            .for_each(|part| parts.entry(part.span).or_default().push(part));
        Self { parts, links: graph.links(profile).unwrap() }
    }

    fn walk(&self, span: u32, a: f32, b: f32) -> f32 {
        let cost = |part: &SpanPart| {
            let overlap = part.to[0].min(a.max(b)) - part.from[0].max(a.min(b));
            let whole = distance(part.from, part.to) * part.cost_factor / RUN_SPEED;
            match part.to[0] - part.from[0] {
                // A seam between two floors goes straight up or down.
                ..1e-4 if overlap >= 0.0 && whole.is_finite() => whole,
                width if overlap > 1e-5 => whole * overlap / width,
                _ => 0.0,
            }
        };
        self.parts[&span].iter().map(cost).sum()
    }

    /// The start, and the end of each link that can be reached from it.
    fn dijkstra(&self, span: u32, x: f32) -> Vec<Reached> {
        let mut settled = vec![(span, x, 0.0)];
        let mut open: Vec<(f32, &BakedLink)> = self.links.iter().map(|link| (f32::INFINITY, link)).collect();
        loop {
            let (span, x, cost) = settled[settled.len() - 1];
            for (best, link) in open.iter_mut().filter(|(_, link)| link.from_floor == Some(span)) {
                *best = best.min(cost + self.walk(span, x, link.points[0][0]) + link.cost);
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            match open.pop() {
                Some((cost, link)) if cost.is_finite() => {
                    settled.push((link.to_floor.unwrap(), link.points.last().unwrap()[0], cost))
                }
                _ => return settled,
            }
        }
    }

    fn cost_to(&self, settled: &[Reached], span: u32, x: f32) -> f32 {
        let here = settled.iter().filter(|reached| reached.0 == span);
        here.map(|&(_, from, cost)| cost + self.walk(span, from, x)).fold(f32::INFINITY, f32::min)
    }

    fn standable(&self) -> impl Iterator<Item = &SpanPart> {
        self.parts.values().flatten().filter(|part| part.standable && part.cost_factor.is_finite())
    }

    fn least_distance(&self, settled: &[Reached], goal: Point) -> f32 {
        let reachable =
            self.standable().filter(|part| self.cost_to(settled, part.span, along(part, 0.5)[0]).is_finite());
        let samples = reachable.flat_map(|part| (0..=2000).map(|step| along(part, step as f32 / 2000.0)));
        samples.map(|point| distance(point, goal)).fold(f32::INFINITY, f32::min)
    }
}

fn along(part: &SpanPart, share: f32) -> Point {
    [0, 1, 2].map(|axis| part.from[axis] + (part.to[axis] - part.from[axis]) * share)
}

#[derive(Default)]
struct Editor {
    obstacles: Vec<(ObstacleId, Rect)>,
    links: Vec<LinkId>,
}

impl Editor {
    fn edit(&mut self, graph: &Graph, random: &mut Random, room: GroupId) {
        let rect = random.rect(2.0, 6.0);
        let (min, max) = (at(rect[0], rect[1]), at(rect[2], rect[3]));
        let (which, link) = (
            random.below(self.obstacles.len().max(1)),
            self.links.get(random.below(self.links.len().max(1))),
        );
        match (random.below(10), link) {
            (0, _) if !self.obstacles.is_empty() => {
                graph.destroy_obstacle(self.obstacles.swap_remove(which).0).unwrap()
            }
            (1 | 2, _) if !self.obstacles.is_empty() => {
                self.obstacles[which].1 = rect;
                graph.move_obstacle(self.obstacles[which].0, min, max, 0.0).unwrap();
            }
            (3, Some(&link)) => graph.set_link_enabled(link, random.below(2) == 0).unwrap(),
            (4, Some(&link)) => graph.set_link_cost(link, Some(random.between(0.0, 6.0))).unwrap(),
            (3..=5, _) => self.links.push(crate::support::link(
                graph,
                LinkKind::Teleport,
                &[random.point(), random.point()],
            )),
            (6, _) => {
                _ = graph
                    .create_area(&AreaOptions { min, max, kind: random.below(3) as u8, ..Default::default() })
                    .unwrap()
            }
            (7, _) => {
                graph.clear_group(room).unwrap();
                random.fill(graph, Some(room), 3, false);
                graph.commit().unwrap();
            }
            _ => self.obstacles.push((obstacle(graph, rect), rect)),
        }
    }

    /// The oracle takes the graph's word for what is closed, so that is checked here.
    fn check_closures(&self, oracle: &Oracle) {
        let open_links =
            oracle.links.iter().filter(|link| link.cost.is_finite()).flat_map(|link| link.points.clone());
        for point in open_links.chain(oracle.standable().map(|part| along(part, 0.5))) {
            for (_, rect) in &self.obstacles {
                let is_inside = point[0] + 0.4 > rect[0]
                    && point[0] - 0.4 < rect[2]
                    && point[1] + 1.6 > rect[1]
                    && point[1] + 0.01 < rect[3];
                assert!(!is_inside, "{point:?} is open, but inside {rect:?}");
            }
        }
    }
}

#[test]
fn paths_agree_with_dijkstra_and_closest_points_with_brute_force() {
    let (mut complete, mut partial) = (0, 0);
    for seed in 0..40 {
        let mut random = Random(seed);
        // A link through a one-way floor slides along it, so there a path may beat the listed links a little.
        let one_ways = seed % 4 == 0;
        let graph = level_with(&[floor(0.0, 30.0), floor(33.0, 70.0)], |graph| {
            random.fill(graph, None, 45, one_ways)
        });
        let mut body = ProfileOptions {
            climbs: true,
            drops_through: true,
            ..jumper([0.0, 2.0, 3.5][seed as usize % 3])
        };
        body.area_costs[..3].copy_from_slice(&[1.0, 4.0, f32::INFINITY]);
        let (profile, room) = (graph.create_profile(&body).unwrap(), graph.create_group(0).unwrap());
        let mut editor = Editor::default();

        for round in 0..25 {
            editor.edit(&graph, &mut random, room);
            let oracle = Oracle::new(&graph, profile);
            editor.check_closures(&oracle);
            let parts: Vec<&SpanPart> =
                oracle.standable().filter(|part| distance(part.from, part.to) > 0.1).collect();
            let pick = |random: &mut Random| {
                let part = parts[random.below(parts.len())];
                (part.span, along(part, random.between(0.2, 0.8)))
            };
            let (span, from) = pick(&mut random);
            let settled = oracle.dijkstra(span, from[0]);
            let mut costs = Vec::new();
            for _ in 0..6 {
                let (span, to) = pick(&mut random);
                let scene = format!("seed {seed}, round {round}, from {from:?} to {to:?}");
                if graph.standable_point(profile, to).unwrap().is_none_or(|point| distance(point, to) > 1e-3)
                {
                    continue;
                }
                let (cost, found) = (oracle.cost_to(&settled, span, to[0]), path(&graph, profile, from, to));
                assert_eq!(found.kind == PathKind::Complete, cost.is_finite(), "{scene}");
                assert_eq!(graph.can_reach(profile, from, to).unwrap(), cost.is_finite(), "{scene}");
                let end = found.points.last().unwrap().position;
                assert_eq!(
                    graph
                        .closest_reachable(profile, from, to)
                        .unwrap()
                        .map(|point| distance(point, end) < 1e-3),
                    Some(true),
                    "{scene}"
                );
                if cost.is_finite() {
                    let slack = if one_ways { links_of(&found).len() as f32 } else { 0.0 };
                    assert!(
                        (-slack - 2e-3..=2e-3).contains(&(found.cost - cost)),
                        "{scene}: {} for {cost}",
                        found.cost
                    );
                    costs.push((cost, to));
                    complete += 1;
                } else {
                    let least = oracle.least_distance(&settled, to);
                    assert!(
                        (distance(end, to) - least).abs() < 0.01,
                        "{scene}: ends at {end:?}, but {least} is the least"
                    );
                    partial += 1;
                }
            }
            let goals: Vec<Point> = costs.iter().map(|&(_, goal)| goal).collect();
            let nearest = graph.nearest_goal(profile, from, &goals).unwrap().map(|goal| costs[goal.index].0);
            let least = costs.iter().map(|&(cost, _)| cost).reduce(f32::min);
            assert!(
                nearest.zip(least).map_or(nearest == least, |(a, b)| a - b < 2e-3),
                "seed {seed}, round {round}"
            );
        }
    }
    assert!(
        complete > 1000 && partial > 1000,
        "{complete} complete and {partial} partial paths were compared"
    );
}
