//! Searching and browsing, against sites on loopback.

use std::collections::HashMap;

use axum::extract::{Query, Request};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::stage_page::stage;
use crate::support::app::*;
use crate::support::model::*;
use crate::support::{Shared, children, eventually, kill, serve, until};

const FACT: &str = "The last keeper owned a goat named Pascale.";

fn article() -> Html<String> {
    let section = |number| {
        format!(
            "<h2>Year {number}</h2><p>{}</p>",
            "The lamp was lit at dusk, the log was written up, and the sea went on as before. ".repeat(7)
        )
    };
    Html(format!(
        "<!doctype html><title>The lighthouse</title><body style='font: 19px/1.5 serif; margin: 30px'><h1>The lighthouse</h1>{}<p>{FACT} <a href='/goats'>More on goats</a></p>",
        (1..25).map(section).collect::<String>()
    ))
}

/// A small Wikipedia, with these pages besides.
pub fn site(pages: Router) -> (TestApp, String) {
    let hits = json!({ "query": { "search": [{ "title": "The lighthouse", "snippet": "A <span>tower</span> &amp; a lamp" }] } });
    let port =
        serve(pages.route("/w/api.php", get(Json(hits))).route("/wiki/The_lighthouse", get(article())));
    let url = format!("http://127.0.0.1:{port}");
    (
        TestApp::new()
            .set("search.provider", "wikipedia")
            .set("search.url", url.as_str())
            .set("browse.allow", vec![format!("127.0.0.1:{port}")]),
        url,
    )
}

fn open(app: &TestApp, url: String) -> (u16, String) {
    let (status, answer) = app.api("tool", json!({ "name": "open_page", "arguments": { "url": url } }));
    (status, answer.to_string())
}

#[test]
fn in_one_turn_he_searches_opens_scrolls_and_tells_what_was_far_down() {
    for (browser, drawn) in [(Value::Null, "img"), (json!("none"), "p")] {
        let model = Model::with(|request| match last_result(request) {
            _ if request["stream"] != true => says(""),
            result if result.is_empty() => calls("search", json!({ "query": "lighthouse" })),
            result if result.contains("A tower & a lamp") => {
                calls("open_page", json!({ "url": result.split('"').find(|part| part.starts_with("http")) }))
            }
            result if result.contains(FACT) && result.contains("/goats") => says(
                "[to: 1 | attitude: animated] A goat named Pascale! That is what the page says, right down at the very bottom, and I believe every word of it.",
            ),
            _ => calls("scroll_page", json!({ "direction": "down", "find": "last keeper" })),
        });
        let mut app = site(Router::new()).0.model(&model).set("browse.chromium", browser).start(&[]);
        let mut page = stage(&app, "", "");
        app.type_in("Nina: what did the last keeper own?");
        page.wait(&format!("!$('#page').hidden && $('#sheet {drawn}') && $('#page-title').innerText === 'The lighthouse' && $('#sheet').getBoundingClientRect().top < -1000"));
        page.shoot(&format!("page-{drawn}"));
        app.wait_for("done", 1);
        let turns = model.turns();
        assert_eq!(app.column("tool", "name"), ["search", "open_page", "scroll_page"]);
        assert_eq!(
            [1, 2].map(|round| offered(&turns[round]).contains(&"scroll_page".to_owned())),
            [false, true]
        );
        assert!(!prompt(&turns[2]).contains("Pascale") && app.speeches()[0].contains("Pascale"));
        until("no browser", || children(app.pid(), "chrom").is_empty());
        app.order("tool", json!({ "name": "close_page" }));
        page.wait("$('#page').hidden");
    }
}

