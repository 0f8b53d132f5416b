//! A readout on the page, with the hooks that scripts rely on.

use leptos::prelude::*;

use crate::web::stage::Stage;

/// Shows the readout `key`. `format` words a number; a word is shown as it is.
#[component]
pub fn Figure(key: &'static str, #[prop(into)] format: Callback<(f64,), String>) -> impl IntoView {
    let stage = Stage::get();
    let readout = Memo::new(move |_| stage.readout(key));
    let text = move || match readout.get() {
        Some(readout) => readout.number().map_or_else(|| readout.to_string(), |number| format.run((number,))),
        None => "–".into(),
    };
    view! {
        <span class="figure" data-readout=key data-value=move || readout.get().map(|readout| readout.to_string())>
            {text}
        </span>
    }
}
