//! Pictures of the game, from a file and from an address. Those from a real OBS are in `obs.rs`.

use axum::Router;
use axum::routing::get;
use base64::prelude::*;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::app::*;
use crate::support::browser::Page;
use crate::support::model::*;
use crate::support::{serve, until};

fn png(colour: [u8; 3]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    RgbImage::from_pixel(960, 540, Rgb(colour)).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The width of each picture in a request, and which of red, green and blue is the strongest at its centre.
pub fn pictures(request: &Value) -> Vec<(u32, usize)> {
    let parts = request["messages"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|message| message["content"].as_array())
        .flatten();
    let describe = |address: &str| {
        let jpeg = BASE64_STANDARD.decode(address.strip_prefix("data:image/jpeg;base64,").unwrap()).unwrap();
        let picture = image::load_from_memory(&jpeg).unwrap().to_rgb8();
        let centre = picture.get_pixel(picture.width() / 2, picture.height() / 2);
        (picture.width(), (0..3).max_by_key(|channel| centre[*channel]).unwrap())
    };
    parts.filter_map(|part| part["image_url"]["url"].as_str()).map(describe).collect()
}

pub fn ask(app: &TestApp, question: &str) {
    let done = app.events("done").len();
    app.order("chat", json!({ "text": format!("Nina: {question}") }));
    app.wait_for("done", done + 1);
}

#[test]
fn a_file_is_read_afresh_and_the_control_room_shows_what_went_where() {
    let model = Model::talkative();
    let app = TestApp::new().model(&model).set("vision.source", "game.png").start(&[]);
    ask(&app, "what boss is this?");
    assert!(app.wait_for_fault("vision").contains("there is no file"));
    for (colour, question) in [([200, 0, 0], "what level is this?"), ([0, 0, 200], "what map is this?")] {
        app.write("game.png", png(colour));
        ask(&app, question);
    }
    ask(&app, "do you like tea?");
    assert_eq!(
        Vec::from_iter(model.turns().iter().map(pictures)),
        [vec![], vec![(768, 0)], vec![(768, 2)], vec![]]
    );
    assert!(model.turns().iter().all(|request| !request.to_string().to_lowercase().contains("lounge")));
    let mut page = Page::open(&format!("{}#token={}", app.url("/control"), app.token()), (1400, 900), "");
    page.wait_for_text("#picture-about", &model.url);
    page.wait("$('#picture').naturalWidth === 768");
}

#[test]
fn a_separate_model_describes_an_address_and_the_host_reads_its_words() {
    let (host, eyes) =
        (Model::talkative(), Model::with(|_| says("A green dragon guards a bridge. Behind it there")));
    let port = serve(Router::new().route("/shot", get(async || png([0, 200, 0]))));
    let app = TestApp::new().model(&host).set("vision.base_url", eyes.url.as_str());
    let app = app.set("vision.source", format!("http://127.0.0.1:{port}/shot")).start(&[]);
    ask(&app, "what boss is this?");
    let (seen, turn) = (eyes.requests.lock().unwrap()[0].clone(), &host.turns()[0]);
    assert_eq!((pictures(&seen), pictures(turn)), (vec![(768, 1)], vec![]));
    assert!(
        seen.to_string().contains("what boss is this?")
            && prompt(turn).contains("\"A green dragon guards a bridge.\"")
    );
}

#[test]
fn a_server_that_refuses_pictures_is_reported_once_and_sent_no_more() {
    let mut count = 0;
    let model = Model::with(move |request| {
        count += 1;
        match pictures(request).len() {
            0 => says(&format!("[to: 1] Reply {count}.")),
            _ => Answer::Status(500, json!({ "error": { "message": "image input is not supported" } })),
        }
    });
    let app = TestApp::new().model(&model).set("vision.source", "game.png");
    app.write("game.png", png([200, 0, 0]));
    let app = app.start(&[]);
    ask(&app, "what boss is this?");
    ask(&app, "what level is this?");
    assert_eq!(
        (app.column("fault", "part"), model.turns().iter().flat_map(pictures).count()),
        (vec!["vision".to_owned()], 1)
    );
}

#[test]
fn a_glance_is_sent_only_when_the_picture_has_changed() {
    let model = Model::talkative();
    let colour = crate::support::Shared::new(([200, 0, 0], 0).into());
    let shown = colour.clone();
    let shot = move || {
        let (colour, reads) = &mut *shown.lock().unwrap();
        *reads += 1;
        std::future::ready(png([colour[0] + *reads % 2, colour[1], colour[2]]))
    };
    let source = format!("http://127.0.0.1:{}/", serve(Router::new().route("/", get(shot))));
    let app = TestApp::new().model(&model).set("vision.source", source).set("vision.every_s", 0.2).start(&[]);
    until("three glances", || colour.lock().unwrap().1 >= 3);
    colour.lock().unwrap().0 = [0, 0, 200];
    app.wait_for("done", 2);
    assert_eq!(Vec::from_iter(model.turns().iter().flat_map(pictures)), [(768, 0), (768, 2)]);
}
