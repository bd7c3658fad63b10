//! The height of the ground under a sheet, kept as coarsely as it can be.

use glam::IVec2;

use super::floors::WAYS;
use super::sheets::Sheet;
use crate::geometry::{Interval, Rect, Vec2};

/// A coarser grid is used if it is nowhere more than this many metres out.
const MOST_ERROR: f32 = 0.04;
/// The grids that are tried, in voxels from one sample to the next.
const STRIDES: [i32; 4] = [8, 4, 2, 1];

/// A grid of heights. Beyond the grid the nearest of them holds.
#[derive(Clone, PartialEq)]
pub(in crate::mesh) struct Relief {
    /// Where the first sample is.
    pub origin: Vec2,
    pub samples_per_metre: f64,
    pub size: IVec2,
    pub heights: Box<[f32]>,
}

impl Relief {
    pub fn level(height: f32) -> Self {
        Self { origin: Vec2::ZERO, samples_per_metre: 0.0, size: IVec2::ONE, heights: [height].into() }
    }

    /// `corner` is where the sheet's tile starts.
    pub(super) fn new(sheet: &Sheet, corner: Vec2, voxel: f64) -> Self {
        let mut heights = sheet.columns().filter_map(|at| Some(sheet.floor(at)?.height));
        let first = heights.next().unwrap_or(0.0);
        if heights.all(|height| height == first) {
            return Self::level(first);
        }
        let middle = |at: IVec2| corner + (at.as_dvec2() + 0.5) * voxel;
        let fine = Self::finest(sheet, middle(sheet.extent[0]), voxel);
        // An outline may lie a little outside its floors, where the ground may go on at its slope.
        let slack = |at: IVec2| match sheet.floor(at) {
            Some(_) => MOST_ERROR,
            None if WAYS.iter().any(|&way| sheet.floor(at + way).is_some()) => MOST_ERROR + voxel as f32,
            None => f32::INFINITY,
        };
        let fits = |relief: &Self| {
            sheet.columns().all(|at| {
                (relief.height(middle(at)) as f32 - fine.sample(at - sheet.extent[0])).abs() <= slack(at)
            })
        };
        STRIDES.into_iter().map(|stride| fine.thinned(stride)).find(fits).unwrap_or(fine)
    }

    /// A sample for each column. One with no floor takes the height of the nearest that has.
    fn finest(sheet: &Sheet, origin: Vec2, voxel: f64) -> Self {
        let [min, max] = sheet.extent;
        let size = max - min + 1;
        let mut heights: Box<[f32]> =
            sheet.columns().map(|at| sheet.floor(at).map_or(f32::NAN, |floor| floor.height)).collect();
        let index = |at: IVec2| (at.y * size.x + at.x) as usize;
        let mut known: Vec<IVec2> =
            sheet.columns().map(|at| at - min).filter(|&at| !heights[index(at)].is_nan()).collect();
        let mut next = 0;
        while let Some(&at) = known.get(next).filter(|_| known.len() < heights.len()) {
            for beside in WAYS.map(|way| at + way) {
                if beside.cmpge(IVec2::ZERO).all()
                    && beside.cmplt(size).all()
                    && heights[index(beside)].is_nan()
                {
                    heights[index(beside)] = heights[index(at)];
                    known.push(beside);
                }
            }
            next += 1;
        }
        Self { origin, samples_per_metre: 1.0 / voxel, size, heights }
    }

    /// The last samples lie past the grid, so each is set to make the line to it pass through the grid's edge.
    fn thinned(&self, stride: i32) -> Self {
        let (size, last) = ((self.size + stride - 2) / stride + 1, self.size - 1);
        let extend = |wanted: i32, last: i32, height: &dyn Fn(i32) -> f32| {
            let before = wanted - stride;
            if wanted <= last {
                return height(wanted);
            }
            height(before) + (height(last) - height(before)) * stride as f32 / (last - before) as f32
        };
        let sample = |x, y| {
            extend(y * stride, last.y, &|y| extend(x * stride, last.x, &|x| self.sample(IVec2::new(x, y))))
        };
        let heights = (0..size.y).flat_map(|y| (0..size.x).map(move |x| sample(x, y))).collect();
        Self {
            origin: self.origin,
            samples_per_metre: self.samples_per_metre / f64::from(stride),
            size,
            heights,
        }
    }

    fn sample(&self, at: IVec2) -> f32 {
        self.heights[(at.y * self.size.x + at.x) as usize]
    }

    fn in_samples(&self, point: Vec2) -> Vec2 {
        ((point - self.origin) * self.samples_per_metre).clamp(Vec2::ZERO, (self.size - 1).as_dvec2())
    }

    pub fn height(&self, point: Vec2) -> f64 {
        let at = self.in_samples(point);
        let low = at.as_ivec2();
        let (high, part) = ((low + 1).min(self.size - 1), (at - low.as_dvec2()).as_vec2());
        let mix = |a: f32, b: f32, part: f32| a + (b - a) * part;
        let row = |y| mix(self.sample(low.with_y(y)), self.sample(high.with_y(y)), part.x);
        mix(row(low.y), row(high.y), part.y).into()
    }

    /// Holds every height in an area.
    pub fn range(&self, area: Rect) -> Interval {
        let (min, max) = (self.in_samples(area.min).as_ivec2(), self.in_samples(area.max).ceil().as_ivec2());
        let samples =
            (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| self.sample(IVec2::new(x, y))));
        samples.fold(Interval::EMPTY, |all, height| all.hull(Interval::point(height.into())))
    }
}
