//! Rigid bodies in the liquid, after shaders/fluid/liquid/float.

pub mod contacts;
pub mod coupling;
pub mod skirt;
