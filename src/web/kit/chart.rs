//! A small line chart with labelled axes, a cursor, a curve to pin and a table to save.

use std::borrow::Cow;

use freefall_model::scenes::galaxy::scenario::is_composed;
use freefall_model::settings::number::rounded;
use glam::DVec2;
use leptos::prelude::*;

use super::axis::Axis;
use super::drawing::{path, text};
use super::parts::{button, group, live, paragraph};
use crate::web::capture::download_text;
use crate::web::stage::Stage;

const WIDTH: f64 = 300.0;
/// The plot's corners within the drawing: bottom left and top right.
const PLOT: [DVec2; 2] = [DVec2::new(46.0, 102.0), DVec2::new(288.0, 18.0)];
/// How far an arrow key moves the cursor, as a share of the axis.
const CURSOR_STEP: f64 = 0.05;
const PINNED: &str = "Pinned";

#[derive(Clone, PartialEq)]
pub struct Series {
    pub label: Cow<'static, str>,
    pub points: Vec<DVec2>,
    /// Dots, as for measurements, instead of a line.
    pub dots: bool,
}

impl Series {
    /// The point nearest to `x`.
    fn near(&self, x: f64) -> Option<DVec2> {
        self.points
            .iter()
            .copied()
            .reduce(|best, next| if (next.x - x).abs() < (best.x - x).abs() { next } else { best })
    }

    fn class(&self, index: usize) -> &'static str {
        if self.label.starts_with(PINNED) {
            "pinned"
        } else {
            ["series-0", "series-1", "series-2", "series-3", "series-4", "series-5"][index % 6]
        }
    }
}

fn place(fraction: DVec2) -> DVec2 {
    PLOT[0] + (PLOT[1] - PLOT[0]) * fraction
}

fn x_axis(series: &[Series]) -> Axis {
    Axis::covering(series.iter().flat_map(|one| &one.points).map(|point| point.x), 1e-3)
}

fn marks(
    series: &[Series],
    [x_label, y_label]: [String; 2],
    least_y_span: f64,
    cursor: Option<f64>,
) -> AnyView {
    let (x_axis, y_axis) = (
        x_axis(series),
        Axis::covering(series.iter().flat_map(|one| &one.points).map(|point| point.y), least_y_span),
    );
    let mut marks = vec![
        text("start", DVec2::new(0.0, 9.0), y_label),
        text("middle", DVec2::new(place(DVec2::splat(0.5)).x, 130.0), x_label),
    ];
    for (fraction, label) in y_axis.ticks() {
        let left = place(DVec2::new(0.0, fraction));
        marks.push(path("grid".into(), format!("M{} {}H{}", left.x, left.y, PLOT[1].x)));
        marks.push(text("end", left + DVec2::new(-6.0, 3.5), label));
    }
    marks.extend(
        x_axis
            .ticks()
            .map(|(fraction, label)| text("middle", place(DVec2::X * fraction) + DVec2::Y * 14.0, label)),
    );
    for (index, one) in series.iter().enumerate().rev() {
        let segment = |(order, point): (usize, &DVec2)| {
            let at = place(DVec2::new(x_axis.fraction(point.x), y_axis.fraction(point.y)));
            let (pen, dot) = if one.dots || order == 0 { ('M', "h0") } else { ('L', "") };
            format!("{pen}{:.1} {:.1}{dot}", at.x, at.y)
        };
        let class = format!("series {} {}", one.class(index), if one.dots { "dots" } else { "" });
        marks.push(path(class, one.points.iter().enumerate().map(segment).collect()));
    }
    marks.extend(cursor.map(|along| {
        path("cursor".into(), format!("M{} {}V{}", place(DVec2::X * along).x, PLOT[0].y, PLOT[1].y))
    }));
    marks.into_any()
}

/// Names each series and, under a cursor, gives its nearest point.
fn legend(series: &[Series], cursor: Option<f64>) -> AnyView {
    let x = cursor.map(|along| x_axis(series).value(along));
    let entry = |(index, one): (usize, &Series)| match x.and_then(|x| one.near(x)) {
        Some(point) => Some(paragraph(
            one.class(index),
            format!("{}: {} at {}", one.label, rounded(point.y), rounded(point.x)),
        )),
        None => (series.len() > 1).then(|| paragraph(one.class(index), one.label.clone())),
    };
    series.iter().enumerate().filter_map(entry).collect::<Vec<_>>().into_any()
}

