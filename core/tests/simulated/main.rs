//! The pure core, on simulated time.
#![allow(clippy::unwrap_used, clippy::expect_used)]
#![allow(clippy::disallowed_methods, reason = "the tests read the shipped prompts")]

mod alerts;
mod budget;
mod care;
mod cases;
mod choosing;
mod evening;
mod four_in_a_row;
mod fuzz;
mod games;
mod guards;
mod habits;
mod hearing;
mod honesty;
mod languages;
mod long_show;
mod meaning;
mod memory;
mod moderators;
mod operator;
mod opinion;
mod pacing;
mod platforms;
mod salon;
mod seeing;
mod sequences;
mod shows;
mod sim;
mod small_model;
mod sources;
mod steering;
mod timers;
