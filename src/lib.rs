//! Internal to the `antenne` program, its tests and its benchmarks. Nothing here is a stable interface.
#![doc(hidden)]

pub mod audio;
pub mod broadcast;
pub mod characters;
pub mod cli;
pub mod config;
pub mod control;
pub mod daemon;
pub mod events;
pub mod games;
pub mod hearing;
pub mod journal;
pub mod knowledge;
pub mod llm;
pub mod memory;
pub mod notify;
#[cfg(test)]
mod page_types;
pub mod salon;
pub mod stage;
pub mod support;
pub mod text_models;
pub mod tools;
pub mod transcription;
pub mod twitch;
pub mod vision;
pub mod voice;
pub mod youtube;

pub use antenne_core::{director, domain, prompt, script, shows};
