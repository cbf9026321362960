//! Kokoro beside Piper, on the same replies: how fast each speaks. It leaves their clips for `read_back.py`.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::Path;
use std::time::Instant;

use support::measure::replies;
use support::speech::{Speaker, kokoro, seconds_of, silence, write_wav};

fn main() {
    let replies = replies();
    let clips = Path::new(env!("CARGO_TARGET_TMPDIR")).join("voices");
    let _absent = std::fs::remove_dir_all(&clips);
    let mut pipers_pace = None;
    for (label, name) in [("piper", "en_US-john-medium".to_owned()), ("kokoro", kokoro("af_heart"))] {
        std::fs::create_dir_all(clips.join(label)).unwrap();
        let (speaker, started) = (Speaker::new(&name, 1.0), Instant::now());
        let sounds: Vec<Vec<f32>> = replies.iter().map(|reply| speaker.say(reply)).collect();
        let pace =
            sounds.iter().map(|sound| seconds_of(sound)).sum::<f64>() / started.elapsed().as_secs_f64();
        let ratio = pace / *pipers_pace.get_or_insert(pace);
        println!("{label}: {pace:.2} s of speech each second, {ratio:.2} of Piper's");
        for (index, sound) in sounds.into_iter().enumerate() {
            write_wav(
                &clips.join(format!("{label}/{index}.wav")),
                &[silence(0.25), sound, silence(0.25)].concat(),
            );
        }
    }
    std::fs::write(clips.join("replies.txt"), replies.join("\n")).unwrap();
}
