//! The dialog that renders a film.

mod render;

use freefall_model::settings::Range;
use glam::UVec2;
use leptos::prelude::*;
use leptos::task::spawn_local;

use self::render::{Script, render};
use crate::web::kit::parts::{boxed, button, group, live, nothing, paragraph};
use crate::web::kit::{choice_field, number_field, sheet};
use crate::web::stage::Stage;

const SIZES: [[u32; 2]; 6] =
    [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1080], [1080, 1920]];
const RATES: [u32; 2] = [30, 60];
/// In degrees.
const TURNS: [(&str, f64); 3] = [("Still", 0.0), ("A quarter turn", 90.0), ("A whole turn", 360.0)];
/// The film is held in memory until it is whole.
const SECONDS: Range = Range::linear(1.0, 60.0).whole();

pub fn film_dialog(stage: Stage) -> AnyView {
    let [size, rate, turn, start] = [1, 0, 0, 0].map(RwSignal::new);
    // The share that is done, while one is being rendered. Taking it away stops that.
    let (seconds, done) = (RwSignal::new(10.0), RwSignal::new(None));
    let is_rendering = Memo::new(move |_| done.read().is_some());
    let begin = move || {
        let fps = RATES[rate.get()];
        let script = Script {
            size: UVec2::from(SIZES[size.get()]),
            fps,
            frames: fps * seconds.get() as u32,
            turn: TURNS[turn.get()].1,
            is_from_start: start.get() == 1,
        };
        if !stage.is_filming.get_value() {
            done.set(Some(0.0));
            spawn_local(async move {
                if let Err(cause) = render(stage, script, done).await {
                    stage.alert(format!("The film could not be made: {cause}."));
                }
                done.try_set(None);
            });
        }
    };
    let has_camera =
        stage.runner.write_value().as_mut().is_some_and(|runner| runner.scene.free_camera().is_some());
    let choices = move || {
        let set_seconds = Callback::new(move |(figure, _)| seconds.set(figure));
        vec![
            choice_field("Size", SIZES.map(|[width, height]| format!("{width} × {height}")).into(), size),
            choice_field("Frames a second", RATES.map(|rate| rate.to_string()).into(), rate),
            if has_camera {
                choice_field("Camera", TURNS.map(|(name, _)| name.into()).into(), turn)
            } else {
                nothing()
            },
            choice_field("Start", vec!["From now".into(), "From the beginning".into()], start),
            number_field(["Length", "s"], SECONDS, seconds.into(), set_seconds),
            paragraph(
                "hint",
                "Each frame waits for its steps, so the film is smooth however slow the device. The run goes on with it.",
            ),
            button("primary", "Render", begin),
        ]
    };
    let progress = move || {
        vec![
            view! { <div class="preview" role="img" aria-label="The last frame" /> }.into_any(),
            view! { <progress aria-label="Rendered" value=boxed(move || done.get().unwrap_or(0.0).to_string()) /> }.into_any(),
            button("", "Stop and save", move || done.set(None)),
        ]
    };
    let contents = live(move || {
        group("film stack", if is_rendering.get() { untrack(progress) } else { untrack(choices) })
    });
    sheet("Render a film", Box::new(move || stage.dialog.set(None)), contents)
}
