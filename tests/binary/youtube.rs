//! YouTube's chat: the reader on simulated time, and the whole program beside Twitch.

use std::process::Command;

use antenne::config::YoutubeSettings;
use antenne::domain::{Inbound, Moderation, Role};
use antenne::youtube::{Failure, Ledger, Reader};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::game::PYTHON;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::youtube::*;

const NINA: (&str, &str) = ("UC-nina", "@Nina");
const HOUR: f64 = 3600.0;

/// The reader against the fake, with no socket between them.
struct Show {
    youtube: Youtube,
    reader: Reader,
    now: Timestamp,
    news: Vec<Inbound>,
    waits: Vec<f64>,
}

fn on_the_channel() -> YoutubeSettings {
    YoutubeSettings { channel: Some("@demo".into()), ..YoutubeSettings::default() }
}

impl Show {
    /// It starts at eight in the morning, Pacific time, so that no reset of the quota helps it.
    fn new(youtube: Youtube, settings: YoutubeSettings) -> Self {
        let (reader, now) =
            (Reader::new(settings, Ledger::default()), "2026-07-01T15:00:00Z".parse().unwrap());
        Self { youtube, reader, now, news: Vec::new(), waits: Vec::new() }
    }

    fn run(&mut self, seconds: f64, mut before_each_call: impl FnMut(&mut Youtube)) {
        let end = self.now + std::time::Duration::from_secs_f64(seconds);
        while self.now < end {
            before_each_call(&mut self.youtube);
            let progress = self.reader.next_call(self.now).map(|call| {
                let query = call.query.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
                let (status, body) = self.youtube.answer(call.path, query, KEY);
                self.reader.on_answer(
                    self.now,
                    if status == 200 { Ok(body) } else { Err(Failure::of(status, &body)) },
                )
            });
            let progress = progress.unwrap_or_else(|waiting| waiting);
            self.news.extend(progress.news);
            self.waits.push(progress.wait.as_secs_f64());
            self.now += progress.wait;
        }
    }

    fn messages(&self) -> usize {
        self.news.iter().filter(|one| matches!(one, Inbound::Chat(_))).count()
    }

    fn faults(&self) -> Vec<&str> {
        self.news
            .iter()
            .filter_map(|one| if let Inbound::Fault(_, why) = one { Some(why.as_str()) } else { None })
            .collect()
    }
}

fn chatting(youtube: &mut Youtube) {
    youtube.chat(NINA, "hello");
}

/// One item of each kind that the show reads.
fn post_every_kind(youtube: &mut Youtube) {
    youtube.chat(("UC-mo", "@mo.b"), "hi :yt::yt:")["authorDetails"]["isChatModerator"] = true.into();
    youtube.super_chat(NINA, 4_990_000, "EUR", "for the tea");
    for (kind, details) in [
        (
            "superStickerEvent",
            json!({ "superStickerDetails": { "amountMicros": "200000000", "currency": "JPY", "superStickerMetadata": { "altText": "a cat" } } }),
        ),
        ("giftEvent", json!({ "giftDetails": { "giftName": "Rose", "jewelsAmount": 10, "comboCount": 1 } })),
        (
            "newSponsorEvent",
            json!({ "newSponsorDetails": { "memberLevelName": "Gold", "isUpgrade": false } }),
        ),
        (
            "memberMilestoneChatEvent",
            json!({ "memberMilestoneChatDetails": { "memberMonth": 6, "userComment": "half a year" } }),
        ),
        ("membershipGiftingEvent", json!({ "membershipGiftingDetails": { "giftMembershipsCount": 5 } })),
        (
            "giftMembershipReceivedEvent",
            json!({ "giftMembershipReceivedDetails": { "gifterChannelId": "UC-nina" } }),
        ),
        (
            "userBannedEvent",
            json!({ "userBannedDetails": { "banType": "temporary", "banDurationSeconds": "300", "bannedUserDetails": { "channelId": "UC-troll" } } }),
        ),
        ("tombstone", json!({})),
    ] {
        youtube.post(kind, NINA, details);
    }
}

