//! What every part of the benchmark uses: clocks, sums and the list of figures.

use std::process::Command;
use std::time::Instant;

use surefoot::Point;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Full,
    /// Only enough to check the answers.
    #[cfg_attr(not(test), expect(dead_code, reason = "the test alone is small"))]
    Small,
}

impl Scale {
    pub fn pick<T>(self, full: T, small: T) -> T {
        if self == Self::Full { full } else { small }
    }

    pub fn rounds(self) -> usize {
        self.pick(5, 1)
    }
}

/// Named measurements, in the order in which they are shown.
#[derive(Default)]
pub struct Figures(pub Vec<(String, f64)>);

impl Figures {
    pub fn add(&mut self, name: impl Into<String>, value: f64) {
        self.0.push((name.into(), value));
    }

    /// Adds our time and the peer's, given in seconds, and gives how many times faster we are.
    pub fn compare(&mut self, name: &str, (unit, per_second): (&str, f64), [ours, theirs]: [f64; 2]) -> f64 {
        self.add(format!("{name}_{unit}"), ours * per_second);
        self.add(format!("{name}_peer_{unit}"), theirs * per_second);
        theirs / ours
    }

    pub fn print(&self, json: bool) {
        if json {
            let fields: Vec<String> =
                self.0.iter().map(|(name, value)| format!("  \"{name}\": {value:.4}")).collect();
            println!("{{\n{}\n}}", fields.join(",\n"));
        } else {
            self.0.iter().for_each(|(name, value)| println!("{name:<40} {value:>14.4}"));
        }
    }
}

pub const US: (&str, f64) = ("us", 1e6);
pub const MS: (&str, f64) = ("ms", 1e3);

/// What some work gives, and the seconds that it takes.
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// Lets two sides take turns, and gives the least seconds that each reports.
pub fn best_of(rounds: usize, mut round: impl FnMut() -> Result<[f64; 2]>) -> Result<[f64; 2]> {
    (0..rounds).try_fold([f64::INFINITY; 2], |best, _| {
        round().map(|[ours, theirs]| [best[0].min(ours), best[1].min(theirs)])
    })
}

/// The seconds that each side takes for one of some items, when it does them all in a row.
pub fn race<T>(
    rounds: usize,
    items: &[T],
    mut ours: impl FnMut(&T),
    mut theirs: impl FnMut(&T),
) -> Result<[f64; 2]> {
    let times = best_of(rounds, || {
        Ok([timed(|| items.iter().for_each(&mut ours)).1, timed(|| items.iter().for_each(&mut theirs)).1])
    })?;
    Ok(times.map(|seconds| seconds / items.len() as f64))
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

pub fn require(holds: bool, fault: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(fault().into()) }
}

pub fn distance(a: Point, b: Point) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f32>().sqrt()
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }
}

/// The size of the shared library that was built with this program, once stripped.
pub fn library_size(_: Scale, figures: &mut Figures) -> Result {
    let folder = std::env::current_exe()?.with_file_name("deps");
    let stripped = folder.join("libsurefoot.stripped");
    let status =
        Command::new("strip").arg("-o").arg(&stripped).arg(folder.join("libsurefoot.so")).status()?;
    require(status.success(), || "strip could not read libsurefoot.so".into())?;
    figures.add("library_stripped_kb", stripped.metadata()?.len() as f64 / 1e3);
    Ok(())
}
