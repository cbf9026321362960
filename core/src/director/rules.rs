//! What the director goes by, drawn from the settings and the files beside them.

use std::sync::Arc;

use super::AlertRules;
use super::care::CareRules;
use super::games::GameRules;
use super::hearing::MicRules;
use super::languages::OtherLanguage;
use super::watching::VisionRules;
use crate::domain::{AlertKind, Attitude, OpinionRules, Scene, Segment, Tale, ToolPolicies};
use crate::prompt::Prompts;
use crate::script::{Length, OwnLinks, SpeechRules};
use crate::settings::{OnFailure, OpinionMode, OpinionScope, Seconds, Settings, Talkativeness};
use crate::shows::chat::ChatRules;
use crate::shows::{Pacing, ShowRules};

/// What was read from the files beside the settings.
#[derive(Clone, Debug)]
pub struct Content {
    pub prompts: Arc<Prompts>,
    /// The prompts of each of `persona.other_languages`.
    pub other_prompts: Vec<Arc<Prompts>>,
    /// The opening scene is first.
    pub scenes: Vec<Scene>,
    pub attitudes: Vec<Attitude>,
    pub tale: Tale,
    pub tools: ToolPolicies,
    pub running_order: Vec<Segment>,
    /// Whether there is a `knowledge/` folder.
    pub has_knowledge: bool,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub pacing: Pacing,
    pub speech_rules: SpeechRules,
    pub prompts: Arc<Prompts>,
    pub other_languages: Vec<OtherLanguage>,
    pub context_tokens: Option<usize>,
    /// What the persona asks of a reply.
    pub length: Option<Length>,
    pub scenes: Vec<Scene>,
    pub has_music: bool,
    pub tools: ToolPolicies,
    pub chat: ChatRules,
    pub shows: Arc<ShowRules>,
    pub alerts: AlertRules,
    /// What starts a moderator's command.
    pub command_prefix: String,
    pub only_when_online: bool,
    /// Each reply waits for the operator.
    pub hold_replies: bool,
    pub opinion: Option<OpinionRules>,
    pub care: CareRules,
    pub remembers: bool,
    pub has_knowledge: bool,
    pub streamer: Option<String>,
    pub running_order: Vec<Segment>,
    pub drafts_running_order: bool,
    pub talkativeness: Talkativeness,
    /// `None` without a microphone.
    pub mic: Option<MicRules>,
    pub vision: Option<VisionRules>,
    pub is_over_a_game: bool,
    pub games: GameRules,
    /// Viewers may come from elsewhere than Twitch.
    pub has_other_platforms: bool,
}

