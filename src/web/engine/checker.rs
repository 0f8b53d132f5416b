//! Checks the kernels that a scene uses against known answers, once for each device. It starts after
//! the scene's first frame and runs beside it, and the scene steps down if a check fails.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use freefall::check::{self, Outcome};
use freefall::fallback::Feature;
use freefall::scene::Host;
use freefall::settings::Settings;
use leptos::task::spawn_local;

#[derive(Default)]
pub struct Checker {
    started: RefCell<Vec<&'static str>>,
    is_busy: Cell<bool>,
}

impl Checker {
    /// Starts the next check, if one is due. Returns whether any are under way.
    pub fn advance(self: &Rc<Self>, features: &'static [Feature], host: &Host, running: &Settings) -> bool {
        if self.is_busy.get() || host.gpu.is_none() {
            return self.is_busy.get();
        }
        let is_due = |feature: &&Feature| {
            feature.check.is_routine
                && !self.started.borrow().contains(&feature.name)
                && (feature.is_used)(running)
        };
        let Some(feature) = features.iter().find(is_due) else { return false };
        self.started.borrow_mut().push(feature.name);
        self.is_busy.set(true);
        let (checker, host, running) = (self.clone(), host.clone(), running.clone());
        spawn_local(async move {
            if let Outcome::Failed(defect) = check::run(feature, features, &host, &running).await {
                leptos::logging::error!("{} failed its check: {}", feature.name, defect.cause);
            }
            checker.is_busy.set(false);
        });
        true
    }
}
