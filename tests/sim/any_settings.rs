//! Whatever a link may ask of a preset gives bodies of a sane size, or a refusal that names the setting.

use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::galaxy::health::{Health, Watch};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::{fluid, galaxy};
use freefall_model::settings::{Kind, Preset, Range, SceneInfo, Settings, Value, link};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::support::{run, seeded, start};

const STEPS: u32 = 4;

/// Faults gather at the limits, so those are as likely as everything between them.
fn any_number(random: &mut Pcg64Mcg, range: Range) -> f64 {
    let [low, high] = range.limit;
    let number = match random.random_range(0..4) {
        0 => low,
        1 => high,
        2 => range.value_at(random.random()),
        _ => low + (high - low) * random.random::<f64>().powi(9),
    };
    if range.whole { number.round() } else { number }
}

/// The count is one of `counts`, which keep the test quick.
fn any_settings(
    random: &mut Pcg64Mcg,
    scene: &'static SceneInfo,
    preset: &'static Preset,
    counts: &[u32],
) -> Settings {
    let mut settings = Settings::new(scene, Some(preset));
    for param in scene.params.iter().chain(scene.param("seed")) {
        let value = match param.kind {
            _ if random.random() => continue,
            Kind::Number(range) => Value::Number(any_number(random, range)),
            Kind::Choice(choices) => Value::Text(choices[random.random_range(0..choices.len())].0.into()),
            Kind::Switch | Kind::Document(_) => continue,
        };
        settings.set_value(param.key, value);
    }
    let count = counts[random.random_range(0..counts.len())];
    settings.set(scene.count.as_ref().unwrap().key, count);
    settings
}

#[test]
fn any_galaxy_starts_within_2_mpc_and_slower_than_light() {
    let random = &mut seeded(12);
    for preset in galaxy::INFO.presets.iter().cycle().take(420) {
        let settings = any_settings(random, &galaxy::INFO, preset, &[1, 2, 200]);
        let (origin, light) =
            (InitialConditions::of(&settings), 3e5 / settings.get(params::UNITS).speed_in_km_s());
        for body in (0..origin.count).map(&origin.body) {
            let is_sane = body.position.length() < 2000.0
                && body.velocity.length() < light
                && (0.0..1e18).contains(&body.mass);
            assert!(is_sane, "{settings:?} gave {body:?}");
        }
    }
}

#[test]
fn any_galaxy_stays_sane_or_is_refused() {
    let random = &mut seeded(13);
    let mut refused = 0;
    for preset in galaxy::INFO.presets.iter().cycle().take(42) {
        let settings = any_settings(random, &galaxy::INFO, preset, &[1, 2, 100]);
        let mut runner = start(&link::write(&settings));
        let watch = Watch::start(runner.scene_as().unwrap());
        run(&mut runner, STEPS);
        let galaxy = runner.scene_as::<Galaxy>().unwrap();
        if let Health::Broken(cause) = watch.health(galaxy, STEPS.into()) {
            // The advice must be true: with a short step, the same link runs.
            assert!(cause.contains("shorter dt"), "{cause}");
            let mut runner = start(&format!("{settings:?}&dt=1e-6"));
            run(&mut runner, STEPS);
            let health = watch.health(runner.scene_as().unwrap(), STEPS.into());
            assert!(!matches!(health, Health::Broken(_)), "{settings:?} gave {health:?}");
            refused += 1;
            continue;
        }
        for body in galaxy.snapshot().bodies {
            assert!(body.position.length() < 1e6 && body.velocity.is_finite(), "{settings:?} gave {body:?}");
        }
    }
    assert!((1..21).contains(&refused), "{refused} were refused");
}

#[test]
fn any_fluid_stays_in_its_tank() {
    let random = &mut seeded(14);
    for preset in fluid::INFO.presets.iter().cycle().take(18) {
        let settings = any_settings(random, &fluid::INFO, preset, &[100, 700]);
        let (mut runner, mut table) = (start(&link::write(&settings)), Vec::new());
        run(&mut runner, STEPS);
        runner.scene.saver().unwrap().write_csv(&mut table).unwrap();
        // Metres for the liquid, and pixels for sparks.
        let (size, speed) = if fluid::is_liquid(&settings) { (4.1, 20.0) } else { (1500.0, 5000.0) };
        let rows: Vec<Vec<f32>> = (String::from_utf8(table).unwrap().lines().skip(1))
            .map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect())
            .collect();
        assert!(rows.len() >= 50, "{settings:?}");
        for row in rows {
            let is_inside = row[..2].iter().all(|place| (0.0..=size).contains(place));
            assert!(is_inside && row[2].hypot(row[3]) < speed, "{settings:?} gave {row:?}");
        }
    }
}
