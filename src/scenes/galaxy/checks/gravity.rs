//! The sort against one on the CPU, and both solvers against a sum in doubles.

use freefall_tree::Layout;
use glam::{DVec3, DVec4, Vec4};

use super::{RelativeError, settings, start};
use crate::check::{Trial, Verdict, expect};
use crate::scenes::galaxy::gravity::Wanted;
use crate::scenes::galaxy::simulation::Simulation;

/// How many bodies' fields are summed exactly.
const PROBES: usize = 64;

pub async fn tree(trial: Trial) -> Verdict {
    // Enough for two levels above the cells, and no multiple of a workgroup.
    let mut simulation = start(&trial, &settings(&trial, "plummer", "bodies=4700&solver=tree")).await;
    Ok([sort(&trial, &mut simulation).await?, forces(&trial, &mut simulation, 3e-3).await?].concat())
}

pub async fn all_pairs(trial: Trial) -> Verdict {
    let mut simulation = start(&trial, &settings(&trial, "plummer", "bodies=700&solver=direct")).await;
    forces(&trial, &mut simulation, 1e-4).await
}

/// Bodies must stand in order of leaf, and then of id.
async fn sort(trial: &Trial, simulation: &mut Simulation) -> Verdict {
    let (positions, layout) =
        (trial.read(&simulation.bodies.positions).await?, Layout::for_bodies(simulation.bodies.count()));
    let (shape, ids, sorted) = simulation.solver.tree().expect("the settings ask for the tree").sorting();
    let (shape, ids, sorted) = (trial.read(shape).await?, trial.read(ids).await?, trial.read(sorted).await?);
    let key = |id: u32, position: &Vec4| {
        (positions.get(id as usize) == Some(position))
            .then(|| (layout.leaf_of(&shape, position.to_array()), id))
    };
    let (mut misplaced, mut last) = (0, None);
    for (id, position) in ids.into_iter().zip(&sorted) {
        let key = key(id, position);
        misplaced += u32::from(key <= last);
        last = key;
    }
    expect(&[("misplaced bodies", misplaced.into(), [0.0; 2])])
}

/// Checks both entry points: the one that a new simulation has just run, and the one that steps use.
async fn forces(trial: &Trial, simulation: &mut Simulation, limit: f64) -> Verdict {
    let (bodies, measured) =
        (trial.read(&simulation.bodies.positions).await?, trial.read(&simulation.bodies.fields).await?);
    let mut recorder = simulation.gpu.record();
    recorder.clear(&simulation.bodies.fields);
    simulation.solver.evaluate(&mut recorder, Wanted::Acceleration);
    recorder.submit();
    let stepped = trial.read(&simulation.bodies.fields).await?;

    let [mut force, mut potential, mut agreement] = [(); 3].map(|()| RelativeError::default());
    for id in (0..bodies.len()).step_by(bodies.len() / PROBES) {
        let exact = exact_field(&bodies, id, simulation.physics.get().softening_squared.into());
        force.add(stepped[id].truncate().as_dvec3(), exact.truncate());
        potential.add(DVec3::splat(measured[id].w.into()), DVec3::splat(exact.w));
    }
    // The probes are few, so every body also counts towards the net force, which must vanish.
    let (mut net, mut gross) = (DVec3::ZERO, 0.0);
    for (stepped, measured) in stepped.iter().zip(&measured) {
        let pull = stepped.truncate().as_dvec3();
        agreement.add(measured.truncate().as_dvec3(), pull);
        (net, gross) = (net + pull, gross + pull.length());
    }
    expect(&[
        ("force error", force.get().max(agreement.get()), [0.0, limit]),
        ("potential error", potential.get(), [0.0, limit]),
        ("net force", net.length() / gross, [0.0, limit]),
    ])
}

fn exact_field(bodies: &[Vec4], id: usize, softening_squared: f64) -> DVec4 {
    let (place, mut field) = (bodies[id].truncate().as_dvec3(), DVec4::ZERO);
    for body in bodies[..id].iter().chain(&bodies[id + 1..]) {
        let offset = body.truncate().as_dvec3() - place;
        let squared = offset.length_squared() + softening_squared;
        field += (offset / squared).extend(-1.0) * (f64::from(body.w) / squared.sqrt());
    }
    field
}