/// The byte-order mark lets a spreadsheet show the units' symbols.
fn table(series: &[Series], [x_label, y_label]: [String; 2]) -> String {
    let rows = series.iter().flat_map(|one| {
        one.points.iter().map(|point| format!("\"{}\",{},{}\n", one.label, point.x as f32, point.y as f32))
    });
    format!("\u{feff}series,\"{x_label}\",\"{y_label}\"\n{}", rows.collect::<String>())
}

/// Both axes include zero. `least_y_span` keeps noise from filling the plot. Pin keeps the first series.
#[component]
pub fn Chart(
    /// Of the saved file.
    name: &'static str,
    #[prop(into)] series: Signal<Vec<Series>>,
    #[prop(into)] x_label: Signal<String>,
    #[prop(into)] y_label: Signal<String>,
    #[prop(default = 1e-3)] least_y_span: f64,
) -> impl IntoView {
    let (pinned, cursor) = (RwSignal::new(None), RwSignal::new(None));
    let labels = move || [x_label.get(), y_label.get()];
    let stage = Stage::get();
    let scenario = Memo::new(move |_| {
        stage.settings.with(|settings| {
            settings
                .preset
                .map_or("a file", |preset| if is_composed(settings) { "a composition" } else { preset.label })
        })
    });
    // A pinned curve is shown only on the axes that it was measured on.
    let pinned_curve = move || {
        let (curve, _, source): (Series, _, _) = pinned.get().filter(|(_, axes, _)| *axes == labels())?;
        let label =
            if source == scenario.get() { PINNED.into() } else { format!("{PINNED} from {source}").into() };
        Some(Series { label, ..curve })
    };
    let all = move || {
        let mut all = series.get();
        all.extend(pinned_curve());
        all.iter_mut().for_each(|one: &mut Series| one.points.retain(|point| point.is_finite()));
        all
    };
    let toggle_pin = move || {
        let first =
            series.get_untracked().into_iter().next().filter(|_| pinned.with_untracked(Option::is_none));
        pinned.set(first.map(|first| (first, untrack(labels), scenario.get_untracked())));
    };
    let point = move |event: web_sys::PointerEvent| {
        let Some(frame) = event_target::<web_sys::Element>(&event).closest("svg").ok().flatten() else {
            return;
        };
        let frame = frame.get_bounding_client_rect();
        let x = (f64::from(event.client_x()) - frame.left()) / frame.width() * WIDTH;
        cursor.set(Some(((x - PLOT[0].x) / (PLOT[1].x - PLOT[0].x)).clamp(0.0, 1.0)));
    };
    let nudge = move |event: web_sys::KeyboardEvent| {
        let Some(direction) = ["ArrowLeft", "ArrowRight"].iter().position(|key| *key == event.key()) else {
            return;
        };
        event.stop_propagation();
        cursor.set(Some(
            (cursor.get_untracked().unwrap_or(0.5) + CURSOR_STEP * (2.0 * direction as f64 - 1.0))
                .clamp(0.0, 1.0),
        ));
    };
    let tools = vec![
        group("legend", vec![live(move || legend(&all(), cursor.get()))]),
        live(move || button("", if pinned.with(Option::is_some) { "Unpin" } else { "Pin" }, toggle_pin)),
        button("", "CSV", move || {
            download_text(format!("freefall-{name}.csv"), untrack(|| table(&all(), labels())))
        }),
    ];
    view! {
        <figure class="chart">
            <svg
                viewBox="0 0 300 132"
                role="img"
                tabindex="0"
                aria-label=move || format!("{} against {}. Arrow keys move a cursor.", y_label.get(), x_label.get())
                on:pointermove=point
                on:pointerdown=point
                on:keydown=nudge
                on:mouseleave=move |_| cursor.set(None)
                on:blur=move |_| _ = cursor.try_set(None)
            >
                {live(move || marks(&all(), labels(), least_y_span, cursor.get()))}
            </svg>
            <figcaption>{tools}</figcaption>
        </figure>
    }
}
