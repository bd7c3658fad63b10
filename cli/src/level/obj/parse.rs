//! The statements of an `.obj` file.

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

/// Cutting up a concave face can take time that grows with the square of its corners.
const MOST_CORNERS: usize = 4096;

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

    fn add(&mut self, line: usize, words: &[&str], naming: &mut Naming) -> Result<()> {
        let Some((keyword, words)) = words.split_first() else { return Ok(()) };
        let whole_name = || Vec::from_iter((!words.is_empty()).then(|| words.join(" ")));
        match keyword.to_ascii_lowercase().as_str() {
            "v" => self.vertices.push((line, vertex(words)?)),
            "f" | "fo" => {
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
            "call" => bail!("`call` brings in another file, which is not read: export the model as one file"),
            // The rest shade the model, have no surface, or are an exporter's own.
            other if is_keyword(other) => {}
            _ => bail!(
                "{:?} does not begin a statement of an .obj file",
                keyword.chars().take(40).collect::<String>()
            ),
        }
        Ok(())
    }
}

/// Whether a statement can begin with this. `v1` and `f1` cannot: they lack a space, and to pass over them
/// would lose geometry.
fn is_keyword(word: &str) -> bool {
    let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_name = !letters.is_empty() && letters.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
    is_name && !matches!(letters, "v" | "f")
}

/// The words of each statement, with the number of its first line. A backslash continues a line.
fn statements(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut statement = words(line);
        while let Some(stem) = statement.last().and_then(|&last| continued(last)) {
            statement.pop();
            statement.extend((!stem.is_empty()).then_some(stem));
            statement.extend(lines.next().into_iter().flat_map(|(_, line)| words(line)));
        }
        Some((number, statement))
    })
}

/// The words of a line before any comment. A name such as `Material#25` has no comment in it.
fn words(line: &str) -> Vec<&str> {
    // Files that were joined have byte order marks inside, and old tools end a file with Ctrl-Z or zeros.
    let line = line.trim_matches(['\u{feff}', '\u{1a}', '\0']);
    line.split_whitespace().take_while(|word| !word.starts_with('#')).collect()
}

/// A line's last word without its backslash, if that continues the line. It does not at the end of a Windows
/// folder, nor after a byte that is not UTF-8, where it is half of a Chinese or Japanese letter.
fn continued(word: &str) -> Option<&str> {
    word.strip_suffix('\\')
        .filter(|stem| !stem.contains('\\') && !stem.ends_with(char::REPLACEMENT_CHARACTER))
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
