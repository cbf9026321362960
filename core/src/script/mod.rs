//! From the model's text to cleared lines: header, markup, pieces, guards, spoken form.
//!
//! Every stage takes one character at a time, so how a stream is cut into chunks cannot change the result.

mod cleared;
mod common_words;
mod cutter;
mod filter;
mod guards;
mod habits;
mod header;
mod length;
mod links;
mod markup;
mod requests;
pub mod spoken;
mod whole_reply;

use std::sync::Arc;

pub use cleared::Cleared;
pub use common_words::is_common;
pub use filter::{FilterEvent, OtherLanguages, ReplyFilter, Style};
pub use guards::{
    Blocklist, Case, Dictation, Mentions, Participants, Topic, Violation, asks_if_human, claims_to_be_human,
    is_bait, is_in_crisis, prepare_case,
};
pub use length::Length;
pub use links::{OwnLinks, has_link};
pub use markup::without_markup;
pub use requests::{StageRequest, hint_for, stage_request, without_address};
pub use whole_reply::{own_words, read_reply};

pub use crate::domain::text::listed;
use crate::domain::{Attitude, Language, OnAir, PlatformAction, Speaker, Timbre, Viewer};
use crate::settings::Settings;

pub(crate) use crate::domain::text::pattern;

/// The rules that every speech obeys.
#[derive(Clone, Debug)]
pub struct SpeechRules {
    pub host: String,
    pub language: Language,
    pub attitudes: Vec<Attitude>,
    pub blocklist: Arc<Blocklist>,
    /// A reply ends with the sentence that passes this many words.
    pub max_words: usize,
    pub timbre: Timbre,
    /// The links that may air. `None` for a text of the operator's own, in which all may.
    pub own_links: Option<Arc<OwnLinks>>,
    /// Every number of three digits or more is a phone number.
    pub dials_numbers: bool,
}

impl SpeechRules {
    pub fn new(settings: &Settings) -> Self {
        let Settings { persona, guards, .. } = settings;
        Self {
            host: persona.name.clone(),
            language: persona.language,
            attitudes: Attitude::standard(),
            blocklist: Self::blocklist_in(persona.language, settings),
            max_words: guards.max_words,
            timbre: Timbre::default(),
            own_links: None,
            dials_numbers: false,
        }
    }

    pub fn blocklist_in(language: Language, settings: &Settings) -> Arc<Blocklist> {
        Arc::new(Blocklist::new(language, &settings.guards.blocked_terms, &settings.guards.allowed_terms))
    }

    /// Checks text to be written on Twitch against the same blocklist as speech. Returns `None` if it is blocked.
    pub fn clear_action(&self, action: PlatformAction) -> Option<Cleared<PlatformAction>> {
        let safe = match &action {
            PlatformAction::Reply { text, .. }
            | PlatformAction::Marker(text)
            | PlatformAction::Title(text) => !self.blocklist.blocks(text),
            PlatformAction::Shoutout(_) | PlatformAction::Clip => true,
        };
        safe.then(|| Cleared::new(action))
    }

    /// Viewers' words reach the stage only through here.
    pub fn clear_on_air(&self, mut on_air: OnAir) -> Cleared<OnAir> {
        // A page's body is checked elsewhere: when it is opened, and again when a part of it comes on air.
        on_air.props.page.take_if(|view| self.blocklist.blocks(&view.page.title));
        on_air.props.music.take_if(|track| self.blocklist.blocks(&track.title));
        if let Some(panel) = &mut on_air.panel {
            let rows = panel.rows.iter_mut().map(|row| &mut row.label);
            let cards = panel.cards.iter_mut().flat_map(|card| [&mut card.name, &mut card.role]);
            for text in rows.chain(cards).chain([&mut panel.text, &mut panel.note]) {
                if self.blocklist.blocks(text) {
                    *text = "…".to_owned();
                }
            }
        }
        if let Some(panel) = on_air.panel.as_mut().filter(|panel| !panel.is_own) {
            // A note names a source, and the rest may come from a model.
            let rows = panel.rows.iter_mut().map(|row| &mut row.label);
            for text in rows.chain(panel.cards.iter_mut().map(|card| &mut card.role)).chain([&mut panel.text])
            {
                self.mask_links(text);
            }
        }
        if let Some(speech) = &mut on_air.speech {
            speech.quote.take_if(|quote| self.blocklist.blocks(&quote.text));
            if let Some(quote) = &mut speech.quote {
                self.mask_links(&mut quote.text);
                quote.platform.take_if(|platform| self.blocklist.blocks_name(platform));
            }
            if let Some(banner) = &mut speech.banner {
                banner.names.retain(|name| !self.blocklist.blocks_name(name));
                banner.platform.take_if(|platform| self.blocklist.blocks_name(platform));
                if self.blocklist.blocks(&banner.reward) {
                    banner.reward.clear();
                }
            }
        }
        Cleared::new(on_air)
    }

    pub fn mask_links(&self, text: &mut String) {
        if let Some(own_links) = &self.own_links {
            *text = own_links.mask(text).into_owned();
        }
    }

    /// Checks a custom pronunciation of a name. An empty text gives `None`, which restores the usual reading.
    pub fn clear_pronunciation(&self, written: &str) -> Result<Option<String>, String> {
        let spoken = crate::domain::text::one_line(written.trim().trim_matches(['"', '“', '”']), usize::MAX);
        if spoken.chars().count() > 40
            || spoken.split(' ').count() > 4
            || !spoken.chars().all(|c| c.is_alphabetic() || " -'’".contains(c))
        {
            return Err(
                "write how the name sounds in up to four words and 40 letters, with no digit or sign"
                    .to_owned(),
            );
        }
        if self.blocklist.blocks(&spoken) || self.blocklist.blocks_name(&spoken) {
            return Err("that holds a blocked term".to_owned());
        }
        Ok(spoken.contains(char::is_alphabetic).then_some(spoken))
    }

    /// The same rules, for another speaker's lines.
    pub fn for_speaker(&self, speaker: &Speaker) -> Self {
        Self {
            host: speaker.name.clone(),
            language: speaker.language,
            timbre: speaker.timbre.clone(),
            ..self.clone()
        }
    }

    pub fn cheerful_attitude(&self) -> Option<&Attitude> {
        self.attitudes.iter().find(|attitude| listed("animated happy excited", &attitude.0))
    }

    pub fn may_name(&self, viewer: &Viewer) -> bool {
        let handle = viewer.handle();
        !self.blocklist.blocks_name(&viewer.name)
            && (handle == viewer.name || !self.blocklist.blocks_name(handle))
    }
}
