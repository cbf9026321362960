//! Small models that read a text: classifiers that judge it, and an encoder that gives its meaning.

mod bert;
mod classifier;
mod classifiers;
mod encoder;
mod files;
mod tokens;
mod unigram;

pub use self::classifiers::Classifiers;
pub use self::encoder::Encoder;
