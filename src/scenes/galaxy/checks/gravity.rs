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
    // This ends with a step's evaluation, which leaves the shape that the bodies were sorted by.
    let forces = forces(&trial, &mut simulation, 3e-3).await;
    Ok([sort(&trial, &mut simulation).await?, forces?].concat())
}

pub async fn all_pairs(trial: Trial) -> Verdict {
    let mut simulation = start(&trial, &settings(&trial, "plummer", "bodies=700&solver=direct")).await;
    forces(&trial, &mut simulation, 1e-4).await
}

/// Each body must stand once, in order of cell. The cells must be even, and a plane must part the halves of each.
async fn sort(trial: &Trial, simulation: &mut Simulation) -> Verdict {
    let (positions, layout) =
        (trial.read(&simulation.bodies.positions).await?, Layout::for_bodies(simulation.bodies.count()));
    let (shape, ids, sorted) = simulation.solver.tree().expect("the settings ask for the tree").sorting();
    let (shape, ids, sorted) = (trial.read(shape).await?, trial.read(ids).await?, trial.read(sorted).await?);
    let mut is_seen = vec![false; positions.len()];
    let is_right = |&(&id, position): &(&u32, &Vec4)| {
        positions.get(id as usize) == Some(position) && !std::mem::replace(&mut is_seen[id as usize], true)
    };
    let mut misplaced = positions.len() - ids.iter().zip(&sorted).filter(is_right).count();
    let cell_of = |body: &Vec4| layout.cell_of(&shape, body.to_array());
    misplaced += sorted.windows(2).filter(|pair| cell_of(&pair[0]) > cell_of(&pair[1])).count();
    let cells = || sorted.chunk_by(|a, b| cell_of(a) == cell_of(b));
    let fullest = cells().map(<[_]>::len).max().unwrap_or_default() * layout.cells as usize;
    expect(&[
        ("misplaced bodies", misplaced as f64, [0.0; 2]),
        ("fullest cell over the mean", fullest as f64 / sorted.len() as f64, [1.0, 2.0]),
        ("cells that are not split", cells().filter(|cell| !is_split(cell)).count() as f64, [0.0; 2]),
    ])
}

fn is_split(cell: &[Vec4]) -> bool {
    let groups = cell.len().div_ceil(64);
    let (lower, upper) =
        cell.split_at(groups / 2 * (cell.len() / groups) + (groups / 2).min(cell.len() % groups));
    let highest = lower.iter().copied().fold(Vec4::MIN, Vec4::max);
    let lowest = upper.iter().copied().fold(Vec4::MAX, Vec4::min);
    highest.truncate().cmple(lowest.truncate()).any()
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
