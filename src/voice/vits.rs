//! Piper's network: an encoder, a flow and a decoder. Only the encoder must read a whole piece. The flow does the
//! start first and the decoder works in windows, so that sound starts early and memory stays flat.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rten::{Model, ModelOptions, NodeId, RunOptions, ThreadPool, ValueOrView};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};

/// The decoder's input, as Piper's exporter names it in single-speaker and multi-speaker voices.
const LATENT_NAMES: [&str; 3] = ["/Mul_7_output_0", "/Mul_8_output_0", "/Mul_9_output_0"];
/// The flow's inputs: the prior and its mask.
const FLOW_NAMES: [&str; 2] = ["/Add_output_0", "/Cast_2_output_0"];
/// Frames of context on each side of a window. The first that sounds the same as an ample one is used.
const MARGINS: [usize; 3] = [10, 14, 20];
const AMPLE_MARGIN: usize = 32;
const MAX_WINDOW_ERROR: f32 = 1e-3;
/// How far the flow looks: sixteen convolutions, of two frames to each side.
const FLOW_MARGIN: usize = 32;
const FIRST_WINDOW: usize = 18;
/// The decoder takes about half a megabyte a frame.
const LARGEST_WINDOW: usize = 60;

type Emit<'a> = &'a mut dyn FnMut(Vec<f32>) -> Result<ControlFlow<()>>;

pub struct Phrase {
    pub ids: Vec<i32>,
    /// Of the noise, the length, and the noise in the lengths.
    pub scales: [f32; 3],
}

#[derive(Clone, Copy, Debug)]
struct Windows {
    latent: NodeId,
    margin: usize,
    /// `None` when the flow can only be run with the encoder.
    flow: Option<[NodeId; 2]>,
}

pub struct Vits {
    model: Model,
    speaker: u32,
    threads: Arc<ThreadPool>,
    /// `None` for a voice that can only be run whole.
    windows: Option<Windows>,
}

impl Vits {
    pub fn load(path: &Path, speaker: u32) -> Result<Self> {
        Ok(Self {
            model: ModelOptions::with_all_ops().load_file(path)?,
            speaker,
            threads: crate::support::processor::thread_pool(),
            windows: None,
        })
    }

    /// Tries where this voice's network can be cut, since its file does not say.
    pub fn find_shortcuts(&mut self, trial: &Phrase) {
        let windows =
            LATENT_NAMES.iter().find_map(|name| self.try_windows(trial, self.model.find_node(name)?).ok());
        self.windows =
            windows.map(|windows| Windows { flow: self.try_flow(trial, windows.latent).ok(), ..windows });
        tracing::debug!("the voice runs with {:?}", self.windows);
    }

    pub fn speak(&self, phrase: &Phrase, emit: Emit) -> Result<()> {
        let Some(windows) = self.windows else {
            return emit(self.encode(phrase, &[self.model.node_id("output")?])?.remove(0).into_data())
                .map(drop);
        };
        let encoded = self.encode(phrase, &windows.flow.map_or(vec![windows.latent], Vec::from))?;
        let frames = encoded[0].size(2);
        let latent_to = |end: usize| match windows.flow {
            Some(flow) => self.flow(flow, &encoded, end, windows.latent),
            None => Ok(encoded[0].clone()),
        };
        // Two windows buy the time for the rest.
        let mut latent = latent_to(frames.min(3 * FIRST_WINDOW + windows.margin))?;
        let mut start = 0;
        let mut size = FIRST_WINDOW;
        while start < frames {
            // A last sliver would cost two margins for nothing.
            let end = if start + size + windows.margin >= frames { frames } else { start + size };
            if latent.size(2) < frames.min(end + windows.margin) {
                latent = latent_to(frames)?;
            }
            if emit(self.decode(&latent, start..end, windows)?)? == ControlFlow::Break(()) {
                break;
            }
            start = end;
            size = (2 * size).min(LARGEST_WINDOW);
        }
        Ok(())
    }

