//! A folder with settings in it, and the real program run there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::irc::Irc;
use super::model::Model;
use super::{RUNTIME, dead_port, eventually, http};

/// A piece fades in over this long before its first audible sample.
pub const LEAD_IN_S: f64 = 0.004;

pub struct TestApp {
    folder: TempDir,
    settings: BTreeMap<String, Value>,
    environment: Vec<(String, String)>,
    daemon: Option<Child>,
    address: String,
}

impl TestApp {
    /// An app with short pauses, no audio output, a tiny classifier, and every outside address pointed at a dead loopback port.
    pub fn new() -> Self {
        let dead = format!("127.0.0.1:{}", dead_port());
        Self {
            folder: tempfile::tempdir().unwrap(),
            settings: BTreeMap::new(),
            environment: Vec::new(),
            daemon: None,
            address: String::new(),
        }
        .set("llm.base_url", format!("http://{dead}/v1"))
        .set("twitch.irc_url", format!("irc://{dead}"))
        .set("twitch.eventsub_url", format!("ws://{dead}"))
        .set("twitch.helix_url", format!("http://{dead}"))
        .set("twitch.auth_url", format!("http://{dead}"))
        .set("youtube.api_url", format!("http://{dead}"))
        .set("search.provider", "none")
        .set("salon.quotes_url", "")
        .set("search.url", format!("http://{dead}"))
        .set("browse.allow", [""; 0].to_vec())
        .set("opinion.classifiers", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/classifier"))
        .set("memory.encoder", "none")
        .set("server.listen", "127.0.0.1:0")
        .set("audio.output", "none")
        .set("pacing.batch_s", 0.1)
        .set("pacing.pause_s", 0.1)
        .set("pacing.silence_s", 3600)
    }

    /// `Value::Null` leaves the key unset.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.reconfigure(key, value);
        self
    }

    pub fn reconfigure(&mut self, key: &str, value: impl Into<Value>) {
        self.settings.insert(key.to_owned(), value.into());
        self.settings.retain(|_, value| !value.is_null());
        self.write(
            "config.toml",
            self.settings.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>(),
        );
    }

    pub fn env(mut self, name: &str, value: impl Into<String>) -> Self {
        self.environment.push((name.to_owned(), value.into()));
        self
    }

