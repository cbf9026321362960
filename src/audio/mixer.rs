//! Mixes speeches and music, one block at a time. It has no clock: whoever calls `render` sets the pace.
//! A speech arrives in pieces (a clause or a sentence), each followed by a pause called a breath.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use super::music::Music;
use crate::domain::{Playback, Sound, TurnId, duration_of, samples_in};

const FADE: Duration = Duration::from_millis(15);
/// Above this level peaks are rounded off instead of clipped.
const KNEE: f32 = 0.8;
/// After each speech in which the voice fell behind, a piece needs this much more of its sound before it starts.
const HEAD_START_STEP: Duration = Duration::from_millis(500);
const MAX_HEAD_START: Duration = Duration::from_millis(1500);
/// A paused speech goes on from the quietest moment within this time, so that it does not start in mid-word.
const REWIND: Duration = Duration::from_millis(350);
/// After a longer pause, listeners have lost the thread, and the piece is said again from its start.
const LONG_PAUSE: Duration = Duration::from_millis(2500);

pub enum Command {
    /// A speech being prepared. Dropping its receiver is what tells the voice to stop.
    Load(TurnId, Receiver<Sound>),
    Air(TurnId),
    Stop(TurnId),
    /// Holds the speech on the air, or lets it go on.
    Pause(TurnId, bool),
    /// Ends the speech with the piece of this index, or with the one under way if that is later.
    EndAfter(TurnId, usize),
    /// Pieces from this index on wait.
    Allow(TurnId, usize),
    Volume(f64),
    MusicVolume(f64),
    /// Plays a track, or with `None` stops the music.
    Music(Option<Receiver<Vec<f32>>>),
    /// A new value for `audio.output`. The output thread handles it, and the mixer ignores it.
    Output(String),
    /// Records the programme from now on. The output thread handles this one too.
    Record(super::Recorder),
}

#[derive(Default)]
struct Piece {
    samples: Vec<f32>,
    /// The pause after the piece, in samples. It is `None` until the whole piece has arrived.
    breath: Option<usize>,
}

struct QueuedSpeech {
    turn: TurnId,
    /// `None` once the voice has sent everything.
    sound: Option<Receiver<Sound>>,
    pieces: VecDeque<Piece>,
    index: usize,
    /// The position in the first of `pieces`.
    played: usize,
    breath_left: usize,
    /// Silence since the breath ended, which counts as a gap if another piece comes.
    waited: usize,
    gaps: usize,
    starving: bool,
    has_starved: bool,
    head_start: usize,
    underruns: u32,
    fade_left: Option<usize>,
    /// For how many samples the speech has been paused.
    paused: Option<usize>,
    last_piece: usize,
    allowed: usize,
}

pub struct Mixer {
    loaded: Vec<QueuedSpeech>,
    airing: Option<QueuedSpeech>,
    volume: f32,
    wanted_volume: f32,
    music: Music,
    head_start: Duration,
    /// The last block of the voice alone, which is what moves the mouth.
    pub voice: Vec<f32>,
}

impl Mixer {
    pub fn new(volume: f64) -> Self {
        let volume = volume as f32;
        Self {
            loaded: Vec::new(),
            airing: None,
            volume,
            wanted_volume: volume,
            music: Music::new(),
            head_start: Duration::ZERO,
            voice: Vec::new(),
        }
    }

    pub fn handle(&mut self, command: Command) {
        match command {
            Command::Load(turn, sound) => self.loaded.push(QueuedSpeech::new(turn, Some(sound))),
            Command::Air(turn) => {
                let loaded = self.loaded.extract_if(.., |speech| speech.turn == turn).next();
                let speech = loaded.unwrap_or_else(|| QueuedSpeech::new(turn, None));
                self.airing = Some(QueuedSpeech { head_start: samples_in(self.head_start), ..speech });
            }
            Command::Stop(turn) => {
                self.loaded.retain(|speech| speech.turn != turn);
                if let Some(speech) = self.airing.as_mut().filter(|speech| speech.turn == turn) {
                    speech.fade_left.get_or_insert(samples_in(FADE));
                }
            }
            Command::Pause(turn, is_paused) => {
                if let Some(speech) = self.airing.as_mut().filter(|speech| speech.turn == turn) {
                    speech.pause(is_paused);
                }
            }
            Command::EndAfter(turn, index) => {
                if let Some(speech) = &mut self.airing
                    && speech.turn == turn
                {
                    speech.last_piece = index;
                }
            }
            Command::Allow(turn, count) => {
                for speech in self.loaded.iter_mut().chain(&mut self.airing) {
                    if speech.turn == turn {
                        speech.allowed = count;
                    }
                }
            }
            Command::Volume(volume) => self.wanted_volume = volume as f32,
            Command::MusicVolume(volume) => self.music.volume = volume as f32,
            Command::Music(chunks) => self.music.play(chunks),
            Command::Output(_) | Command::Record(_) => {}
        }
    }