#[test]
fn nothing_on_a_page_reaches_an_unlisted_server() {
    let (listener, port) = crate::support::listen();
    let reached = Shared::new(0.into());
    let count = reached.clone();
    crate::support::RUNTIME.spawn(async move {
        while listener.accept().await.is_ok() {
            *count.lock().unwrap() += 1;
        }
    });
    let other = format!("http://127.0.0.1:{port}");
    let busy = format!(
        "<p>Plain words.</p><link rel=preconnect href={other}><link rel=stylesheet href={other}/s><img src={other}/i><img src=/away><iframe src={other}/f></iframe><iframe src=/away></iframe>
         <script>alert(1); open('{other}/w'); fetch('{other}/x'); navigator.sendBeacon('{other}/b'); new WebSocket('ws://127.0.0.1:{port}'); document.write('<p>Scripts ran.</p>')</script>"
    );
    let pages = Router::new()
        .route("/busy", get(Html(busy)))
        .route("/away", get(Redirect::temporary(&other)))
        .route("/leaves", get(Html(format!("<script>location = '{other}'</script>"))))
        .route("/rude", get(Html("<p>Fine.</p><p style='margin-top: 3000px'>A spoiler.</p>")))
        .route("/file", get(([("content-type", "application/zip")], "PK")));
    let (app, url) = site(pages);
    let app = app.set("guards.blocked_terms", vec!["spoiler"]).start(&[]);
    let (status, report) = open(&app, format!("{url}/busy"));
    assert!(status == 200 && report.contains("Plain words. Scripts ran."), "{report}");
    for (path, why) in [
        ("away", "not among the allowed"),
        ("leaves", "page"),
        ("rude", "may not be shown"),
        ("file", "not a web page"),
    ] {
        let (status, refusal) = open(&app, format!("{url}/{path}"));
        assert!(status == 422 && refusal.contains(why), "{path}: {refusal}");
    }
    assert_eq!((open(&app, other).0, *reached.lock().unwrap(), app.events("page").len()), (422, 0, 1));
}

#[test]
fn a_hung_page_and_a_killed_browser_each_cost_one_call_and_an_interrupt_cancels() {
    let asked = Shared::new(0.into());
    let count = asked.clone();
    let stall = move || {
        *count.lock().unwrap() += 1;
        std::future::pending::<()>()
    };
    let (app, url) = site(Router::new().route("/stall", get(stall)).route(
        "/spin",
        get(Html("<img src=/stall><script>onload = () => { for (;;); }; setTimeout(onload, 1500)</script>")),
    ));
    let opens = |path: &str| calls("open_page", json!({ "url": format!("{url}/{path}") }));
    let model = Model::scripted([
        opens("stall"),
        says("[to: 1] Too slow."),
        opens("spin"),
        opens("wiki/The_lighthouse"),
        says("[to: 1] There it is."),
        opens("spin"),
    ]);
    let mut app = app.model(&model).set("tools.timeout_s", 0.5).start(&[]);
    app.type_in("first");
    app.wait_for("done", 1);
    app.order("set", json!({ "key": "tools.timeout_s", "value": 600 }));
    app.type_in("second");
    until("the page's picture", || *asked.lock().unwrap() == 2);
    kill(eventually("the browser", || children(app.pid(), "chrom").pop()));
    app.wait_for("done", 2);
    assert_eq!(app.column("tool", "ok"), ["false", "false", "true"]);

    app.type_in("third");
    until("the page's picture", || *asked.lock().unwrap() == 3);
    assert_eq!(app.order("status", json!({}))["detail"], "using a tool");
    app.order("interrupt", json!({}));
    until("no browser", || children(app.pid(), "chrom").is_empty());
    assert_eq!(app.events("tool").len(), 3);
}

