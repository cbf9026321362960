//! What the benchmarks share.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use antenne::support::hub::Hub;
use serde_json::Value;

use super::app::{LEAD_IN_S, TestApp, time};
use super::model::{Answer, Model};
use super::{RUNTIME, Running, free_port, http, percentile, until};

pub const TINY_MODEL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
pub const REAL_MODEL: &str = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
const VOICE: (&str, &str) = ("rhasspy/piper-voices", "en/en_US/john/medium/en_US-john-medium.onnx");
pub const TOKEN: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// The replies to speak, one a line, from the file that `REPLIES` names or else from `tests/cases`.
pub fn replies() -> Vec<String> {
    let given = std::env::var("REPLIES").ok().map(|path| std::fs::read_to_string(path).unwrap());
    given.as_deref().unwrap_or(include_str!("../cases/replies.txt")).lines().map(str::to_owned).collect()
}

pub fn reciting(replies: &[String]) -> Model {
    Model::scripted(
        replies.iter().map(|reply| Answer::Text(format!("[to: all | attitude: calm] {reply}"), TOKEN)),
    )
}

pub fn seconds(time: SystemTime) -> f64 {
    time.duration_since(UNIX_EPOCH).unwrap().as_secs_f64()
}

/// When each speech's first audible sample left the mixer.
pub fn speech_starts(app: &TestApp) -> Vec<f64> {
    let lines = app.events("line");
    lines.chunk_by(|a, b| a["turn"] == b["turn"]).map(|speech| time(&speech[0]) + LEAD_IN_S).collect()
}

/// The seconds from each reply's first word after the header to its first sound.
pub fn first_sound_delays(app: &TestApp, model: &Model) -> Vec<f64> {
    let first_words = model.first_words.lock().unwrap();
    speech_starts(app).iter().zip(&*first_words).map(|(sound, word)| sound - seconds(*word)).collect()
}

/// How many speeches had a late piece, and how many an underrun.
pub fn stutters(app: &TestApp) -> [usize; 2] {
    ["gaps_ms", "underruns"].map(|field| app.events("done").iter().filter(|done| done[field] != 0).count())
}

/// The file that antenne makes of a model, at the `precision` that it chooses.
pub fn model_file(model: &str, precision: &str) -> PathBuf {
    let file =
        Hub::from_env().assets().join(format!("{}-{precision}.gguf", model.rsplit('/').next().unwrap()));
    if !file.is_file() {
        TestApp::new().set("llm.base_url", Value::Null).set("llm.embedded", model).run(&["doctor"]);
    }
    file
}

/// One of the Pipecat scripts in `benches`, which is given a line and answers with a number of seconds.
pub struct Peer {
    pub process: Running,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    pub fn start(script: &str, arguments: &[String]) -> Self {
        let python = std::env::var("PEER_PYTHON").expect("run scripts/bench, which installs the peer");
        let mut command = Command::new(python);
        command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(script));
        command.arg(Hub::from_env().cached(VOICE.0, VOICE.1).unwrap()).args(arguments);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(process.stdout.take().unwrap()).lines();
        assert_eq!(answers.next().unwrap().unwrap(), "ready");
        Self { process: Running(process), answers }
    }

    pub fn ask(&mut self, line: &str) -> String {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.answers.next().unwrap().unwrap()
    }

    pub fn measure(&mut self, line: &str) -> f64 {
        self.ask(line).parse().unwrap()
    }

    pub fn finish(mut self) {
        drop(self.process.0.stdin.take());
        self.process.0.wait().unwrap();
    }
}

pub fn print_against_pipecat(ours: &[f64], theirs: &[f64]) {
    println!("{:<18}{:>10}{:>12}{:>8}", "", "antenne", "Pipecat", "ratio");
    for (label, share) in [("median", 0.5), ("95th percentile", 0.95)] {
        let (ours, theirs) = (percentile(ours, share), percentile(theirs, share));
        println!("{label:<18}{:>7.0} ms{:>9.0} ms{:>8.2}", ours * 1000.0, theirs * 1000.0, ours / theirs);
    }
}

/// A real llama-server with one slot, and its address. Like the embedded model, it is faster without flash attention.
pub fn llama_server(file: &Path, threads: usize) -> (Running, String) {
    let port = free_port();
    let mut command = Command::new("llama-server");
    command
        .args(format!("--host 127.0.0.1 --port {port} -t {threads} -c 4096 -np 1 -fa off -m").split(' '))
        .arg(file);
    let server = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let server = Running(server.expect("run scripts/bench, which builds llama-server"));
    let url = format!("http://127.0.0.1:{port}/v1");
    let health = async || http().get(format!("{url}/health")).send().await;
    until("llama-server", || RUNTIME.block_on(health()).is_ok_and(|answer| answer.status() == 200));
    (server, url)
}
