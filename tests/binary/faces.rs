//! A 3D face on the stage, and the vowels that move its mouth.

use antenne::domain::SAMPLE_RATE;
use antenne::stage::vowels::shape_of;
use serde_json::json;

use crate::support::app::TestApp;
use crate::support::browser::Page;
use crate::support::model::*;
use crate::support::speech::{Speaker, loudness};
use crate::support::{until, vrm};

/// `patch(channel)` measures the model's patch of one pure colour, in shares of the picture.
const MEASURE: &str = "const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) { return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true }) };
    globalThis.patch = (channel) => {
        const size = 240, copy = new OffscreenCanvas(size, size).getContext('2d');
        copy.drawImage($('#avatar canvas'), 0, 0, size, size);
        const { data } = copy.getImageData(0, 0, size, size), xs = [], ys = [];
        for (let at = 0; at < size * size; at++) {
            if ([0, 1, 2].every((one) => (one === channel ? data[4 * at + one] > 120 : data[4 * at + one] < 40))) xs.push(at % size), ys.push(at / size);
        }
        const span = (values) => (values.length ? Math.max(...values) - Math.min(...values) : 0) / size;
        return { width: span(xs), height: span(ys), top: Math.min(...ys) / size };
    };
    globalThis.seen = new Set();
    setInterval(() => {
        if (!$('#avatar canvas')) return;
        const mouth = patch(0);
        if (mouth.height > 0.04 && mouth.width < 0.07) seen.add('ah');
        if (mouth.width > 0.08 && mouth.height < 0.035) seen.add('ee');
        if (patch(1).width > 0) seen.add('happy');
    }, 100);";

#[test]
fn a_model_of_either_version_rests_smiles_and_shapes_its_vowels() {
    let mut turn = 0;
    let model = Model::with(move |_| {
        turn += 1;
        says(&format!(
            "[to: all | attitude: {}] Ah, far {turn}. See, bee, tea {turn}.",
            if turn % 2 == 0 { "happy" } else { "calm" }
        ))
    });
    let mut app = TestApp::new().model(&model).set("voice.speed", 0.7).start(&[]);
    let mut page = Page::open(&app.url("/stage"), (640, 360), MEASURE);
    page.wait("$('#gaston')");
    let has_three = "performance.getEntriesByType('resource').some((file) => file.name.includes('three'))";
    assert_eq!(page.eval(has_three), false);

    for (file, is_new) in [("new.vrm", true), ("old.VRM", false)] {
        app.write(file, vrm::model(is_new, 8));
        page.eval("$('#avatar canvas')?.remove(); seen.clear()");
        app.reconfigure("stage.avatar", file);
        // In a T-pose the hands would be out of the picture, and with the wrong sign they would be above the head.
        page.wait("$('#avatar canvas') && patch(2).width > 0.3 && patch(2).top > 0.75");
        until("the vowels and the smile", || {
            let spoken = app.events("done").len();
            app.order("direct", json!({ "text": "Say your vowels." }));
            until("the speech", || {
                app.events("done").len() > spoken || app.order("status", json!({}))["activity"] == "idle"
            });
            page.eval("seen.size") == 3
        });
        page.shoot(file);
        app.order("interrupt", json!({}));
        page.wait("patch(0).height < 0.02 && patch(1).width === 0");
    }
    assert_eq!(page.eval(has_three), true);
    assert!(prompt(&model.turns().pop().unwrap()).contains("Attitudes: calm, animated, happy."));

    app.write("broken.vrm", "hello");
    let (status, refusal) = app.api("set", json!({ "key": "stage.avatar", "value": "broken.vrm" }));
    assert!(status == 422 && refusal.to_string().contains("not a VRM model"), "{refusal}");
}

#[test]
fn the_mouth_takes_each_vowels_shape_for_a_man_and_a_woman() {
    for voice in ["en_US-john-medium", "en_US-ljspeech-medium"] {
        let speaker = Speaker::new(voice, 0.8);
        for (shape, words) in [
            (0, "Pa, hot, top, ha, pot."),
            (1, "Bee, tea, key, peak, heat."),
            (3, "Bed, head, pet, deck, said."),
            (4, "Bore, pour, door, four, core."),
        ] {
            let sound = speaker.say(words);
            let packets = sound
                .chunks_exact(SAMPLE_RATE as usize / 25)
                .filter(|packet| loudness(packet) > loudness(&sound));
            let mut counts = [0; 5];
            packets.for_each(|packet| counts[usize::from(shape_of(packet))] += 1);
            assert_eq!(counts.iter().max(), Some(&counts[shape]), "{voice}, {words}: {counts:?}");
        }
    }
}
