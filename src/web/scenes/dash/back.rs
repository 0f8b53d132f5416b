//! Gives the editor a history entry of its own, so that the browser's Back is the editor's Done.

use js_sys::{Object, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::History;

use super::session::Session;
use super::status;
use crate::web::dom::on_window;
use crate::web::{address, dom};

/// Keys of a history state, for the editor's entry and the one before it. The value tells this
/// spell in the editor from earlier ones.
const EDITOR: &str = "dashEditor";
const BEFORE_EDITOR: &str = "dashBeforeEditor";

pub fn follow(session: Session) {
    let stage = session.stage;
    let spell = StoredValue::new(None::<f64>);
    let is_at = move |key: &str| {
        let state = window().history().and_then(|history| Reflect::get(&history.state()?, &key.into()));
        state.is_ok_and(|mark| mark.as_f64().is_some_and(|mark| spell.get_value() == Some(mark)))
    };
    let mut has_entry = false;
    stage.on_frame(move || {
        let has_editor = status(stage, |dash| dash.editor.is_some()).unwrap_or_default();
        // A sandboxed frame may forbid all of this. Done works all the same.
        if has_editor && !has_entry && dash_has_entry() {
            has_entry = true;
            spell.set_value(window().history().and_then(|history| push_entry(&history)).ok());
        } else if !has_editor && std::mem::take(&mut has_entry) {
            if is_at(EDITOR) {
                _ = window().history().and_then(|history| history.back());
            } else {
                spell.set_value(None);
            }
        }
    });
    on_window("popstate", move |event| {
        if is_at(BEFORE_EDITOR) {
            // This entry's address is from before the edits, so the page must not open it.
            event.stop_immediate_propagation();
            spell.set_value(None);
            session.finish_editing();
            let link = stage.settings.with_untracked(address::link_to);
            _ = window()
                .history()
                .and_then(|history| history.replace_state_with_url(&history.state()?, "", Some(&link)));
        }
    });
}

/// The address follows a change of scene only after a moment.
fn dash_has_entry() -> bool {
    window().location().hash().is_ok_and(|hash| hash.contains("scene=dash"))
}

fn push_entry(history: &History) -> Result<f64, JsValue> {
    let (state, spell) = (history.state()?, dom::now());
    let marked = |key: &str| {
        let state = Object::assign(&Object::new(), state.unchecked_ref::<Object>());
        Reflect::set(&state, &key.into(), &spell.into()).map(|_| state)
    };
    history.replace_state(marked(BEFORE_EDITOR)?.as_ref(), "")?;
    history.push_state(marked(EDITOR)?.as_ref(), "")?;
    Ok(spell)
}
