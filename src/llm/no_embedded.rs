//! Takes the place of the embedded model in a build without the `embedded` feature. It can never be opened.

use anyhow::Result;

use super::Deltas;
use crate::config::{ModelConfig, UsageError};
use crate::domain::{ModelTraits, Request};
use crate::support::hub::Hub;

#[derive(Clone, Copy)]
pub enum Weights {}

pub async fn locate(_: &ModelConfig, _: &Hub) -> Result<Weights> {
    Err(UsageError(
        "this build has no embedded model; set llm.base_url, or build with the default features".to_owned(),
    )
    .into())
}

pub struct Embedded {
    pub name: String,
    pub traits: ModelTraits,
    pub substitution: Option<String>,
    weights: Weights,
}

impl Embedded {
    pub async fn open(weights: Weights, _: Option<usize>, _: &Hub) -> Result<Self> {
        match weights {}
    }

    pub(super) fn ask(&self, _: &Request) -> Deltas {
        match self.weights {}
    }

    pub async fn read_start(&self, _: &Request) {}

    pub async fn read_ahead(&self, _: &Request) {}
}