    /// Counts the device's underruns against the speech on air, since a listener hears them as its stutter.
    pub fn count_underruns(&mut self, count: u32) {
        if let Some(speech) = &mut self.airing {
            speech.underruns += count;
        }
    }

    pub fn render(&mut self, block: &mut [f32]) -> Vec<Playback> {
        block.fill(0.0);
        let mut reports = Vec::new();
        if let Some(speech) = self.airing.take_if(|speech| !speech.render(block, &mut reports)) {
            reports.push(speech.ending());
            if speech.has_starved {
                self.head_start = MAX_HEAD_START.min(self.head_start + HEAD_START_STEP);
            }
        }
        self.voice.clear();
        self.voice.extend(block.iter().map(|sample| sample * self.volume));
        self.music.add_to(block, self.airing.is_some());
        let step = (self.wanted_volume - self.volume) / block.len() as f32;
        for (at, sample) in block.iter_mut().enumerate() {
            *sample = limit(*sample * (self.volume + step * at as f32));
        }
        self.volume = self.wanted_volume;
        reports
    }
}

impl QueuedSpeech {
    fn new(turn: TurnId, sound: Option<Receiver<Sound>>) -> Self {
        Self {
            turn,
            sound,
            pieces: VecDeque::new(),
            index: 0,
            played: 0,
            breath_left: 0,
            waited: 0,
            gaps: 0,
            starving: false,
            has_starved: false,
            head_start: 0,
            underruns: 0,
            fade_left: None,
            paused: None,
            last_piece: usize::MAX,
            allowed: usize::MAX,
        }
    }

    fn receive(&mut self) {
        while let Some(sound) = &self.sound {
            match (sound.try_recv(), self.pieces.back_mut()) {
                (Ok(Sound::PieceStart), _) => self.pieces.push_back(Piece::default()),
                (Ok(Sound::Samples(samples)), Some(piece)) => piece.samples.extend(samples),
                (Ok(Sound::PieceEnd { breath }), Some(piece)) => piece.breath = Some(samples_in(breath)),
                (Ok(_), None) => {}
                (Err(TryRecvError::Disconnected), _) => self.sound = None,
                (Err(TryRecvError::Empty), _) => return,
            }
        }
    }

    /// Returns whether the speech goes on after this block.
    fn render(&mut self, block: &mut [f32], reports: &mut Vec<Playback>) -> bool {
        self.receive();
        for out in block {
            let between_pieces = self.played == 0;
            let gain = match &mut self.fade_left {
                Some(left) if *left == 0 || between_pieces => return false,
                Some(left) => {
                    *left -= 1;
                    *left as f32 / samples_in(FADE) as f32
                }
                None => 1.0,
            };
            if (self.pieces.is_empty() && self.sound.is_none())
                || (between_pieces && self.index > self.last_piece)
            {
                return false;
            }
            let pause_gain = self.paused.as_mut().map_or(1.0, |paused| {
                *paused += 1;
                if between_pieces { 0.0 } else { 1.0 - *paused as f32 / samples_in(FADE) as f32 }
            });
            if pause_gain > 0.0 {
                *out = gain * pause_gain * self.next_sample(reports);
            }
        }
        true
    }

    fn pause(&mut self, is_paused: bool) {
        if is_paused {
            self.paused.get_or_insert(0);
            return;
        }
        // A speech that is fading out must stay silent.
        let paused = self.paused.take_if(|_| self.fade_left.is_none());
        let (Some(paused), Some(piece), 1..) = (paused, self.pieces.front(), self.played) else { return };
        let step = samples_in(FADE);
        let loudness = |at: &usize| {
            piece.samples[*at..].iter().take(step).map(|sample| (sample.abs() * 1e4) as u64).sum::<u64>()
        };
        let starts = (self.played.saturating_sub(samples_in(REWIND))..self.played).step_by(step);
        let quietest = starts.min_by_key(loudness).filter(|_| paused < samples_in(LONG_PAUSE));
        // At zero, the piece would be reported as starting once more.
        self.played = quietest.unwrap_or(0).max(1);
    }

