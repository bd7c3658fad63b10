//! Plays scenarios, and asks questions of their JSON.

use std::path::{Path, PathBuf};

use serde_json::Value;
use surefoot_cli::play::{Detail, play};
use surefoot_cli::report::{write_geometry, write_json};
use surefoot_cli::scenario::Scenario;
use tempfile::TempDir;

/// Thirty metres of ground, whose top is at zero.
pub const FLOOR: &str = "solids = [{ min = [0, -2], max = [30, 0] }]";
/// The same with a gap from 12 to 14, which a jump of 2 m clears.
pub const DITCH: &str = "solids = [{ min = [0, -2], max = [12, 0] }, { min = [14, -2], max = [30, 0] }]";
/// The same with a gap from 12 to 22, which no jump here clears.
pub const CHASM: &str = "solids = [{ min = [0, -2], max = [12, 0] }, { min = [22, -2], max = [30, 0] }]";

/// A mesh's floor of 20 by 20 m round the origin, whose top is at zero.
pub const SLAB: &str = "{ min = [-10, -1, -10], max = [10, 0, 10] }";
/// The same, but only 3 m wide along z.
pub const CORRIDOR: &str = "{ min = [-10, -1, -1.5], max = [10, 0, 1.5] }";

/// The top-level keys of a 3D mesh with these solids, and then any others.
pub fn mesh(solids: &str, rest: &str) -> String {
    format!("space = 'mesh'\nsolids = [{solids}]\n{rest}")
}

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn parse(text: &str) -> Scenario {
    Scenario::parse(text, "test.toml".as_ref()).unwrap_or_else(|error| panic!("{error:#}\nin\n{text}"))
}

/// Plays one agent, which has these keys, in a level. Each order is a time and the rest of its keys.
pub fn solo(seconds: u32, level: &str, agent: &str, orders: &[(f64, &str)]) -> Trip {
    let orders = orders.iter().map(|(time, keys)| {
        let is_edit = ["obstacle", "area", "link", "room"].iter().any(|subject| keys.starts_with(subject));
        format!("{{ time = {time}, {}{keys} }}", if is_edit { "" } else { "agent = 'it', " })
    });
    let orders = orders.collect::<Vec<_>>().join(", ");
    let text =
        format!("seconds = {seconds}\n{level}\nagents = [{{ name = 'it', {agent} }}]\norders = [{orders}]");
    Run::of(&text).agent("it")
}

pub struct Run(Value);

impl Run {
    pub fn of(text: &str) -> Self {
        // Shown if the test fails, to save and replay.
        println!("{text}\n");
        Self::play(&parse(text))
    }

    pub fn play(scenario: &Scenario) -> Self {
        let mut json = Vec::new();
        write_json(&mut json, &play(scenario, Detail::Traces).unwrap(), ()).unwrap();
        Self(serde_json::from_slice(&json).unwrap())
    }

    pub fn agent(&self, name: &str) -> Trip {
        let end = self.0["agents"][name].clone();
        let is_deep = end["trace"][0]["position"].as_array().unwrap().len() == 3;
        let pair = |value: &Value| [0, if is_deep { 2 } else { 1 }].map(|axis| value[axis].as_f64().unwrap());
        let row = |row: &Value| Row {
            time: row["time"].as_f64().unwrap(),
            at: pair(&row["position"]),
            height: row["position"][1].as_f64().unwrap(),
            wanted: pair(&row["wanted"]),
        };
        let events = self.0["events"].as_array().unwrap().iter().filter(|event| event["agent"] == name);
        Trip {
            rows: end["trace"].as_array().unwrap().iter().map(row).collect(),
            events: events.cloned().collect(),
            end,
        }
    }
}

pub struct Row {
    pub time: f64,
    /// In XY, or where points have three numbers in XZ.
    pub at: [f64; 2],
    pub height: f64,
    pub wanted: [f64; 2],
}

