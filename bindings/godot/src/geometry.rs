//! The level's shapes, in groups.

use std::collections::BTreeSet;

use godot::prelude::*;
use surefoot::{Point, SegmentKind};

use crate::graph::SurefootGraph;
use crate::values::{id, number};

/// A `TileMapLayer`'s `tile_map_data` is a version, and then a record for each cell that starts with its x and y.
const TILE_HEADER_BYTES: usize = 2;
const CELL_BYTES: usize = 12;

fn flat(point: Vector2) -> Point {
    [point.x, point.y, 0.0]
}

fn ring(corners: &PackedVector2Array) -> Vec<Point> {
    corners.as_slice().iter().copied().map(flat).collect()
}

fn cells(data: &PackedByteArray) -> &[[u8; CELL_BYTES]] {
    data.as_slice().get(TILE_HEADER_BYTES..).unwrap_or_default().as_chunks().0
}

#[godot_api(secondary)]
impl SurefootGraph {
    #[func]
    fn create_group(&self) -> i64 {
        self.attempt(|graph| Ok(number(graph.create_group(0)?)))
    }

    #[func]
    fn destroy_group(&self, group: i64) {
        self.attempt(|graph| Ok(graph.destroy_group(id(group))?));
    }

    #[func]
    fn add_segment(&self, group: i64, from: Vector2, to: Vector2, one_way: bool) {
        let kind = if one_way { SegmentKind::OneWay } else { SegmentKind::Solid };
        self.attempt(|graph| Ok(graph.add_segment(Some(id(group)), flat(from), flat(to), kind)?));
    }

    #[func]
    fn add_polygon(&self, group: i64, corners: PackedVector2Array) {
        self.attempt(|graph| Ok(graph.add_polygon(Some(id(group)), &ring(&corners))?));
    }

    #[func]
    fn add_floor(&self, group: i64, corners: PackedVector2Array) {
        self.attempt(|graph| Ok(graph.add_floor(Some(id(group)), &[&ring(&corners)])?));
    }

    #[func]
    fn add_ladder(&self, group: i64, bottom: Vector2, top: Vector2) {
        self.attempt(|graph| Ok(graph.add_ladder(Some(id(group)), flat(bottom), flat(top))?));
    }

    /// Takes the arrays of a `NavigationMeshSourceGeometryData3D`.
    #[func]
    fn add_triangles(&self, group: i64, vertices: PackedFloat32Array, indices: PackedInt32Array) {
        let triangles: Vec<_> =
            indices.as_slice().as_chunks().0.iter().map(|it: &[i32; 3]| it.map(i32::cast_unsigned)).collect();
        let vertices = vertices.as_slice().as_chunks().0;
        self.attempt(|graph| Ok(graph.add_triangles(Some(id(group)), vertices, &triangles, &[])?));
    }

    /// The cells that differ between two values of a `TileMapLayer`'s `tile_map_data`.
    #[func]
    fn changed_cells(before: PackedByteArray, after: PackedByteArray) -> PackedVector2Array {
        let (mut before, mut after) = (cells(&before), cells(&after));
        // Godot keeps the cells in order, so an edit leaves most of both ends alike.
        let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        (before, after) = (&before[head..], &after[head..]);
        let tail = before.iter().rev().zip(after.iter().rev()).take_while(|(old, new)| old == new).count();
        let [before, after] = [before, after].map(|it| it[..it.len() - tail].iter().collect::<BTreeSet<_>>());
        let coordinate = |low, high| f32::from(i16::from_le_bytes([low, high]));
        (before.symmetric_difference(&after))
            .map(|cell| Vector2::new(coordinate(cell[0], cell[1]), coordinate(cell[2], cell[3])))
            .collect()
    }
}
