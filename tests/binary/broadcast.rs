//! Going live with no OBS, and an evening by the clock.

use serde_json::json;

use crate::support::app::*;
use crate::support::ingest::*;
use crate::support::irc::Irc;
use crate::support::model::*;
use crate::support::twitch::Twitch;
use crate::support::{children, command_line, eventually, kill, until};

fn streaming_to(ingest: &Ingest) -> TestApp {
    TestApp::new().env("TWITCH_STREAM_KEY", format!("{KEY}\n")).set("broadcast.rtmp_url", ingest.url())
}

pub fn wait_for_stream(app: &TestApp, live: bool) {
    until("the stream", || app.order("status", json!({}))["stream"]["live"] == live);
}

#[test]
fn the_stream_follows_twitchs_rules_and_the_subtitles_match_the_recording() {
    let (ingest, irc) = (Ingest::start(), Irc::start());
    let model = Model::scripted([says(
        "[to: 1 | attitude: whisky] Good evening, Nina. We are live, and I have a few things to say about that.",
    )]);
    // The encoder gives way to everything else, and beside other tests it could not keep up at 720 lines.
    let app = streaming_to(&ingest).model(&model).set("broadcast.height", 360);
    let mut app = app.set("broadcast.record", "shows/night.mp4").live(&irc);
    wait_for_stream(&app, true);
    irc.chat("Nina", "are we *live*?");
    app.wait_for("done", 1);
    // On a busy machine the encoder is behind, and the end of his speech is not yet in the video.
    let keyframes = || ingest.received().first().map_or(0, |file| times(&probe(file), "video", true).len());
    let wanted = keyframes().max(1) + 3;
    until("three more keyframes", || keyframes() >= wanted);
    app.stop();

    let probed = probe(&ingest.received()[0]);
    let stream = |kind: &str| {
        probed["streams"].as_array().unwrap().iter().find(|stream| stream["codec_type"] == kind).unwrap()
    };
    let (video, audio) = (stream("video"), stream("audio"));
    assert_eq!(
        json!([
            video["codec_name"],
            video["profile"],
            video["height"],
            video["r_frame_rate"],
            audio["codec_name"],
            audio["sample_rate"]
        ]),
        json!(["h264", "Main", 360, "30/1", "aac", "48000"])
    );
    for (kind, only_keys, step) in
        [("video", true, 2.0), ("video", false, 1.0 / 30.0), ("audio", false, 1024.0 / 48_000.0)]
    {
        let odd = times(&probed, kind, only_keys)
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .find(|gap| (gap - step).abs() > 0.002);
        assert_eq!(odd, None, "{kind}");
    }

    let subtitles = std::fs::read_to_string(app.path("shows/night.srt")).unwrap();
    let cue: Vec<&str> = subtitles.lines().collect();
    let shown =
        cue[1][3..5].parse::<f64>().unwrap() * 60.0 + cue[1][6..12].replace(',', ".").parse::<f64>().unwrap();
    let heard =
        loudness(&app.path("shows/night.mp4"), "anull").iter().position(|level| *level > 200.0).unwrap()
            as f64
            / 100.0;
    assert!(cue[2].starts_with("Good evening") && (shown - heard).abs() < 0.25, "{shown} {heard}");

    let report = super::reports::pages(&app)[0].with_extension("md");
    let text = std::fs::read_to_string(&report).unwrap();
    assert!(
        ["- nina (1)", "Gaston to nina: Good evening, Nina.", "tokens: "]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );

    let (status, short) = app.run(&["clips"]);
    assert_eq!(status, 0, "{short}");
    let short = std::path::Path::new(short.trim());
    let picture = &probe(short)["streams"][0];
    let levels = loudness(short, "anull");
    let first_sound = levels.iter().position(|level| *level > 200.0).unwrap();
    assert_eq!(json!([picture["width"], picture["height"]]), json!([1080, 1920]));
    assert!(first_sound < 60 && *levels.last().unwrap() < 200.0, "{levels:?}");

    assert_eq!(app.run(&["memory", "forget", "nina"]).0, 0);
    assert!(app.run(&["clips"]).1.contains("no moment to cut"));
    assert!(!std::fs::read_to_string(&report).unwrap().to_lowercase().contains("nina"));
}

