//! Pointers, keys and commands. A press on a body is the hand's, and any other is the camera's.

use freefall_model::camera::{Camera, Gesture, Pose};
use freefall_model::engine::Interact;
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes;
use freefall_model::scenes::orbits::edit::{Edit, Kind};
use freefall_model::scenes::orbits::frame::{Anchor, Follow};
use freefall_model::scenes::orbits::hand::history::History;
use freefall_model::scenes::orbits::hand::{Grip, Tool};
use freefall_model::scenes::orbits::layout::{Spot, spots};
use freefall_model::scenes::orbits::sight::Sight;
use freefall_model::scenes::orbits::{Command, Status, params};
use freefall_model::settings::Settings;
use glam::{DVec3, Vec2};

use super::scene::Orbits;

impl Orbits {
    fn spots(&self, sight: &Sight) -> Vec<Spot<'_>> {
        spots(
            &self.run.system,
            sight,
            self.run.rules.units,
            self.settings.get(params::TRUE_SIZES),
            self.watch.chosen(),
        )
    }

    fn obey(&mut self, command: Command) {
        let anchor = self.watch.anchor();
        match command {
            Command::Edit(edit) => self.apply(&edit),
            Command::AddFreely(kind) => self.add_freely(kind),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Choose(id) => self.watch.choose(id),
            Command::Follow(follow) => self.tie_view(Anchor { follow, ..anchor }),
            Command::TurnWith(id) => self.tie_view(Anchor { pair: self.pair_of(id), ..anchor }),
            Command::Take(tool) => self.tool = tool,
            Command::Lay(ruler) => self.watch.lay(ruler),
        }
        self.review();
    }

    /// The view stays where it is, and then glides to whatever it is now tied to.
    fn tie_view(&mut self, anchor: Anchor) {
        let [old, new] = [self.watch.anchor(), anchor].map(|anchor| anchor.frame(&self.run.system));
        let pose = self.camera.shown();
        self.watch.set_anchor(anchor);
        self.camera.is_locked = matches!(anchor.follow, Follow::Body(_));
        self.camera.jump_to(Pose { target: new.place(old.position(pose.target)), ..pose });
        if anchor.follow != Follow::Nothing || anchor.pair.is_some() {
            self.camera.fly_to(Pose { target: DVec3::ZERO, ..pose });
        }
    }

    /// Returns whether the hand took it.
    fn press(&mut self, pointer: i32, at: Vec2, secondary: bool) -> bool {
        if let Some(first) = self.let_go() {
            // A second finger makes a pinch of it.
            self.give_to_camera(&Input::Press {
                pointer: first.pointer,
                at: first.at.as_vec2(),
                secondary: false,
            });
        } else if !secondary && self.camera_pointers.is_empty() && self.approach.is_none() {
            let sight = self.sight();
            self.grip = Grip::take(
                pointer,
                at.as_dvec2(),
                self.tool,
                sight,
                &self.spots(&sight),
                self.watch.chosen(),
            );
        }
        self.grip.is_some()
    }

    fn drag(&mut self, at: Vec2) {
        let Some(mut grip) = self.grip.take() else { return };
        grip.follow(at.as_dvec2(), self.now());
        if !grip.holds_time() {
            let sight = self.sight();
            self.watch.lay(grip.ruler(&sight, &self.spots(&sight)));
        }
        self.grip = Some(grip);
    }

    fn let_go(&mut self) -> Option<Grip> {
        self.draft = None;
        self.grip.take()
    }

    fn release(&mut self, at: Vec2) {
        self.drag(at);
        let Some(grip) = self.let_go() else { return };
        match grip.edit(&self.run.system, self.run.rules.units.big_g()) {
            Some(edit) => self.obey_and_tell(Command::Edit(edit)),
            None if grip.holds_time() => self.obey(Command::Choose(grip.body())),
            None => {}
        }
    }

    fn obey_and_tell(&mut self, command: Command) {
        self.refusal = None;
        self.obey(command);
        self.notices.extend(self.refusal.take().map(|cause| format!("That cannot be done: {cause}.")));
    }

    fn command_for_key(&self, code: &str, shift: bool) -> Option<Command> {
        let (system, chosen) = (&self.run.system, self.watch.chosen());
        Some(match code {
            "KeyN" if let Tool::Add(kind) = self.tool => Command::AddFreely(kind),
            "KeyN" => Command::AddFreely(if system.bodies.is_empty() { Kind::Star } else { Kind::Planet }),
            "Enter" => {
                let (count, place) = (system.bodies.len().max(1), chosen.and_then(|id| system.index_of(id)));
                let next = place.map_or(0, |place| (place + if shift { count - 1 } else { 1 }) % count);
                Command::Choose(system.bodies.get(next).map(|body| body.id))
            }
            "Escape" => Command::Choose(None),
            "KeyF" => Command::Follow(
                chosen.map(Follow::Body).filter(|own| *own != self.watch.anchor().follow).unwrap_or_default(),
            ),
            "KeyC" => Command::Edit(Edit::Circularise(chosen?)),
            "Delete" | "Backspace" => Command::Edit(Edit::Remove(chosen?)),
            _ => return None,
        })
    }

    fn give_to_camera(&mut self, input: &Input) -> bool {
        match *input {
            Input::Press { pointer, .. } => self.camera_pointers.push(pointer),
            Input::Release { pointer } => self.camera_pointers.retain(|held| *held != pointer),
            Input::Blur => self.camera_pointers.clear(),
            _ => {}
        }
        match self.camera.input(input) {
            Gesture::None => return false,
            Gesture::Moved => {}
            Gesture::Tapped(_) => self.watch.choose(None),
        }
        true
    }
}

