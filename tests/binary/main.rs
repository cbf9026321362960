//! The whole program, with its real voice, against servers on loopback.
#![allow(clippy::unwrap_used, clippy::expect_used)]
#![cfg(unix)]

#[path = "../../core/tests/simulated/sim.rs"]
#[allow(dead_code, reason = "the core's own tests use the rest")]
mod sim;
#[path = "../support/mod.rs"]
mod support;

mod alerts;
mod api;
mod audition;
mod broadcast;
mod characters;
mod commands;
mod control_attention;
mod control_page;
mod control_typing;
mod downloads;
mod evening;
mod events;
mod faces;
mod games;
mod hearing;
mod hosts;
mod init;
mod knowledge;
mod languages;
mod layers;
mod live;
mod loading;
mod login;
mod mcp;
mod memory;
mod memory_store;
mod models;
mod music;
mod obs;
mod opinion;
mod packs;
mod promises;
mod readers;
mod released;
mod reports;
mod safety;
mod salon;
mod salon_sharing;
mod seeing;
mod setup;
mod shows;
mod soak;
mod sound;
mod stage_layout;
mod stage_page;
mod voices;
mod vtube;
mod web;
mod youtube;