#[test]
#[cfg(target_os = "linux")]
fn it_comes_back_from_each_death_keeps_the_key_secret_and_leaves_no_child() {
    let mut ingest = Ingest::start();
    let mut app = streaming_to(&ingest).set("broadcast.height", 360).live(&Irc::start());
    let connections =
        |ingest: &Ingest, count: usize| until("the stream", || ingest.received().len() == count);
    connections(&ingest, 1);
    ingest.kill();
    until("a refusal", || app.log().contains("refused"));
    ingest.revive();
    connections(&ingest, 2);
    for (count, word) in [(3, "-f flv"), (4, "matroska")] {
        kill(children(app.pid(), word)[0]);
        connections(&ingest, count);
    }
    kill(children(app.pid(), "chrom")[0]);
    until("a new picture", || app.column("recovered", "part").contains(&"camera".to_owned()));
    assert_eq!(
        (ingest.received().len(), &app.order("status", json!({}))["stream"]["live"]),
        (4, &json!(true))
    );
    let seen = format!(
        "{} {:?} {} {}",
        app.log(),
        app.journal(),
        app.order("status", json!({})),
        app.order("setup", json!({}))
    );
    assert!(!seen.contains("sesame"), "{seen}");

    let mut family = children(app.pid(), "");
    for _generation in 0..2 {
        family.extend(family.clone().into_iter().flat_map(|id| children(id, "")));
    }
    assert!(family.len() > 4);
    app.signal(libc::SIGKILL);
    until("no child", || family.iter().all(|&id| command_line(id).is_empty()));
    let app = app.set("broadcast.rtmp_url", serde_json::Value::Null).start(&[]);
    until("the report of the stream that crashed", || app.log().contains("the report is in"));
}

#[test]
fn an_evening_starts_the_stream_sets_the_title_opens_closes_and_stops() {
    let (ingest, twitch) = (Ingest::start(), Twitch::start());
    let in_hours = |hours: i64| {
        (jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours)).strftime("%H:%M").to_string()
    };
    let app = streaming_to(&ingest)
        .model(&Model::talkative())
        .set("broadcast.height", 180)
        .set("schedule.timezone", "UTC")
        .set("schedule.title", "Night talk");
    app.write("data/opening.txt", "Curtain up.");
    let app = twitch.on_air(app.set("schedule.start", in_hours(2)).set("schedule.end", in_hours(3)));
    let status = app.order("status", json!({}));
    assert_eq!(json!([status["holds"], status["stream"]["on"]]), json!([["schedule"], false]));

    app.order("set", json!({ "key": "schedule.start", "value": in_hours(-2) }));
    assert!(
        time(&app.wait_for("line", 1)) > time(&app.wait_for("ready", 1))
            && app.order("status", json!({}))["stream"]["live"] == true
    );
    assert_eq!(eventually("the title", || twitch.calls("PATCH channels").pop()).1["title"], "Night talk");
    twitch.irc.chat("Omar", "hello");
    app.wait_for("done", 2);
    app.order("set", json!({ "key": "schedule.end", "value": in_hours(-1) }));
    assert!(time(&app.wait_for("stream", 2)) > time(&app.wait_for("done", 3)));
    assert_eq!(
        app.speeches(),
        ["Curtain up.", "Reply 1.", "That is all for tonight. Thank you for coming, and good night."]
    );
    until("the report", || app.log().contains("the report is in"));
    until("no child", || children(app.pid(), "").is_empty());
}

#[test]
fn a_rehearsal_never_streams_and_a_missing_key_is_named() {
    let ingest = Ingest::start();
    let app = TestApp::new().env("TWITCH_STREAM_KEY", "").set("broadcast.rtmp_url", ingest.url());
    let (status, printed) = app.run(&["run", "--channel", "demo"]);
    assert!(status == 2 && printed.contains("TWITCH_STREAM_KEY"), "{printed}");
    let app = app.start(&[]);
    assert_eq!((app.api("stream", json!({ "on": true })).0, children(app.pid(), "")), (422, Vec::new()));
    let (status, refusal) =
        app.api("set", json!({ "key": "broadcast.rtmp_url", "value": format!("{}/{KEY}", ingest.url()) }));
    assert!(status == 422 && !refusal.to_string().contains("sesame"));
}