impl Interact for Orbits {
    fn free_camera(&mut self) -> Option<&mut Camera> {
        Some(&mut self.camera)
    }

    fn resize(&mut self, viewport: &Viewport) {
        self.camera.resize(*viewport);
    }

    fn input(&mut self, input: &Input) -> bool {
        let held = self.grip.as_ref().map(|grip| (grip.pointer, grip.at.as_vec2()));
        let is_held = |pointer: i32| held.is_some_and(|(own, _)| own == pointer);
        match *input {
            Input::Press { pointer, at, secondary } if self.press(pointer, at, secondary) => {}
            Input::Move { pointer, at } if is_held(pointer) => self.drag(at),
            Input::Release { pointer } if let Some((_, at)) = held.filter(|_| is_held(pointer)) => {
                self.release(at)
            }
            Input::Cancel { pointer } if is_held(pointer) => _ = self.let_go(),
            Input::KeyDown { ref code, .. } if held.is_some() && code == "Escape" => _ = self.let_go(),
            Input::Blur if self.let_go().is_some() => {}
            _ if held.is_some() && !matches!(input, Input::Press { .. }) => return false,
            Input::KeyDown { ref code, .. } if code == "Digit0" => self.camera.fly_to(self.camera.home),
            Input::KeyDown { ref code, shift, repeat }
                if let Some(command) = self.command_for_key(code, shift) =>
            {
                if !repeat {
                    self.obey_and_tell(command);
                }
            }
            _ => return self.give_to_camera(input),
        }
        true
    }

    fn command(&mut self, command: scenes::Command) -> bool {
        let scenes::Command::Orbits(command) = command else { return false };
        self.refusal = None;
        self.obey(command);
        true
    }

    fn status(&self) -> scenes::Status<'_> {
        scenes::Status::Orbits(Status {
            run: &self.run,
            watch: &self.watch,
            labels: &self.labels,
            tool: self.tool,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            pixel_length: self.camera.lens().pixel_length(),
            lagging_pace: self.lag.pace,
            refusal: self.refusal.as_deref(),
        })
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        self.read_documents()
    }

    fn open_documents(&mut self, settings: &Settings) {
        self.follow_link(settings);
    }

    fn take_notices(&mut self) -> Vec<String> {
        let news = self.trouble().filter(|trouble| self.told.as_ref() != Some(trouble));
        if news.is_some() {
            self.told.clone_from(&news);
        }
        self.notices.drain(..).chain(news).collect()
    }
}