    fn try_windows(&self, trial: &Phrase, node: NodeId) -> Result<Windows> {
        let latent = self.encode(trial, &[node])?.remove(0);
        ensure!(latent.ndim() == 3 && latent.size(2) > 1, "not the decoder's input");
        let middle = latent.size(2) / 2;
        let with_margin = |margin| Windows { latent: node, margin, flow: None };
        let decoded = |windows| self.decode(&latent, middle..middle + 1, windows);
        let reference = decoded(with_margin(AMPLE_MARGIN))?;
        let fits = |windows: &Windows| decoded(*windows).is_ok_and(|part| is_same(&part, &reference));
        MARGINS.map(with_margin).into_iter().find(fits).context("no margin is wide enough")
    }

    fn try_flow(&self, trial: &Phrase, latent: NodeId) -> Result<[NodeId; 2]> {
        let flow = [self.model.node_id(FLOW_NAMES[0])?, self.model.node_id(FLOW_NAMES[1])?];
        let encoded = self.encode(trial, &[flow[0], flow[1], latent])?;
        let frames = encoded[2].size(2);
        ensure!(
            encoded.iter().all(|part| part.ndim() == 3 && part.size(2) == frames),
            "not the flow's inputs"
        );
        let start = self.flow(flow, &encoded, 1, latent)?;
        ensure!(
            is_same(&start.to_vec(), &cut(&encoded[2], 0..start.size(2)).to_vec()),
            "the flow looks further"
        );
        Ok(flow)
    }

    fn encode(&self, phrase: &Phrase, outputs: &[NodeId]) -> Result<Vec<Tensor<f32>>> {
        let length = phrase.ids.len();
        let inputs = vec![
            (self.model.node_id("input")?, NdTensor::from_data([1, length], phrase.ids.clone()).into()),
            (self.model.node_id("input_lengths")?, NdTensor::from([length as i32]).into()),
            (self.model.node_id("scales")?, NdTensor::from(phrase.scales).into()),
        ];
        self.run(inputs, outputs)
    }

    /// The decoder's input, from the start to `end` at least.
    fn flow(
        &self,
        nodes: [NodeId; 2],
        encoded: &[Tensor<f32>],
        end: usize,
        latent: NodeId,
    ) -> Result<Tensor<f32>> {
        let frames = encoded[0].size(2);
        let padded = end + FLOW_MARGIN;
        let inputs = nodes
            .into_iter()
            .zip(encoded)
            .map(|(node, input)| (node, cut(input, 0..padded.min(frames)).into()));
        let output = self.run(inputs.collect(), &[latent])?.remove(0);
        Ok(if padded < frames { cut(&output, 0..end) } else { output })
    }

    fn decode(&self, latent: &Tensor<f32>, frames: Range<usize>, windows: Windows) -> Result<Vec<f32>> {
        let padded =
            frames.start.saturating_sub(windows.margin)..(frames.end + windows.margin).min(latent.size(2));
        let window = vec![(windows.latent, cut(latent, padded.clone()).into())];
        let samples = self.run(window, &[self.model.node_id("output")?])?.remove(0).into_data();
        let hop = samples.len() / padded.len();
        Ok(samples[(frames.start - padded.start) * hop..(frames.end - padded.start) * hop].to_vec())
    }

    fn run(&self, mut inputs: Vec<(NodeId, ValueOrView)>, outputs: &[NodeId]) -> Result<Vec<Tensor<f32>>> {
        inputs.extend(
            self.model.find_node("sid").map(|sid| (sid, NdTensor::from([self.speaker as i32]).into())),
        );
        let options = RunOptions::default().with_thread_pool(Some(self.threads.clone()));
        self.model
            .run(inputs, outputs, Some(options))?
            .into_iter()
            .map(|value| Ok(value.try_into()?))
            .collect()
    }
}

fn cut(tensor: &Tensor<f32>, frames: Range<usize>) -> Tensor<f32> {
    tensor.slice((.., .., frames)).to_tensor()
}

fn is_same(a: &[f32], b: &[f32]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < MAX_WINDOW_ERROR)
}
