//! Reads back what a graph holds, as a game must after loading one.

use super::Graph;
use crate::base::Point;
use crate::base::ids::{
    AgentId, AreaId, GroupId, Id, LinkId, ObstacleId, PlatformId, ProfileId, TargetId, WaypointsId,
};
use crate::base::slots::Slots;
use crate::geometry::{Prism, Vec2, Vec3, lift};
use crate::level::Form;
use crate::{mesh, side};

/// Any object that is saved with a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the id of its name")]
pub enum Object {
    Group(GroupId),
    Profile(ProfileId),
    Link(LinkId),
    Obstacle(ObstacleId),
    Area(AreaId),
    Platform(PlatformId),
    Waypoints(WaypointsId),
    Target(TargetId),
}

/// An agent, as [`Graph::agents`] lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedAgent {
    /// Its id.
    pub agent: AgentId,
    /// The tag that it was created with.
    pub tag: u64,
    /// Its kind of body.
    pub profile: ProfileId,
}

/// A piece of a level's geometry, for drawing it or colliding with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A solid line.
    Segment([Point; 2]),
    /// A one-way floor.
    OneWay([Point; 2]),
    /// A ladder's bottom and top.
    Ladder([Point; 2]),
    /// A solid, or from above a wall.
    Polygon(Vec<Point>),
    /// Ground seen from above: rings that enclose it by the even-odd rule.
    Floor(Vec<Vec<Point>>),
    /// A model, or the faces of a solid: the vertices, and each triangle with its kind of area.
    Triangles(Vec<Point>, Vec<([u32; 3], u8)>),
}

impl Graph {
    /// Every object but the agents and their targets, with its tag. Saving and loading keeps the order.
    pub fn objects(&self) -> Vec<(Object, u64)> {
        fn listed<I: Id, T>(slots: &Slots<I, T>, name: fn(I) -> Object) -> Vec<(Object, u64)> {
            slots.iter().zip(slots.tagged()).map(|((id, _), (tag, _))| (name(id), tag)).collect()
        }
        let groups = listed(&self.source.lock().groups, Object::Group);
        let world = self.world.read();
        let (overlay, targets) = (&world.level.overlay, &world.targets);
        let mut own = listed(&targets.points, Object::Target);
        own.retain(|(it, _)| !matches!(*it, Object::Target(id) if targets.points[id].agent.is_some()));
        let lists = [
            groups,
            listed(&world.level.profiles, Object::Profile),
            listed(&overlay.links, Object::Link),
            listed(&overlay.obstacles, Object::Obstacle),
            listed(&overlay.areas, Object::Area),
            listed(&overlay.platforms, Object::Platform),
            listed(&targets.waypoints, Object::Waypoints),
            own,
        ];
        lists.concat()
    }

    /// Every agent. A [snapshot](Graph::snapshot) keeps the order.
    pub fn agents(&self) -> Vec<ListedAgent> {
        let world = self.world.read();
        world
            .agents
            .iter()
            .map(|(agent, slot)| ListedAgent { agent, tag: slot.tag, profile: slot.profile })
            .collect()
    }

    /// All the geometry that has been added, committed or not. Boxes and tiles come back as polygons.
    pub fn geometry(&self) -> Vec<Geometry> {
        let beside = |point: &Vec2| self.frame.outward(point.extend(0.0));
        let rings = |outline: &mesh::Outline| {
            let ring =
                |ring: Vec<Vec2>| ring.into_iter().map(|at| self.frame.outward(lift(at, 0.0))).collect();
            outline.corners().map(ring).collect::<Vec<Vec<Point>>>()
        };
        let mut all = Vec::new();
        for shape in self.source.lock().shapes() {
            match &shape.form {
                Form::Side(shape) => all.push(match &**shape {
                    side::Shape::Segment(ends) => Geometry::Segment(ends.each_ref().map(beside)),
                    side::Shape::OneWay(ends) => Geometry::OneWay(ends.each_ref().map(beside)),
                    side::Shape::Ladder(ends) => Geometry::Ladder(ends.each_ref().map(beside)),
                    side::Shape::Polygon(corners) => Geometry::Polygon(corners.iter().map(beside).collect()),
                }),
                Form::Mesh(shape) => match &**shape {
                    mesh::Shape::Soup(soup) => all.push(self.triangles(&soup.vertices, &soup.triangles)),
                    mesh::Shape::Solid(prism, area) => all.push(self.faces_of(prism, *area)),
                    mesh::Shape::Floor(outline) => all.push(Geometry::Floor(rings(outline))),
                    mesh::Shape::Wall(outline) => {
                        all.extend(rings(outline).into_iter().map(Geometry::Polygon))
                    }
                },
            }
        }
        all
    }

    fn triangles(&self, vertices: &[Vec3], triangles: &[([u32; 3], u8)]) -> Geometry {
        let mirrored = |&([a, b, c], area): &([u32; 3], u8)| {
            (if self.frame.mirrors() { [a, c, b] } else { [a, b, c] }, area)
        };
        let vertices = vertices.iter().map(|&vertex| self.frame.outward(vertex)).collect();
        Geometry::Triangles(vertices, triangles.iter().map(mirrored).collect())
    }

    /// Each corner gives a top vertex and then a bottom one.
    fn faces_of(&self, prism: &Prism, area: u8) -> Geometry {
        let heights = [prism.heights.high, prism.heights.low];
        let vertices: Vec<_> = prism.ring.iter().flat_map(|&at| heights.map(|y| lift(at, y))).collect();
        let count = vertices.len() as u32;
        let lids = (2..count - 2).step_by(2).flat_map(|top| [[0, top + 2, top], [1, top + 1, top + 3]]);
        let sides = (0..count).step_by(2).flat_map(|top| {
            let next = (top + 2) % count;
            [[top, next, top + 1], [next, next + 1, top + 1]]
        });
        self.triangles(&vertices, &lids.chain(sides).map(|corners| (corners, area)).collect::<Vec<_>>())
    }
}
