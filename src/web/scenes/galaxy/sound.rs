//! Feeds the ledger to public/js/galaxy-sound.js, once sound is asked for.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::status;
use crate::web::capture::script;
use crate::web::kit::parts::{button, live};
use crate::web::stage::Stage;

#[wasm_bindgen]
extern "C" {
    type SoundScript;
    type Soundscape;

    #[wasm_bindgen(method, catch)]
    fn soundscape(this: &SoundScript) -> Result<Soundscape, JsValue>;

    #[wasm_bindgen(method)]
    fn follow(this: &Soundscape, core_share: f32, heat: f32, supernovae: u32, is_paused: bool);

    #[wasm_bindgen(method)]
    fn close(this: &Soundscape);
}

struct Playing(Soundscape);

impl Drop for Playing {
    fn drop(&mut self) {
        self.0.close();
    }
}

pub fn sound_button(stage: Stage) -> AnyView {
    let playing = RwSignal::new_local(None);
    Effect::new(move || {
        let (Some(Playing(sound)), _) = (&*playing.read(), stage.readouts.track()) else { return };
        let is_paused = stage.is_paused();
        status(stage, |galaxy| {
            let (ledger, (_, first)) = galaxy.ledger.zip(galaxy.history.first())?;
            let heat = (ledger.kinetic + 0.1 * first.scale) / (first.kinetic + 0.1 * first.scale);
            (heat + ledger.core_share)
                .is_finite()
                .then(|| sound.follow(ledger.core_share, heat, ledger.explosions, is_paused))
        });
    });
    let toggle = move || {
        if playing.write().take().is_none() {
            spawn_local(async move {
                match script::<SoundScript>("galaxy-sound.js")
                    .await
                    .and_then(|script| script.soundscape().ok())
                {
                    Some(sound) => _ = playing.try_set(Some(Playing(sound))),
                    None => stage.notify("This browser would not play sound."),
                }
            });
        }
    };
    live(move || {
        if playing.read().is_some() {
            button("chosen", "Mute", toggle)
        } else {
            button("", "Play sound", toggle)
        }
    })
}
