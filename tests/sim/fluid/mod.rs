//! Tests of the fluid scene.
