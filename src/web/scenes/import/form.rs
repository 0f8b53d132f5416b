//! The questions of `--columns` and `--units`.

use freefall_model::scenes::galaxy::files::{Answers, Loaded, Question, ReadProblem, Scale};
use leptos::prelude::*;

use crate::web::kit::parts::{button, group, live, nothing, paragraph, set_if_new};

/// Each as it would be typed.
const COMMON_UNITS: [&str; 6] =
    ["G = 1", "kpc, km/s, M☉", "pc, km/s, M☉", "au, km/s, M☉", "au, au/yr, M☉", "m, m/s, kg"];

/// Once asked, a question stays, so that its answer can be changed.
#[derive(Clone, Copy, Default)]
pub struct Form {
    columns: RwSignal<String>,
    units: RwSignal<String>,
    asks_columns: RwSignal<bool>,
    asks_units: RwSignal<bool>,
    first_row: RwSignal<String>,
}

impl Form {
    pub fn answers(self) -> Result<Answers, String> {
        let [columns, units] =
            [self.columns, self.units].map(|text| Some(text.get()).filter(|text| !text.trim().is_empty()));
        Ok(Answers { columns, scale: units.as_deref().map(Scale::parse).transpose()? })
    }

    pub fn follow(self, result: &Result<Loaded, ReadProblem>) {
        let (columns, units) = match result {
            Ok(loaded) => (loaded.source.has_columns(), !loaded.source.has_units()),
            Err(ReadProblem { asks: Some(Question::Columns { first_row }), .. }) => {
                self.first_row.set(first_row.chars().take(200).collect());
                (true, true)
            }
            Err(problem) => (false, problem.asks.is_some()),
        };
        for (asks, is_needed) in [(self.asks_columns, columns), (self.asks_units, units)] {
            set_if_new(asks, asks.get_untracked() || is_needed);
        }
    }

    pub fn view(self) -> AnyView {
        let columns = move || {
            let first_row = move || match self.first_row.get() {
                row if row.is_empty() => nothing(),
                row => paragraph("hint", format!("Its first row: {row}")),
            };
            vec![
                field("Its columns", "Names in order, such as -, x, y, vx, vy, m", self.columns),
                live(first_row),
            ]
            .into_any()
        };
        let units = move || {
            let choice = |units: &'static str| button("", units, move || self.units.set(units.into()));
            vec![
                field("Its units", "G = 1, or a length, speed and mass", self.units),
                group("buttons", COMMON_UNITS.map(choice).into()),
            ]
            .into_any()
        };
        vec![
            live(move || if self.asks_columns.get() { columns() } else { nothing() }),
            live(move || if self.asks_units.get() { units() } else { nothing() }),
        ]
        .into_any()
    }
}

fn field(label: &'static str, example: &'static str, text: RwSignal<String>) -> AnyView {
    view! {
        <label class="stack">
            <span class="card-title">{label}</span>
            <input placeholder=example autocapitalize="none" spellcheck="false" prop:value=move || text.get()
                on:change=move |event| text.set(event_target_value(&event)) />
        </label>
    }
    .into_any()
}
