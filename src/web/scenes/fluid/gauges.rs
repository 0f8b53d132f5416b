//! The charts of MARIN's two gauges.

use freefall_model::scenes::fluid::INFO;
use freefall_model::scenes::fluid::water::marin;
use glam::dvec2;
use leptos::prelude::*;

use super::water_status;
use crate::web::kit::parts::set_if_new;
use crate::web::kit::{Chart, Series};
use crate::web::stage::Stage;

pub fn charts(stage: Stage) -> AnyView {
    let run = RwSignal::new((Vec::new(), false));
    stage.on_frame(move || {
        set_if_new(
            run,
            water_status(stage, |water| (water.heights.to_vec(), water.is_disturbed)).unwrap_or_default(),
        );
    });
    let chart = |gauge: usize, name, y_label: &'static str| {
        let series = Signal::derive(move || {
            let (heights, is_disturbed) = run.get();
            let point = |step: usize| dvec2(step as f64 / INFO.steps_per_second, heights[step][gauge].into());
            // The label heads the saved table too.
            let label = if is_disturbed { "This run (not comparable)" } else { "This run" };
            vec![
                Series { label: label.into(), points: (0..heights.len()).map(point).collect(), dots: false },
                Series {
                    label: "Kleefsman et al. 2005".into(),
                    points: marin::measurements(gauge),
                    dots: true,
                },
            ]
        });
        view! { <Chart name series x_label="Time, s" y_label /> }.into_any()
    };
    view! {
        <section id="dam-chart">
            <h2>"The water's height against the experiment"</h2>
            {vec![chart(0, "marin-h2", "Before the box, m"), chart(1, "marin-h4", "In the reservoir, m")]}
        </section>
    }
    .into_any()
}
