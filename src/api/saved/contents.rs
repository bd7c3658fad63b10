//! The sections of a saved graph, written from a live one and read into checked parts.

use parking_lot::RwLockReadGuard;

use super::envelope::{self, Envelope, Name, Section, newer};
use super::{placed, settings};
use crate::api::options::GraphOptions;
use crate::base::bytes::{Reader, Writer, corrupt, ensure};
use crate::base::check;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_OBJECTS, MAX_PROFILES};
use crate::geometry::frame::GraphKind;
use crate::level::Layer;
use crate::level::Stock;
use crate::level::{Shape, Source};
use crate::locomotion::Targets;
use crate::sim::World;
use crate::space::{Overlay, ProfileOptions, Travel, ValidProfile};
use crate::{mesh, side};

/// A section whose name starts with a capital must be understood. Any other can be worked out again.
const ESSENTIAL: [Name; 4] = [*b"OPTS", *b"GEOM", *b"PLAC", *b"PROF"];
/// Version 2 added two rules and a profile's corner radius. Every version up to this one is read.
const ESSENTIAL_VERSION: u32 = 2;
const BAKE: Name = *b"bake";
const TABLES: Name = *b"tabl";
/// Raise it when nodes are numbered, or tables measured, in another way. Those of other versions are passed over.
const TABLES_VERSION: u32 = 1;

pub(super) struct Contents<'a> {
    pub options: GraphOptions,
    /// The shapes that belong to no group.
    pub own: Vec<Shape>,
    /// Each with its tag.
    pub groups: Vec<(u64, Vec<Shape>)>,
    pub overlay: Overlay,
    pub targets: Targets,
    pub profiles: Vec<ProfileOptions>,
    pub stocks: Vec<Stock>,
    /// For each profile that does not fly. They are checked as they are used.
    pub tables: Vec<&'a [u8]>,
}

pub(super) fn write(
    options: &GraphOptions,
    source: &Source,
    world: RwLockReadGuard<World>,
) -> Result<Vec<u8>> {
    let (mut file, level) = (Envelope::new(), &world.level);
    let [settings, geometry, objects, profiles] = ESSENTIAL;
    file.section(settings, ESSENTIAL_VERSION, |out| settings::write_options(out, options));
    file.section(geometry, ESSENTIAL_VERSION, |out| {
        out.list(&source.own, write_shape);
        placed::write_tagged(out, source.groups.tagged(), |out, shapes| out.list(shapes, write_shape));
    });
    file.section(objects, ESSENTIAL_VERSION, |out| placed::write(out, &level.overlay, &world.targets));
    file.section(profiles, ESSENTIAL_VERSION, |out| {
        out.list(level.profiles.iter(), |out, (_, entry)| settings::write_profile(out, &entry.given));
    });
    let layers: Vec<&Layer> = level.profiles.iter().filter_map(|(_, entry)| entry.layer.as_ref()).collect();
    file.section(BAKE, Stock::version(options.kind), |out| {
        for (index, layer) in layers.iter().enumerate() {
            if !Stock::is_shared(layer, &layers[..index]) {
                Stock::write(out, layer, &layers[..index]);
            }
        }
    });
    // The rest is slow, and must not hold up steps.
    let (layers, overlay) = (Vec::from_iter(layers.into_iter().map(Layer::outline)), level.overlay.clone());
    drop(world);
    file.section(TABLES, TABLES_VERSION, |out| {
        out.list(layers, |out, layer| out.block(|out| layer.write_tables(&overlay, out)));
    });
    file.seal()
}

pub(super) fn write_shape(out: &mut Writer, shape: &Shape) {
    match shape {
        Shape::Side(shape) => shape.write(out),
        Shape::Mesh(shape) => shape.write(out),
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Contents<'_>> {
    let sections = envelope::open(bytes)?;
    let is_unknown =
        |it: &&Section| !ESSENTIAL.contains(&it.name) || !(1..=ESSENTIAL_VERSION).contains(&it.version);
    if let Some(it) = sections.iter().filter(|it| it.name[0].is_ascii_uppercase()).find(is_unknown) {
        return Err(newer(&format!(
            "needs version {} of the section {}",
            it.version,
            it.name.escape_ascii()
        )));
    }
    // A number that a caller could not have given is a fault of the file's.
    let blame =
        |error: Error| if error.kind() == ErrorKind::InvalidArgument { corrupt(error) } else { error };
    read_sections(&sections).map_err(blame)
}

fn whole<'a, T>(
    sections: &[Section<'a>],
    name: Name,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let section = sections.iter().find(|section| section.name == name);
    let missing = || corrupt(format!("the section {} is missing", name.escape_ascii()));
    let mut input = Reader(section.ok_or_else(missing)?.bytes);
    let value = read(&mut input)?;
    input.finish().map(|()| value)
}

fn read_sections<'a>(sections: &[Section<'a>]) -> Result<Contents<'a>> {
    let [settings, geometry, objects, profiles] = ESSENTIAL;
    let version = |name: Name| sections.iter().find(|it| it.name == name).map_or(0, |it| it.version);
    let options = whole(sections, settings, |input| settings::read_options(input, version(settings)))?;
    let kind = options.kind;
    let (own, groups) = whole(sections, geometry, |input| {
        let own = read_shapes(input, kind)?;
        Ok((own, input.list(|input| Ok((input.get()?, read_shapes(input, kind)?)))?))
    })?;
    check::within_limit("groups", groups.len(), MAX_OBJECTS, "MAX_OBJECTS")?;
    let (overlay, targets) = whole(sections, objects, |input| placed::read(input, kind))?;
    let profiles = whole(sections, profiles, |input| {
        input.list(|input| settings::read_profile(input, version(profiles)))
    })?;
    check::within_limit("profiles", profiles.len(), MAX_PROFILES, "MAX_PROFILES")?;
    let valid = profiles.iter().map(|profile| ValidProfile::new(profile, kind, options.units_per_metre));
    let valid = valid.collect::<Result<Vec<_>>>()?;

    let has = |name: Name, version: u32| {
        let mut named = sections.iter().filter(|it| it.name == name);
        let first = named.next();
        ensure(named.next().is_none(), "it has a section twice")
            .map(|()| first.is_some_and(|it| it.version == version))
    };
    let (mut stocks, mut tables) = (Vec::<Stock>::new(), Vec::new());
    if has(BAKE, Stock::version(kind))? {
        whole(sections, BAKE, |input| {
            for params in valid.iter().map(|profile| &profile.params) {
                if params.travel != Travel::Flies && !stocks.iter().any(|stock| stock.serves(params)) {
                    stocks.push(Stock::read(input, kind, params, &stocks)?);
                }
            }
            Ok(())
        })?;
        if has(TABLES, TABLES_VERSION)? {
            tables = whole(sections, TABLES, |input| input.list(|input| Ok(input.block()?.0)))?;
        }
    }
    Ok(Contents { options, own, groups, overlay, targets, profiles, stocks, tables })
}

fn read_shapes(input: &mut Reader, kind: GraphKind) -> Result<Vec<Shape>> {
    input.list(|input| match kind {
        GraphKind::Side => side::Shape::read(input).map(Shape::from),
        _ => mesh::Shape::read(input, kind == GraphKind::TopDown).map(Shape::from),
    })
}