impl Rules {
    pub fn new(settings: &Settings, content: &Content) -> Self {
        let speech_rules = SpeechRules {
            attitudes: content.attitudes.clone(),
            own_links: Some(Arc::new(own_links(settings, content))),
            ..SpeechRules::new(settings)
        };
        let other_language = |prompts| OtherLanguage::new(prompts, settings, &speech_rules);
        Self {
            pacing: Pacing {
                batch: settings.pacing.batch_s.get(),
                pause: settings.pacing.pause_s.get(),
                quiet_pause: settings.pacing.quiet_pause_s.map(Seconds::get),
                silence: settings.pacing.silence_s.get(),
                stale: settings.pacing.stale_s.get(),
            },
            other_languages: content.other_prompts.iter().map(other_language).collect(),
            speech_rules,
            prompts: content.prompts.clone(),
            context_tokens: settings.llm.context_tokens,
            length: Length::asked_by(&content.prompts.persona),
            scenes: content.scenes.clone(),
            tools: content.tools.clone(),
            has_music: settings.music.library.is_some(),
            chat: ChatRules {
                ignored: settings.chat.ignore.clone(),
                channel: settings.twitch.channel.clone(),
                max_offered: settings.chat.max_offered,
            },
            alerts: alerts(settings),
            shows: Arc::new(shows(settings, content)),
            command_prefix: settings.chat.command_prefix.clone(),
            only_when_online: settings.twitch.only_when_online,
            hold_replies: settings.guards.hold_replies,
            opinion: opinion(settings),
            care: CareRules { resource: settings.care.resource.clone(), hold: settings.care.hold_s.get() },
            remembers: settings.memory.enabled,
            has_knowledge: content.has_knowledge,
            streamer: settings.persona.streamer.clone(),
            running_order: content.running_order.clone(),
            drafts_running_order: settings.shows.draft_running_order
                && settings.pacing.talkativeness >= Talkativeness::Normal
                && !settings.is_over_a_game(),
            talkativeness: settings.pacing.talkativeness,
            mic: settings.mic.input.as_ref().map(|_| MicRules {
                answer: settings.mic.answer,
                names: [std::slice::from_ref(&settings.persona.name), &settings.mic.names].concat(),
            }),
            vision: settings.vision.source.as_ref().map(|_| VisionRules {
                every: settings.vision.every_s.get(),
                tokens_per_hour: settings.vision.max_tokens_per_hour,
                is_described: settings.vision.has_own_model(),
            }),
            is_over_a_game: settings.is_over_a_game(),
            games: GameRules {
                is_enabled: settings.games.enabled,
                chat_votes: settings.games.chat_votes,
                patience: settings.games.think_s.get(),
            },
            has_other_platforms: settings.events.enabled || settings.youtube.is_set(),
        }
    }
}

/// `None` when nothing gives verdicts. The built-in classifiers are quick, so their verdict is always waited for.
fn opinion(settings: &Settings) -> Option<OpinionRules> {
    let opinion = &settings.opinion;
    if !opinion.is_on() {
        return settings.guards.meaning.then_some(OpinionRules {
            waits: true,
            failure_blocks: true,
            reads_everything: false,
        });
    }
    Some(OpinionRules {
        waits: opinion.mode == OpinionMode::Wait,
        failure_blocks: opinion.on_failure == OnFailure::Block,
        reads_everything: opinion.scope == OpinionScope::All,
    })
}

/// The links that the operator has written in the persona and the channel file, and the sites that shows may cite.
fn own_links(settings: &Settings, content: &Content) -> OwnLinks {
    let feed_site =
        settings.shows.feed_url.as_deref().and_then(|url| url.split('/').nth(2)).unwrap_or_default();
    let Prompts { persona, channel, .. } = &*content.prompts;
    OwnLinks::in_text(&format!("{persona} {channel} {feed_site} {}", settings.browse.allow.join(" ")))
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
        (AlertKind::Tip, alerts.tip, 1),
    ];
    let minimums = kinds.into_iter().filter(|(_, on, _)| *on).map(|(kind, _, least)| (kind, least)).collect();
    AlertRules { minimums, rewards: alerts.rewards.clone() }
}

fn shows(settings: &Settings, content: &Content) -> ShowRules {
    let shows = &settings.shows;
    ShowRules {
        host_may_start: shows.host_may_start.clone(),
        rest: shows.rest_s.get(),
        stream_delay: shows.stream_delay_s.get(),
        answer: shows.answer_s.get(),
        vote: shows.vote_s.get(),
        move_vote: settings.games.vote_s.get(),
        questions: shows.questions,
        rounds: shows.rounds,
        feed: shows.feed_url.clone(),
        scenes: content.scenes.iter().map(|scene| scene.name.clone()).collect(),
        can_compose: shows.song_tool.is_some() && settings.music.library.is_some(),
        opinion: opinion(settings),
        tale: content.tale.clone(),
        salon_turns: settings.salon.turns,
        salon_is_hosted: settings.salon.hosted,
        salon_questions: settings.salon.questions_s.get(),
        salon_voices: [settings.salon.male_voices.clone(), settings.salon.female_voices.clone()],
    }
}
