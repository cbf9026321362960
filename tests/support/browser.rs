//! Real Chromium, driven over its DevTools protocol with real clicks and keys.

use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::{RUNTIME, eventually, until};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --no-proxy-server --remote-debugging-port=0 \
    --autoplay-policy=no-user-gesture-required --mute-audio";

pub const DESKTOP: (u32, u32) = (1400, 900);
pub const PHONE: (u32, u32) = (375, 700);
/// The control room takes a second click at the same place for a double click, until this has passed.
const CLICK_APART: Duration = Duration::from_millis(550);

const WATCH_THE_TOP: &str = "globalThis.resizedAt = -Infinity;
    addEventListener('load', () => $('#attention') && new ResizeObserver(() => (resizedAt = performance.now())).observe($('#top')));";

const SWALLOW_MISSES: &str = "addEventListener('click', (event) => {
    const aimed = globalThis.aimed;
    globalThis.aimed = null;
    if (!aimed || event.target.closest(aimed) || $(aimed)?.matches('.pawn, #hearth')) return;
    globalThis.missed = Boolean($(aimed));
    if (missed) event.preventDefault(), event.stopImmediatePropagation();
}, true);";

pub struct Page {
    browser: Child,
    _profile: TempDir,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    width: u32,
    serial: u64,
    errors: Vec<String>,
    allows_failed_calls: bool,
    last_click: Option<(f64, f64, Instant)>,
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
            width,
            serial: 0,
            errors: Vec::new(),
            allows_failed_calls: false,
            last_click: None,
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
            json!({ "source": format!("globalThis.$ = (s) => document.querySelector(s); {WATCH_THE_TOP} {SWALLOW_MISSES} {prelude}") }),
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