/// Where `value` departs from a schema of the discovery document, if it does.
fn misfit(document: &Value, schema: &Value, value: &Value) -> Option<String> {
    let schema = schema["$ref"].as_str().map_or(schema, |name| &document["schemas"][name]);
    match (schema["type"].as_str(), value) {
        (Some("object"), Value::Object(fields)) => fields.iter().find_map(|(key, field)| {
            Some(format!("{key}: {}", misfit(document, &schema["properties"][key], field)?))
        }),
        (Some("array"), Value::Array(items)) => {
            items.iter().find_map(|item| misfit(document, &schema["items"], item))
        }
        (Some("string"), Value::String(_))
            if schema["enum"].as_array().is_none_or(|known| known.contains(value)) =>
        {
            None
        }
        (Some("integer"), Value::Number(_)) | (Some("boolean"), Value::Bool(_)) => None,
        _ => Some(format!("{value} does not fit {schema}")),
    }
}

#[test]
fn the_fake_and_our_calls_keep_to_googles_discovery_document() {
    let script = "import googleapiclient, pathlib; print((pathlib.Path(googleapiclient.__path__[0]) / 'discovery_cache/documents/youtube.v3.json').read_text())";
    let document: Value =
        serde_json::from_slice(&Command::new(PYTHON).args(["-c", script]).output().unwrap().stdout).unwrap();
    assert_eq!(
        format!("{}youtube/v3", document["rootUrl"].as_str().unwrap()),
        YoutubeSettings::default().api_url
    );
    let mut show = Show::new(Youtube { is_among_uploads: false, ..Youtube::live() }, on_the_channel());
    show.run(10.0, post_every_kind);
    let methods = Vec::from_iter(
        document["resources"].as_object().unwrap().values().map(|resource| &resource["methods"]["list"]),
    );
    let mut paths = std::collections::BTreeSet::new();
    for (path, query, answer) in &show.youtube.calls {
        let method =
            methods.iter().find(|method| method["path"] == format!("youtube/v3/{path}")).expect(path);
        for (name, parameter) in method["parameters"].as_object().unwrap() {
            assert!(parameter["required"] != true || query.contains_key(name), "{path} needs {name}");
        }
        for (name, given) in query {
            let parameter = method["parameters"].get(name).expect(name);
            let bound = |key: &str| parameter[key].as_str().map(|bound| bound.parse::<i64>().unwrap());
            assert!(parameter["enum"].as_array().is_none_or(|known| known.contains(&json!(given))), "{name}");
            assert!(
                bound("minimum")
                    .zip(bound("maximum"))
                    .is_none_or(|(least, most)| (least..=most).contains(&given.parse().unwrap())),
                "{name}"
            );
        }
        assert_eq!(misfit(&document, &method["response"], answer.as_ref().unwrap()), None, "{path}");
        paths.insert(path);
    }
    assert_eq!(paths.len(), 5);
    let wrong = json!({ "items": [{ "snippet": { "superChatDetails": { "amountMicros": 5 } } }] });
    assert!(misfit(&document, &json!({ "$ref": "LiveChatMessageListResponse" }), &wrong).is_some());
}

#[test]
fn every_kind_of_item_is_read_and_history_is_not() {
    let mut show = Show::new(Youtube::live(), on_the_channel());
    post_every_kind(&mut show.youtube);
    show.run(1.0, |_| {});
    post_every_kind(&mut show.youtube);
    show.run(30.0, |_| {});
    let describe = |news: &Inbound| match news {
        Inbound::Chat(message) => {
            Some(format!("{} {} {:?}", message.viewer.login, message.role == Role::Moderator, message.emotes))
        }
        Inbound::Alert(alert) => {
            let by = &alert.by;
            let amount =
                by.amount.as_ref().map(|amount| amount.written(Default::default())).unwrap_or_default();
            Some(
                format!("{:?} {} {} {amount} {}", alert.kind, by.count, by.months, by.text)
                    .trim_end()
                    .to_owned(),
            )
        }
        Inbound::Moderation(Moderation::Viewer(banned)) => Some(format!("ban {}", banned.0)),
        Inbound::Moderation(_) => Some("deletion".to_owned()),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(show.news.iter().filter_map(describe)),
        [
            "youtube:mo_b true [\":yt::yt:\"]",
            "Tip 1 0 €4.99 for the tea",
            "Tip 1 0 ¥200",
            "Tip 1 0 10 jewels",
            "Sub 1 1",
            "Sub 1 6  half a year",
            "Gift 5 0",
            "ban youtube:UC-troll",
            "deletion"
        ]
    );
}

