//! Decodes the tiles of a layer or a chunk.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;
use surefoot::limits::MAX_TILES;

use super::model::{Layer, typed};

/// The global tile ids, row by row from the top.
pub fn decode(data: &Value, width: u32, height: u32, layer: &Layer) -> Result<Vec<u32>> {
    let count = u64::from(width) * u64::from(height);
    ensure!(count <= MAX_TILES as u64, "it is {width} by {height} tiles, and the most is {MAX_TILES}");
    let gids: Vec<u32> = match (data, layer.encoding.as_deref()) {
        (Value::String(text), Some("base64")) => {
            let text: String = text.split_whitespace().collect();
            let packed = BASE64_STANDARD.decode(text).context("its data is not valid base64")?;
            // One tile too many is enough to know that there are too many.
            let bytes = unpack(&packed, layer.compression.as_deref(), 4 * (count + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        (Value::String(_), encoding) => bail!("the encoding {:?} is not supported", encoding.unwrap_or("")),
        (Value::Null, _) => Vec::new(),
        _ => typed(data).context("its data")?,
    };
    let fault = if (gids.len() as u64) < count { format!("only {}", gids.len()) } else { "more".into() };
    ensure!(gids.len() as u64 == count, "it is {width} by {height} tiles, but its data has {fault}");
    Ok(gids)
}

fn unpack(packed: &[u8], compression: Option<&str>, most: u64) -> Result<Vec<u8>> {
    let compression = compression.unwrap_or_default();
    let broken = || format!("its data is not valid {compression}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).with_context(broken)?),
        _ => bail!("the compression {compression:?} is not supported"),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).with_context(broken)?;
    Ok(bytes)
}
