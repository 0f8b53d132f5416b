//! What a link keeps of the view: the camera's pose, the followed star and the planet in focus.

use freefall_model::camera::Pose;
use freefall_model::scenes::galaxy::params;
use freefall_model::settings::Settings;
use freefall_model::settings::number::grouped;
use glam::DVec3;

use super::view::View;
use super::visit::Visit;

pub fn read(view: &View, visit: &Visit) -> Vec<(&'static str, String)> {
    let pose = view.camera.wanted();
    vec![
        (params::CAMERA.name, if pose == view.camera.home { String::new() } else { pose.to_string() }),
        (params::STAR.name, visit.followed().map(|id| id.to_string()).unwrap_or_default()),
        (params::PLANET.name, visit.focus.map(|index| (index + 1).to_string()).unwrap_or_default()),
    ]
}

/// Returns a notice if the star is not one of the `count` bodies.
pub fn open(settings: &Settings, count: u32, view: &mut View, visit: &mut Visit) -> Option<String> {
    let wanted = [params::CAMERA, params::STAR, params::PLANET].map(|key| settings.get(key));
    let shown = read(view, visit);
    let [pose_changed, star_changed, planet_changed] = [0, 1, 2].map(|index| wanted[index] != shown[index].1);
    let star = params::parse_star(&wanted[1]).ok().flatten();
    let missing = star.filter(|id| star_changed && *id >= count);
    if star_changed {
        visit.follow(star.filter(|_| missing.is_none()), view);
        visit.skip_glide();
    }
    if planet_changed || star_changed {
        visit.jump_to(params::parse_planet(&wanted[2]).ok().flatten());
    }
    if pose_changed || star_changed {
        let camera = &mut view.camera;
        // A pose among a star's planets means nothing without the star.
        let pose =
            Pose::parse(&wanted[0]).ok().flatten().filter(|_| missing.is_none()).unwrap_or(camera.home);
        camera.jump_to(if camera.is_locked { Pose { target: DVec3::ZERO, ..pose } } else { pose });
    }
    let [id, count] = [missing?, count].map(|number| grouped(number.into()));
    Some(format!("Star {id} is not among these {count} bodies, so the view shows them all."))
}