/// One agent's part of a run.
pub struct Trip {
    pub rows: Vec<Row>,
    pub events: Vec<Value>,
    pub end: Value,
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Trip {
    pub fn events(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.events.iter().filter(move |event| event["kind"] == kind)
    }

    pub fn words(&self, kind: &str, field: &str) -> Vec<&str> {
        self.events(kind).map(|event| event[field].as_str().unwrap()).collect()
    }

    pub fn times(&self, kind: &str) -> Vec<f64> {
        self.events(kind).map(|event| event["time"].as_f64().unwrap()).collect()
    }

    /// How each move ended: its reason, if it has one.
    pub fn endings(&self) -> Vec<&str> {
        self.events("move_ended")
            .map(|end| end.get("reason").unwrap_or(&end["outcome"]).as_str().unwrap())
            .collect()
    }

    pub fn links(&self) -> Vec<&str> {
        self.words("link_started", "link")
    }

    /// The first waypoints that it was done with, such as "0 1! 0". A mark means obstructed.
    pub fn waypoints(&self, count: usize) -> String {
        let mark = |event: &Value| {
            format!("{}{}", event["index"], if event["outcome"] == "arrived" { "" } else { "!" })
        };
        self.events("waypoint_settled").take(count).map(mark).collect::<Vec<_>>().join(" ")
    }

    pub fn searches(&self) -> u64 {
        self.end["searches"].as_u64().unwrap()
    }

    pub fn at(&self, time: f64) -> [f64; 2] {
        self.rows.iter().find(|row| row.time >= time).unwrap().at
    }

    pub fn last(&self) -> [f64; 2] {
        self.rows.last().unwrap().at
    }

    /// The least and the most that a coordinate was.
    pub fn range(&self, axis: usize) -> (f64, f64) {
        let values = self.rows.iter().map(|row| row.at[axis]);
        (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max))
    }

    /// The nearest that it came to a place.
    pub fn nearest(&self, place: [f64; 2]) -> f64 {
        self.rows.iter().map(|row| distance(row.at, place)).fold(f64::MAX, f64::min)
    }

    pub fn passes(&self, place: [f64; 2]) -> bool {
        self.nearest(place) < 0.3
    }

    pub fn travel(&self) -> f64 {
        self.rows.windows(2).map(|pair| distance(pair[0].at, pair[1].at)).sum()
    }

    pub fn turns(&self) -> usize {
        let ways: Vec<_> =
            self.rows.iter().map(|row| row.wanted[0]).filter(|speed| speed.abs() > 0.01).collect();
        ways.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
    }

    /// The most seconds on end that it was told to go sideways and hardly moved.
    pub fn longest_push(&self) -> f64 {
        let (mut push, mut longest) = (0.0, 0.0_f64);
        for pair in self.rows.windows(2) {
            let (dt, wanted) = (pair[1].time - pair[0].time, pair[0].wanted[0].abs());
            let stuck = wanted > 0.1 && distance(pair[0].at, pair[1].at) < wanted * dt / 10.0;
            push = if stuck { push + dt } else { 0.0 };
            longest = longest.max(push);
        }
        longest
    }

    /// Asserts how its moves ended, and that it is within 0.3 m of a place at the end.
    #[track_caller]
    pub fn ends(&self, endings: &[&str], place: [f64; 2]) -> &Self {
        assert_eq!(self.endings(), endings, "it ends at {:?}", self.last());
        assert!(distance(self.last(), place) <= 0.3, "it ends at {:?}, not {place:?}", self.last());
        self
    }

    #[track_caller]
    pub fn pushes_at_most(&self, seconds: f64) -> &Self {
        assert!(self.longest_push() <= seconds, "it pushed for {} s", self.longest_push());
        self
    }
}

/// A folder of files that a test writes.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn load(&self, level_keys: &str) -> anyhow::Result<Scenario> {
        self.scenario(&format!("seconds = 1\nlevel = {{ {level_keys} }}"))
    }

    /// Reads a scenario that lies in this folder.
    pub fn scenario(&self, text: &str) -> anyhow::Result<Scenario> {
        Scenario::parse(text, &self.path("test.toml"))
    }

    /// The lines of `surefoot geometry` for a level with these keys.
    #[track_caller]
    pub fn geometry(&self, level_keys: &str) -> Vec<String> {
        let mut text = Vec::new();
        write_geometry(&mut text, &self.load(level_keys).unwrap(), false).unwrap();
        String::from_utf8(text).unwrap().lines().map(str::to_owned).collect()
    }

    #[track_caller]
    pub fn refuses(&self, level_keys: &str, cause: &str) {
        assert_says(&self.load(level_keys).expect_err(level_keys), cause);
    }
}

#[track_caller]
pub fn assert_says(error: &anyhow::Error, cause: &str) {
    assert!(format!("{error:#}").contains(cause), "\"{error:#}\" does not say \"{cause}\"");
}
