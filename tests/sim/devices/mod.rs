//! Devices unlike the one that the tests run on: stricter, slower to compile, or faulty.

mod fallbacks;
mod portability;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use freefall::check::Outcome;
use freefall::gpu::{Delivery, Gpu, Pipeline, Recipe};
use freefall::host::Host;
use freefall::scenes::{checks_of, code_of};
use freefall::{check, native};
use freefall_model::engine::Processor;
use freefall_model::settings::{SceneInfo, Settings};

use crate::support::gpu;

thread_local! {
    /// By label and source. Sharing them saves a minute of compiling.
    static COMPILED: RefCell<BTreeMap<(String, String), Pipeline>> = RefCell::default();
    static COMPILING: RefCell<Vec<Box<dyn FnOnce()>>> = RefCell::default();
}

fn finish_compiling() {
    COMPILING.take().into_iter().for_each(|deliver| deliver());
}

/// A device whose driver may change or refuse each recipe. As in a browser, pipelines arrive later:
/// at the host's next pause, or at [`finish_compiling`].
fn host_with(driver: impl Fn(&mut Recipe) -> Result<(), String> + 'static) -> Host {
    let compiler = move |device: &wgpu::Device, mut recipe: Recipe, deliver: Delivery| {
        let compiled = driver(&mut recipe).map(|()| {
            COMPILED.with_borrow_mut(|compiled| {
                let key = (recipe.label.clone(), recipe.source.clone());
                compiled.entry(key).or_insert_with(|| recipe.pipeline(device, &recipe.module(device))).clone()
            })
        });
        COMPILING.with_borrow_mut(|compiling| compiling.push(Box::new(move || deliver(compiled))));
    };
    let real = gpu();
    let gpu = Gpu::new(real.adapter.clone(), real.device.clone(), real.queue.clone(), Box::new(compiler));
    let pause = || {
        finish_compiling();
        crate::support::gpu().wait();
        Box::pin(async {}) as _
    };
    Host { pause, ..native::repeatable_host(Some(gpu)) }
}

/// As "Check this device" does. Returns the names of the features that fail.
fn failed_checks(host: &Host, scene: &'static SceneInfo) -> Vec<&'static str> {
    let (features, settings) =
        (code_of(&Settings::default_for(scene), Processor::Gpu).features, Settings::default_for(scene));
    let mut failed = Vec::new();
    for check in checks_of(scene) {
        let feature = check.feature;
        match pollster::block_on(check::run(check, features, host, &settings)) {
            Outcome::Passed(figures) => println!("{}: {}", feature.name, figures.join(", ")),
            Outcome::Failed(defect) => {
                println!("{}: {}", feature.name, defect.cause);
                failed.push(feature.name);
            }
            Outcome::Undecided => panic!("{} got no answer", feature.name),
        }
    }
    failed
}

/// The label and source of each pipeline that a scene's checks compile. They must all pass.
fn pipelines_of(scene: &'static SceneInfo) -> BTreeMap<String, String> {
    let seen = Rc::new(RefCell::new(BTreeMap::new()));
    let notes = seen.clone();
    let host = host_with(move |recipe| {
        notes.borrow_mut().insert(recipe.label.clone(), recipe.source.clone());
        Ok(())
    });
    assert_eq!(failed_checks(&host, scene), [""; 0]);
    seen.take()
}
