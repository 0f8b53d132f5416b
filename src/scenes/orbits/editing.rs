//! Edits, their preview and their undoing. Each begins the run afresh from that moment, which the link then carries.

use freefall_model::scenes::orbits::edit::{Edit, Kind, free_place};
use freefall_model::scenes::orbits::frame::Follow;
use freefall_model::scenes::orbits::hand::Tool;
use freefall_model::scenes::orbits::hand::forecast::Forecast;
use freefall_model::scenes::orbits::hand::history::{History, Moment};
use freefall_model::scenes::orbits::run::Run;
use freefall_model::scenes::orbits::{code, params};

use super::scene::{Draft, Orbits};

impl Orbits {
    pub(super) fn moment(&mut self) -> Moment {
        self.arrive();
        Moment {
            system: self.run.exact(),
            code: self.settings.get(params::SYSTEM),
            date: self.settings.get(params::DATE),
        }
    }

    fn go_to(&mut self, Moment { system, code, date }: Moment) {
        self.settings.set(params::DATE, date);
        self.settings.set(params::SYSTEM, code);
        self.begin(Run::new(system, self.run.rules));
        self.camera.is_locked = matches!(self.watch.anchor().follow, Follow::Body(_));
    }

    pub(super) fn apply(&mut self, edit: &Edit) {
        self.refusal = self.try_to_apply(edit).err();
    }

    fn try_to_apply(&mut self, edit: &Edit) -> Result<(), String> {
        let before = self.moment();
        let (system, id) = edit.apply(&before.system, self.run.rules.units, self.watch.anchor().plane)?;
        // A system that came as a file travels as one.
        let code = self.settings.preset.map_or(String::new(), |_| code::write(&system));
        if code.len() > code::MOST_BYTES.max(before.code.len()) {
            return Err("the link is full. A larger system has to come from a file".into());
        }
        let date = before.date.clone();
        self.history.note(before);
        self.watch.choose(Some(id));
        self.go_to(Moment { system, code, date });
        if matches!(edit, Edit::Add { .. })
            && self.tool == Tool::Add(Kind::Star)
            && self.run.system.bodies.len() == 1
        {
            self.tool = Tool::Add(Kind::Planet);
        }
        Ok(())
    }

    pub(super) fn add_freely(&mut self, kind: Kind) {
        let (system, anchor) = (&self.run.system, self.watch.anchor());
        let centre = if let Follow::Body(id) = anchor.follow { system.body(id) } else { None };
        let position = free_place(system, centre, self.sight().usual_radius, anchor.plane);
        self.apply(&Edit::Add { kind, position, velocity: None });
    }

    /// `way` is [`History::undo`] or [`History::redo`].
    pub(super) fn travel(&mut self, way: fn(&mut History, Moment) -> Option<Moment>) {
        let present = self.moment();
        if let Some(moment) = way(&mut self.history, present) {
            self.go_to(moment);
        }
    }

    /// Brings the draft up to date with the pointer, and draws its paths further.
    pub(super) fn follow_grip(&mut self) {
        let (now, direction, is_late) = (self.now(), self.step_length().signum(), self.is_late());
        let (Some(grip), Run { system, rules, .. }) = (&mut self.grip, &self.run) else { return };
        grip.follow(grip.at, now);
        let (edit, anchor) = (grip.edit(system, rules.units.big_g()), self.watch.anchor());
        if edit.as_ref() != self.draft.as_ref().map(|draft| &draft.edit) {
            self.draft = edit.and_then(|edit| {
                let (system, id) = edit.apply(system, rules.units, anchor.plane).ok()?;
                let forecast = Forecast::new(&system, id, *rules, anchor, &grip.sight, direction);
                Some(Draft { edit, system, id, forecast })
            });
        }
        if let Some(draft) = &mut self.draft {
            draft.forecast.extend(&is_late);
        }
    }
}
