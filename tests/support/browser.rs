//! Real Chromium, driven over its DevTools protocol with real clicks and keys.

use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::{RUNTIME, eventually, until};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0 \
    --autoplay-policy=no-user-gesture-required --mute-audio";

pub struct Page {
    browser: Child,
    _profile: TempDir,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    serial: u64,
    errors: Vec<String>,
}

impl Page {
    /// `prelude` runs before the page's own scripts, at each load.
    pub fn open(url: &str, (width, height): (u32, u32), prelude: &str) -> Self {
        Self::open_with(url, (width, height), prelude, &[])
    }

    pub fn open_with(url: &str, (width, height): (u32, u32), prelude: &str, flags: &[String]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // SAFETY: `geteuid` takes nothing and cannot fail.
        let as_root = unsafe { libc::geteuid() } == 0;
        let launch = |program| {
            let mut command = Command::new(program);
            command
                .args(FLAGS.split(' '))
                .args(flags)
                .args(as_root.then_some("--no-sandbox"))
                .arg(format!("--user-data-dir={}", profile.path().display()));
            command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1").arg("about:blank");
            command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        let browser = ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(launch)
            .expect("Chromium is missing; scripts/test installs it");
        let address = eventually("Chromium", || {
            let port = std::fs::read_to_string(profile.path().join("DevToolsActivePort"))
                .ok()?
                .lines()
                .next()?
                .to_owned();
            let list = async {
                super::http()
                    .get(format!("http://127.0.0.1:{port}/json/list"))
                    .send()
                    .await?
                    .json::<Vec<Value>>()
                    .await
            };
            Some(RUNTIME.block_on(list).ok()?.iter().find(|target| target["type"] == "page")?["webSocketDebuggerUrl"].as_str()?.to_owned())
        });
        let mut page = Self {
            browser,
            _profile: profile,
            socket: tungstenite::connect(address).unwrap().0,
            serial: 0,
            errors: Vec::new(),
        };
        ["Runtime.enable", "Log.enable", "Page.enable"]
            .iter()
            .for_each(|method| drop(page.send(method, json!({}))));
        page.send(
            "Emulation.setDeviceMetricsOverride",
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600 }),
        );
        page.send(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({ "source": format!("globalThis.$ = (s) => document.querySelector(s); {prelude}") }),
        );
        page.go(url);
        page
    }

    pub fn go(&mut self, url: &str) {
        self.eval("globalThis.left = true");
        self.send("Page.navigate", json!({ "url": url }));
        self.wait("!globalThis.left && document.readyState === 'complete'");
    }

    pub fn send(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        self.socket
            .send(Message::text(json!({ "id": self.serial, "method": method, "params": params }).to_string()))
            .unwrap();
        loop {
            let mut message: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            if message["id"] == self.serial {
                return message["result"].take();
            }
            let params = &message["params"];
            if message["method"] == "Runtime.exceptionThrown"
                || params["type"] == "error"
                || params["entry"]["level"] == "error"
            {
                self.errors.push(params.to_string());
            }
        }
    }

    /// Null if it throws. `$` is `querySelector`.
    pub fn eval(&mut self, expression: &str) -> Value {
        self.send(
            "Runtime.evaluate",
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true }),
        )["result"]["value"]
            .clone()
    }

    #[track_caller]
    pub fn wait(&mut self, condition: &str) {
        until(condition, || self.eval(&format!("Boolean({condition})")) == true);
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, selector: &str, text: &str) {
        self.wait(&format!(
            "$({0}).checkVisibility() && $({0}).innerText.includes({1})",
            json!(selector),
            json!(text)
        ));
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        self.hold(selector, |_| {});
    }

    /// Holds the mouse button down on an element while `meanwhile` runs.
    #[track_caller]
    pub fn hold(&mut self, selector: &str, meanwhile: impl FnOnce(&mut Self)) {
        // Retry until the element is under the pointer, since lists move and a notice may cover it.
        let aim = format!(
            "(() => {{ const target = $({}); target.scrollIntoView({{ block: 'center' }}); const box = target.getBoundingClientRect();
               const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]; return document.elementFromPoint(x, y) === target || target.matches('.pawn, #hearth') ? [x, y] : null }})()",
            json!(selector)
        );
        let point = eventually(selector, || Some(self.eval(&aim)).filter(Value::is_array));
        let mouse =
            |kind| json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 });
        self.send("Input.dispatchMouseEvent", mouse("mousePressed"));
        meanwhile(self);
        self.send("Input.dispatchMouseEvent", mouse("mouseReleased"));
        self.send("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": 0, "y": 0 }));
    }

    /// Replaces a field's text.
    #[track_caller]
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.eval("document.activeElement.select()");
        self.type_text(text);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send("Input.insertText", json!({ "text": text }));
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            "Escape" => (27, ""),
            "ArrowLeft" => (37, ""),
            "ArrowDown" => (40, ""),
            letter => (letter.to_uppercase().as_bytes()[0], letter),
        };
        self.send(
            "Input.dispatchKeyEvent",
            json!({ "type": "keyDown", "key": key, "code": key, "text": text, "windowsVirtualKeyCode": code }),
        );
        self.send(
            "Input.dispatchKeyEvent",
            json!({ "type": "keyUp", "key": key, "code": key, "windowsVirtualKeyCode": code }),
        );
    }

    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        let reached = (0..120).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({})", json!(selector))) == true
        });
        assert!(reached, "the keyboard cannot reach {selector}");
    }

    /// With `ANTENNE_SHOTS` set to a folder, leaves a picture there to look at.
    pub fn shoot(&mut self, name: &str) {
        use base64::prelude::*;
        let Some(folder) = std::env::var_os("ANTENNE_SHOTS") else { return };
        self.eval("Promise.allSettled(document.getAnimations().filter((a) => a.effect.getTiming().iterations < 9).map((a) => a.finished))");
        let shot = self.send("Page.captureScreenshot", json!({}));
        std::fs::write(
            std::path::Path::new(&folder).join(format!("{name}.png")),
            BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
    }

    /// What the console has shown as errors since the last call.
    pub fn take_errors(&mut self) -> Vec<String> {
        self.eval("0");
        std::mem::take(&mut self.errors)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        let errors =
            if std::thread::panicking() { std::mem::take(&mut self.errors) } else { self.take_errors() };
        // SAFETY: `kill` takes plain integers, and the group is this page's own browser.
        unsafe { libc::kill(-(self.browser.id() as i32), libc::SIGKILL) };
        let _gone = self.browser.wait();
        if std::thread::panicking() {
            eprintln!("the console: {errors:#?}");
        } else {
            assert!(errors.is_empty(), "the console shows {errors:#?}");
        }
    }
}
