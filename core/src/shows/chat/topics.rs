//! Topics for the host to bring up by itself.

use std::collections::BTreeSet;

/// Draws from the operator's topics. None airs twice; when they run out, the host finds its own.
#[derive(Debug)]
pub struct Topics {
    aired: BTreeSet<String>,
    rng: fastrand::Rng,
}

impl Topics {
    pub fn new(seed: u64) -> Self {
        Self { aired: BTreeSet::new(), rng: fastrand::Rng::with_seed(seed) }
    }

    pub fn draw(&mut self, topics: &[String]) -> Option<String> {
        let fresh: Vec<&String> = topics.iter().filter(|topic| !self.aired.contains(*topic)).collect();
        self.rng.choice(fresh).cloned()
    }

    /// Returns whether it had not aired yet.
    pub fn mark_aired(&mut self, topic: String) -> bool {
        self.aired.insert(topic)
    }
}
