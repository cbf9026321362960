//! The real program, and the loopback servers that stand in for what cannot be reached from a test.
#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

pub mod app;
pub mod browser;
pub mod cards;
pub mod eventsub;
pub mod game;
pub mod ingest;
pub mod irc;
pub mod knowledge;
pub mod measure;
pub mod model;
pub mod pulse;
pub mod speech;
pub mod tls;
pub mod twitch;
pub mod vrm;
pub mod youtube;

use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

pub type Shared<T> = Arc<Mutex<T>>;

/// Runs the servers, so that tests can be plain blocking code.
pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Long enough for a first download on a busy machine. It only ever runs out when a test fails.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

pub fn http() -> reqwest::Client {
    antenne::support::net::client().no_proxy().build().unwrap()
}

pub fn listen() -> (tokio::net::TcpListener, u16) {
    let listener = RUNTIME.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// Serves `routes` for the rest of the test run, and returns the port.
pub fn serve(routes: axum::Router) -> u16 {
    let (listener, port) = listen();
    let listener = axum::serve::ListenerExt::tap_io(listener, |socket| socket.set_nodelay(true).unwrap());
    RUNTIME.spawn(async { axum::serve(listener, routes).await });
    port
}

/// A port of our own that hangs up on everyone.
pub fn dead_port() -> u16 {
    let (listener, port) = listen();
    RUNTIME.spawn(async move { while listener.accept().await.is_ok() {} });
    port
}

pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// The most resident memory that a process has held, on Linux.
pub fn memory_peak_mb(pid: u32) -> f64 {
    status_mb(pid, "VmHWM:")
}

pub fn memory_mb(pid: u32) -> f64 {
    status_mb(pid, "VmRSS:")
}

fn status_mb(pid: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kib.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

/// The live processes that `parent` started, whose command line holds `word`.
pub fn children(parent: u32, word: &str) -> Vec<u32> {
    let threads = std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists
        .split_whitespace()
        .map(|id| id.parse().unwrap())
        .filter(|&id| command_line(id).contains(word))
        .collect()
}

/// Empty once the process has ended.
pub fn command_line(id: u32) -> String {
    String::from_utf8_lossy(&std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default())
        .replace('\0', " ")
}

pub fn kill(id: u32) {
    // SAFETY: `kill` takes plain integers. Callers pass only processes that their own daemon started.
    unsafe { libc::kill(id as i32, libc::SIGKILL) };
}

/// A process of the test's own, which ends with it.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _gone = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A port that was free a moment ago, for a program that must be told its port.
pub fn free_port() -> u16 {
    listen().1
}

/// The processor time that a process has used, on Linux.
pub fn cpu_seconds(id: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    stat.rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(11)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap())
        .sum::<f64>()
        / 100.0
}

/// The default encoder for a language, downloaded if need be.
pub fn real_encoder(language: &str) -> antenne::text_models::Encoder {
    use antenne::text_models::Encoder;
    let mut config = antenne::config::Config { settings: Default::default(), file: None };
    antenne::config::set_key(&mut config.settings, "persona.language", language.into()).unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(Encoder::open(Encoder::name(&config).unwrap(), &config)).unwrap()
}