    fn next_sample(&mut self, reports: &mut Vec<Playback>) -> f32 {
        if self.breath_left > 0 {
            self.breath_left -= 1;
            return 0.0;
        }
        let piece = self.pieces.front().filter(|piece| self.played > 0 || self.may_start(piece));
        if let Some(&sample) = piece.and_then(|piece| piece.samples.get(self.played)) {
            if self.played == 0 {
                reports.push(Playback::PieceStarted { turn: self.turn, index: self.index });
                self.gaps += std::mem::take(&mut self.waited);
            }
            self.played += 1;
            self.starving = false;
            return sample;
        }
        let abandoned = (piece.is_some() && self.sound.is_none()).then_some(0);
        if let Some(breath) = piece.and_then(|piece| piece.breath).or(abandoned) {
            self.pieces.pop_front();
            self.index += 1;
            self.played = 0;
            self.breath_left = breath;
        } else if self.played == 0 {
            self.waited += 1;
        } else if !self.starving {
            self.starving = true;
            self.has_starved = true;
            self.underruns += 1;
        }
        0.0
    }

    fn may_start(&self, piece: &Piece) -> bool {
        let is_whole = piece.breath.is_some() || self.sound.is_none();
        self.index < self.allowed && (is_whole || piece.samples.len() >= self.head_start)
    }

    fn ending(&self) -> Playback {
        let cut_short = if self.played > 0 { self.pieces.front() } else { None };
        // The length of a piece still being synthesised is unknown, so at most half of it counts as heard.
        let length = |piece: &Piece| piece.samples.len() * if piece.breath.is_some() { 1 } else { 2 };
        let heard = cut_short.map_or(1.0, |piece| self.played as f32 / length(piece) as f32);
        Playback::Ended { turn: self.turn, heard, gaps: duration_of(self.gaps), underruns: self.underruns }
    }
}