#[test]
fn an_eight_hour_show_stays_within_the_quota_through_a_restart_and_overtime() {
    let mut show = Show::new(Youtube { is_live: false, ..Youtube::live() }, on_the_channel());
    show.run(HOUR, |_| {});
    show.youtube.is_live = true;
    show.run(1.0, |_| {});
    show.waits.clear();
    show.run(4.0 * HOUR, chatting);
    let saved = serde_json::to_string(show.reader.ledger()).unwrap();
    show.reader = Reader::new(on_the_channel(), serde_json::from_str(&saved).unwrap());
    show.run(4.0 * HOUR, chatting);
    let longest = show.waits.iter().copied().fold(0.0, f64::max);
    let left = show.reader.status(show.now, Default::default()).quota_left;
    println!(
        "eight hours: {} units spent, {} reads, the longest wait {longest:.1} s",
        show.youtube.spent,
        show.waits.len()
    );
    assert!(longest < 45.0 && left == 10_000 - show.youtube.spent, "{longest} {left}");
    // Only what came with the restart's history is lost.
    assert!(show.youtube.items.len() - show.messages() <= 4);
    show.run(2.0 * HOUR, chatting);
    assert!(
        show.youtube.spent <= 10_000 && show.faults().is_empty(),
        "{} {:?}",
        show.youtube.spent,
        show.faults()
    );
}

#[test]
fn a_conversation_after_a_quiet_spell_is_read_quickly_but_never_faster_than_youtube_asks() {
    let mut show = Show::new(Youtube::live(), on_the_channel());
    show.run(HOUR, |_| {});
    show.waits.clear();
    show.run(60.0, chatting);
    assert!(show.waits.iter().all(|wait| (1.4..4.0).contains(wait)), "{:?}", show.waits);
    let mut rich =
        Show::new(Youtube::live(), YoutubeSettings { daily_quota: 10_000_000, ..on_the_channel() });
    rich.run(10.0, chatting);
    assert_eq!(rich.waits.last(), Some(&1.4));
}

#[test]
fn a_day_of_waiting_costs_little_and_the_next_stream_is_found() {
    let settings = YoutubeSettings { video: Some(VIDEO.into()), ..on_the_channel() };
    let mut show = Show::new(Youtube::live(), settings);
    show.run(60.0, chatting);
    show.youtube.is_live = false;
    show.run(15.0 * HOUR, |_| {});
    assert!(show.youtube.spent < 1500 && show.youtube.searches <= 50, "{}", show.youtube.spent);
    let earlier = show.messages();
    show.youtube.is_live = true;
    show.run(200.0, chatting);
    assert!(show.messages() > earlier && show.faults().is_empty());
}

#[test]
fn a_spent_quota_waits_and_then_skips_what_was_missed() {
    let mut show = Show::new(Youtube { quota: 50, ..Youtube::live() }, on_the_channel());
    show.run(2.0 * HOUR, chatting);
    assert!(show.faults().len() <= 4 && show.faults()[0].contains("quota is spent"), "{:?}", show.faults());
    let earlier = show.messages();
    show.youtube.quota = 10_000;
    show.run(1.0, chatting);
    assert_eq!(show.messages(), earlier);
    show.youtube.next_failure = Some((500, "backendError"));
    show.run(5.0, chatting);
    assert!(show.messages() >= earlier + 2);
}

