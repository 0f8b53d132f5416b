//! The meeting point of components and the frame loop. Components write `settings`, and the loop
//! follows them; the loop writes everything else.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use freefall::host::Host;
use freefall::runner::Runner;
use freefall::scene::Create;
use freefall_model::checkpoint::Checkpoint;
use freefall_model::engine::{Processor, Readout};
use freefall_model::fitness::Fitness;
use freefall_model::scenes::{Command, Status};
use freefall_model::settings::{Key, Settings, Typed, Value, common};
use leptos::prelude::*;

use super::dom;
use super::notices::{Notice, Notices};
use super::outage::Outage;
use super::surface::Surface;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Share,
    About,
    Runs,
    Film,
    Composer,
    /// A card, which leaves the scene within reach.
    Throw,
    /// Shown by the scene that reads [`Stage::incoming_file`].
    Import,
}

/// What components ask of the next frame.
#[derive(Default)]
pub struct Requests {
    pub restart: bool,
    pub redraw: bool,
    pub steps: u32,
}

type Alteration = dyn Fn(&Checkpoint) -> Result<Checkpoint, String>;

/// What a scene's components ask of the timeline.
pub enum TimelineRequest {
    /// Puts the present on it, and goes on from what this makes of that.
    Alter(Rc<Alteration>),
    /// Goes back to the last checkpoint whose settings this accepts.
    Rewind(Rc<dyn Fn(&Settings) -> bool>),
}

/// What the next start is made from, besides the settings. A preset or a link clears it.
#[derive(Default)]
pub struct Origin {
    /// For the next start alone.
    pub resumption: Option<Resumption>,
    /// Starts the scene from the user's file.
    pub own_scene: Option<Rc<Create<'static>>>,
    /// The checkpoint that was last opened. A run of a file that is not here restarts from it.
    pub opened: Option<Rc<Checkpoint>>,
    /// Whether it was the user who upset the run's balance, by a knob or a throw, and not a link. A restart then restores it.
    pub has_upset_balance: bool,
}

pub struct Resumption {
    pub checkpoint: Rc<Checkpoint>,
    pub is_rewind: bool,
}

/// A window with room for the panel beside the scene and its cards. On any other the scene comes first.
const ROOMY: &str = "(min-width: 1000px) and (min-height: 560px)";

type FrameHook = RefCell<dyn FnMut()>;

#[derive(Clone, Copy)]
pub struct Stage {
    pub settings: RwSignal<Settings>,
    /// Updated a few times a second, and at once when a game's state changes.
    pub readouts: RwSignal<Vec<(&'static str, Readout)>>,
    /// The fraction done, while a scene is getting ready.
    pub progress: RwSignal<Option<f32>>,
    /// The key of the scene, once the present run has been drawn.
    pub pictured: RwSignal<Option<&'static str>>,
    /// Whether this refresh of the screen drew the scene.
    pub has_just_drawn: StoredValue<bool>,
    /// The count that runs, where the device cannot carry the one in the settings.
    pub carried_count: RwSignal<Option<f64>>,
    /// What computes the scenes, once that is settled.
    pub processor: RwSignal<Option<Processor>>,
    /// While it is the CPU.
    pub why_cpu: RwSignal<Option<String>>,
    /// Why no scene can run on the GPU, where the settings insist on that.
    pub outage: RwSignal<Option<Outage>>,
    /// Why the present settings cannot, on an engine that otherwise works.
    pub refusal: RwSignal<Option<Outage>>,
    /// While the scene's kernels are being checked against known answers.
    pub is_checking: RwSignal<bool>,
    pub dialog: RwSignal<Option<Dialog>>,
    pub panel_open: RwSignal<bool>,
    pub is_recording: RwSignal<bool>,
    /// The frame loop stands still meanwhile.
    pub is_filming: StoredValue<bool>,
    pub incoming_file: RwSignal<Option<web_sys::File>, LocalStorage>,
    pub incoming_run: RwSignal<Option<web_sys::File>, LocalStorage>,
    pub timeline_open: RwSignal<bool>,
    pub timeline_request: StoredValue<Option<TimelineRequest>, LocalStorage>,
    /// A rewind is the same run still, and does not count.
    pub runs_started: StoredValue<u32>,
    /// Whether the last run ended with its device or its engine.
    pub was_cut_short: StoredValue<bool>,
    pub origin: StoredValue<Origin, LocalStorage>,
    pub notices: Notices,
    pub fitness: StoredValue<Fitness>,
    pub requests: StoredValue<Requests>,
    pub runner: StoredValue<Option<Runner>, LocalStorage>,
    pub host: StoredValue<Option<Host>, LocalStorage>,
    pub surface: StoredValue<Option<Box<dyn Surface>>, LocalStorage>,
    /// The settings of the last link, if it was made from a file that has yet to be opened.
    pub for_file: StoredValue<Option<Settings>>,
    frame_hooks: StoredValue<Vec<Weak<FrameHook>>, LocalStorage>,
}

impl Stage {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings: RwSignal::new(settings),
            readouts: RwSignal::default(),
            progress: RwSignal::default(),
            pictured: RwSignal::default(),
            has_just_drawn: StoredValue::default(),
            carried_count: RwSignal::default(),
            processor: RwSignal::default(),
            why_cpu: RwSignal::default(),
            outage: RwSignal::default(),
            refusal: RwSignal::default(),
            is_checking: RwSignal::default(),
            dialog: RwSignal::default(),
            panel_open: RwSignal::new(dom::media_matches(ROOMY)),
            is_recording: RwSignal::default(),
            is_filming: StoredValue::default(),
            timeline_request: StoredValue::new_local(None),
            incoming_file: RwSignal::new_local(None),
            incoming_run: RwSignal::new_local(None),
            timeline_open: RwSignal::default(),
            runs_started: StoredValue::default(),
            was_cut_short: StoredValue::default(),
            origin: StoredValue::new_local(Origin::default()),
            notices: Notices::default(),
            fitness: StoredValue::new(Fitness::UNLIMITED),
            requests: StoredValue::default(),
            runner: StoredValue::new_local(None),
            host: StoredValue::new_local(None),
            surface: StoredValue::new_local(None),
            for_file: StoredValue::default(),
            frame_hooks: StoredValue::new_local(Vec::new()),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Whether any scene has been drawn since this was asked.
    pub fn was_pictured(self) -> Memo<bool> {
        Memo::new(move |was: Option<&bool>| was == Some(&true) || self.pictured.get().is_some())
    }

