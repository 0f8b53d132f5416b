//! Dash as a scene, and its one shader.

pub(super) mod checks;
mod scene;
mod view;

use freefall_model::layout::Layout;
pub use scene::Dash;

use crate::fallback::{Fallback, Feature};
use crate::scene::Code;

pub static LAYOUTS: &[Layout] = &[view::DashCanvas::LAYOUT];

pub static CODE: Code = Code {
    create: |host, settings| Box::new(Dash::new(host, settings)),
    load: None,
    features: &[&SHADER],
    resume: None,
};

static SHADER: Feature = Feature {
    name: "Dash's shader",
    pipelines: &["dash/"],
    is_used: |_| true,
    fallback: Some(Fallback { pairs: "", effect: "it draws without WebGPU" }),
};
