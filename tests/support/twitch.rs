//! Twitch's OAuth and Helix servers, with its chat and EventSub beside them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::MutexGuard;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use super::app::TestApp;
use super::eventsub::{self, Sessions};
use super::irc::{Irc, fresh_id, user_id};
use super::{Shared, serve};

pub const CLIENT_ID: &str = "testclient";

#[derive(Default)]
pub struct World {
    pub account: String,
    pub scopes: Vec<String>,
    pub online: bool,
    /// Every token ever issued, and those that still work.
    pub issued: Vec<String>,
    pub valid: HashSet<String>,
    /// How many tries at each of these still fail.
    pub pending_polls: usize,
    pub failing_refreshes: usize,
    pub rate_limited_calls: usize,
    pub unlisted_clip_polls: usize,
    /// Subscription types, with the status that refuses them.
    pub refused: HashMap<&'static str, u16>,
    pub refreshes: usize,
    /// Each Helix call that succeeded: `POST chat/shoutouts?…`, and its body.
    pub calls: Vec<(String, Value)>,
    /// Where the daemon keeps its login, and whether a token was ever used before it was there.
    pub login_file: PathBuf,
    pub used_before_saved: bool,
}

#[derive(Clone)]
pub struct Twitch {
    pub port: u16,
    pub irc: Irc,
    pub events: Sessions,
    world: Shared<World>,
}

fn error(status: u16, message: &str) -> Response {
    let code = StatusCode::from_u16(status).unwrap();
    (code, Json(json!({ "error": code.canonical_reason(), "status": status, "message": message })))
        .into_response()
}

fn data(status: u16, items: Vec<Value>) -> Response {
    (
        StatusCode::from_u16(status).unwrap(),
        Json(json!({ "data": items, "total": 1, "total_cost": 0, "max_total_cost": 10 })),
    )
        .into_response()
}

impl Twitch {
    pub fn start() -> Self {
        let world = Shared::new(World { account: "demo".into(), online: true, ..World::default() }.into());
        let mut twitch = Self { port: 0, irc: Irc::start(), events: Sessions::default(), world };
        let tokens = twitch.world.clone();
        twitch.irc.check_tokens(move |token| tokens.lock().unwrap().valid.contains(token));
        let socket = get(eventsub::upgrade).with_state(twitch.events.clone());
        twitch.port = serve(Router::new().route("/ws", socket).fallback(respond).with_state(twitch.clone()));
        twitch
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    pub fn socket_url(&self) -> String {
        format!("ws://127.0.0.1:{}/ws", self.port)
    }

    pub fn point(&self, app: TestApp) -> TestApp {
        self.world().login_file = app.path("data/twitch-login.json");
        app.set("twitch.client_id", CLIENT_ID)
            .set("twitch.irc_url", self.irc.url())
            .set("twitch.eventsub_url", self.socket_url())
            .set("twitch.helix_url", format!("http://127.0.0.1:{}/helix", self.port))
            .set("twitch.auth_url", format!("http://127.0.0.1:{}/oauth2", self.port))
    }

    pub fn log_in(&self, app: TestApp) -> TestApp {
        let app = self.point(app);
        let (status, printed) = app.run(&["login"]);
        assert_eq!(status, 0, "{printed}");
        app
    }

    /// Logs in, runs, and waits until chat and events are both connected.
    pub fn on_air(&self, app: TestApp) -> TestApp {
        let app = self.log_in(app).start(&["run", "--channel", "demo"]);
        app.wait_for("connected", 2);
        app
    }

    pub fn expire_access_tokens(&self) {
        self.world().valid.retain(|token| !token.starts_with("access"));
    }

    pub fn calls(&self, start: &str) -> Vec<(String, Value)> {
        self.world().calls.iter().filter(|(call, _)| call.starts_with(start)).cloned().collect()
    }
}

impl World {
    fn issue(&mut self) -> Response {
        let pair = ["access", "refresh"].map(|kind| format!("{kind}{:016x}", fastrand::u64(..)));
        self.issued.extend(pair.clone());
        self.valid.extend(pair.clone());
        Json(json!({ "access_token": pair[0], "refresh_token": pair[1], "expires_in": 14_000, "scope": self.scopes, "token_type": "bearer" })).into_response()
    }

    fn oauth(&mut self, path: &str, given: &HashMap<String, String>, token: &str) -> Response {
        let countdown = |count: &mut usize| std::mem::replace(count, count.saturating_sub(1)) > 0;
        match path {
            "validate" if self.valid.contains(token) => {
                let (login, scopes) = (&self.account, &self.scopes);
                Json(json!({ "client_id": CLIENT_ID, "login": login, "user_id": user_id(login), "scopes": scopes, "expires_in": 14_000 })).into_response()
            }
            "validate" => error(401, "invalid access token"),
            _ if given["client_id"] != CLIENT_ID => error(400, "invalid client"),
            "device" => {
                self.scopes = given["scopes"].split(' ').map(str::to_owned).collect();
                let address = "https://www.twitch.tv/activate?device-code=ABCDEFGH";
                Json(json!({ "device_code": "devicecode", "user_code": "ABCDEFGH", "verification_uri": address, "interval": 0, "expires_in": 1800 })).into_response()
            }
            "revoke" => {
                self.valid.retain(|_| !given["token"].starts_with("access"));
                StatusCode::OK.into_response()
            }
            _ if given["grant_type"] != "refresh_token" && countdown(&mut self.pending_polls) => {
                error(400, "authorization_pending")
            }
            _ if given["grant_type"] != "refresh_token" => self.issue(),
            _ if countdown(&mut self.failing_refreshes) => error(503, "try later"),
            _ if self.valid.remove(&given["refresh_token"]) => {
                self.refreshes += 1;
                self.issue()
            }
            _ => error(400, "Invalid refresh token"),
        }
    }

