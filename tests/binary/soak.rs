//! A live show in which everything breaks. Each fault strikes once; with `SOAK_SECONDS`, they go on at random for that long.
#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use axum::Router;
use fastrand::Rng;
use futures_util::StreamExt;
use serde_json::{Value, json};

use crate::memory::files_holding;
use crate::support::app::TestApp;
use crate::support::eventsub::notification;
use crate::support::model::*;
use crate::support::twitch::Twitch;
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    TwitchDrops,
    ModelStalls,
    ModelDies,
    DiskFills,
    DeviceGoes,
    BrowserDies,
}

const FAULTS: [Fault; 6] = [
    Fault::TwitchDrops,
    Fault::ModelStalls,
    Fault::ModelDies,
    Fault::DiskFills,
    Fault::DeviceGoes,
    Fault::BrowserDies,
];

struct Show {
    app: TestApp,
    twitch: Twitch,
    page: String,
    sound_server: Option<Running>,
    /// What the model does in place of answering.
    ailment: Shared<Option<Answer>>,
    sent: Vec<String>,
    /// As the stage shows them: a full disk takes the journal's record away.
    thanked: Shared<Vec<String>>,
    rng: Rng,
}

impl Show {
    fn start(seed: u64) -> Self {
        let ailment = Shared::<Option<Answer>>::default();
        let (current, mut count) = (ailment.clone(), 0);
        let model = Model::with(move |request| {
            count += 1;
            let to = if numbered_lines(request).is_empty() { "all" } else { "1" };
            let well = if request["stream"] == true {
                format!("[to: {to}] Reply {count}.")
            } else {
                "{}".to_owned()
            };
            current.lock().unwrap().clone().unwrap_or(says(&well))
        });
        let (app, site) = crate::web::site(Router::new());
        let app = pulse::plug_in(app).model(&model).set("llm.timeout_s", 4).set("pacing.pause_s", 2);
        let (sound_server, twitch) = (Some(pulse::start(&app)), Twitch::start());
        let app = twitch.on_air(app.set("tools.timeout_s", 100).set("memory.journal_mb", 2));
        until("the device", || app.log().contains("playing through"));
        let (page, thanked) = (format!("{site}/wiki/The_lighthouse"), watch_thanks(&app));
        Self {
            app,
            twitch,
            page,
            sound_server,
            ailment,
            sent: Vec::new(),
            thanked,
            rng: Rng::with_seed(seed),
        }
    }

    fn status(&self) -> Value {
        self.app.order("status", json!({}))
    }

    #[track_caller]
    fn wait_until(&self, part: &str, works: bool) {
        until(&format!("{part} working: {works}"), || self.status()["health"][part].is_null() == works);
    }

    fn faults_of(&self, part: &str) -> u32 {
        let metrics = RUNTIME
            .block_on(async { http().get(self.app.url("/metrics")).send().await?.text().await })
            .unwrap();
        let name = format!("antenne_faults_total{{part=\"{part}\"}} ");
        metrics.lines().find_map(|line| line.strip_prefix(&name)?.parse().ok()).unwrap_or(0)
    }

    /// Some chat, and one alert, which Twitch delivers twice. Returns its frame.
    fn bustle(&mut self) -> Value {
        for _ in 0..20 {
            self.twitch.irc.chat(
                &format!("viewer{}", self.rng.u16(..500)),
                &format!("what about {}?", self.rng.u32(..)),
            );
        }
        let name = format!("Fan{}", self.sent.len());
        let topic = self.rng.choice(["channel.follow", "channel.raid", "channel.cheer"]).unwrap();
        let frame = notification(topic, &name, json!({ "viewers": 40, "bits": 100 }));
        (0..2).for_each(|_| self.twitch.events.raw(&frame));
        self.sent.push(name);
        frame
    }

    #[track_caller]
    fn wait_for_thanks(&self) {
        until("every thank-you", || self.sent.iter().all(|name| self.thanked.lock().unwrap().contains(name)));
    }

    fn open_page(&self) -> u16 {
        self.app.api("tool", json!({ "name": "open_page", "arguments": { "url": self.page } })).0
    }

    /// A viewer asks to be forgotten, and the daemon is killed at some point of the erasure.
    fn kill_in_mid_erasure(mut self, round: usize) -> Self {
        let (name, secret) = (format!("Leaver{round}x"), format!("secret{round}x"));
        self.twitch.irc.chat(&name, &format!("I collect {secret}, do you?"));
        until("the message", || self.app.lines("chat").concat().contains(&secret));
        let erased = self.app.events("forgotten").len();
        let requests = self.app.path("data/erasing");
        let is_requested = || requests.read_dir().unwrap().next().is_some();
        self.twitch.irc.chat(&name, "!forgetme");
        // The erasure takes a few milliseconds, so this looks as often as it can.
        let asked = Instant::now();
        while !is_requested()
            && (asked.elapsed().as_secs() == 0 || self.app.events("forgotten").len() == erased)
        {}
        std::thread::sleep(Duration::from_micros(self.rng.u64(..10_000)));
        self.app.signal(libc::SIGKILL);
        self.app = self.app.live(&self.twitch.irc);
        until("the erasure", || !is_requested());
        assert_eq!(files_holding(&self.app.path("data"), &[&name.to_lowercase(), &secret]), [""; 0]);
        self
    }

