//! How far the solver's forces lie from a sum over all pairs in double precision.

use glam::DVec3;

use super::files::Snapshot;
use super::models::random::BodyRng;

const CHECKED: usize = 1000;

/// Of |a − a_ref| / |a_ref|.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Accuracy {
    pub median: f64,
    pub p99: f64,
}

impl Accuracy {
    /// Checks 1,000 bodies drawn at random, or all of them if there are no more.
    pub fn of(snapshot: &Snapshot) -> Self {
        let (count, rng) = (snapshot.bodies.len(), &mut BodyRng::new(0, 0));
        let draw = |id| if count > CHECKED { rng.between(0.0, count as f64) as usize } else { id };
        let ids: Vec<_> = (0..count.min(CHECKED)).map(draw).collect();
        let error = |id: &usize| {
            let exact = exact_pull(snapshot, *id);
            snapshot.field(*id).truncate().as_dvec3().distance(exact) / exact.length().max(f64::MIN_POSITIVE)
        };
        let mut errors: Vec<f64> = std::thread::scope(|scope| {
            let threads: Vec<_> = ids
                .chunks(64)
                .map(|ids| scope.spawn(move || ids.iter().map(error).collect::<Vec<_>>()))
                .collect();
            threads.into_iter().flat_map(|thread| thread.join().expect("sums do not panic")).collect()
        });
        errors.sort_by(f64::total_cmp);
        Self { median: errors[errors.len() / 2], p99: errors[errors.len() * 99 / 100] }
    }
}

fn exact_pull(snapshot: &Snapshot, id: usize) -> DVec3 {
    let (place, mut pull) = (snapshot.bodies[id].position, DVec3::ZERO);
    for body in &snapshot.bodies {
        let offset = body.position - place;
        let squared = offset.length_squared() + f64::from(snapshot.softening).powi(2);
        if squared > 0.0 {
            pull += offset * (body.mass / (squared * squared.sqrt()));
        }
    }
    pull * f64::from(snapshot.big_g)
}
