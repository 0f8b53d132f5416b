//! Surveys the members every so often, a little at a time, and keeps their history.

use std::rc::Rc;

use freefall_model::scenes::galaxy::survey::rotation::Ring;
use freefall_model::scenes::galaxy::survey::{Plan, Survey};
use freefall_model::scenes::galaxy::{Command, Reply};
use glam::DVec2;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{send, status};
use crate::web::dom::now;
use crate::web::stage::Stage;

/// From the end of one to the start of the next. Seconds.
const REST: f64 = 0.4;
/// Bodies in a sample: for the profiles, and while only the history is kept.
const FINE: u32 = 1 << 15;
const COARSE: u32 = 1 << 13;
/// A longer history loses every second point.
const LONGEST_HISTORY: usize = 400;

#[derive(Clone, PartialEq)]
pub struct Point {
    pub time: f64,
    pub separation: Option<f64>,
    pub bound_masses: Vec<f64>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Surveyed {
    pub names: Vec<String>,
    pub history: Vec<Point>,
    /// Of the chosen member.
    pub rings: Vec<Ring>,
    pub surface_density: Vec<DVec2>,
}

#[derive(Clone, Copy)]
pub struct Surveyor {
    pub latest: RwSignal<Surveyed>,
    pub member: RwSignal<usize>,
    stage: Stage,
    /// [`Stage::runs_started`], when the history was begun.
    run: StoredValue<u32>,
}

/// Lets a frame through.
async fn breathe() {
    TimeoutFuture::new(0).await;
}

impl Surveyor {
    pub fn start(stage: Stage) -> Self {
        let surveyor = Self {
            latest: RwSignal::default(),
            member: RwSignal::default(),
            stage,
            run: StoredValue::default(),
        };
        // When the next may start, which is never while one is under way.
        let due = StoredValue::new(0.0);
        let mut last_state = None;
        stage.on_frame(move || {
            if now() < due.get_value() || stage.pictured.get_untracked().is_none() {
                return;
            }
            let (is_seen, run) = (stage.panel_open.get_untracked(), stage.runs_started.get_value());
            let state = status(stage, |galaxy| {
                (galaxy.time, galaxy.ledger.copied(), run, is_seen, surveyor.member.get_untracked())
            });
            due.set_value(now() + REST);
            if std::mem::replace(&mut last_state, state) != state {
                due.set_value(f64::INFINITY);
                spawn_local(async move {
                    surveyor.survey(is_seen).await;
                    due.try_set_value(now() + REST);
                });
            }
        });
        surveyor
    }

    /// The scene may go at any pause, which ends it.
    async fn survey(self, with_profiles: bool) -> Option<()> {
        let (stage, reply) = (self.stage, Reply::default());
        let extent = status(stage, |galaxy| galaxy.framing.extent)?;
        let plan = Plan::new(
            stage.runner.read_value().as_ref()?.running_settings(),
            extent,
            if with_profiles { FINE } else { COARSE },
        );
        let (count, run) = (plan.subjects.len(), stage.runs_started.get_value());
        if count == 1 && !with_profiles {
            return None;
        }
        send(stage, Command::TakeSample(plan.ids(), reply.clone()));
        while Rc::strong_count(&reply) > 1 {
            TimeoutFuture::new(20).await;
        }
        let survey = Survey::new(&plan, reply.take()?);
        let mut point =
            Point { time: survey.time, separation: survey.separation(), bound_masses: Vec::new() };
        for member in 0..count {
            breathe().await;
            point.bound_masses.push(survey.bound_mass(member));
        }
        let mut surveyed = self.latest.try_get_untracked()?;
        if with_profiles {
            let member = self.member.get_untracked().min(count - 1);
            (surveyed.surface_density, surveyed.rings) = (survey.surface_density(member), Vec::new());
            for ring in survey.rings(member) {
                surveyed.rings.push(ring);
                if surveyed.rings.len() % 4 == 1 {
                    breathe().await;
                }
            }
        }
        let is_same_run = std::mem::replace(&mut *self.run.try_write_value()?, run) == run;
        surveyed.history.retain(|earlier| is_same_run && earlier.time < point.time);
        if surveyed.history.len() > LONGEST_HISTORY {
            surveyed.history = surveyed.history.into_iter().step_by(2).collect();
        }
        surveyed.history.push(point);
        surveyed.names = plan.subjects.into_iter().map(|subject| subject.name).collect();
        self.latest.set(surveyed);
        Some(())
    }
}
