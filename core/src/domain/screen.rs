//! What tools put on the air beside the host: a page, and music.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

/// A web page as it was when it was read. It never changes, so what was checked is what is shown.
#[derive(Debug, Default)]
pub struct Page {
    pub id: u64,
    pub url: String,
    pub site: String,
    pub title: String,
    /// In order of reading.
    pub blocks: Vec<Block>,
    pub height: u32,
    /// The screenshot as JPEG strips, from the top. Empty in a reader view.
    pub strips: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Block {
    /// From the page's top, in pixels.
    pub y: u32,
    pub text: String,
    pub heading: bool,
    /// Each with its words and its address.
    #[serde(skip_serializing)]
    pub links: Vec<(String, String)>,
}

/// A page, scrolled down to `top`.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "ShownPage")]
pub struct PageView {
    pub page: Arc<Page>,
    pub top: u32,
}

impl PageView {
    /// The size of the stage's window on a page.
    pub const WIDTH: u32 = 900;
    pub const HEIGHT: u32 = 720;

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.page.blocks.iter().filter(|block| (self.top..self.top + Self::HEIGHT).contains(&block.y))
    }

    pub fn text(&self) -> String {
        self.blocks().map(|block| block.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

impl PartialEq for PageView {
    fn eq(&self, other: &Self) -> bool {
        (self.page.id, self.top) == (other.page.id, other.top)
    }
}

/// What the stage is told of a page. It fetches the pictures and the text by `id`.
#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct ShownPage {
    id: String,
    site: String,
    title: String,
    strips: usize,
    top: u32,
}

impl From<PageView> for ShownPage {
    fn from(PageView { page, top }: PageView) -> Self {
        let Page { id, site, title, strips, .. } = &*page;
        Self { id: id.to_string(), site: site.clone(), title: title.clone(), strips: strips.len(), top }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Track {
    pub title: String,
    pub artist: String,
    #[serde(skip)]
    pub path: PathBuf,
    /// The gain that brings this track to the same loudness as the others.
    #[serde(skip)]
    pub gain: f32,
    /// The query that found this track. The next track is chosen by it too.
    #[serde(skip)]
    pub query: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Props {
    #[cfg_attr(feature = "page-types", ts(as = "Option<ShownPage>"))]
    pub page: Option<PageView>,
    pub music: Option<Track>,
}

impl Props {
    pub fn apply(&mut self, action: &super::StageAction) {
        match action {
            super::StageAction::Page(page) => self.page = page.clone(),
            super::StageAction::Music(track) => self.music = track.clone(),
            super::StageAction::ChangeScene(_) | super::StageAction::Twitch(_) => {}
        }
    }
}
