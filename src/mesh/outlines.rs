//! Lists the polygons of a tile, side by side.

use std::ops::Range;
use std::sync::Arc;

use super::bake::Tile;
use super::polygon::{Corner, Ground, Polygons, Record, SAME_POINT, Scale, WALL, side_to};
use crate::geometry::{Interval, Vec2};

/// The polygons of a tile while they are listed.
pub(super) struct Outlines {
    baked: Arc<Tile>,
    scale: Scale,
    records: Vec<Record>,
    corners: Vec<Corner>,
}

impl Outlines {
    /// It is empty, with room for a few more than a tile's faces.
    pub fn like(baked: &Arc<Tile>) -> Self {
        let count = baked.face_count() + 32;
        let (records, corners) = (Vec::with_capacity(count), Vec::with_capacity(6 * count));
        Self { baked: baked.clone(), scale: Scale::new(&baked.lattice), records, corners }
    }

    /// Adds a polygon, whose sides `outline` adds.
    pub fn push(&mut self, ground: Ground, outline: impl FnOnce(&mut Self)) {
        let first = self.corners.len();
        outline(self);
        self.corners.push(self.corners[first]);
        self.records.push(Record { corners: [first as u32, self.corners.len() as u32], ground });
    }

    /// `to` names the one polygon across it. In its own tile, that is just the index.
    pub fn add_side(&mut self, start: Vec2, to: u32) {
        self.corners.push(Corner::new(self.scale.inward(start), to, self.records.len() as u32));
    }

    /// Adds the sides that lie along one edge. Each of `neighbours` gives a stretch of the edge's line, running
    /// the other way, and the polygon that has it.
    pub fn add_sides(&mut self, [a, b]: [Vec2; 2], neighbours: impl Iterator<Item = ([Vec2; 2], u32)>) {
        const LEAST: f64 = SAME_POINT / 50.0;
        let (way, length) = (b - a).normalize_and_length();
        let mut shared: Vec<_> = neighbours
            .map(|([end, start], to)| {
                (Interval::new((start - a).dot(way), (end - a).dot(way)), [start, end], to)
            })
            .filter(|(along, ..)| along.and(Interval::new(0.0, length)).length() > LEAST)
            .collect();
        shared.sort_by(|x, y| x.0.low.total_cmp(&y.0.low));
        let (mut done, mut start) = (0.0, a);
        for (along, ends, to) in shared {
            if along.low > done + LEAST {
                self.add_side(std::mem::replace(&mut start, ends[0]), WALL);
            }
            if along.high > done + LEAST {
                self.add_side(std::mem::replace(&mut start, ends[1]), to);
                done = along.high;
            }
        }
        if done == 0.0 || done < length - LEAST {
            self.add_side(start, WALL);
        }
    }

    /// Marks the corners that are on a wall, by going round the end of each wall as far as the tile goes.
    pub fn finish(self) -> Polygons {
        let Self { baked, scale, records, mut corners } = self;
        let sides = |record: &Record| record.corners[0] as usize..record.corners[1] as usize - 1;
        let after = |own: Range<usize>, side: usize| if side + 1 == own.end { own.start } else { side + 1 };
        for (record, first) in records.iter().zip(0..) {
            for wall in sides(record) {
                let mut next = (corners[wall].to == WALL).then_some((first, wall));
                while let Some((index, before)) = next {
                    let side = after(sides(&records[index as usize]), before);
                    let (to, end) = (corners[side].to, scale.outward(corners[side + 1]));
                    let other = records.get(to as usize).filter(|_| !corners[side].is_pinned()).map(sides);
                    corners[side].pin();
                    next =
                        other.and_then(|it| Some((to, it.start + side_to(&corners[it], scale, index, end)?)));
                }
            }
        }
        for own in records.iter().map(sides) {
            corners[own.end] = corners[own.start];
        }
        Polygons::new(baked, scale, records, corners)
    }
}