fn limit(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    let room = 0.99 - KNEE;
    if excess <= 0.0 { sample } else { (KNEE + room * (excess / room).tanh()).copysign(sample) }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

    const TURN: TurnId = TurnId(1);

    fn ms(count: u64) -> usize {
        samples_in(Duration::from_millis(count))
    }

    fn airing() -> (Mixer, Sender<Sound>) {
        let (voice, sound) = channel();
        let mut mixer = Mixer::new(1.0);
        mixer.handle(Command::Load(TURN, sound));
        mixer.handle(Command::Air(TURN));
        (mixer, voice)
    }

    fn send_piece(voice: &Sender<Sound>, millis: u64) {
        for sound in [
            Sound::PieceStart,
            Sound::Samples(vec![0.5; ms(millis)]),
            Sound::PieceEnd { breath: Duration::from_millis(100) },
        ] {
            voice.send(sound).unwrap();
        }
    }

    fn play(mixer: &mut Mixer, millis: u64) -> (Vec<f32>, Vec<Playback>) {
        let mut samples = vec![0.0; ms(millis)];
        let reports = samples.chunks_mut(ms(10)).flat_map(|block| mixer.render(block)).collect();
        (samples, reports)
    }

    #[test]
    fn a_loaded_speech_is_silent_until_it_is_aired() {
        let (voice, sound) = channel();
        let mut mixer = Mixer::new(1.0);
        mixer.handle(Command::Load(TURN, sound));
        send_piece(&voice, 50);
        assert_eq!(play(&mut mixer, 100), (vec![0.0; ms(100)], Vec::new()));
    }

    #[test]
    fn a_stop_fades_out_and_nothing_queued_plays_later() {
        let (mut mixer, voice) = airing();
        for _ in 0..3 {
            send_piece(&voice, 1000);
        }
        play(&mut mixer, 485);
        mixer.handle(Command::Stop(TURN));
        mixer.handle(Command::Stop(TURN));
        let (samples, reports) = play(&mut mixer, 4000);
        assert!(samples[ms(15)..].iter().all(|&sample| sample == 0.0));
        assert!(samples.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001), "a click");
        assert_eq!(reports, [Playback::Ended { turn: TURN, heard: 0.5, gaps: Duration::ZERO, underruns: 0 }]);
        assert!(voice.send(Sound::PieceStart).is_err(), "the voice must learn that it can stop");
    }

    #[test]
    fn a_paused_speech_is_silent_and_goes_on_from_its_last_gap() {
        let (mut mixer, voice) = airing();
        let words = [vec![0.5; ms(300)], vec![0.0; ms(40)], vec![0.25; ms(300)]].concat();
        for sound in [Sound::PieceStart, Sound::Samples(words)] {
            voice.send(sound).unwrap();
        }
        drop(voice);
        play(&mut mixer, 450);
        mixer.handle(Command::Pause(TURN, true));
        let (held, reports) = play(&mut mixer, 1000);
        assert!(held[ms(15)..].iter().all(|&sample| sample == 0.0) && reports.is_empty());
        mixer.handle(Command::Pause(TURN, false));
        let (rest, reports) = play(&mut mixer, 1000);
        let count = |level| rest.iter().filter(|&&sample| sample == level).count();
        assert_eq!([count(0.5), count(0.25)], [0, ms(300)]);
        assert!(matches!(reports[..], [Playback::Ended { heard: 1.0, .. }]));
    }

    #[test]
    fn a_late_piece_is_a_gap_and_a_late_window_is_an_underrun() {
        let (mut mixer, voice) = airing();
        send_piece(&voice, 100);
        play(&mut mixer, 250);
        voice.send(Sound::PieceStart).unwrap();
        voice.send(Sound::Samples(vec![0.5; ms(10)])).unwrap();
        play(&mut mixer, 50);
        drop(voice);
        let [Playback::Ended { gaps, underruns, .. }] = play(&mut mixer, 20).1[..] else { panic!("no end") };
        assert_eq!((gaps.as_secs_f32() * 1000.0).round() as u32, 50);
        assert_eq!(underruns, 1);
    }

    #[test]
    fn after_a_stutter_the_same_slow_voice_starts_later_and_does_not_stutter() {
        let mut mixer = Mixer::new(1.0);
        let heard = [(); 2].map(|()| {
            let (voice, sound) = channel();
            mixer.handle(Command::Load(TURN, sound));
            mixer.handle(Command::Air(TURN));
            voice.send(Sound::PieceStart).unwrap();
            voice.send(Sound::Samples(vec![0.5; ms(200)])).unwrap();
            let starts_at_once = !play(&mut mixer, 300).1.is_empty();
            voice.send(Sound::Samples(vec![0.5; ms(400)])).unwrap();
            play(&mut mixer, 300);
            drop(voice);
            let [Playback::Ended { underruns, .. }] = play(&mut mixer, 400).1[..] else { panic!("no end") };
            (starts_at_once, underruns)
        });
        assert_eq!(heard, [(true, 1), (false, 0)]);
    }

    #[test]
    fn a_speech_that_gives_way_finishes_its_piece() {
        let (mut mixer, voice) = airing();
        for _ in 0..3 {
            send_piece(&voice, 100);
        }
        play(&mut mixer, 250);
        mixer.handle(Command::EndAfter(TURN, 0));
        let (samples, reports) = play(&mut mixer, 1000);
        assert!(samples[ms(45)] == 0.5 && samples[ms(55)..].iter().all(|&sample| sample == 0.0));
        assert!(matches!(reports[..], [Playback::Ended { heard: 1.0, .. }]));
    }

    #[test]
    fn a_piece_waits_until_it_is_allowed() {
        let (mut mixer, voice) = airing();
        mixer.handle(Command::Allow(TURN, 1));
        for _ in 0..2 {
            send_piece(&voice, 100);
        }
        drop(voice);
        let sounding = |samples: &[f32]| samples.iter().filter(|&&sample| sample != 0.0).count();
        assert_eq!(sounding(&play(&mut mixer, 1000).0), ms(100));
        mixer.handle(Command::Allow(TURN, 2));
        assert_eq!(sounding(&play(&mut mixer, 1000).0), ms(100));
    }

    #[test]
    fn a_loud_volume_never_clips() {
        let (mut mixer, voice) = airing();
        mixer.handle(Command::Volume(4.0));
        send_piece(&voice, 100);
        let peak = play(&mut mixer, 100).0.into_iter().fold(0.0, f32::max);
        assert!((0.9..1.0).contains(&peak), "{peak}");
    }
}
