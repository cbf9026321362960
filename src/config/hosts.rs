//! Hosts. Each is a folder of `hosts/`, shipped or beside the settings, with a character, a face and a few settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::assets::shipped;
use super::pictures::{entries, name_of};
use super::{Config, PersonaSettings, Pronouns, StageSettings, UsageError, set_key};
use crate::domain::text::plain_words;
use crate::prompt::Prompts;

pub const GASTON: &str = "gaston";
/// Stands for a host who is written in `prompts/` alone. Its folder has only a face, which suits any character.
pub const PLAIN: &str = "plain";
/// The scene of a host who brings none.
const PLAIN_SCENE: &str = "studio";
const MAX_ID_CHARS: usize = 40;
const MAX_PITCH: u64 = 30;

/// Settings to change, by dotted key. A null value unsets its key.
pub type Changes = BTreeMap<String, Value>;

/// A host's `host.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Host {
    pub name: String,
    pub pronouns: Option<Pronouns>,
    /// One line for the set-up page.
    pub about: String,
    pub scene: Option<String>,
    /// In place of the folder's own `avatar/`.
    pub avatar: Option<String>,
    /// Raises or lowers the voice, in percent.
    pub pitch: i64,
    /// By language code.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub voices: BTreeMap<String, String>,
}

/// The name of the folder for a host called `name`.
pub fn host_id(name: &str) -> String {
    let words = plain_words(name).join("-");
    let id: String =
        words.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(MAX_ID_CHARS).collect();
    // Windows allows no folder to be named after a device.
    let is_a_device = crate::domain::text::pattern!("^(con|prn|aux|nul|com[0-9]|lpt[0-9])$").is_match(&id);
    if id.is_empty() || is_a_device || is_shipped(&id) {
        format!("my-{id}").trim_end_matches('-').to_owned()
    } else {
        id
    }
}

pub fn is_shipped(id: &str) -> bool {
    shipped().keys().any(|path| path.starts_with(&format!("hosts/{id}/")))
}

impl Config {
    /// The folder of the host in use. With no `persona.host`, it is Gaston until the name and the persona are both
    /// someone else's, or the pronouns are.
    pub fn host_in_use(&self) -> String {
        let persona = &self.settings.persona;
        if let Some(id) = &persona.host {
            return id.clone();
        }
        // An edited persona still counts as Gaston's while it mentions his cigar.
        let has_his_persona = || {
            let cigar = crate::domain::text::pattern!("(?i)cigar|zigarre|charuto");
            self.edited_persona().is_none_or(|own| cigar.is_match(&own.text))
        };
        let has_his_name = persona.name.eq_ignore_ascii_case(GASTON);
        let is_gaston =
            matches!(persona.pronouns, None | Some(Pronouns::He)) && (has_his_name || has_his_persona());
        if is_gaston { GASTON } else { PLAIN }.to_owned()
    }

    pub fn pronouns(&self) -> Pronouns {
        let usual = || if self.host_in_use() == GASTON { Pronouns::He } else { Pronouns::They };
        self.settings.persona.pronouns.unwrap_or_else(usual)
    }

    /// The shipped hosts first, and each kind in alphabetical order.
    pub fn host_ids(&self) -> Vec<String> {
        let built_in = shipped()
            .into_keys()
            .filter_map(|path| Some(path.strip_prefix("hosts/")?.strip_suffix("/host.toml")?.to_owned()));
        let folders = self.own("hosts").map(|folder| entries(&folder)).unwrap_or_default();
        let own = folders.iter().filter(|path| path.is_dir()).map(|path| name_of(path));
        let own: BTreeSet<String> = own.filter(|id| !is_shipped(id)).collect();
        built_in.chain(own).collect()
    }

    pub fn host(&self, id: &str) -> Result<Host, UsageError> {
        let known = self.host_ids();
        if !known.iter().any(|known| known == id) {
            return Err(UsageError(format!(
                "`persona.host` is {id:?}, but the hosts are: {}",
                known.join(", ")
            )));
        }
        let path = format!("hosts/{id}/host.toml");
        let mut host: Host = self.toml(&path)?;
        if host.pitch.unsigned_abs() > MAX_PITCH {
            return Err(UsageError(format!("{path}: `pitch` must be from -{MAX_PITCH} to {MAX_PITCH}")));
        }
        let mut checked = self.settings.clone();
        let name = if host.name.trim().is_empty() { id } else { &host.name };
        set_key(&mut checked, "persona.name", name.into())
            .map_err(|why| UsageError(format!("{path}: {why}")))?;
        host.name = checked.persona.name;
        Ok(host)
    }

    /// Where a host's lorebook is kept. Only that host draws on it.
    pub fn lorebook_path(id: &str) -> String {
        format!("knowledge/hosts/{id}.md")
    }

