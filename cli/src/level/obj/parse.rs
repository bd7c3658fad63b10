//! The statements of an `.obj` file.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

/// Cutting up a concave face takes time that grows with the square of its corners.
const MOST_CORNERS: usize = 4096;

/// What shades a model, or has no surface: a level is the same without it.
#[rustfmt::skip]
const PASSED_OVER: &[&str] = &[
    "vt", "vn", "vp", "vc", "l", "p", "s", "mg", "mtllib", "maplib", "usemap", "lod", "bevel", "c_interp",
    "d_interp", "shadow_obj", "trace_obj", "ctech", "stech", "cstype", "deg", "bmat", "step", "curv", "curv2",
    "parm", "end",
];

#[derive(Default)]
pub struct Model {
    /// Each with the number of its line.
    pub vertices: Vec<(usize, DVec3)>,
    pub faces: Vec<Face>,
    /// For each run of faces, the names of its material, groups and object.
    pub parts: Vec<Vec<String>>,
}

pub struct Face {
    pub corners: Vec<u32>,
    pub part: usize,
    line: usize,
}

/// The names that the next face will have.
#[derive(Default)]
struct Naming {
    material: Vec<String>,
    groups: Vec<String>,
    object: Vec<String>,
    /// Its place in [`Model::parts`], once a face has had it.
    part: Option<usize>,
}

impl Model {
    pub fn parse(text: &str) -> Result<Self> {
        let (mut model, mut naming) = (Self::default(), Naming::default());
        for (line, statement) in statements(text) {
            model.add(line, &statement, &mut naming).with_context(|| format!("line {line}"))?;
        }
        // Some exporters write faces before their vertices, so this waits for the end.
        let count = model.vertices.len();
        for face in &model.faces {
            if let Some(index) = face.corners.iter().find(|&&index| index as usize >= count) {
                bail!("line {}: the face has vertex {}, but there are only {count}", face.line, index + 1);
            }
        }
        Ok(model)
    }

    fn add(&mut self, line: usize, statement: &str, naming: &mut Naming) -> Result<()> {
        // A name such as `Material#25` has no comment in it.
        let words: Vec<_> = statement.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        let Some((keyword, words)) = words.split_first() else { return Ok(()) };
        let whole_name = || Vec::from_iter((!words.is_empty()).then(|| words.join(" ")));
        match keyword.to_ascii_lowercase().as_str() {
            "v" => self.vertices.push((line, vertex(words)?)),
            "f" => {
                let count = words.len();
                let fits = (3..=MOST_CORNERS).contains(&count);
                ensure!(fits, "a face needs from 3 to {MOST_CORNERS} corners, and this has {count}");
                let corners = words.iter().map(|word| corner(word, self.vertices.len()));
                let part = *naming.part.get_or_insert_with(|| {
                    self.parts.push([&naming.material[..], &naming.groups, &naming.object].concat());
                    self.parts.len() - 1
                });
                self.faces.push(Face { corners: corners.collect::<Result<_>>()?, part, line });
            }
            "usemtl" => (naming.material, naming.part) = (whole_name(), None),
            "o" => (naming.object, naming.part) = (whole_name(), None),
            // The format means several groups by it, and some exporters one name with spaces.
            "g" => {
                naming.groups = words.iter().map(|&name| name.into()).chain(whole_name()).collect();
                naming.part = None;
            }
            "surf" => bail!("a free-form surface cannot be read: export the model as polygons"),
            other if PASSED_OVER.contains(&other) => {}
            _ => bail!(
                "{:?} does not begin a statement of an .obj file",
                keyword.chars().take(40).collect::<String>()
            ),
        }
        Ok(())
    }
}

/// The lines, joined where one ends in a backslash, each with the number of its first.
fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.lines().map(str::trim));
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut statement = first.to_owned();
        // A comment may end in the name of a Windows folder.
        while statement.ends_with('\\') && !first.starts_with('#') {
            statement.pop();
            statement.extend([" ", lines.next().map_or("", |(_, line)| line)]);
        }
        Some((number, statement))
    })
}

/// A weight or a colour may follow the position.
fn vertex(words: &[&str]) -> Result<DVec3> {
    let number = |word: &str| {
        let hint = if word.contains(',') { ": write decimals with a point, and no commas" } else { "" };
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.with_context(|| format!("{word:?} is not a finite number{hint}"))
    };
    match words.iter().map(|word| number(word)).collect::<Result<Vec<_>>>()?[..] {
        [x, y, z, ..] => Ok(DVec3::new(x, y, z)),
        _ => bail!("a vertex needs 3 numbers, and this has {}", words.len()),
    }
}

/// The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from zero.
fn corner(word: &str, so_far: usize) -> Result<u32> {
    let index = word.split('/').next().and_then(|index| index.parse::<i32>().ok());
    match index.with_context(|| format!("{word:?} is not the number of a vertex"))? {
        0 => bail!("the face has vertex 0, but they are counted from 1"),
        index @ 1.. => Ok(index.unsigned_abs() - 1),
        back => (so_far as u32)
            .checked_sub(back.unsigned_abs())
            .with_context(|| format!("the face has vertex {back}, but only {so_far} come before it")),
    }
}
