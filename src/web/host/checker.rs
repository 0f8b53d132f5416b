//! Checks the kernels that a scene uses against known answers, once for each build, browser and adapter. It starts
//! after the scene's first frame and runs beside it, and the scene steps down if a check fails.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use freefall::check;
use freefall::check::Outcome;
use freefall::fallback::{Feature, Features};
use freefall::host::Host;
use freefall::scenes::checks_of;
use freefall_model::settings::Settings;
use leptos::prelude::window;
use leptos::task::spawn_local;

use crate::web::lazy::fetch_part;
use crate::web::{shell, storage};

#[derive(Default)]
pub struct Checker {
    started: RefCell<Vec<&'static str>>,
    is_busy: Cell<bool>,
}

impl Checker {
    /// Starts the next check, if one is due. Returns whether any are under way.
    pub fn advance(self: &Rc<Self>, features: Features, host: &Host, running: &Settings) -> bool {
        if self.is_busy.get() || host.gpu.is_none() {
            return self.is_busy.get();
        }
        let is_new = |feature: &Feature| !self.started.borrow().contains(&feature.name);
        let due = features.iter().find(|feature| is_new(feature) && (feature.is_used)(running));
        let Some(&feature) = due else { return false };
        self.started.borrow_mut().push(feature.name);
        let (key, identity) = record_of(feature, host);
        if storage::get(&key) == Some(identity) {
            return true;
        }
        self.is_busy.set(true);
        let (checker, host, running) = (self.clone(), host.clone(), running.clone());
        spawn_local(async move {
            // If the code cannot be downloaded, the scene runs unchecked.
            if let Ok(check) = fetch_part!(extras: Routine = routine) {
                check(feature, features, host, running).await;
            }
            checker.is_busy.set(false);
        });
        true
    }
}

/// Where a pass is stored, and what it holds for as long as nothing has changed.
fn record_of(feature: &Feature, host: &Host) -> (String, String) {
    let browser = window().navigator().user_agent().unwrap_or_default();
    (
        format!("passed-1.{}.{}", host.gpu().info.name, feature.name),
        format!("{} {browser}", shell::asset_url("")),
    )
}

type Routine = fn(&'static Feature, Features, Host, Settings) -> Pin<Box<dyn Future<Output = ()>>>;

fn routine(
    feature: &'static Feature,
    features: Features,
    host: Host,
    running: Settings,
) -> Pin<Box<dyn Future<Output = ()>>> {
    Box::pin(async move {
        let own = checks_of(running.scene).iter().find(|check| check.feature.name == feature.name);
        let Some(check) = own.filter(|check| check.is_routine) else { return };
        match check::run(check, features, &host, &running).await {
            Outcome::Failed(defect) => {
                leptos::logging::error!("{} failed its check: {}", feature.name, defect.cause)
            }
            Outcome::Passed(_) => {
                let (key, identity) = record_of(feature, &host);
                storage::set(&key, &identity);
            }
            _ => {}
        }
    })
}
