//! Reads WAV as it arrives, so that a server's sound can play before it has all come. Servers that stream write a false
//! length, and some send one whole file for each sentence, end to end.

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavReader, WavSpec};

use crate::support::wav;

/// "RIFF", a length, and "WAVE".
const SIGNATURE_BYTES: usize = 12;
const MAX_HEADER_BYTES: usize = 64 * 1024;

#[derive(Default)]
pub struct WavStream {
    unread: Vec<u8>,
    /// The format of the file under way, and how many bytes of samples it says are left.
    file: Option<(WavSpec, usize)>,
    has_had_a_file: bool,
}

impl WavStream {
    /// For a server that sends 16-bit mono samples with no header.
    pub fn raw(sample_rate: u32) -> Self {
        Self { unread: Vec::new(), file: Some((wav::spec(sample_rate), usize::MAX)), has_had_a_file: true }
    }

    /// The mono samples that `bytes` complete, each run with its rate. `None` is the end of the answer.
    pub fn push(&mut self, bytes: Option<&[u8]>) -> Result<Vec<(Vec<f32>, u32)>> {
        self.unread.extend(bytes.unwrap_or_default());
        let mut runs = Vec::new();
        loop {
            let next_file = self.unread.windows(SIGNATURE_BYTES).position(is_a_signature);
            // The last bytes may be the start of a signature.
            let held_back = if bytes.is_some() { SIGNATURE_BYTES - 1 } else { 0 };
            let available = next_file.unwrap_or(self.unread.len().saturating_sub(held_back));
            let Some((spec, left)) = &mut self.file else {
                ensure!(self.has_had_a_file || available == 0, "it does not start as one");
                self.unread.drain(..available);
                if next_file.is_some() && self.read_header()? {
                    continue;
                }
                ensure!(bytes.is_some() || self.has_had_a_file, "it has no sound");
                return Ok(runs);
            };
            let frame = usize::from(spec.channels * spec.bits_per_sample / 8);
            let taken = available.min(*left) / frame * frame;
            runs.extend((taken > 0).then(|| (mono(&self.unread[..taken], *spec), spec.sample_rate)));
            self.unread.drain(..taken);
            *left -= taken;
            if next_file.is_none() && *left >= frame {
                return Ok(runs);
            }
            self.file = None;
        }
    }

    /// Returns false if the header has not all come.
    fn read_header(&mut self) -> Result<bool> {
        let length_at = self.unread.windows(8).position(|chunk| chunk.starts_with(b"data")).map(|at| at + 4);
        let Some(at) = length_at else {
            ensure!(self.unread.len() < MAX_HEADER_BYTES, "it has no sound");
            return Ok(false);
        };
        let mut header: Vec<u8> = self.unread.drain(..at + 4).collect();
        let length = u32::from_le_bytes(header[at..].try_into()?);
        // The library refuses a length that is no whole number of samples, as a placeholder may be.
        header[at..].fill(0);
        let spec = WavReader::new(&header[..])?.spec();
        ensure!((8_000..=192_000).contains(&spec.sample_rate), "its sample rate is {}", spec.sample_rate);
        let bits = if spec.sample_format == SampleFormat::Float { &[32][..] } else { &[8, 16, 24, 32] };
        ensure!(
            bits.contains(&spec.bits_per_sample) && spec.channels <= 8,
            "its samples are of an unusual kind"
        );
        self.file = Some((spec, if length == 0 { usize::MAX } else { length as usize }));
        self.has_had_a_file = true;
        Ok(true)
    }
}

fn is_a_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.ends_with(b"WAVE")
}

fn mono(bytes: &[u8], spec: WavSpec) -> Vec<f32> {
    let width = usize::from(spec.bits_per_sample / 8);
    let sample = |bytes: &[u8]| {
        // At the top of 32 bits, samples of every width have the same scale.
        let mut word = [0; 4];
        word[4 - width..].copy_from_slice(bytes);
        match (spec.sample_format, width) {
            (SampleFormat::Float, _) => f32::from_le_bytes(word),
            (SampleFormat::Int, 1) => f32::from(bytes[0]) / 128.0 - 1.0,
            (SampleFormat::Int, _) => i32::from_le_bytes(word) as f32 / 2f32.powi(31),
        }
    };
    let frames = bytes.chunks(width * usize::from(spec.channels));
    frames.map(|frame| frame.chunks(width).map(sample).sum::<f32>() / f32::from(spec.channels)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wav(samples: usize, bits_per_sample: u16, channels: u16) -> Vec<u8> {
        let spec =
            WavSpec { channels, sample_rate: 16_000, bits_per_sample, sample_format: SampleFormat::Int };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        let half = 1 << (bits_per_sample - 2);
        (0..samples * usize::from(channels))
            .try_for_each(|_| writer.write_sample(half))
            .and(writer.finalize())
            .unwrap();
        bytes.into_inner()
    }

    fn read(answer: &[u8], chunk: usize) -> Result<Vec<f32>> {
        let mut stream = WavStream::default();
        let mut samples = Vec::new();
        for bytes in answer.chunks(chunk).map(Some).chain([None]) {
            samples.extend(stream.push(bytes)?.into_iter().flat_map(|(run, _)| run));
        }
        Ok(samples)
    }

    #[test]
    fn every_file_of_an_answer_is_heard_however_it_is_cut_and_whatever_its_length_says() {
        let with_length = |length: u32| {
            let mut file = wav(100, 16, 1);
            file[40..44].copy_from_slice(&length.to_le_bytes());
            file
        };
        let tagged = [wav(40, 8, 1), b"LIST\x04\0\0\0INFO".to_vec()].concat();
        let answer =
            [wav(240, 16, 1), with_length(0), tagged, wav(120, 24, 2), with_length(u32::MAX)].concat();
        for chunk in [1, 2, 7, 45, 10_000] {
            assert_eq!(read(&answer, chunk).unwrap(), [0.5; 600], "{chunk}");
        }
    }

    #[test]
    fn sound_comes_out_before_the_answer_ends() {
        let file = wav(1000, 16, 1);
        let runs = WavStream::default().push(Some(&file[..1044])).unwrap();
        assert_eq!((runs[0].0.len(), runs[0].1), (494, 16_000));
    }

    #[test]
    fn a_damaged_answer_is_refused_or_read_and_never_panics() {
        assert!(
            [&b"broken"[..], b"", b"{\"error\": \"no such voice\"}"]
                .iter()
                .all(|answer| read(answer, 5).is_err())
        );
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..3000 {
            let mut answer = [wav(9, 24, 2), wav(9, 16, 1)].concat();
            for _ in 0..3 {
                let at = random.usize(..answer.len());
                answer[at] = random.u8(..);
            }
            assert!(read(&answer, random.usize(1..80)).map_or(true, |samples| samples.len() <= answer.len()));
        }
    }
}
