//! Just enough Matroska to hand ffmpeg pictures and sound, with their times, on one pipe.
//! Two pipes can deadlock, and carry no time.

use crate::domain::SAMPLE_RATE;

pub const PICTURE: u8 = 1;
pub const SOUND: u8 = 2;

fn element(id: u32, parts: &[&[u8]]) -> Vec<u8> {
    let length = parts.iter().map(|part| part.len() as u64).sum::<u64>();
    let mut bytes = id.to_be_bytes()[id.leading_zeros() as usize / 8..].to_vec();
    bytes.extend((1 << 56 | length).to_be_bytes());
    for part in parts {
        bytes.extend_from_slice(part);
    }
    bytes
}

fn number(id: u32, value: u64) -> Vec<u8> {
    element(id, &[&value.to_be_bytes()])
}

pub fn header((width, height): (u32, u32)) -> Vec<u8> {
    // A track's number is also Matroska's code for its type.
    let track = |kind: u8, codec: &str, details: Vec<u8>| {
        element(
            0xAE,
            &[
                &number(0xD7, kind.into()),
                &number(0x83, kind.into()),
                &element(0x86, &[codec.as_bytes()]),
                &details,
            ],
        )
    };
    let video = element(0xE0, &[&number(0xB0, width.into()), &number(0xBA, height.into())]);
    let audio = element(
        0xE1,
        &[&element(0xB5, &[&f64::from(SAMPLE_RATE).to_be_bytes()]), &number(0x9F, 1), &number(0x6264, 16)],
    );
    let endless_segment = vec![0x18, 0x53, 0x80, 0x67, 0xFF];
    let in_milliseconds = element(0x1549_A966, &[&number(0x2A_D7B1, 1_000_000)]);
    let tracks =
        element(0x1654_AE6B, &[&track(PICTURE, "V_MJPEG", video), &track(SOUND, "A_PCM/INT/LIT", audio)]);
    [element(0x1A45_DFA3, &[&element(0x4282, &[b"matroska"])]), endless_segment, in_milliseconds, tracks]
        .concat()
}

/// A cluster that holds one block.
pub fn block(track: u8, millisecond: u64, data: &[u8]) -> Vec<u8> {
    element(0x1F43_B675, &[&number(0xE7, millisecond), &element(0xA3, &[&[0x80 | track, 0, 0, 0x80], data])])
}
