//! A ruler, whose ends stay on the bodies that they were laid on.

use glam::DVec3;

use crate::scenes::orbits::frame::Frame;
use crate::scenes::orbits::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Body(u32),
    /// In the frame of the view.
    Place(DVec3),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    pub ends: [End; 2],
}

impl Ruler {
    pub fn positions(&self, system: &System, frame: &Frame) -> Option<[DVec3; 2]> {
        let [from, to] = self.ends.map(|end| match end {
            End::Body(id) => system.body(id).map(|body| body.position),
            End::Place(place) => Some(frame.position(place)),
        });
        Some([from?, to?])
    }
}