    /// On a busy machine the page may move between the aim and the click. Such a click is swallowed, and made again.
    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        loop {
            self.eval(&format!("globalThis.aimed = {}; globalThis.missed = false", json!(selector)));
            self.hold(selector, |_| {});
            if self.eval("globalThis.aimed = null; globalThis.missed") != true {
                break;
            }
        }
    }

    /// Holds the mouse button down on an element while `meanwhile` runs.
    #[track_caller]
    pub fn hold(&mut self, selector: &str, meanwhile: impl FnOnce(&mut Self)) {
        let point = self.aim(selector);
        self.mouse("mousePressed", point, 1);
        meanwhile(self);
        self.mouse("mouseReleased", point, 1);
        self.mouse("mouseMoved", (0.0, 0.0), 0);
    }

    /// Clicks twice at the same place, slowly enough for the first click's action to be over.
    #[track_caller]
    pub fn double_click(&mut self, selector: &str) {
        let point = self.aim(selector);
        for count in [1, 2] {
            self.mouse("mousePressed", point, count);
            self.mouse("mouseReleased", point, count);
            std::thread::sleep(Duration::from_millis(120));
        }
        self.mouse("mouseMoved", (0.0, 0.0), 0);
    }

    #[track_caller]
    pub fn tap(&mut self, selector: &str) {
        self.send("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        let (x, y) = self.aim(selector);
        self.send(
            "Input.dispatchTouchEvent",
            json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }),
        );
        self.send("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    fn mouse(&mut self, kind: &str, (x, y): (f64, f64), count: u32) {
        let button = if count > 0 { "left" } else { "none" };
        let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": count });
        self.send("Input.dispatchMouseEvent", event);
        if kind == "mouseReleased" {
            self.last_click = Some((x, y, Instant::now()));
        }
    }

    /// The middle of an element. It retries until nothing covers that, and until the page's top has stopped moving it.
    #[track_caller]
    fn aim(&mut self, selector: &str) -> (f64, f64) {
        let aim = format!(
            "(() => {{ if (performance.now() - resizedAt < 550) return null;
               const target = $({}); target.scrollIntoView({{ block: 'center' }}); const box = target.getBoundingClientRect();
               const [x, y] = [box.x + box.width / 2, box.y + box.height / 2]; return target.contains(document.elementFromPoint(x, y)) || target.matches('.pawn, #hearth') ? [x, y] : null }})()",
            json!(selector)
        );
        eventually(selector, || {
            let (x, y): (f64, f64) = serde_json::from_value(self.eval(&aim)).ok()?;
            let is_too_soon = |(last_x, last_y, at): (f64, f64, Instant)| {
                (x - last_x).hypot(y - last_y) < 50.0 && at.elapsed() < CLICK_APART
            };
            (!self.last_click.is_some_and(is_too_soon)).then_some((x, y))
        })
    }

    pub fn reload(&mut self) {
        self.eval("globalThis.left = true");
        self.send("Page.reload", json!({}));
        self.wait("!globalThis.left && document.readyState === 'complete'");
    }

    #[track_caller]
    pub fn wait_for_value(&mut self, selector: &str, value: &str) {
        self.wait(&format!(
            "$({0}).checkVisibility() && $({0}).value === {1}",
            json!(selector),
            json!(value)
        ));
    }

    /// Waits until the whole element is on the screen, with nothing over its middle.
    #[track_caller]
    pub fn wait_in_sight(&mut self, selector: &str) {
        self.wait(&format!(
            "(() => {{ const target = $({}); const box = target.getBoundingClientRect();
               return box.top >= 0 && box.bottom <= innerHeight && target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) }})()",
            json!(selector)
        ));
    }

    /// Replaces a field's text.
    #[track_caller]
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.eval("document.activeElement.select()");
        self.type_text(text);
    }

    /// Picks an option of a list.
    #[track_caller]
    pub fn select(&mut self, selector: &str, value: &str) {
        let (list, value) = (json!(selector), json!(value));
        // In one step, since a page that redraws between the choice and its events would undo it.
        self.wait(&format!(
            "$({list}).checkVisibility() && ($({list}).value = {value}) === $({list}).value &&
            ['input', 'change'].every((kind) => $({list}).dispatchEvent(new Event(kind, {{ bubbles: true }})))"
        ));
    }

    pub fn choose_files(&mut self, selector: &str, files: &[impl serde::Serialize]) {
        let field = self.send("Runtime.evaluate", json!({ "expression": format!("$({})", json!(selector)) }));
        self.send(
            "DOM.setFileInputFiles",
            json!({ "objectId": field["result"]["objectId"], "files": files }),
        );
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.eval(&format!(
            "(() => {{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([new Uint8Array({})], {}));
               document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true, cancelable: true }})) }})()",
            json!(bytes),
            json!(name)
        ));
    }

    /// Fails if axe-core finds anything but a minor fault, or if the page is wider than the screen.
    #[track_caller]
    pub fn assert_accessible(&mut self, what: &str) {
        if self.eval("typeof axe") == "undefined" {
            let axe = std::fs::read_to_string(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/web/node_modules/axe-core/axe.min.js"
            ));
            self.eval(&axe.expect("axe-core is missing; scripts/test installs it"));
        }
        let findings = self.eval("axe.run({ iframes: false }).then((run) => run.violations.filter((v) => v.impact !== 'minor').map((v) => [v.id, v.nodes.map((n) => n.target)]))");
        let fits = self
            .eval("document.documentElement.scrollWidth")
            .as_u64()
            .is_some_and(|width| width <= self.width.into());
        assert_eq!((findings, fits), (json!([]), true), "{what}, {} wide", self.width);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send("Input.insertText", json!({ "text": text }));
    }

    /// `key` may start with `Alt+`.
    pub fn press(&mut self, key: &str) {
        let (modifiers, key) = key.strip_prefix("Alt+").map_or((0, key), |key| (1, key));
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            "Escape" => (27, ""),
            "ArrowLeft" => (37, ""),
            "ArrowDown" => (40, ""),
            letter => (letter.to_uppercase().as_bytes()[0], if modifiers == 0 { letter } else { "" }),
        };
        self.send(
            "Input.dispatchKeyEvent",
            json!({ "type": "keyDown", "key": key, "code": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers }),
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

    /// Overlooks the console's notes on calls that were refused or unanswered, which some tests provoke. It lasts, since a
    /// page goes on calling a daemon that has stopped.
    pub fn allow_failed_calls(&mut self) {
        self.allows_failed_calls = true;
    }

    /// What the console has shown as errors since the last call.
    pub fn take_errors(&mut self) -> Vec<String> {
        self.eval("0");
        if self.allows_failed_calls {
            self.errors.retain(|error| {
                !error.contains("Failed to load resource") && !error.contains("WebSocket connection")
            });
        }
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
