//! Which bodies a survey samples, and what it knows of the members beforehand.

use std::ops::Range;

use crate::scenes::galaxy::halo::Profile;
use crate::scenes::galaxy::member::Kind;
use crate::scenes::galaxy::models::Blueprint;
use crate::scenes::galaxy::params::{self, HaloKind};
use crate::scenes::galaxy::scenario;
use crate::settings::Settings;

/// A file may be sorted, so the sample is taken from all along it.
const BLOCKS: u32 = 64;

#[derive(Clone, PartialEq)]
pub struct Subject {
    pub name: String,
    /// At the start, without its halo.
    pub mass: f64,
    /// The radius that held nearly all of its light.
    pub extent: f64,
    /// An index into the rigid haloes.
    pub halo: Option<usize>,
}

pub struct Plan {
    pub subjects: Vec<Subject>,
    /// Runs of ids, each with the number of bodies that one of its own stands for.
    runs: Vec<(Range<u32>, f64)>,
    /// The rigid halo of weight 1.
    pub halo: Profile,
}

impl Plan {
    /// For a run under `settings` whose whole scene has that `extent`. It samples about `most` bodies.
    pub fn new(settings: &Settings, extent: f64, most: u32) -> Self {
        let blueprint = Blueprint::of(settings);
        let Blueprint { members, thrown, count, recipe, .. } = &blueprint;
        let (is_modelled, owners) = (scenario::is_modelled(settings), blueprint.halo_owners());
        let all = members.iter().chain(thrown.iter().map(|(member, _)| member));
        let mut subjects: Vec<_> = (all.enumerate())
            .map(|(index, member)| match is_modelled || index >= members.len() {
                true => Subject {
                    name: member.name(index),
                    mass: member.mass,
                    extent: recipe.model(member).extent(),
                    halo: owners.iter().position(|owner| *owner == index),
                },
                false => Subject {
                    name: format!("Member {}", index + 1),
                    mass: member.mass,
                    extent,
                    halo: (index == 0).then_some(0),
                },
            })
            .collect();
        if subjects.is_empty() {
            subjects.push(Subject { name: "Your file".into(), mass: 0.0, extent, halo: Some(0) });
        }

        let shared = count - members.iter().filter(|member| member.kind == Kind::BlackHole).count() as u32;
        let mut runs = match shared {
            _ if shared <= most => vec![(0..shared, 1.0)],
            // A preset's ids are dealt evenly among its members, and a live halo takes every second one.
            _ if !members.is_empty() => vec![(0..most, f64::from(shared) / f64::from(most))],
            _ => (0..BLOCKS)
                .map(|block| block * (shared / BLOCKS))
                .map(|first| (first..first + most / BLOCKS, f64::from(shared) / f64::from(most)))
                .collect(),
        };
        runs.push((shared..*count, 1.0));
        let mut first = *count;
        for (_, bodies) in thrown {
            let sampled = (most / 8).min(*bodies);
            runs.push((first..first + sampled, f64::from(*bodies) / f64::from(sampled)));
            first += bodies;
        }
        runs.retain(|(ids, _)| !ids.is_empty());
        let halo = Profile {
            is_nfw: settings.get(params::HALO) == HaloKind::Nfw,
            speed: settings.get(params::HALO_SPEED),
            radius: settings.get(params::HALO_RADIUS),
            edge: if scenario::is_encounter(settings) { Profile::EDGE } else { f64::INFINITY },
        };
        Self { subjects, runs, halo }
    }

    pub fn ids(&self) -> Vec<Range<u32>> {
        self.runs.iter().map(|(ids, _)| ids.clone()).collect()
    }

    /// For each sampled body.
    pub(super) fn weights(&self) -> impl Iterator<Item = f64> {
        self.runs.iter().flat_map(|(ids, weight)| ids.clone().map(|_| *weight))
    }
}
