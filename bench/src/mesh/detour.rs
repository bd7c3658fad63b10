//! Recast and Detour, through the wrapper in `detour/`.

#![expect(unsafe_code, reason = "it calls C++")]

use std::ffi::c_void;
use std::ptr::{NonNull, null};

use surefoot::Point;

use super::level::{DEAR_COST, Ground, Level, Settings};
use crate::measure::Result;

#[repr(C)]
struct Geometry {
    vertices: *const Point,
    indices: *const [u32; 3],
    cells: *const bool,
    counts: [i32; 4],
}

#[repr(C)]
struct Zone([Point; 2], i32);

#[repr(C)]
struct Edits {
    zones: *const Zone,
    link_ends: *const [Point; 2],
    counts: [i32; 2],
    dear_cost: f32,
}

type Handle = NonNull<c_void>;

unsafe extern "C" {
    fn peer_bake(geometry: &Geometry, settings: &Settings, edits: &Edits) -> Option<Handle>;
    fn peer_free(mesh: Handle);
    fn peer_path(
        mesh: Handle,
        from: &Point,
        to: &Point,
        corners: &mut *const Point,
        is_complete: &mut i32,
    ) -> i32;
    fn peer_nearest(mesh: Handle, point: &Point, nearest: &mut Point) -> i32;
    fn peer_survey(mesh: Handle, figures: &mut [f64; 3]);
    fn peer_crowd(
        mesh: Handle,
        settings: &Settings,
        speed: f32,
        acceleration: f32,
        trips: *const [Point; 2],
        count: i32,
    ) -> Handle;
    fn peer_crowd_step(crowd: Handle, dt: f32, positions: *mut Point);
    pub safe fn peer_agent_bytes() -> u32;
    fn peer_crowd_free(crowd: Handle);
    fn peer_cache(geometry: &Geometry, settings: &Settings) -> Option<Handle>;
    fn peer_cache_mesh(cache: Handle) -> Handle;
    fn peer_carve(cache: Handle, foot: &Point, radius: f32, height: f32) -> u32;
    fn peer_uncarve(cache: Handle, obstacle: u32);
    fn peer_cache_free(cache: Handle);
}

fn geometry(level: &Level) -> Geometry {
    match &level.ground {
        Ground::Grid { columns, is_floor } => Geometry {
            vertices: null(),
            indices: null(),
            cells: is_floor.as_ptr(),
            counts: [0, 0, *columns as i32, (is_floor.len() / columns) as i32],
        },
        Ground::Triangles { vertices, triangles } => Geometry {
            vertices: vertices.as_ptr(),
            indices: triangles.as_ptr(),
            cells: null(),
            counts: [vertices.len() as i32, triangles.len() as i32, 0, 0],
        },
    }
}

pub struct Mesh {
    handle: Handle,
    /// The tile cache that owns it, if one does.
    cache: Option<Handle>,
}

impl Mesh {
    /// Edits are baked in, which gives Detour its quickest mesh.
    pub fn bake(level: &Level) -> Result<Self> {
        // Recast marks every voxel that a box touches, and knows no radius by then.
        let by = level.settings.radius - level.settings.cell / 2.0;
        let zone = |[min, max]: [Point; 2], is_closed| {
            Zone([[min[0] - by, min[1], min[2] - by], [max[0] + by, max[1], max[2] + by]], is_closed)
        };
        let zones: Vec<Zone> = level
            .areas
            .iter()
            .map(|&area| zone(area, 0))
            .chain(level.obstacles.iter().map(|&it| zone(it, 1)))
            .collect();
        let counts = [zones.len() as i32, level.links.len() as i32];
        let edits =
            Edits { zones: zones.as_ptr(), link_ends: level.links.as_ptr(), counts, dear_cost: DEAR_COST };
        let handle = unsafe { peer_bake(&geometry(level), &level.settings, &edits) };
        Ok(Self {
            handle: handle.ok_or_else(|| format!("Recast could not bake {}", level.name))?,
            cache: None,
        })
    }

    pub fn in_tile_cache(level: &Level) -> Result<Self> {
        let cache = unsafe { peer_cache(&geometry(level), &level.settings) }
            .ok_or("the tile cache could not be made")?;
        Ok(Self { handle: unsafe { peer_cache_mesh(cache) }, cache: Some(cache) })
    }

    /// Whether a path is complete, and its corners.
    pub fn path(&mut self, from: Point, to: Point) -> (bool, &[Point]) {
        let (mut corners, mut is_complete) = (null(), 0);
        let count = unsafe { peer_path(self.handle, &from, &to, &mut corners, &mut is_complete) };
        (is_complete != 0, unsafe { std::slice::from_raw_parts(corners, count as usize) })
    }

    pub fn nearest(&self, point: Point) -> Option<Point> {
        let mut nearest = point;
        (unsafe { peer_nearest(self.handle, &point, &mut nearest) } != 0).then_some(nearest)
    }

    /// The number of polygons, their area, and their bytes.
    pub fn survey(&self) -> [f64; 3] {
        let mut figures = [0.0; 3];
        unsafe { peer_survey(self.handle, &mut figures) };
        figures
    }

    pub fn carve(&mut self, foot: Point, radius: f32, height: f32) -> Option<u32> {
        self.cache.map(|cache| unsafe { peer_carve(cache, &foot, radius, height) })
    }

    pub fn uncarve(&mut self, obstacle: Option<u32>) {
        self.cache
            .zip(obstacle)
            .into_iter()
            .for_each(|(cache, obstacle)| unsafe { peer_uncarve(cache, obstacle) });
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        match self.cache {
            Some(cache) => unsafe { peer_cache_free(cache) },
            None => unsafe { peer_free(self.handle) },
        }
    }
}

pub struct Crowd {
    handle: Handle,
    positions: Vec<Point>,
    _mesh: Mesh,
}

impl Crowd {
    pub fn new(mesh: Mesh, settings: &Settings, speed: f32, acceleration: f32, trips: &[[Point; 2]]) -> Self {
        let handle = unsafe {
            peer_crowd(mesh.handle, settings, speed, acceleration, trips.as_ptr(), trips.len() as i32)
        };
        Self { handle, positions: vec![[0.0; 3]; trips.len()], _mesh: mesh }
    }

    pub fn step(&mut self, dt: f32) -> &[Point] {
        unsafe { peer_crowd_step(self.handle, dt, self.positions.as_mut_ptr()) };
        &self.positions
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        unsafe { peer_crowd_free(self.handle) };
    }
}
