//! What an edit of the settings file changes. A file that was saved in part looks like any other edit, so the log says
//! which keys changed, and warns of each guard that went.

use crate::config::Settings;

/// It names keys and never values, since `notify.url` is a secret.
pub fn log(old: &Settings, new: &Settings) {
    let changed: Vec<String> =
        Settings::keys().into_iter().filter(|key| old.get(key) != new.get(key)).collect();
    if !changed.is_empty() {
        tracing::info!("the settings file changes {}", changed.join(", "));
    }
    let lost = |old: &[String], new: &[String]| old.iter().any(|entry| !new.contains(entry));
    let guards = [
        ("guards.blocked_terms has lost terms", lost(&old.guards.blocked_terms, &new.guards.blocked_terms)),
        ("chat.ignore has lost viewers", lost(&old.chat.ignore, &new.chat.ignore)),
        ("tools.off has lost tools", lost(&old.tools.off, &new.tools.off)),
        ("guards.meaning is off", old.guards.meaning && !new.guards.meaning),
        ("guards.hold_replies is off", old.guards.hold_replies && !new.guards.hold_replies),
        ("opinion.judge is off", old.opinion.is_on() && !new.opinion.is_on()),
        ("notify.url is unset", old.notify.url.is_some() && new.notify.url.is_none()),
    ];
    for (what, _) in guards.iter().filter(|(_, is_gone)| *is_gone) {
        tracing::warn!("a guard has gone: {what}. If you did not mean that, check the settings file");
    }
}