    fn helix(
        &mut self,
        twitch: &Twitch,
        call: &str,
        given: &HashMap<String, String>,
        body: &Value,
    ) -> Response {
        let lacks = |scope: &str| !self.scopes.iter().any(|granted| granted == scope);
        match call {
            "POST eventsub/subscriptions" => {
                let topic = body["type"].as_str().unwrap();
                let version = if ["channel.follow", "channel.update"].contains(&topic) { "2" } else { "1" };
                match self.refused.get(topic) {
                    Some(&status) => error(status, "refused"),
                    None if body["version"] != version
                        || !body["condition"].to_string().contains(&user_id("demo")) =>
                    {
                        error(400, "invalid")
                    }
                    None if eventsub::scope(topic).is_some_and(lacks) => {
                        error(403, "subscription missing proper authorization")
                    }
                    None => match twitch
                        .events
                        .subscribe(body["transport"]["session_id"].as_str().unwrap(), topic)
                    {
                        202 => data(202, vec![body.clone()]),
                        status => error(status, "no such session, or already subscribed"),
                    },
                }
            }
            "GET users" => data(200, vec![json!({ "id": user_id(&given["login"]) })]),
            "GET channels" if given["broadcaster_id"] == user_id("demo") => {
                data(200, vec![json!({ "title": "Soon", "game_name": "Just Chatting" })])
            }
            "GET channels" => data(200, vec![json!({ "title": "Blitz all night", "game_name": "Chess" })]),
            "GET streams" => {
                let started =
                    jiff::Timestamp::from_second(jiff::Timestamp::now().as_second() - 5400).unwrap();
                data(200, Vec::from_iter(self.online.then(|| json!({ "title": "Late night talk", "game_name": "Just Chatting", "started_at": started }))))
            }
            "POST chat/messages" if !lacks("user:write:chat") => {
                twitch.irc.chat(&self.account, &format!("@someone {}", body["message"].as_str().unwrap()));
                data(200, vec![json!({ "message_id": fresh_id(), "is_sent": true })])
            }
            "POST chat/shoutouts" if !lacks("moderator:manage:shoutouts") => {
                StatusCode::NO_CONTENT.into_response()
            }
            "POST streams/markers" if !lacks("channel:manage:broadcast") => {
                data(200, vec![json!({ "id": "1" })])
            }
            "PATCH channels" if !lacks("channel:manage:broadcast") => StatusCode::NO_CONTENT.into_response(),
            "POST clips" if !lacks("clips:edit") => data(202, vec![json!({ "id": "FineClip" })]),
            "GET clips" if self.unlisted_clip_polls > 0 => {
                self.unlisted_clip_polls -= 1;
                data(200, Vec::new())
            }
            "GET clips" => {
                data(200, vec![json!({ "url": format!("https://clips.twitch.tv/{}", given["id"]) })])
            }
            _ => error(401, "Missing scope"),
        }
    }
}

async fn respond(
    State(twitch): State<Twitch>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let query = uri.query().unwrap_or_default();
    let given: HashMap<String, String> =
        url::form_urlencoded::parse(format!("{query}&{body}").as_bytes()).into_owned().collect();
    let authorization = headers.get("authorization").map_or("", |value| value.to_str().unwrap());
    if let Some(path) = uri.path().strip_prefix("/oauth2/") {
        // This delay lets two unsynchronised token refreshes overlap, so that a test can catch them.
        tokio::time::sleep(Duration::from_millis(50)).await;
        return twitch.world().oauth(path, &given, authorization.trim_start_matches("OAuth "));
    }
    let (mut world, token) = (twitch.world(), authorization.trim_start_matches("Bearer "));
    if !world.valid.contains(token) || headers["client-id"] != CLIENT_ID {
        return error(401, &format!("Invalid OAuth token {token}"));
    }
    world.used_before_saved |=
        !std::fs::read_to_string(&world.login_file).unwrap_or_default().contains(token);
    if world.rate_limited_calls > 0 {
        world.rate_limited_calls -= 1;
        let reset = (jiff::Timestamp::now().as_second() + 1).to_string();
        return (
            [("ratelimit-remaining", "0".to_owned()), ("ratelimit-reset", reset)],
            error(429, "Too Many Requests"),
        )
            .into_response();
    }
    let (call, body) = (
        format!("{method} {}", uri.path().trim_start_matches("/helix/")),
        serde_json::from_str(&body).unwrap_or_default(),
    );
    let response = world.helix(&twitch, &call, &given, &body);
    world.calls.extend(response.status().is_success().then(|| (format!("{call}?{query}"), body)));
    response
}
