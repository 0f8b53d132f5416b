//! The whole page.

use freefall_model::scenes;
use freefall_model::settings::common::Controls;
use freefall_model::settings::{SceneInfo, common, link};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::about::accept_help_key;
use super::dialogs::open_dialog;
use super::hint::give_hint;
use super::lesson::lesson_slot;
use super::messages::{NoticeList, OutageScreen, Preparing};
use super::panel::Panel;
use super::pictures::stop_button;
use super::transport::{Status, Transport};
use crate::web::kit::parts::button;
use crate::web::kit::{disclosure, icon_button, icons};
use crate::web::opening::accept_drops;
use crate::web::scenes::{arrived_ui, ui_of};
use crate::web::stage::{Dialog, Stage};
use crate::web::{host, runs};

#[component]
pub fn App() -> impl IntoView {
    let stage = Stage::new(link::read(&window().location().href().unwrap_or_default(), scenes::ALL).settings);
    provide_context(stage);
    let (holder, clear_area) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    clear_area.on_load(move |clear_area| {
        let holder = holder.get_untracked().expect("the holder is mounted first");
        spawn_local(host::run(stage, holder.into(), clear_area.into()));
    });

    let scene = Memo::new_with_compare(
        move |_| stage.settings.with(|settings| settings.scene),
        |old, new| old.map(|scene| scene.key) != new.map(|scene| scene.key),
    );
    let outage =
        Memo::new(move |_| stage.outage.get().or(stage.refusal.get()).filter(|_| scene.get().has_engines()));
    let is_bare =
        Memo::new(move |_| stage.settings.with(|settings| settings.get(common::UI) == Controls::None));
    let has_panel = move || !scene.get().has_own_controls && outage.read().is_none() && !is_bare.get();
    let panel_open = stage.panel_open;
    give_hint(stage);
    accept_help_key(stage);
    accept_drops(stage);
    Effect::new(move || document().set_title(&format!("{} · Freefall", scene.get().title)));

    let scene_parts = move || {
        let scene = scene.get();
        match outage.get() {
            Some(outage) => view! { <OutageScreen outage /> }.into_any(),
            None => view! {
                {(ui_of(scene.key).overlay)()}
                <Status />
                {(!scene.has_own_controls).then(|| view! { <Transport /> <Panel scene /> })}
            }
            .into_any(),
        }
    };
    // Keyed, so that another scene gets new elements instead of the old ones patched.
    let parts_key = move || {
        let (key, has_outage) = (scene.get().key, outage.read().is_some());
        (has_outage || arrived_ui(key).is_some()).then(|| format!("{key} {has_outage}"))
    };
    let way_out = button("way-out glass", "Show the controls", move || stage.set(common::UI, Controls::Full));
    view! {
        <main
            class="app"
            class:bare=is_bare
            class:checking=stage.is_checking
            class:pictured=stage.was_pictured()
            class:game=move || scene.get().has_own_controls
            class:panel-open=move || panel_open.get() && has_panel()
            data-scene=move || scene.get().key
        >
            <div class="scene" node_ref=holder role="img" aria-label=move || scene.get().summary />
            <div class="clear-area" node_ref=clear_area />
            <TopBar current=scene panel_open has_panel=Signal::derive(has_panel) />
            <For each=parts_key key=String::clone children=move |_| untrack(scene_parts) />
            {vec![lesson_slot(stage), runs::slot(stage, is_bare), stop_button(stage), way_out]}
            <Preparing />
            <NoticeList />
            {open_dialog(stage)}
        </main>
    }
}

#[component]
fn TopBar(
    current: Memo<&'static SceneInfo>,
    panel_open: RwSignal<bool>,
    has_panel: Signal<bool>,
) -> impl IntoView {
    let stage = Stage::get();
    let tab = move |&scene: &&'static SceneInfo| {
        let choose = move |_| {
            if current.get_untracked().key != scene.key {
                stage.choose(scene, scene.presets.first());
            }
        };
        view! {
            <button type="button" name="scene" value=scene.key aria-pressed=move || (current.get().key == scene.key).to_string() on:click=choose>
                {scene.title}
            </button>
        }
    };
    view! {
        <header class="top-bar">
            <h1>"Freefall"</h1>
            <nav class="tabs glass" aria-label="Scenes">{scenes::ALL.iter().map(tab).collect::<Vec<_>>()}</nav>
            <div class="actions glass">
                {icon_button(icons::ABOUT, "Help, lessons and install", move || stage.dialog.set(Some(Dialog::About))).view()}
                {icon_button(icons::SHARE, "Share", move || stage.share()).view()}
                {disclosure(icons::SLIDERS, "Settings", "panel", panel_open).shown(has_panel).view()}
            </div>
        </header>
    }
}
