//! The sections of a saved graph, written from a live one and read into checked parts.

use parking_lot::MappedRwLockReadGuard;

use super::{placed, settings};
use crate::api::envelope::{Name, SAVED_GRAPH, Section};
use crate::api::options::GraphOptions;
use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::check;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_OBJECTS, MAX_PROFILES};
use crate::geometry::frame::GraphKind;
use crate::level::{Group, SavedBake, Shape, Source, TileGrid};
use crate::locomotion::Targets;
use crate::sim::World;
use crate::space::{Overlay, ProfileOptions, Travel, ValidProfile};

/// A section whose name starts with a capital must be understood. Any other can be worked out again.
const OPTIONS: Name = *b"OPTS";
const GEOMETRY: Name = *b"GEOM";
const OBJECTS: Name = *b"PLAC";
const PROFILES: Name = *b"PROF";
const BAKE: Name = *b"bake";

/// The version that is written of a section that must be understood. Every earlier one is read too.
fn version_of(name: Name) -> u32 {
    match name {
        OPTIONS | GEOMETRY | PROFILES => 2,
        OBJECTS => 1,
        _ => 0,
    }
}

pub(super) struct Contents {
    pub options: GraphOptions,
    /// What belongs to no group.
    pub own: Group,
    /// Each with its tag.
    pub groups: Vec<(u64, Group)>,
    pub overlay: Overlay,
    pub targets: Targets,
    pub profiles: Vec<ProfileOptions>,
    pub bakes: Vec<SavedBake>,
}

pub(super) fn write(
    options: &GraphOptions,
    source: &Source,
    world: MappedRwLockReadGuard<World>,
) -> Result<Vec<u8>> {
    let (level, mut objects, mut profiles) = (&world.level, Writer::default(), Writer::default());
    placed::write(&mut objects, &level.overlay, &world.targets);
    profiles.list(level.profiles.iter(), |out, (_, entry)| settings::write_profile(out, &entry.given));
    let layers = Vec::from_iter(
        level.profiles.iter().filter_map(|(_, it)| Some((it.profile.params, it.layer.clone()?))),
    );
    // The rest is slow, and must not hold up steps.
    drop(world);

    let mut bytes = Vec::new();
    let mut file = SAVED_GRAPH.begin(&mut bytes);
    file.section(OPTIONS, version_of(OPTIONS), |out| settings::write_options(out, options));
    file.section(GEOMETRY, version_of(GEOMETRY), |out| {
        write_group(out, &source.own);
        placed::write_tagged(out, source.groups.tagged(), write_group);
    });
    file.section(OBJECTS, version_of(OBJECTS), |out| out.all(objects.0));
    file.section(PROFILES, version_of(PROFILES), |out| out.all(profiles.0));
    file.section(BAKE, SavedBake::version(options.kind), |out| SavedBake::write_all(&layers, out));
    file.seal().map(|()| bytes)
}

fn write_group(out: &mut Writer, group: &Group) {
    out.list(&group.shapes, |out, shape| shape.write(out));
    out.list(&group.grids, |out, grid| grid.write(out));
}

pub(super) fn read(bytes: &[u8]) -> Result<Contents> {
    let sections = Vec::from_iter(SAVED_GRAPH.open(bytes)?);
    let is_unknown = |it: &&Section| !(1..=version_of(it.name)).contains(&it.version);
    if let Some(it) = sections.iter().filter(|it| it.name[0].is_ascii_uppercase()).find(is_unknown) {
        return Err(SAVED_GRAPH.unknown(it));
    }
    // A number that a caller could not have given is a fault of the file's.
    let blame =
        |error: Error| if error.kind() == ErrorKind::InvalidArgument { corrupt(error) } else { error };
    read_sections(&sections).map_err(blame)
}

/// `read` is also given the section's version.
fn whole<T>(sections: &[Section], name: Name, read: impl FnOnce(&mut Reader, u32) -> Result<T>) -> Result<T> {
    let mut named = sections.iter().filter(|section| section.name == name);
    let section =
        named.next().ok_or_else(|| corrupt(format!("the section {} is missing", name.escape_ascii())))?;
    ensure(named.next().is_none(), "it has a section twice")?;
    let mut input = Reader(section.bytes);
    let value = read(&mut input, section.version)?;
    input.finish().map(|()| value)
}

fn read_sections(sections: &[Section]) -> Result<Contents> {
    let options = whole(sections, OPTIONS, settings::read_options)?;
    let kind = options.kind;
    let (own, groups) = whole(sections, GEOMETRY, |input, version| {
        let own = read_group(input, kind, version)?;
        Ok((own, input.list(|input| Ok((input.get()?, read_group(input, kind, version)?)))?))
    })?;
    check::within_limit("groups", groups.len(), MAX_OBJECTS, "MAX_OBJECTS")?;
    let (overlay, targets) = whole(sections, OBJECTS, |input, _| placed::read(input, kind))?;
    let profiles = whole(sections, PROFILES, |input, version| {
        input.list(|input| settings::read_profile(input, version))
    })?;
    check::within_limit("profiles", profiles.len(), MAX_PROFILES, "MAX_PROFILES")?;
    let valid = profiles.iter().map(|profile| ValidProfile::new(profile, kind, options.units_per_metre));
    let valid = valid.collect::<Result<Vec<_>>>()?;

    let bodies = valid.iter().map(|profile| &profile.params).filter(|params| params.travel != Travel::Flies);
    let bakes = match sections.iter().any(|it| (it.name, it.version) == (BAKE, SavedBake::version(kind))) {
        true => whole(sections, BAKE, |input, _| SavedBake::read_all(input, kind, bodies))?,
        false => Vec::new(),
    };
    Ok(Contents { options, own, groups, overlay, targets, profiles, bakes })
}

/// In the first version, a grid was saved as its shapes.
fn read_group(input: &mut Reader, kind: GraphKind, version: u32) -> Result<Group> {
    let shapes = input.list(|input| Shape::read(input, kind))?;
    let grids = if version > 1 {
        input.list(|input| TileGrid::read(input, kind == GraphKind::TopDown))?
    } else {
        Vec::new()
    };
    ensure(grids.is_empty() || kind != GraphKind::Mesh, "a 3D mesh has a tile grid")?;
    Ok(Group { shapes, grids })
}
