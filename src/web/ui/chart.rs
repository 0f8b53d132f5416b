//! A small line chart with labelled axes.

use freefall::settings::number::rounded;
use glam::DVec2;
use leptos::prelude::*;

/// The plot's corners within the 300 × 132 drawing: bottom left and top right.
const PLOT: [DVec2; 2] = [DVec2::new(46.0, 102.0), DVec2::new(288.0, 18.0)];

#[derive(Clone, PartialEq)]
pub struct Series {
    pub label: &'static str,
    pub points: Vec<DVec2>,
    /// Dots, as for measurements, instead of a line.
    pub dots: bool,
}

/// One axis, widened to round figures.
#[derive(Clone, Copy)]
struct Axis {
    first: f64,
    step: f64,
    intervals: u32,
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, least_span: f64) -> Self {
        let (low, high) =
            values.fold((0.0, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
        let rough = (high - low).max(least_span) / 4.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|step| *step >= rough)
            .unwrap_or(10.0 * power);
        let first = (low / step).floor() * step;
        Self { first, step, intervals: (((high - first) / step).ceil() as u32).max(2) }
    }

    fn fraction(&self, value: f64) -> f64 {
        (value - self.first) / (self.step * f64::from(self.intervals))
    }

    /// Each tick's fraction along the axis, and its label.
    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.intervals).map(move |tick| {
            let label = rounded(((self.first / self.step).round() + f64::from(tick)) * self.step);
            let is_decimal = label.contains('.') && !label.contains('×');
            let label =
                if is_decimal { label.trim_end_matches('0').trim_end_matches('.').into() } else { label };
            (f64::from(tick) / f64::from(self.intervals), label)
        })
    }
}

fn place(fraction: DVec2) -> DVec2 {
    PLOT[0] + (PLOT[1] - PLOT[0]) * fraction
}

fn text(class: &'static str, at: DVec2, label: String) -> AnyView {
    view! { <text class=class x=at.x y=at.y>{label}</text> }.into_any()
}

fn path(class: String, outline: String) -> AnyView {
    view! { <path class=class d=outline /> }.into_any()
}

/// Both axes include zero. `least_y_span` keeps noise from filling the plot.
#[component]
pub fn Chart(
    #[prop(into)] series: Signal<Vec<Series>>,
    #[prop(into)] x_label: Signal<String>,
    #[prop(into)] y_label: Signal<String>,
    #[prop(default = 1e-3)] least_y_span: f64,
) -> impl IntoView {
    let marks =
        move || {
            let series = series.read();
            let finite = |series: &Series| {
                series.points.iter().copied().filter(|point| point.is_finite()).collect::<Vec<_>>()
            };
            let x_axis = Axis::covering(series.iter().flat_map(finite).map(|point| point.x), 1e-3);
            let y_axis = Axis::covering(series.iter().flat_map(finite).map(|point| point.y), least_y_span);

            let mut marks = vec![
                text("start", DVec2::new(0.0, 9.0), y_label.get()),
                text("middle", DVec2::new(place(DVec2::splat(0.5)).x, 130.0), x_label.get()),
            ];
            for (fraction, label) in y_axis.ticks() {
                let left = place(DVec2::new(0.0, fraction));
                marks.push(path("grid".into(), format!("M{} {}H{}", left.x, left.y, PLOT[1].x)));
                marks.push(text("end", left + DVec2::new(-6.0, 3.5), label));
            }
            marks.extend(x_axis.ticks().map(|(fraction, label)| {
                text("middle", place(DVec2::X * fraction) + DVec2::Y * 14.0, label)
            }));
            for (index, one) in series.iter().enumerate() {
                let segment = |(order, point): (usize, DVec2)| {
                    let at = place(DVec2::new(x_axis.fraction(point.x), y_axis.fraction(point.y)));
                    let (pen, dot) = if one.dots || order == 0 { ('M', "h0") } else { ('L', "") };
                    format!("{pen}{:.1} {:.1}{dot}", at.x, at.y)
                };
                let class = format!("series series-{index} {}", if one.dots { "dots" } else { "" });
                marks.push(path(class, finite(one).into_iter().enumerate().map(segment).collect()));
            }
            marks
        };
    let legend = move || {
        let series = series.read();
        let entry = |(index, one): (usize, &Series)| view! { <span class=format!("series-{index}")>{one.label}</span> };
        series.iter().enumerate().filter(|_| series.len() > 1).map(entry).collect::<Vec<_>>()
    };
    view! {
        <figure class="chart">
            <svg viewBox="0 0 300 132" role="img" aria-label=move || format!("{} against {}", y_label.get(), x_label.get())>
                {marks}
            </svg>
            <figcaption>{legend}</figcaption>
        </figure>
    }
}
