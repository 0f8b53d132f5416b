//! Tests of the dash scene.
