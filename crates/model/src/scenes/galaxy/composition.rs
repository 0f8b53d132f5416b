//! From settings to members that can be edited, and back.

use glam::{DVec2, DVec3};

use super::member::{self, Kind, Member};
use super::models::Blueprint;
use super::models::forecast::{Elements, Forecast};
use super::params::{self, HaloKind};
use super::scenario;
use super::units::Units;
use crate::settings::{Settings, common};

/// A preset's members are rounded as in a link, so that what is shown is what runs.
pub fn members_of(settings: &Settings) -> Vec<Member> {
    let gas = settings.get(params::GAS);
    let mut members = match scenario::is_composed(settings) {
        true => super::models::members(settings),
        false => member::parse(&member::write(&Blueprint::of(settings).members, gas), gas)
            .expect("a preset is within the limits"),
    };
    members.iter_mut().filter(|_| lacks_haloes(settings)).for_each(|member| member.halo = 0.0);
    members
}

/// By the user's choice, as a textbook's lack of them says nothing of a galaxy that is added.
fn lacks_haloes(settings: &Settings) -> bool {
    settings.get(params::HALO) == HaloKind::None && settings.get(params::UNITS) == Units::Galactic
}

/// `present`, changed to run `members` from the start, with whatever gas and haloes they ask for.
pub fn settings_for(present: &Settings, members: &[Member]) -> Settings {
    let mut settings = scenario::without_thrown(present.clone().in_balance());
    let usual = Settings::default_for(present.scene);
    // A textbook's units and step would make a galaxy crawl.
    if settings.get(params::UNITS) != usual.get(params::UNITS)
        && members.iter().any(|member| member.kind.is_galaxy())
    {
        let is_kept = [common::SEED.name, common::ENGINE.name, common::UI.name, params::BODIES.name];
        settings = usual.taking_from(present, |param| is_kept.contains(&param.key));
    }
    if settings.get(params::BODIES) < 1000 && members.iter().any(|member| member.kind != Kind::BlackHole) {
        settings.set(params::BODIES, 4000);
    }
    if settings.get(params::GAS) == 0.0 && members.iter().any(|member| member.gas > 0.0) {
        settings.set(params::GAS, usual.get(params::GAS));
    }
    if settings.get(params::HALO) == HaloKind::None && members.iter().any(params::is_in_halo) {
        settings.set(params::HALO, usual.get(params::HALO));
    }
    settings.set(params::MEMBERS, member::write(members, settings.get(params::GAS)));
    [params::CAMERA, params::STAR, params::PLANET]
        .into_iter()
        .for_each(|key| settings.set(key, String::new()));
    settings
}

/// A member to add: clear of the others, and on its way past the first.
pub fn newcomer(present: &Settings, members: &[Member], kind: Kind) -> Member {
    let mut usual = Member::usual(kind, present.get(params::GAS));
    if lacks_haloes(present) {
        usual.halo = 0.0;
    }
    let Some(first) = members.first() else { return usual };
    let distance = (8.0 * (first.size + usual.size)).round();
    let place = |twelfths: u32| {
        first.position + (DVec2::from_angle(f64::from(30 * twelfths).to_radians()) * distance).extend(0.0)
    };
    let room = |place: &DVec3| {
        members.iter().map(|member| member.position.distance(*place)).fold(distance, f64::min)
    };
    let position = (1..12)
        .map(place)
        .fold(place(0), |best, next| if room(&next) > 1.01 * room(&best) { next } else { best });
    let all = [members, &[Member { position, velocity: first.velocity, ..usual }]].concat();
    let orbit = Elements { pericentre: (0.3 * distance).round(), eccentricity: 0.7 };
    tidied(Forecast::new(&settings_for(present, &all), &all).with_elements([members.len(), 0], orbit))
}

/// Within the limits, and placed to 10 pc and 0.1 km/s.
pub fn tidied(member: Member) -> Member {
    let (position, velocity) =
        ((member.position * 100.0).round() / 100.0, (member.velocity * 10.0).round() / 10.0);
    member.with_figures(Member { position, velocity, ..member }.figures())
}