    pub fn readout(self, key: &str) -> Option<Readout> {
        self.readouts
            .with(|readouts| readouts.iter().find(|(name, _)| *name == key).map(|(_, readout)| *readout))
    }

    pub fn figure(self, key: &str) -> Option<f64> {
        self.readout(key)?.number()
    }

    /// A setting, or `None` if the present scene has no such parameter. A component may run once
    /// more after its scene has gone, so this is the safe way to read one.
    pub fn setting<T: Typed>(self, key: Key<T>) -> Option<T> {
        self.value(key.name).as_ref().map(T::read)
    }

    pub fn set<T: Typed>(self, key: Key<T>, value: T) {
        self.set_value(key.name, value.write());
    }

    /// For code that treats all parameters alike.
    pub fn value(self, key: &str) -> Option<Value> {
        self.settings.with(|settings| settings.scene.param(key).map(|_| settings.value(key).clone()))
    }

    pub fn set_value(self, key: &str, value: Value) {
        self.settings.update(|settings| {
            if settings.scene.param(key).is_some() {
                settings.set_value(key, value);
            }
        });
    }

    pub fn is_paused(self) -> bool {
        self.setting(common::PAUSED) == Some(true)
    }

    pub fn set_paused(self, paused: bool) {
        self.set(common::PAUSED, paused);
    }

    pub fn single_step(self) {
        self.set_paused(true);
        self.requests.update_value(|requests| requests.steps += 1);
    }

    pub fn restart(self) {
        self.requests.update_value(|requests| requests.restart = true);
    }

    /// Closes the panel, where it leaves too little room for a card and the scene.
    pub fn make_room(self) {
        if !dom::media_matches(ROOMY) {
            self.panel_open.set(false);
        }
    }

    pub fn share(self) {
        self.dialog.set(Some(Dialog::Share));
    }

    pub fn notify(self, text: impl Into<String>) {
        self.notices.post(Notice { text: text.into(), is_error: false, action: None });
    }

    pub fn alert(self, text: impl Into<String>) {
        self.notices.post(Notice { text: text.into(), is_error: true, action: None });
    }

    /// A notice with one button.
    pub fn offer(self, text: String, label: String, action: impl Fn() + Send + Sync + 'static) {
        self.notices.post(Notice { text, is_error: false, action: Some((label, Arc::new(action))) });
    }

    /// The running scene obeys at once, and is drawn again if that changed its picture.
    pub fn send(self, command: Command) {
        if self.runner.write_value().as_mut().is_some_and(|runner| runner.scene.command(command)) {
            self.requests.write_value().redraw = true;
        }
    }

    /// `None` while no scene runs. `read` must send no command.
    pub fn status<R>(self, read: impl FnOnce(Status) -> Option<R>) -> Option<R> {
        read(self.runner.read_value().as_ref()?.scene.status())
    }

    /// Calls `hook` after every refresh of the screen, until the calling component is removed.
    pub fn on_frame(self, hook: impl FnMut() + 'static) {
        let hook: Rc<FrameHook> = Rc::new(RefCell::new(hook));
        self.frame_hooks.update_value(|hooks| hooks.push(Rc::downgrade(&hook)));
        StoredValue::new_local(hook);
    }

    pub fn run_frame_hooks(self) {
        self.frame_hooks.update_value(|hooks| hooks.retain(|hook| hook.strong_count() > 0));
        for hook in self.frame_hooks.get_value().iter().filter_map(Weak::upgrade) {
            hook.borrow_mut()();
        }
    }
}
