//! What a link keeps of the scene: the bodies that it began from, their date, and the view.

use freefall_model::camera::Pose;
use freefall_model::scenes::orbits::edit::Kind;
use freefall_model::scenes::orbits::frame::{Anchor, Follow};
use freefall_model::scenes::orbits::hand::Tool;
use freefall_model::scenes::orbits::primary::Primary;
use freefall_model::scenes::orbits::run::{Rules, Run};
use freefall_model::scenes::orbits::{code, params, presets};
use freefall_model::settings::{Key, Settings, quoted};

use super::scene::Orbits;

impl Orbits {
    pub(super) fn read_documents(&self) -> Vec<(&'static str, String)> {
        let (anchor, pose) = (self.watch.anchor(), self.camera.wanted());
        let name = |id: Option<u32>| {
            id.and_then(|id| self.run.system.body(id)).map_or(String::new(), |body| code::escape(&body.name))
        };
        let followed = match anchor.follow {
            Follow::Nothing => String::new(),
            Follow::CentreOfMass => params::CENTRE_OF_MASS.into(),
            Follow::Body(id) => name(Some(id)),
        };
        let system = self.settings.get(params::SYSTEM);
        // The user's own bodies may have another home when they are opened again.
        let is_at_home = pose == self.camera.home && system.is_empty() && self.settings.preset.is_some();
        vec![
            (params::DATE.name, self.settings.get(params::DATE)),
            (params::SYSTEM.name, system),
            (params::BODY.name, name(self.watch.chosen())),
            (params::FOLLOW.name, followed),
            (params::TURN_WITH.name, name(anchor.pair.map(|[_, partner]| partner))),
            (params::CAMERA.name, if is_at_home { String::new() } else { pose.to_string() }),
        ]
    }

    pub(super) fn follow_link(&mut self, settings: &Settings) {
        let keys = [params::DATE, params::SYSTEM];
        if keys.iter().any(|key| settings.get(*key) != self.settings.get(*key)) {
            // Another date would otherwise lose what the user has built.
            if self.history.can_undo() && self.approach.is_none() {
                let before = self.moment();
                self.history.note(before);
            }
            keys.into_iter().for_each(|key| self.settings.set(key, settings.get(key)));
            self.open_start(None);
        }
        self.open_view(settings);
    }

    pub(super) fn open_start(&mut self, saved: Option<Run>) {
        params::date_today(&mut self.settings, (self.unix_time)());
        let (preset, home) = presets::start(self.settings.preset_key());
        let own = code::read(&self.settings.get(params::SYSTEM)).ok().flatten();
        self.approach = self.epoch().filter(|_| own.is_none() && saved.is_none());
        let rules = Rules::of(&self.settings);
        // The way to the date is the real one, whatever rules then apply.
        let rules = if self.approach.is_some() {
            Rules { has_relativity: true, merges: false, ..rules }
        } else {
            rules
        };
        let has_home = !preset.bodies.is_empty();
        self.begin(saved.unwrap_or_else(|| Run::new(own.unwrap_or(preset), rules)));
        self.camera.home = if has_home { home } else { presets::overview(&self.run.system) };
        if self.run.system.bodies.is_empty() {
            self.tool = Tool::Add(Kind::Star);
        }
    }

    pub(super) fn open_view(&mut self, settings: &Settings) {
        let follow = match settings.get(params::FOLLOW).eq_ignore_ascii_case(params::CENTRE_OF_MASS) {
            true => Follow::CentreOfMass,
            false => self.named(settings, params::FOLLOW).map_or(Follow::Nothing, Follow::Body),
        };
        let [chosen, partner] = [params::BODY, params::TURN_WITH].map(|key| self.named(settings, key));
        self.watch.choose(chosen);
        self.watch.set_anchor(Anchor { follow, pair: self.pair_of(partner), ..self.watch.anchor() });
        self.camera.is_locked = matches!(follow, Follow::Body(_));
        self.camera
            .jump_to(Pose::parse(&settings.get(params::CAMERA)).ok().flatten().unwrap_or(self.camera.home));
        self.review();
    }

    fn named(&mut self, settings: &Settings, key: Key<String>) -> Option<u32> {
        let name = Some(code::unescape(&settings.get(key))).filter(|name| !name.is_empty())?;
        let id = self.run.system.named(&name).map(|body| body.id);
        self.notices.extend(
            id.is_none()
                .then(|| format!("{}: no body is named {}. It was ignored.", key.name, quoted(&name))),
        );
        id
    }

    pub(super) fn pair_of(&self, partner: Option<u32>) -> Option<[u32; 2]> {
        let (system, big_g) = (&self.run.system, self.run.rules.units.big_g());
        Some([Primary::of(system, system.body(partner?)?, big_g)?.id, partner?])
    }
}
