//! From settings to the values that the core takes.

use std::sync::Arc;

use crate::config::{Config, Look, Seconds, Settings, UsageError};
use crate::director::{AlertRules, Director, Rules};
use crate::domain::{AlertKind, Attitude, OpinionRules, Tale, Timbre, TurnId};
use crate::prompt::Prompts;
use crate::script::{Blocklist, House, Length};
use crate::shows::chat::ChatRules;
use crate::shows::{Pacing, Programme, ShowRules};
use crate::tools::Catalogue;

/// What is read from the files beside the settings.
#[derive(Clone)]
pub struct Assets {
    pub prompts: Arc<Prompts>,
    pub look: Look,
    pub tools: Catalogue,
    pub tale: Tale,
}

impl Assets {
    pub fn read(config: &Config) -> Result<Self, UsageError> {
        let look = config.look()?;
        Ok(Self {
            prompts: Arc::new(config.prompts_with(None)?),
            tools: Catalogue::read(config, &look.scenes)?,
            look,
            tale: config.tale()?,
        })
    }
}

pub fn house(settings: &Settings) -> House {
    let (language, guards) = (settings.persona.language, &settings.guards);
    House {
        host: settings.persona.name.clone(),
        language,
        attitudes: Attitude::standard(),
        blocklist: Arc::new(Blocklist::new(language, &guards.blocked_terms, &guards.allowed_terms)),
        max_words: guards.max_words,
        timbre: Timbre::default(),
    }
}

fn alerts(settings: &Settings) -> AlertRules {
    let alerts = &settings.alerts;
    let kinds = [
        (AlertKind::Follow, alerts.follow, 1),
        (AlertKind::Sub, alerts.sub, alerts.min_months),
        (AlertKind::Gift, alerts.gift, alerts.min_gifts),
        (AlertKind::Cheer, alerts.cheer, alerts.min_bits),
        (AlertKind::Raid, alerts.raid, alerts.min_raiders),
        (AlertKind::Redeem, alerts.redeem, 1),
    ];
    let minimums = kinds.into_iter().filter(|(_, on, _)| *on).map(|(kind, _, least)| (kind, least)).collect();
    AlertRules { minimums, rewards: alerts.rewards.clone() }
}

pub fn shows(settings: &Settings, assets: &Assets) -> ShowRules {
    let shows = &settings.shows;
    ShowRules {
        host_may_start: shows.host_may_start.clone(),
        rest: shows.rest_s.get(),
        stream_delay: shows.stream_delay_s.get(),
        answer: shows.answer_s.get(),
        vote: shows.vote_s.get(),
        questions: shows.questions,
        rounds: shows.rounds,
        feed: shows.feed_url.clone(),
        scenes: assets.look.scenes.iter().map(|scene| scene.name.clone()).collect(),
        can_compose: shows.song_tool.is_some() && settings.music.library.is_some(),
        is_judged: settings.opinion.is_on(),
        tale: assets.tale.clone(),
        salon_turns: settings.salon.turns,
        salon_is_hosted: settings.salon.hosted,
    }
}

pub fn rules(settings: &Settings, assets: &Assets) -> Rules {
    Rules {
        pacing: Pacing {
            batch: settings.pacing.batch_s.get(),
            pause: settings.pacing.pause_s.get(),
            quiet_pause: settings.pacing.quiet_pause_s.map(Seconds::get),
            silence: settings.pacing.silence_s.get(),
            stale: settings.pacing.stale_s.get(),
        },
        house: House { attitudes: assets.look.attitudes(), ..house(settings) },
        prompts: assets.prompts.clone(),
        context_tokens: settings.llm.context_tokens,
        length: Length::asked_by(&assets.prompts.persona),
        scenes: assets.look.scenes.clone(),
        has_music: settings.music.library.is_some(),
        chat: ChatRules {
            ignored: settings.chat.ignore.clone(),
            channel: settings.twitch.channel.clone(),
            max_offered: settings.chat.max_offered,
        },
        alerts: alerts(settings),
        shows: Arc::new(shows(settings, assets)),
        command_prefix: settings.chat.command_prefix.clone(),
        only_when_online: settings.twitch.only_when_online,
        hold_replies: settings.guards.hold_replies,
        opinion: settings.opinion.is_on().then(|| OpinionRules {
            waits: settings.opinion.mode == "wait",
            failure_blocks: settings.opinion.on_failure == "block",
        }),
        remembers: settings.memory.enabled,
    }
}

/// `seed` orders the topics.
pub fn director(settings: &Settings, assets: &Assets, last_turn: TurnId, seed: u64) -> Director {
    Director::new(
        rules(settings, assets),
        Box::new(Programme::new(seed)),
        assets.look.scenes.first().cloned(),
        last_turn,
    )
}