    pub fn other_hosts_lorebooks(&self) -> Vec<PathBuf> {
        let own = self.settings.persona.host.as_deref().and_then(|id| self.own(&Self::lorebook_path(id)));
        let all = self.own("knowledge/hosts").map(|folder| entries(&folder)).unwrap_or_default();
        all.into_iter().filter(|path| Some(path) != own.as_ref()).collect()
    }

    /// Lets the host's folder decide what the settings leave at its default, so that `persona.host` is enough.
    pub(super) fn fill_in_from_the_host(&mut self) -> Result<(), UsageError> {
        let Some(id) = &self.settings.persona.host else { return Ok(()) };
        let host = self.host(id)?;
        let persona = &mut self.settings.persona;
        persona.pronouns = persona.pronouns.or(host.pronouns);
        // A settings file that names the host has chosen its scene too, even if that is the default one.
        if persona.name == PersonaSettings::default().name {
            persona.name = host.name;
            if self.settings.stage.scene == StageSettings::default().scene {
                self.settings.stage.scene = host.scene.unwrap_or(PLAIN_SCENE.to_owned());
            }
        }
        Ok(())
    }

    /// The settings that put the host `id` on the stage. What they replace is first noted in the folder of the host who
    /// leaves, so that switching back restores it.
    pub fn switch_host(&self, id: &str) -> Result<Changes> {
        let id = id.trim().to_lowercase();
        let host = self.host(&id)?;
        if self.settings.persona.host.as_ref() != Some(&id) {
            self.put_the_host_away()?;
        }
        // Left unnamed, Gaston gives way as soon as the operator writes someone else over him.
        let is_the_default =
            id == GASTON && self.own(&format!("hosts/{id}")).is_none() && !self.has_a_character_in_prompts();
        let mut changes = json!({
            "persona.host": (!is_the_default).then_some(id),
            "persona.name": host.name,
            "persona.pronouns": host.pronouns.filter(|_| !is_the_default),
            "stage.scene": host.scene.as_deref().unwrap_or(PLAIN_SCENE),
            "stage.avatar": host.avatar,
        });
        // A server's voices are its own, and no host's folder knows of them.
        if !self.voice().is_remote() {
            changes["voice.name"] = Value::Null;
            changes["voice.speaker"] = 0.into();
        }
        Ok(serde_json::from_value(changes)?)
    }

    /// Whether the host in use is the operator's own work.
    pub fn has_own_host(&self) -> bool {
        match &self.settings.persona.host {
            Some(id) => !is_shipped(id),
            None => {
                self.settings.persona.name != PersonaSettings::default().name
                    || self.has_a_character_in_prompts()
            }
        }
    }

    fn has_a_character_in_prompts(&self) -> bool {
        let is_rewritten = |file| self.edited_prompt(file).is_ok_and(|text| text.is_some());
        Prompts::CHARACTER.into_iter().any(is_rewritten) || self.edited_persona().is_some()
    }

    /// Saves the current host's settings in its folder. A host who is written in `prompts/` is given a folder first.
    fn put_the_host_away(&self) -> Result<()> {
        let settings = &self.settings;
        let language = settings.persona.language.code;
        let in_use = self.host_in_use();
        let (id, before) = if settings.persona.host.is_none() && self.has_own_host() {
            let id = self.unused_host_id(&settings.persona.name);
            for file in Prompts::CHARACTER {
                self.save_beside(&format!("hosts/{id}/{language}/{file}"), self.prompt(file)?.text)?;
            }
            (id, Host::default())
        } else {
            (in_use.clone(), self.host(&in_use).unwrap_or_default())
        };
        let is_a_copy_of_gaston = in_use == GASTON && id != GASTON;
        let mut host = Host {
            name: settings.persona.name.clone(),
            pronouns: settings.persona.pronouns.or(before.pronouns),
            scene: Some(settings.stage.scene.clone()),
            avatar: settings.stage.avatar.clone().or(is_a_copy_of_gaston.then(|| GASTON.to_owned())),
            ..before.clone()
        };
        if let Some(voice) = settings.voice.name.clone().filter(|_| !self.voice().is_remote()) {
            host.voices.insert(language.to_owned(), voice);
        }
        if host == before || id == PLAIN { Ok(()) } else { self.save_host(&id, &host) }
    }

    pub fn unused_host_id(&self, name: &str) -> String {
        let id = host_id(name);
        let mut candidates = std::iter::once(id.clone()).chain((2..).map(|number| format!("{id}-{number}")));
        candidates.find(|id| self.own(&format!("hosts/{id}")).is_none()).unwrap_or(id)
    }

    pub fn save_host(&self, id: &str, host: &Host) -> Result<()> {
        self.save_beside(&format!("hosts/{id}/host.toml"), toml::to_string(host)?)
    }
}
