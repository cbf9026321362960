//! Pictures of the game: reading one afresh, making it small enough to send, and telling whether it has changed.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageReader, Limits};

use crate::config::Config;
use crate::domain::Screenshot;
use crate::support::net;

const MAX_BYTES: usize = 32 << 20;
const MAX_SIDE: u32 = 8192;
const TIMEOUT: Duration = Duration::from_secs(5);
const QUALITY: u8 = 80;
/// Two pictures are compared as grids of this many cells.
const GRID: (u32, u32) = (16, 9);
/// A picture has changed when one cell in `CHANGED_SHARE` differs by this much in a colour, out of 255.
const CHANGED_LEVEL: u8 = 24;
const CHANGED_SHARE: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A source or a scene of OBS, by its name.
    Obs(String),
    Address(String),
    File(PathBuf),
}

#[derive(Clone)]
pub struct Frame {
    pub screenshot: Screenshot,
    grid: Vec<[u8; 3]>,
}

impl Source {
    pub fn of(config: &Config) -> Option<Self> {
        let written = config.settings.vision.source.as_ref()?;
        Some(match written.split_once(':').map(|(scheme, rest)| (scheme.to_lowercase(), rest)) {
            Some((scheme, name)) if scheme == "obs" => Self::Obs(name.trim().to_owned()),
            Some((scheme, _)) if scheme == "http" || scheme == "https" => Self::Address(written.clone()),
            _ => Self::File(config.resolve(written)),
        })
    }
}

pub async fn download(address: &str) -> Result<Vec<u8>> {
    let request = net::client().timeout(TIMEOUT).build()?.get(address).header("cache-control", "no-cache");
    net::fetch(request, MAX_BYTES).await.map_err(|why| anyhow!(why))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "there is no file {}", path.display());
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
    Ok(bytes)
}

impl Frame {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.limits(limits);
        let mut picture = reader.decode().ok().with_context(|| {
            format!("it is not a PNG, JPEG, WebP or BMP picture of up to {MAX_SIDE} pixels a side")
        })?;
        if picture.width().max(picture.height()) > Screenshot::SIDE {
            picture = picture.thumbnail(Screenshot::SIDE, Screenshot::SIDE);
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&picture.to_rgb8())?;
        let grid = picture.thumbnail_exact(GRID.0, GRID.1).to_rgb8().pixels().map(|pixel| pixel.0).collect();
        Ok(Self { screenshot: Screenshot(jpeg.into()), grid })
    }

    /// A cursor, a clock or a flickering torch is no change.
    pub fn differs_from(&self, other: &Self) -> bool {
        let differs = |(own, other): &(&[u8; 3], &[u8; 3])| {
            own.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) >= CHANGED_LEVEL)
        };
        self.grid.iter().zip(&other.grid).filter(differs).count() * CHANGED_SHARE >= self.grid.len()
    }
}