    pub fn model(self, model: &Model) -> Self {
        self.set("llm.base_url", model.url.as_str())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), contents).unwrap();
    }

    /// In the format that the file's name or `options` ask of ffmpeg.
    pub fn make_tone(&self, relative: &str, hertz: u32, seconds: u32, options: &[&str]) {
        self.write(relative, "");
        let source = format!("sine=frequency={hertz}:duration={seconds}:sample_rate=48000");
        let made = Command::new("ffmpeg")
            .args(["-v", "error", "-y", "-f", "lavfi", "-i", &source])
            .args(options)
            .arg(self.path(relative))
            .status();
        assert!(made.expect("ffmpeg is missing; scripts/test installs it").success());
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_antenne"));
        command
            .current_dir(self.folder.path())
            .args(["--data-dir", "data"])
            .args(arguments)
            .stdin(Stdio::null());
        command.env_remove("OPENAI_API_KEY").env_remove("RUST_LOG").envs(self.environment.clone());
        command
    }

    /// Runs a command to its end: its status, and all that it printed.
    pub fn run(&self, arguments: &[&str]) -> (i32, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let printed = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        assert!(!printed.contains("panicked"), "{printed}");
        (status.code().unwrap(), printed)
    }

    fn spawn(&mut self, arguments: &[&str]) {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        self.daemon = Some(
            self.command(arguments)
                .stdin(Stdio::piped())
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        );
    }

    /// Starts a daemon on a new data folder, and waits only until it has a port.
    pub fn launch(mut self, arguments: &[&str]) -> Self {
        self.spawn(arguments);
        eventually("the port", || self.log().contains("the stage").then_some(()));
        let endpoint = antenne::control::Endpoint::find(&self.path("data")).unwrap();
        self.address = endpoint.url.trim_start_matches("http://").to_owned();
        self
    }

    /// Starts a daemon, and waits until it is ready.
    pub fn start(mut self, arguments: &[&str]) -> Self {
        let earlier = self.events("ready").len();
        self.spawn(arguments);
        eventually("the daemon", || {
            let ready = self.events("ready").len() > earlier;
            assert!(ready || self.daemon.as_mut().unwrap().try_wait().unwrap().is_none(), "it stopped");
            ready.then_some(())
        });
        self.address = self.column("ready", "listen").pop().unwrap();
        self
    }

    /// Starts a live daemon, and waits until it has joined the chat.
    pub fn live(self, irc: &Irc) -> Self {
        let joined =
            |app: &Self| app.column("connected", "part").iter().filter(|part| *part == "chat").count();
        let earlier = joined(&self);
        let app = self.set("twitch.irc_url", irc.url()).start(&["run", "--channel", "demo"]);
        eventually("the chat", || (joined(&app) > earlier).then_some(()));
        app
    }

    pub fn type_in(&mut self, line: &str) {
        writeln!(self.daemon.as_mut().unwrap().stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn token(&self) -> String {
        fs::read_to_string(self.path("data/operator-token")).unwrap()
    }

    /// `path` with the token of `/game` and `/events`.
    pub fn url_with_events_token(&self, path: &str) -> String {
        format!("{}?token={}", self.url(path), fs::read_to_string(self.path("data/events-token")).unwrap())
    }

    /// Sends `query` to `/events` as a GET.
    pub fn report(&self, query: &str) -> (u16, Value) {
        answer_to(http().get(format!("{}&{query}", self.url_with_events_token("/events"))))
    }

    pub fn api(&self, call: &str, body: Value) -> (u16, Value) {
        answer_to(http().post(self.url(&format!("/api/{call}"))).bearer_auth(self.token()).json(&body))
    }

    /// A call that must be accepted.
    #[track_caller]
    pub fn order(&self, call: &str, body: Value) -> Value {
        let (status, answer) = self.api(call, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    pub fn pid(&self) -> u32 {
        self.daemon.as_ref().unwrap().id()
    }

    pub fn send_signal(&self, signal: i32) {
        // SAFETY: `kill` takes plain integers, and the process is this test's own child.
        unsafe { libc::kill(self.pid() as i32, signal) };
    }

    /// Sends a signal, and returns the exit status.
    pub fn signal(&mut self, signal: i32) -> Option<i32> {
        self.send_signal(signal);
        self.exit_status()
    }

    /// The system's limit on a file's size stands in for a full disk: every write fails, the log's too.
    #[cfg(target_os = "linux")]
    pub fn limit_files(&self, bytes: u64) {
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the process is this test's own daemon, and `limit` outlives the call.
        let outcome =
            unsafe { libc::prlimit(self.pid() as i32, libc::RLIMIT_FSIZE, &limit, std::ptr::null_mut()) };
        assert_eq!(outcome, 0);
    }

    pub fn stop(&mut self) {
        assert_eq!(self.signal(libc::SIGTERM), Some(0));
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        let status = eventually("the exit", || self.daemon.as_mut().unwrap().try_wait().unwrap());
        self.daemon = None;
        status.code()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    /// The journal's complete lines of one kind, unparsed. An empty kind matches every line.
    pub fn lines(&self, kind: &str) -> Vec<String> {
        let mut files: Vec<PathBuf> = fs::read_dir(self.path("data/journal"))
            .into_iter()
            .flatten()
            .map(|file| file.unwrap().path())
            .collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
        files.sort();
        let mark = if kind.is_empty() { String::new() } else { format!("\"event\":\"{kind}\"") };
        let whole_lines = |text: String| -> Vec<String> {
            text.split_inclusive('\n')
                .filter(|line| line.ends_with('\n') && line.contains(&mark))
                .map(str::to_owned)
                .collect()
        };
        files.iter().map(|file| fs::read_to_string(file).unwrap_or_default()).flat_map(whole_lines).collect()
    }

    pub fn journal(&self) -> Vec<Value> {
        self.events("")
    }

    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.lines(kind).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn column(&self, kind: &str, field: &str) -> Vec<String> {
        self.events(kind)
            .iter()
            .map(|line| line[field].as_str().map_or(line[field].to_string(), str::to_owned))
            .collect()
    }

    /// The journal's `count`th line of this kind, once it is there.
    #[track_caller]
    pub fn wait_for(&self, kind: &str, count: usize) -> Value {
        eventually(&format!("{kind} number {count}"), || self.events(kind).get(count - 1).cloned())
    }

    /// The first fault of one part, once it is there. With no model server, the model's own comes before any other.
    #[track_caller]
    pub fn wait_for_fault(&self, part: &str) -> String {
        let fault = || self.events("fault").into_iter().find(|fault| fault["part"] == part);
        eventually(&format!("a fault of {part}"), fault)["error"].as_str().unwrap().to_owned()
    }

    /// Each speech's captions, joined.
    pub fn speeches(&self) -> Vec<String> {
        let lines = self.events("line");
        let joined = |speech: &[Value]| {
            speech.iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        lines.chunk_by(|a, b| a["turn"] == b["turn"]).map(joined).collect()
    }

    pub fn recording(&self, relative: &str) -> Vec<i16> {
        let file = eventually("the recording", || hound::WavReader::open(self.path(relative)).ok());
        file.into_samples().map(Result::unwrap).collect()
    }
}

impl Drop for TestApp {
    fn drop(&mut self) {
        if let Some(mut daemon) = self.daemon.take() {
            let _gone = daemon.kill().and_then(|()| daemon.wait());
        }
        if std::thread::panicking() {
            eprintln!("the daemon's log:\n{}", self.log());
        } else {
            assert!(!self.log().contains("panicked"), "{}", self.log());
        }
    }
}

pub fn answer_to(request: reqwest::RequestBuilder) -> (u16, Value) {
    RUNTIME.block_on(async {
        let response = request.send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    })
}

/// When a journal line was written, in seconds.
pub fn time(line: &Value) -> f64 {
    line["t"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_millisecond() as f64 / 1000.0
}

/// How much of a recording is loud enough to be speech, in seconds.
pub fn audible_seconds(samples: &[i16]) -> f64 {
    samples.chunks(480).filter(|block| block.iter().any(|sample| sample.unsigned_abs() > 300)).count() as f64
        / 100.0
}