#[test]
fn each_search_service_is_asked_its_own_way_and_left_alone_when_it_says_so() {
    let seen = Shared::<Vec<(String, HeaderMap)>>::default();
    let log = seen.clone();
    let answer = move |Query(query): Query<HashMap<String, String>>, request: Request| {
        log.lock().unwrap().push((request.uri().to_string(), request.headers().clone()));
        let hits = json!([{ "title": "Goats", "url": "https://goats.example/", "content": "They climb.", "description": "They <strong>climb</strong>." }]);
        std::future::ready(match query["q"].as_str() {
            "nothing" => Json(json!({ "results": [] })).into_response(),
            "again" => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "600")]).into_response(),
            _ => Json(json!({ "results": hits, "web": { "results": hits } })).into_response(),
        })
    };
    let url = format!("http://127.0.0.1:{}", serve(Router::new().fallback(answer)));
    let app = TestApp::new()
        .env("BRAVE_API_KEY", "key")
        .set("search.url", url)
        .set("search.contact", "me@studio.example")
        .start(&[]);
    let search = |query: &str| {
        app.api("tool", json!({ "name": "search", "arguments": { "query": query, "page": 2 } })).1.to_string()
    };
    for (provider, start, paged, key) in
        [("searxng", "/search?", "pageno=2", None), ("brave", "/res/v1/web/search?", "offset=1", Some("key"))]
    {
        app.order("set", json!({ "key": "search.provider", "value": provider }));
        let found = search("goats & co");
        assert!(found.contains("They climb.") && found.contains("https://goats.example/"), "{found}");
        let (uri, headers) = seen.lock().unwrap().pop().unwrap();
        assert!(uri.starts_with(start) && uri.contains(paged) && uri.contains("goats+%26+co"), "{uri}");
        assert_eq!(headers.get("x-subscription-token").map(|key| key.to_str().unwrap()), key);
        assert!(headers["user-agent"].to_str().unwrap().ends_with("(me@studio.example)"));
    }
    assert!(search("nothing").contains("Nothing was found") && search("again").contains("too many requests"));
    assert!(search("goats").contains("asked for a rest") && seen.lock().unwrap().len() == 2);
}

#[test]
fn a_page_that_scrolls_in_a_box_scrolls_and_a_wide_one_fits() {
    let text = article().0.split_once("</h1>").unwrap().1.to_owned();
    let boxed = format!(
        "<!doctype html><body style='margin: 0; height: 100vh; overflow: hidden'><main style='position: fixed; inset: 40px 0 0; overflow-y: auto'>{text}</main>"
    );
    let wide = "<!doctype html><body style='margin: 0'><div style='width: 1200px; height: 900px; box-sizing: border-box; border-right: 40px solid red; font: 20px serif'>A page as wide as an old desktop.</div>";
    let busy = (StatusCode::TOO_MANY_REQUESTS, "");
    let (app, url) = site(
        Router::new()
            .route("/boxed", get(Html(boxed)))
            .route("/wide", get(Html(wide)))
            .route("/busy", get(busy)),
    );
    let app = app.start(&[]);
    let mut page = stage(&app, "", "");

    let (_, report) = open(&app, format!("{url}/boxed"));
    assert!(report.contains("Year 1") && !report.contains(FACT), "{report}");
    let scroll =
        json!({ "name": "scroll_page", "arguments": { "direction": "down", "find": "last keeper" } });
    assert!(app.order("tool", scroll)["report"].as_str().unwrap().contains(FACT));
    page.wait(
        "$('#sheet').getBoundingClientRect().top < -500 && $('#sheet').getBoundingClientRect().bottom > 100",
    );
    page.shoot("page-boxed");

    assert_eq!(open(&app, format!("{url}/wide")).0, 200);
    page.wait(
        "(() => { const strip = $('#sheet img'), pen = new OffscreenCanvas(strip.naturalWidth, 9).getContext('2d'); pen.drawImage(strip, 0, 0);
           const isRed = (x) => pen.getImageData(x, 5, 1, 1).data[0] > 200 && pen.getImageData(x, 5, 1, 1).data[1] < 80;
           return isRed(strip.naturalWidth - 10) && !isRed(strip.naturalWidth - 50) })()",
    );
    assert!(open(&app, format!("{url}/busy")).1.contains("search.contact"));
}