#[test]
fn beside_twitch_two_ninas_stay_two_and_the_stage_marks_them() {
    let mut youtube = Youtube::live();
    youtube.super_chat(NINA, 9_000_000, "USD", "an old one");
    let (irc, model) = (Irc::start(), Model::talkative());
    let (youtube, app) = youtube
        .serve(TestApp::new().model(&model).set("youtube.channel", "https://www.youtube.com/@demo/live"));
    let app = app.live(&irc);
    app.wait_for("connected", 2);
    let mut stage = Page::open(&app.url("/stage"), (1280, 720), "");
    youtube.lock().unwrap().super_chat(NINA, 5_500_000, "EUR", "for the tea");
    stage.wait_for_text("#banner", "€5.50");
    stage.wait_for_text("#quote-platform", "YouTube");
    stage.shoot("stage-super-chat");
    irc.chat("Nina", "what is the time?");
    youtube.lock().unwrap().chat(NINA, "and how are you?");
    app.wait_for("done", 3);
    assert_eq!(app.column("alert", "login"), ["youtube:nina"]);
    assert!(app.column("line", "spoken").join(" ").contains("five euros fifty"));
    assert_eq!(app.order("memory/list", json!({}))["total"], 2);
    let status = app.run(&["ctl", "status"]).1;
    assert!(status.contains("of 10000 left on YouTube") && !app.log().contains(KEY), "{status}");
}

#[test]
fn it_works_alone_and_each_mistake_names_its_remedy() {
    let model = Model::talkative();
    let (youtube, mut app) =
        Youtube::live().serve(TestApp::new().model(&model).set("youtube.video", "youtu.be/unknown"));
    app.reconfigure("youtube.key_env", "NO_SUCH_VARIABLE");
    let (status, printed) = app.run(&["run"]);
    assert!(status == 2 && printed.contains("NO_SUCH_VARIABLE"), "{printed}");
    app.reconfigure("youtube.key_env", Value::Null);
    youtube.lock().unwrap().next_failure = Some((400, "API_KEY_INVALID"));
    let app = app.start(&["run"]);
    assert!(app.wait_for_fault("youtube").contains("YOUTUBE_API_KEY"));
    crate::support::until("the second fault", || app.log().contains("check youtube.video"));
    app.order("set", json!({ "key": "youtube.video", "value": VIDEO }));
    app.wait_for("connected", 1);
    youtube.lock().unwrap().chat(NINA, "is anyone there?");
    assert_eq!(app.wait_for("line", 1)["to"], json!(["youtube:nina"]));
    assert!(app.order("status", json!({}))["health"].get("chat").is_none());
}

#[test]
fn a_super_chat_from_while_the_chat_was_lost_is_still_thanked() {
    let mut show = Show::new(Youtube::live(), on_the_channel());
    show.run(60.0, chatting);
    let (earlier, published) = (show.messages(), show.now.to_string());
    show.youtube.next_failure = Some((404, "liveChatNotFound"));
    show.youtube.super_chat(NINA, 50_000_000, "USD", "");
    show.youtube.chat(NINA, "too old to answer");
    show.youtube
        .items
        .iter_mut()
        .rev()
        .take(2)
        .for_each(|item| item["snippet"]["publishedAt"] = published.as_str().into());
    show.run(60.0, |_| {});
    let alerts = show.news.iter().filter(|one| matches!(one, Inbound::Alert(_)));
    assert_eq!((alerts.count(), show.messages()), (1, earlier));
}

#[test]
fn a_chat_that_is_seldom_read_still_gets_its_votes_in_and_its_bots_are_known() {
    let app =
        TestApp::new().set("youtube.channel", "@demo").set("youtube.daily_quota", 100).set("games.vote_s", 5);
    let (youtube, app) = Youtube::live().serve(app.set("voice.speed", 2));
    let app = app.start(&["run"]);
    app.wait_for("connected", 1);
    youtube.lock().unwrap().chat(("UC-bot", "@Nightbot"), "Follow us!");
    youtube.lock().unwrap().chat(NINA, "3");
    app.order("show/start", json!({ "name": "four-in-a-row" }));
    assert_eq!(app.wait_for("votes", 1)["counts"][2], 1);
    assert_eq!(app.events("chat")[0]["bot"], true);
}
