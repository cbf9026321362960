//! The viewers whom a moderator or the operator has silenced. They are named by login, and followed by user id, so
//! that a new login does not end it, and whoever takes the old login is not ignored in their place.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::domain::text::fingerprint;
use crate::domain::{Person, Viewer};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct IgnoreList {
    /// Logins, or the fingerprints of those who have been erased.
    #[serde(rename = "ignored")]
    pub logins: BTreeSet<String>,
    /// The entry of `logins` for each user id's fingerprint. An entry has none until its viewer has been seen.
    #[serde(rename = "ignored_ids")]
    by_id: BTreeMap<String, String>,
}

impl IgnoreList {
    pub const MAX: usize = 5000;

    pub fn is_full(&self) -> bool {
        self.logins.len() >= Self::MAX
    }

    pub fn has(&self, viewer: &Viewer) -> bool {
        self.entry(viewer).is_some()
    }

    fn entry(&self, viewer: &Viewer) -> Option<String> {
        if self.logins.is_empty() {
            return None;
        }
        let is_unclaimed =
            |name: &String| self.logins.contains(name) && !self.by_id.values().any(|entry| entry == name);
        let names = [viewer.login.clone(), viewer.qualified_name(), fingerprint(&viewer.login)];
        self.by_id.get(&fingerprint(&viewer.id.0)).cloned().or_else(|| names.into_iter().find(is_unclaimed))
    }

    /// Ties an entry to the id of the first viewer who is seen with its login. Returns whether the list has changed.
    pub fn meet(&mut self, viewer: &Viewer) -> bool {
        self.entry(viewer).is_some_and(|entry| self.by_id.insert(fingerprint(&viewer.id.0), entry).is_none())
    }

    /// `viewer` is whoever has that login now, if they have been seen.
    pub fn add(&mut self, login: String, viewer: Option<&Viewer>) {
        match viewer {
            Some(viewer) if self.by_id.contains_key(&fingerprint(&viewer.id.0)) => return,
            Some(viewer) => self.by_id.extend([(fingerprint(&viewer.id.0), login.clone())]),
            None => {}
        }
        self.logins.insert(login);
    }

    pub fn remove(&mut self, login: &str, viewer: Option<&Viewer>) {
        let theirs = viewer.and_then(|viewer| self.entry(viewer));
        let stays =
            |entry: &String| entry != login && *entry != fingerprint(login) && Some(entry) != theirs.as_ref();
        self.logins.retain(stays);
        self.by_id.retain(|_, entry| stays(entry));
    }

    /// An erased viewer stays ignored, under a fingerprint of their login.
    pub fn erase(&mut self, person: &Person) {
        let by_id: Vec<String> =
            person.ids.iter().filter_map(|id| self.by_id.get(&fingerprint(&id.0))).cloned().collect();
        let hide = |entry: &String| {
            let is_theirs = !entry.starts_with('#') && (person.goes_by(entry) || by_id.contains(entry));
            if is_theirs { fingerprint(entry) } else { entry.clone() }
        };
        self.logins = self.logins.iter().map(hide).collect();
        for entry in self.by_id.values_mut() {
            *entry = hide(entry);
        }
    }
}
