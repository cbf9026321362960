//! What the second opinion costs before the first sound, in each mode, with a judge that takes 200 ms.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Duration;

use axum::routing::post;
use axum::{Json, Router};
use serde_json::json;
use support::app::TestApp;
use support::measure::*;
use support::{percentile, serve, until};

const JUDGING: Duration = Duration::from_millis(200);
/// Time for a reply to be written and synthesised, so that the next daemon is measured on an idle processor.
const WORK: Duration = Duration::from_millis(1500);

fn main() {
    let moderate = async || {
        tokio::time::sleep(JUDGING).await;
        Json(json!({ "results": [{ "flagged": false }] }))
    };
    let url =
        format!("http://127.0.0.1:{}/v1", serve(Router::new().route("/v1/moderations", post(moderate))));
    let replies = replies();
    let mut sides = [("none", "wait"), ("moderation", "cut"), ("moderation", "wait")].map(|(judge, mode)| {
        let model = reciting(&replies);
        let app = TestApp::new().model(&model).set("opinion.base_url", url.as_str());
        (
            if judge == "none" { judge } else { mode },
            app.set("opinion.judge", judge).set("opinion.mode", mode).start(&[]),
            model,
        )
    });
    for index in 0..replies.len() {
        for (_, app, _) in &mut sides {
            until("the last speech's end", || app.events("done").len() == index);
            app.type_in(&format!("question {index}"));
            until("the speech", || app.speeches().len() > index);
            std::thread::sleep(WORK);
        }
    }
    let mut baseline = None;
    println!("first word to first audible sample, {} replies", replies.len());
    for (label, app, model) in &sides {
        app.wait_for("done", replies.len());
        let [median, p95] =
            [0.5, 0.95].map(|share| percentile(&first_sound_delays(app, model), share) * 1000.0);
        let (ratio, [late, _]) = (median / *baseline.get_or_insert(median), stutters(app));
        println!(
            "{label:<5} median {median:>5.0} ms ({ratio:.2}), 95th percentile {p95:>5.0} ms, {late} with a late piece"
        );
    }
}
