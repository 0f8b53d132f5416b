//! Passing a scene on: as a link, a QR code or an embed. And taking one in.

use freefall_model::scenes;
use freefall_model::settings::common::Controls;
use freefall_model::settings::{Computation, Pacing, common, link};
use leptos::prelude::*;
use leptos::task::spawn_local;
use qrcodegen::{QrCode, QrCodeEcc};
use wasm_bindgen_futures::JsFuture;

use super::pictures::picture_buttons;
use crate::web::address::link_to;
use crate::web::dom::navigator_property;
use crate::web::kit::parts::paragraph;
use crate::web::kit::{CopyButton, Modal};
use crate::web::opening::open_button;
use crate::web::stage::Stage;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

#[component]
pub fn Share() -> impl IntoView {
    let stage = Stage::get();
    let mut settings = stage.settings.get_untracked();
    let link = link_to(&settings);
    settings.set(common::UI, Controls::None);
    let embed = format!(
        r#"<iframe src="{}" title="Freefall" width="800" height="500" allow="fullscreen"></iframe>"#,
        link_to(&settings).replace('&', "&amp;")
    );
    let promise = if settings.scene.pacing == Pacing::RealTime {
        "The link opens this level on any device. Your records stay on this one."
    } else if settings.scene.computation == Computation::Exact {
        "The link carries the bodies in full precision, from the start or from your last change to them."
    } else {
        "A link gives the same starting state on any device. Gravity and fluids are chaotic, so two runs part ways later."
    };
    let code = qr_code(&link);
    let system_sheet = navigator_property("share").is_function().then(|| system_sheet(link.clone()));
    view! {
        <Modal title="Share this scene">
            <div class="share">
                {code}
                <div class="stack">
                    <input readonly aria-label="Link" value=link.clone() />
                    <div class="buttons">{system_sheet} <CopyButton label="Copy link" text=link /></div>
                    {paragraph("hint", promise)}
                    {(!settings.built_with().is_empty()).then(|| paragraph("hint", "The link makes your changes at the start of the run, however late you made them."))}
                    {(settings.scene.runs_files && settings.preset.is_none()).then(|| paragraph("error", "The link does not carry your loaded file. Send the file with it."))}
                    <h3>"Pictures"</h3>
                    {picture_buttons(stage)}
                    <div class="buttons">{open_button(stage, "Reopen a saved PNG")}</div>
                    <h3>"Embed in a page"</h3>
                    <input readonly aria-label="Embed code" value=embed.clone() />
                    <div class="buttons"><CopyButton label="Copy embed code" text=embed /></div>
                    <h3>"Paste a link"</h3>
                    <PasteLink />
                </div>
            </div>
        </Modal>
    }
}

fn system_sheet(link: String) -> AnyView {
    let open = move |_| {
        let data = web_sys::ShareData::new();
        data.set_title("Freefall");
        data.set_url(&link);
        let sheet = JsFuture::from(window().navigator().share_with_data(&data));
        // It fails when the user closes the sheet, which needs no comment.
        spawn_local(async { _ = sheet.await });
    };
    view! { <button type="button" class="primary" on:click=open>"Share…"</button> }.into_any()
}

fn qr_code(link: &str) -> AnyView {
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low) else {
        return view! { <p class="hint">"This link is too long for a QR code."</p> }.into_any();
    };
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let outline: String =
        modules.filter(|&(x, y)| code.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    let bounds = format!("{0} {0} {1} {1}", -QUIET_ZONE, code.size() + 2 * QUIET_ZONE);
    view! { <svg class="qr" viewBox=bounds role="img" aria-label="QR code of the link"><path d=outline /></svg> }.into_any()
}

/// An installed app has no address bar, so this stands in for it.
#[component]
fn PasteLink() -> impl IntoView {
    let stage = Stage::get();
    let (text, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    let open = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let text = text.get_untracked();
        if text.len() > link::MAX_BYTES {
            problem.set(Some("That link is longer than the limit of 64 KB."));
        } else if !link::is_link(&text, scenes::ALL) {
            problem.set(Some("That is not a Freefall link: it names no scene or setting."));
        } else {
            stage.open_afresh(&text);
        }
    };
    view! {
        <form class="paste" on:submit=open>
            <input aria-label="Link to open" placeholder="https://…" inputmode="url" on:input=move |event| text.set(event_target_value(&event)) />
            <button type="submit">"Open"</button>
        </form>
        {move || problem.get().map(|problem| view! { <p class="error" role="alert">{problem}</p> })}
    }
}
