//! Reads a file of bodies, asks what it leaves unsaid, and shows what was understood before it runs.

use std::rc::Rc;

use freefall_model::scenes::galaxy::files::{
    Answers, CHUNK_BYTES, Loaded, Question, ReadProblem, Reader, Scale, Source,
};
use freefall_model::scenes::galaxy::{INFO, params};
use freefall_model::settings::Settings;
use freefall_model::settings::number::{grouped, rounded, trimmed};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::web::kit::Modal;
use crate::web::kit::parts::{button, facts, group, live, nothing, paragraph, set_if_new};
use crate::web::lazy::on_demand;
use crate::web::scenes::code_of;
use crate::web::stage::{Dialog, Stage};

/// Each as it would be typed.
const COMMON_UNITS: [&str; 6] =
    ["G = 1", "kpc, km/s, M☉", "pc, km/s, M☉", "au, km/s, M☉", "au, au/yr, M☉", "m, m/s, kg"];

#[derive(Clone)]
enum Reading {
    /// The share read.
    Busy(f64),
    Failed(ReadProblem),
    Done(Rc<Loaded>),
}

/// The questions of `--columns` and `--units`. Once asked, one stays, so that its answer can be changed.
#[derive(Clone, Copy, Default)]
struct Form {
    columns: RwSignal<String>,
    units: RwSignal<String>,
    asks_columns: RwSignal<bool>,
    asks_units: RwSignal<bool>,
    first_row: RwSignal<String>,
}

impl Form {
    fn answers(self) -> Result<Answers, String> {
        let [columns, units] =
            [self.columns, self.units].map(|text| Some(text.get()).filter(|text| !text.trim().is_empty()));
        Ok(Answers { columns, scale: units.as_deref().map(Scale::parse).transpose()? })
    }

    fn follow(self, result: &Result<Loaded, ReadProblem>) {
        let (columns, units) = match result {
            Ok(loaded) => (loaded.source != Source::Tipsy, loaded.source != Source::TableWithUnits),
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

    fn view(self) -> AnyView {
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

/// `show` tells whether the reading is still wanted. If it is not, this gives `None`.
async fn read(
    file: &File,
    answers: Answers,
    show: &impl Fn(Reading) -> bool,
) -> Option<Result<Loaded, ReadProblem>> {
    let mut reader = match Reader::new(file.size() as u64, answers) {
        Ok(reader) => reader,
        Err(problem) => return Some(Err(problem)),
    };
    for start in (0..file.size() as usize).step_by(CHUNK_BYTES) {
        let piece = file.slice_with_f64_and_f64(start as f64, (start + CHUNK_BYTES) as f64).ok()?;
        let bytes =
            JsFuture::from(piece.array_buffer()).await.map_err(|_| "it could not be read".to_string().into());
        show(Reading::Busy(start as f64 / file.size())).then_some(())?;
        if let Err(problem) = bytes.and_then(|bytes| reader.feed(&js_sys::Uint8Array::new(&bytes).to_vec())) {
            return Some(Err(problem));
        }
    }
    Some(reader.finish())
}

fn failure(problem: ReadProblem) -> AnyView {
    let advice = match problem.asks {
        Some(Question::Columns { .. }) => "Name its columns above.",
        Some(Question::Units) => "Give its units above.",
        None => "The scene behind is unchanged.",
    };
    view! { <p class="error" role="alert">{format!("It cannot be run: {}. {advice}", problem.cause)}</p> }
        .into_any()
}

fn summary(stage: Stage, loaded: Rc<Loaded>) -> AnyView {
    let (fitted, count) = (loaded.settings(1.0), loaded.bodies.len() as u64);
    let is_its_own = |linked: &Settings| {
        [params::BODIES.name, params::UNITS.name].iter().all(|key| linked.value(key) == fitted.value(key))
    };
    let linked = stage.for_file.get_value().filter(is_its_own);
    let source = if linked.is_some() {
        "The settings are those of the link that asked for this file."
    } else {
        "The step and softening are fitted to the bodies' spacing, and there is no halo."
    };
    let settings = linked.unwrap_or(fitted);
    let most = INFO.count.as_ref().map_or(0, |count| (count.most)(&settings, &stage.fitness.get_value()));
    if count > most.into() {
        return failure(
            format!("it holds {} bodies, and this device can carry {}", grouped(count), grouped(most.into()))
                .into(),
        );
    }
    let warning = |problem: &ReadProblem| {
        view! { <p class="error" role="status">{format!("Check {}.", problem.cause)}</p> }.into_any()
    };
    let mut parts: Vec<_> = loaded.warnings.iter().map(warning).collect();
    parts.push(group("", loaded.understood.iter().map(|line| paragraph("", line)).collect()));
    let with_unit = |figure: String, unit| format!("{figure} {}", loaded.units.pick(unit, "")).into_any();
    parts.push(facts(vec![
        ("Bodies", with_unit(grouped(count), "")),
        ("Total mass", with_unit(rounded(loaded.total_mass()), "M☉")),
        ("Softening", with_unit(trimmed(settings.get(params::SOFTENING)), "kpc")),
        ("Time step", with_unit(trimmed(settings.get(params::DT)), "Myr")),
    ]));
    parts.push(paragraph(
        "hint",
        format!("{source} Change them under Advanced. A link does not carry a loaded file."),
    ));
    let run = move || {
        let loaded = loaded.clone();
        stage.origin.write_value().own_scene = Some(Rc::new(move |host, settings| {
            let load = code_of(INFO.key, host.processor()).and_then(|code| code.scene.load);
            load.expect("the galaxy is about to run")(
                host,
                settings,
                loaded.clone().initial_conditions(settings),
            )
        }));
        stage.settings.set(stage.with_users_engine(settings.clone()));
        stage.restart();
        stage.dialog.set(None);
    };
    parts.push(button("primary", "Run", run));
    group("stack", parts)
}

fn dialog(stage: Stage) -> AnyView {
    let Some(file) = stage.incoming_file.get_untracked() else { return nothing() };
    let (state, form, name) = (RwSignal::new_local(Reading::Busy(0.0)), Form::default(), file.name());
    Effect::new(move || {
        // It lasts until an answer changes or the dialog closes.
        let wanted = StoredValue::new(());
        let show = move |reading| !wanted.is_disposed() && state.try_set(reading).is_none();
        let answers = match form.answers() {
            Ok(answers) => answers,
            Err(cause) => return state.set(Reading::Failed(cause.into())),
        };
        let file = file.clone();
        state.set(Reading::Busy(0.0));
        spawn_local(async move {
            if let Some(result) = read(&file, answers, &show).await {
                form.follow(&result);
                show(result.map_or_else(Reading::Failed, |loaded| Reading::Done(Rc::new(loaded))));
            }
        });
    });
    let contents = live(move || match state.get() {
        Reading::Busy(share) => view! { <progress aria-label="Reading" value=share /> }.into_any(),
        Reading::Failed(problem) => failure(problem),
        Reading::Done(loaded) => summary(stage, loaded),
    });
    view! { <Modal title="Run your own bodies">{group("stack about", vec![paragraph("card-name", name), form.view(), contents])}</Modal> }.into_any()
}

pub fn import_dialog(stage: Stage) -> AnyView {
    Effect::new(move || {
        if stage.incoming_file.read().is_some() {
            stage.dialog.set(Some(Dialog::Import));
        }
    });
    on_cleanup(move || stage.incoming_file.set(None));
    live(move || match stage.incoming_file.get().filter(|_| stage.dialog.get() == Some(Dialog::Import)) {
        Some(_) => on_demand!(stage, dialog),
        None => nothing(),
    })
}