    /// Breaks all of `faults` at once, sends an alert meanwhile, and mends them.
    fn suffer(&mut self, faults: &[Fault]) {
        let has = |fault| faults.contains(&fault);
        if has(Fault::BrowserDies) {
            // It lives only while it draws a page.
            let delay = Duration::from_millis(self.rng.u64(..300));
            std::thread::scope(|scope| {
                scope.spawn(|| self.open_page());
                let browser = || children(self.app.pid(), "chrom");
                until("the browser", || !browser().is_empty());
                std::thread::sleep(delay);
                browser().into_iter().for_each(kill);
            });
        }
        if has(Fault::DiskFills) {
            self.app.limit_files(0);
        }
        let ailments = [(Fault::ModelStalls, Answer::Hang), (Fault::ModelDies, Answer::Dies)];
        let ailment = ailments.into_iter().find(|(fault, _)| has(*fault)).map(|(_, answer)| answer);
        *self.ailment.lock().unwrap() = ailment.clone();
        if has(Fault::DeviceGoes) {
            self.sound_server = None;
            self.wait_until("audio", false);
        }
        let frame = self.bustle();
        if has(Fault::DiskFills) {
            ["journal", "memory"].into_iter().for_each(|part| self.wait_until(part, false));
        }
        if has(Fault::TwitchDrops) {
            let links = || [self.twitch.events.links(), self.twitch.irc.joins()];
            let before = links();
            self.twitch.irc.hang_up();
            self.twitch.events.hang_up();
            until("Twitch again", || links().iter().zip(before).all(|(now, before)| *now > before));
            self.twitch.events.raw(frame);
        }
        self.sound_server.get_or_insert_with(|| pulse::start(&self.app));
        self.wait_for_thanks();
        if ailment.is_some() {
            self.twitch.irc.chat("Nina", &format!("are you there, {}?", self.rng.u32(..)));
            self.wait_until("model", false);
        }
        *self.ailment.lock().unwrap() = None;
        self.app.limit_files(libc::RLIM_INFINITY);
        if has(Fault::BrowserDies) {
            assert_eq!(self.open_page(), 200);
        }
        self.bustle();
        self.wait_for_thanks();
        until("every part to work again", || {
            let status = self.status();
            let mended = status["health"].as_object().unwrap().values().all(Value::is_null);
            mended && status["alerts"] == json!([]) && status["activity"] != "speaking"
        });
    }

    /// Megabytes, threads and open files.
    fn footprint(&self) -> [f64; 3] {
        let pid = self.app.pid();
        let count = |folder| std::fs::read_dir(format!("/proc/{pid}/{folder}")).unwrap().count() as f64;
        [memory_mb(pid), count("task"), count("fd")]
    }
}

/// Each name, once for each thank-you that gets as far as saying it. One that a raid cuts before the name is said again.
fn watch_thanks(app: &TestApp) -> Shared<Vec<String>> {
    let url = app.url("/stage/socket?muted").replace("http", "ws");
    let (mut socket, _) = RUNTIME.block_on(tokio_tungstenite::connect_async(url)).unwrap();
    let (thanked, mut said) = (Shared::<Vec<String>>::default(), Vec::new());
    let seen = thanked.clone();
    RUNTIME.spawn(async move {
        while let Some(Ok(message)) = socket.next().await {
            let news: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
            let Some(speech) = news.get("on_air").map(|on_air| &on_air["speech"]) else { continue };
            let owed: Vec<String> =
                serde_json::from_value(speech["banner"]["names"].clone()).unwrap_or_default();
            said.retain(|name| owed.contains(name));
            for word in speech["caption"]
                .as_str()
                .unwrap_or_default()
                .split(|c: char| !c.is_alphanumeric())
                .map(str::to_owned)
            {
                if owed.contains(&word) && !said.contains(&word) {
                    said.push(word.clone());
                    seen.lock().unwrap().push(word);
                }
            }
        }
    });
    thanked
}

#[test]
fn through_every_fault_each_alert_is_thanked_once_and_nothing_leaks() {
    let number = |variable| std::env::var(variable).map_or(0, |text| text.parse::<u64>().unwrap());
    let (started, length) = (Instant::now(), Duration::from_secs(number("SOAK_SECONDS")));
    let (mut show, mut footprints, mut struck) = (Show::start(number("SOAK_SEED")), Vec::new(), 0);
    let mut devices_removed = 0;
    while footprints.len() < FAULTS.len() || started.elapsed() < length {
        let at_random = || FAULTS.into_iter().filter(|_| show.rng.u8(..3) == 0).collect();
        let faults: Vec<Fault> = FAULTS.get(footprints.len()).map_or_else(at_random, |fault| vec![*fault]);
        show.suffer(&faults);
        struck += faults.len();
        devices_removed += u32::from(faults.contains(&Fault::DeviceGoes));
        footprints.push(show.footprint());
        println!(
            "{:>5} s {:>4.0?} {faults:?}",
            started.elapsed().as_secs(),
            footprints[footprints.len() - 1]
        );
        assert_eq!(show.thanked.lock().unwrap().len(), show.sent.len(), "a thank-you is doubled");
        assert_eq!(show.faults_of("audio"), devices_removed, "a device that was there was taken for lost");
    }
    // The first quarter warms up.
    let quarter = footprints.len().div_ceil(4);
    let typical = |rounds: &[[f64; 3]]| {
        [0, 1, 2].map(|column| percentile(&rounds.iter().map(|round| round[column]).collect::<Vec<_>>(), 0.5))
    };
    let (early, late) =
        (typical(&footprints[quarter..2 * quarter]), typical(&footprints[footprints.len() - quarter..]));
    println!(
        "{struck} faults, {} alerts; MB, threads and files from {early:.0?} to {late:.0?}",
        show.sent.len()
    );
    let allowed = if length.is_zero() { [f64::MAX, 6.0, 12.0] } else { [early[0] * 0.1, 2.0, 4.0] };
    assert!((0..3).all(|column| late[column] - early[column] <= allowed[column]));
    // A restart resets the footprint, so the kills come last.
    for round in 0..2 + length.as_secs() as usize / 60 {
        show = show.kill_in_mid_erasure(round);
    }
    show.app.stop();
}
