//! Reads any of Tiled's files, XML or JSON, into the JSON form.
//!
//! A map in one form may use tilesets and templates in the other. With a single form from here on,
//! they mix freely and cannot be read differently.

use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::files::InputFile;

/// Attributes that hold text even when it looks like a number.
const TEXT_ATTRIBUTES: &[&str] = &["name", "type", "class", "value", "source", "template", "compression"];
/// The JSON parser has a limit of its own.
const DEEPEST: usize = 64;

/// The file's contents. It must be a Tiled `kind`: a map, a tileset or a template.
pub fn read(file: &InputFile, kind: &str) -> Result<Value> {
    let text = file.text()?;
    let text = text.trim_start();
    ensure!(!text.is_empty(), "it is empty");
    let (found, document) = if text.starts_with('<') {
        // Early versions of Tiled wrote a document type.
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let xml = Document::parse_with_options(text, options).context("not valid XML")?;
        let root = xml.root_element();
        (Some(root.tag_name().name().to_owned()), convert(root)?)
    } else {
        let document: Value = serde_json::from_str(text).context("not valid JSON")?;
        ensure!(document.get("defs").is_none(), "it is an LDtk project: end its name in .ldtk");
        (document["type"].as_str().map(str::to_owned), document)
    };
    match found {
        Some(found) if found != kind => bail!("it is a {found}, not a Tiled {kind}"),
        _ if !document.is_object() => bail!("it is not a Tiled {kind}"),
        _ => Ok(document),
    }
}

fn convert(node: Node) -> Result<Value> {
    ensure!(node.ancestors().count() < DEEPEST, "its elements are nested more than {DEEPEST} deep");
    let mut fields = Map::new();
    for attribute in node.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let number = text.trim().parse().ok().filter(|_| !TEXT_ATTRIBUTES.contains(&name));
        fields.insert(name.into(), number.map_or_else(|| text.into(), Value::Number));
    }
    let mut fields = Value::Object(fields);
    for child in node.children().filter(Node::is_element) {
        add_child(&mut fields, node.tag_name().name(), child)?;
    }
    Ok(fields)
}

fn add_child(fields: &mut Value, parent: &str, child: Node) -> Result<()> {
    let name = child.tag_name().name();
    match (parent, name) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
            let mut layer = convert(child)?;
            layer["type"] = if name == "layer" { "tilelayer" } else { name }.into();
            push(fields, "layers", layer);
        }
        ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") => {
            push(fields, &format!("{name}s"), convert(child)?);
        }
        ("template", "tileset" | "object") | ("tileset", "tileoffset") | ("tile", "objectgroup") => {
            fields[name] = convert(child)?;
        }
        ("tile", "image") => {
            let image = convert(child)?;
            (fields["imagewidth"], fields["imageheight"]) = (image["width"].clone(), image["height"].clone());
        }
        ("layer", "data") => add_data(fields, child)?,
        ("object", "polygon" | "polyline") => fields[name] = points(child.attribute("points").unwrap_or(""))?,
        ("object", "ellipse" | "capsule" | "point" | "text") => fields[name] = true.into(),
        (_, "properties") => {
            for property in child.children().filter(Node::is_element) {
                let value = property.attribute("value").or(property.text());
                push(fields, "properties", json!({ "name": property.attribute("name"), "value": value }));
            }
        }
        ("object", _) => bail!("an object has the shape <{name}>, which is not supported"),
        // The rest is about drawing and editing.
        _ => {}
    }
    Ok(())
}

fn push(fields: &mut Value, key: &str, item: Value) {
    match &mut fields[key] {
        Value::Array(items) => items.push(item),
        other => *other = json!([item]),
    }
}

fn add_data(layer: &mut Value, data: Node) -> Result<()> {
    let encoding = data.attribute("encoding");
    let tiles = |node: Node| -> Result<Value> {
        let text: String = node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        let gid =
            |gid: &str| gid.trim().parse::<u32>().with_context(|| format!("{gid:?} is not a tile's number"));
        let gids: Result<Vec<_>> = match encoding {
            Some("csv") => text.split([',', '\n']).filter(|gid| !gid.trim().is_empty()).map(gid).collect(),
            Some(_) => return Ok(text.into()),
            None => {
                let tiles = node.children().filter(Node::is_element);
                tiles.map(|tile| gid(tile.attribute("gid").unwrap_or("0"))).collect()
            }
        };
        Ok(gids?.into())
    };
    (layer["encoding"], layer["compression"]) = (encoding.into(), data.attribute("compression").into());
    for node in data.children().filter(|node| node.has_tag_name("chunk")) {
        let mut chunk = convert(node)?;
        chunk["data"] = tiles(node)?;
        push(layer, "chunks", chunk);
    }
    if layer.get("chunks").is_none() {
        layer["data"] = tiles(data)?;
    }
    Ok(())
}

fn points(text: &str) -> Result<Value> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(json!({ "x": x.parse::<f64>().ok()?, "y": y.parse::<f64>().ok()? }))
    };
    text.split_whitespace()
        .map(|pair| point(pair).with_context(|| format!("{pair:?} is not a point")))
        .collect()
}
