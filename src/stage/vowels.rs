//! Tells which vowel a voice is making, for the mouth of a 3D face. It goes by the sound, so it works for every voice,
//! in every language.
//!
//! A vowel is known by the two lowest resonances of the mouth. Linear prediction finds them without being misled by pitch.

use std::f32::consts::{PI, TAU};

use crate::domain::SAMPLE_RATE;

/// The resonances lie below 3 kHz, so a quarter of the samples are enough.
const STEP: usize = 4;
const RATE: f32 = SAMPLE_RATE as f32 / STEP as f32;
const ORDER: usize = 14;
/// The search for resonances, in hertz.
const SEARCHED: std::ops::Range<u16> = 150..3200;
const SEARCH_STEP: usize = 40;
/// The two resonances of each of VRM's mouth shapes, in hertz, midway between a man's and a woman's.
/// The order is aa, ih, ou, ee, oh. Those are Japanese vowels: "ih" is the one in "see", and "ee" the one in "bed".
const SHAPES: [(f32, f32); 5] =
    [(740.0, 1200.0), (370.0, 2650.0), (380.0, 1250.0), (640.0, 2000.0), (510.0, 880.0)];

/// The number of the nearest mouth shape. A sound with no clear resonances gives the first.
pub fn shape_of(voice: &[f32]) -> u16 {
    let Some((first, second)) = resonances(&predictor(&prepared(voice))) else { return 0 };
    let distance = |(low, high): (f32, f32)| (first / low).ln().powi(2) + (second / high).ln().powi(2);
    let nearest = (0..).zip(SHAPES).min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)));
    nearest.map_or(0, |(number, _)| number)
}

/// Thinned out, with the highs lifted so that the second resonance counts like the first, and faded at both ends.
fn prepared(voice: &[f32]) -> Vec<f32> {
    let thinned: Vec<f32> = voice.windows(2 * STEP).step_by(STEP).map(|run| run.iter().sum()).collect();
    let fade = |at: usize| (PI * at as f32 / thinned.len() as f32).sin().powi(2);
    thinned.windows(2).enumerate().map(|(at, pair)| (pair[1] - 0.95 * pair[0]) * fade(at)).collect()
}

/// The filter that would flatten the sound, by the Levinson-Durbin recursion.
fn predictor(samples: &[f32]) -> [f32; ORDER + 1] {
    let likeness: [f32; ORDER + 1] =
        std::array::from_fn(|lag| samples.iter().zip(samples.iter().skip(lag)).map(|(a, b)| a * b).sum());
    let mut filter = [0.0; ORDER + 1];
    filter[0] = 1.0;
    // A trace of noise keeps the recursion stable, in silence too.
    let mut error = likeness[0] * 1.0001 + f32::MIN_POSITIVE;
    for order in 1..=ORDER {
        let reflection = -(0..order).map(|at| filter[at] * likeness[order - at]).sum::<f32>() / error;
        let before = filter;
        for at in 1..=order {
            filter[at] += reflection * before[order - at];
        }
        error *= 1.0 - reflection * reflection;
    }
    filter
}

/// The two lowest frequencies at which the filter's gain dips, since the voice peaks there.
fn resonances(filter: &[f32]) -> Option<(f32, f32)> {
    let gain = |hertz: f32| {
        let turned = |(at, weight): (usize, &f32)| {
            let (sin, cos) = (TAU * hertz * at as f32 / RATE).sin_cos();
            (weight * cos, weight * sin)
        };
        let (real, imaginary) = filter
            .iter()
            .enumerate()
            .map(turned)
            .fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        f32::hypot(real, imaginary)
    };
    let gains: Vec<(f32, f32)> =
        SEARCHED.step_by(SEARCH_STEP).map(f32::from).map(|hertz| (hertz, gain(hertz))).collect();
    let mut dips =
        gains.windows(3).filter(|run| run[1].1 < run[0].1 && run[1].1 <= run[2].1).map(|run| run[1].0);
    Some((dips.next()?, dips.next()?))
}
