//! The members that are being edited, with what they were before.

use freefall_model::scenes::galaxy::composition;
use freefall_model::scenes::galaxy::member::Member;
use freefall_model::scenes::galaxy::models::forecast::Forecast;
use freefall_model::settings::Settings;
use leptos::prelude::*;

use crate::web::stage::Stage;

const MOST_UNDONE: usize = 100;

#[derive(Clone, Default, PartialEq)]
pub struct History {
    /// One for each finished change, the oldest first.
    states: Vec<Vec<Member>>,
    present: usize,
}

impl History {
    pub fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub fn can_redo(&self) -> bool {
        self.present + 1 < self.states.len()
    }

    pub fn members(&self) -> &[Member] {
        &self.states[self.present]
    }
}

/// It outlasts the dialog, so that closing that loses nothing.
#[derive(Clone, Copy)]
pub struct Draft {
    stage: Stage,
    /// Never empty once it has been opened. It follows a drag, which the history does not.
    pub members: RwSignal<Vec<Member>>,
    pub history: RwSignal<History>,
    chosen: RwSignal<usize>,
    /// The members of the scenario that it was last opened on, or that it started.
    source: StoredValue<Vec<Member>>,
}

impl Draft {
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            members: RwSignal::default(),
            history: RwSignal::default(),
            chosen: RwSignal::default(),
            source: StoredValue::default(),
        }
    }

    /// Takes up the present scenario, unless that is the one that the draft was made from.
    pub fn open(self) {
        let present = self.stage.settings.with_untracked(composition::members_of);
        if std::mem::replace(&mut *self.source.write_value(), present.clone()) != present {
            self.chosen.set(present.len() - 1);
            self.members.set(present);
            self.settle();
        }
    }

    pub fn run(self) {
        let settings = untrack(|| self.settings());
        self.source.set_value(composition::members_of(&settings));
        self.stage.run_afresh(settings);
    }

    fn settings(self) -> Settings {
        composition::settings_for(&self.stage.settings.read_untracked(), &self.members.read())
    }

    pub fn forecast(self) -> Forecast {
        Forecast::new(&self.settings(), &self.members.read())
    }

    pub fn chosen(self) -> usize {
        self.chosen.get().min(self.members.read().len() - 1)
    }

    pub fn choose(self, index: usize) {
        self.chosen.set(index);
    }

    pub fn member(self) -> Member {
        self.members.read()[self.chosen()]
    }

    /// The chosen member, and the one that its orbit is about.
    pub fn pair(self) -> Option<[usize; 2]> {
        (self.members.read().len() > 1).then(|| [self.chosen(), usize::from(self.chosen() == 0)])
    }

    /// Replaces the chosen member. Only a finished change is a step to undo.
    pub fn change(self, member: Member, is_finished: bool) {
        let chosen = untrack(|| self.chosen());
        self.members.write()[chosen] = member.with_figures(member.figures());
        if is_finished {
            self.settle();
        }
    }

    pub fn settle(self) {
        let (members, mut history) = (self.members.get_untracked(), self.history.get_untracked());
        if history.states.get(history.present) != Some(&members) {
            history.states.truncate(history.present + 1);
            history.states.push(members);
            history.states.drain(..history.states.len().saturating_sub(MOST_UNDONE + 1));
            history.present = history.states.len() - 1;
            self.history.set(history);
        }
    }

    /// −1 undoes a change, and 1 redoes one.
    pub fn travel(self, steps: isize) {
        let mut history = self.history.get_untracked();
        history.present = history.present.saturating_add_signed(steps).min(history.states.len() - 1);
        self.members.set(history.members().to_vec());
        self.history.set(history);
    }
}
