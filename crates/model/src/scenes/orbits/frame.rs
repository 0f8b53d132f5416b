//! The frame of reference that a system is seen in.

use glam::{DMat3, DVec3};

use super::system::{Centre, System};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Follow {
    #[default]
    Nothing,
    CentreOfMass,
    Body(u32),
}

/// What a frame is tied to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub follow: Follow,
    /// A primary and its partner, which then stay on the x axis.
    pub pair: Option<[u32; 2]>,
    /// The axes while there is no pair.
    pub plane: DMat3,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub origin: DVec3,
    pub velocity: DVec3,
    pub axes: DMat3,
}

impl Anchor {
    pub fn new(plane: DMat3) -> Self {
        Self { follow: Follow::Nothing, pair: None, plane }
    }

    pub fn holds(&self, id: u32) -> bool {
        self.follow == Follow::Body(id) || self.pair.is_some_and(|pair| pair.contains(&id))
    }

    /// Lets go of bodies that are gone.
    pub fn within(self, system: &System) -> Self {
        let is_gone = matches!(self.follow, Follow::Body(id) if system.body(id).is_none());
        let pair = self.pair.filter(|pair| pair.iter().all(|id| system.body(*id).is_some()));
        Self { follow: if is_gone { Follow::Nothing } else { self.follow }, pair, ..self }
    }

    pub fn frame(&self, system: &System) -> Frame {
        let pair =
            self.pair.and_then(|[primary, partner]| Some([system.body(primary)?, system.body(partner)?]));
        let Centre { position, velocity, .. } = match self.follow {
            Follow::Body(id) if let Some(body) = system.body(id) => {
                Centre { mass: 0.0, position: body.position, velocity: body.velocity }
            }
            Follow::CentreOfMass => Centre::of(&system.bodies),
            _ => Centre::of(pair.into_iter().flatten()),
        };
        let axes = pair.and_then(|[primary, partner]| {
            let outward = (partner.position - primary.position).try_normalize()?;
            let ahead =
                (partner.velocity - primary.velocity).reject_from_normalized(outward).try_normalize()?;
            Some(DMat3::from_cols(outward, ahead, outward.cross(ahead)))
        });
        Frame { origin: position, velocity, axes: axes.unwrap_or(self.plane) }
    }
}

impl Frame {
    pub fn place(&self, position: DVec3) -> DVec3 {
        self.direction(position - self.origin)
    }

    pub fn direction(&self, vector: DVec3) -> DVec3 {
        self.axes.transpose() * vector
    }

    /// Undoes [`Frame::place`].
    pub fn position(&self, place: DVec3) -> DVec3 {
        self.origin + self.axes * place
    }
}
