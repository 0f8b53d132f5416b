//! All that a preset's starting bodies are made from. A worker gets this, and so needs to know no setting.

use serde::{Deserialize, Serialize};

use super::encounter;
use super::mass::Recipe;
use crate::scenes::galaxy::member::Member;
use crate::scenes::galaxy::params;
use crate::scenes::galaxy::scenario::{self, Textbook};
use crate::scenes::galaxy::units::Units;
use crate::settings::{Settings, common};

#[derive(Serialize, Deserialize)]
pub struct Blueprint {
    pub recipe: Recipe,
    /// With their centre of mass at rest at the origin.
    pub members: Vec<Member>,
    pub textbook: Option<Textbook>,
    /// How many bodies those share.
    pub count: u32,
    /// Each with its number of bodies, which follow.
    pub thrown: Vec<(Member, u32)>,
    pub has_live_halo: bool,
    pub sun: Option<u32>,
    pub units: Units,
    pub seed: u32,
}

impl Blueprint {
    pub fn of(settings: &Settings) -> Self {
        let settings = &settings.at_start();
        let (recipe, mut members) = (Recipe::of(settings), encounter::members(settings));
        encounter::centre(&mut members, &recipe);
        Self {
            recipe,
            members,
            textbook: scenario::textbook(settings),
            count: params::own_count(settings),
            thrown: params::thrown_bodies(settings),
            has_live_halo: params::has_live_halo(settings),
            sun: scenario::sun(settings),
            units: settings.get(params::UNITS),
            seed: settings.get(common::SEED),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data can be encoded")
    }

    /// The index of each member that has a halo, in the order of the haloes: heaviest first.
    pub fn halo_owners(&self) -> Vec<usize> {
        let weight = |index: usize| self.recipe.halo_weight(&self.members[index]);
        let mut owners = Vec::new();
        for index in (0..self.members.len()).filter(|index| weight(*index) > 0.0) {
            owners.insert(owners.partition_point(|other| weight(*other) >= weight(index)), index);
        }
        owners
    }
}
