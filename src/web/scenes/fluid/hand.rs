//! The tool that the user holds. It is kept out of the settings, so that a link does not pass it on.
//! A link may still name one, which lasts until the user picks another.

use freefall_model::scenes::fluid::tools::Tool;
use freefall_model::scenes::fluid::{Command, params, tool_in_hand};
use leptos::ev;
use leptos::prelude::*;

use super::send;
use crate::web::stage::Stage;

const DEFAULT_TOOL: Tool = Tool::Stir;

#[derive(Clone, Copy)]
pub struct Hand {
    stage: Stage,
    picked: RwSignal<Option<Tool>>,
}

impl Hand {
    pub fn new(stage: Stage) -> Self {
        let hand = Self { stage, picked: RwSignal::new(None) };
        // Another preset or link starts with its own tool.
        let preset = Memo::new(move |_| stage.settings.with(|settings| settings.preset_key()));
        Effect::watch(move || preset.get(), move |_, _, _| hand.picked.set(None), false);
        Effect::new(move || {
            if stage.setting(params::TOOL) != Some(DEFAULT_TOOL) {
                hand.picked.set(None);
            }
        });
        let addresses = window_event_listener(ev::popstate, move |_| hand.picked.set(None));
        on_cleanup(move || addresses.remove());
        // On every frame, so that a scene that has just restarted hears of it too.
        stage.on_frame(move || hand.tell_scene());
        hand
    }

    /// `None` once the scene has gone.
    pub fn tool(self) -> Option<Tool> {
        self.stage.setting(params::TOOL)?;
        Some(self.stage.settings.with(|settings| tool_in_hand(settings, self.picked.get())))
    }

    pub fn pick(self, tool: Tool) {
        self.stage.set(params::TOOL, DEFAULT_TOOL);
        self.picked.set(Some(tool));
        self.tell_scene();
    }

    fn tell_scene(self) {
        send(self.stage, Command::Pick(self.picked.get_untracked()));
    }
}
