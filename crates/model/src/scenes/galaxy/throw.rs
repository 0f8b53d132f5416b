//! Adds a member to a run, by way of a checkpoint. The engine that goes on from it books the energy.

use bytemuck::{bytes_of, cast_slice};

use super::ledger::Ledger;
use super::member::{self, MOST_MEMBERS, Member};
use super::method::Method;
use super::models::{Blueprint, Population, slice};
use super::saved::{self, Constants};
use super::{params, scenario};
use crate::checkpoint::Checkpoint;

/// `before` must have been taken with its ledger up to date.
pub fn throw_into(before: &Checkpoint, member: Member) -> Result<Checkpoint, String> {
    let (mut settings, mut thrown) = (before.settings.clone(), scenario::thrown(&before.settings));
    if thrown.len() == MOST_MEMBERS {
        return Err(format!("A run has room for {MOST_MEMBERS} throws. Take one back, or restart."));
    }
    // They lose their halo anyway, and the link is shorter without the word.
    thrown.push(member.with_figures(member.figures()));
    thrown.iter_mut().for_each(|member| member.halo = Member::usual(member.kind, 0.0).halo);
    settings.set(params::THROWN, member::write(&thrown, 0.0));
    let ids = params::count(&before.settings)..params::count(&settings);
    if ids.is_empty() {
        return Err("This run has all the bodies that it can hold. Lower their number first.".into());
    }
    // It must be in balance under the knobs as they are now.
    let population = Population::new(Blueprint::of(&settings.clone().in_balance()));
    let bodies: Vec<_> = ids.map(|id| population.body(id)).collect();
    let mut constants: Constants = before.value(saved::CONSTANTS)?;
    constants.total_mass += bodies.iter().map(|body| body.mass).sum::<f64>();
    let mut ledger: Ledger = before.value(saved::LEDGER)?;
    ledger.is_throw_unbooked = 1;

    let words = slice::pack(bodies.into_iter());
    let column = |index: usize| cast_slice::<u32, u8>(&words[index * words.len() / 3..][..words.len() / 3]);
    let section = |(tag, bytes): &(_, Vec<u8>)| match *tag {
        saved::POSITIONS => (*tag, [bytes, column(0)].concat()),
        saved::VELOCITIES => (*tag, [bytes, column(1)].concat()),
        saved::LIVES => (*tag, [bytes, column(2)].concat()),
        saved::CONSTANTS => (*tag, bytes_of(&constants).to_vec()),
        saved::LEDGER => (*tag, bytes_of(&ledger).to_vec()),
        _ => (*tag, bytes.clone()),
    };
    let mut sections: Vec<_> =
        before.sections.iter().filter(|(tag, _)| !saved::TREE_SECTIONS.contains(tag)).map(section).collect();
    if Method::of(&settings) == Method::Tree {
        sections.extend(saved::TREE_SECTIONS.map(|tag| (tag, Vec::new())));
    }
    Ok(Checkpoint { settings, steps: before.steps, time: before.time, sections })
}
