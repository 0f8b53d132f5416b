use std::collections::HashMap;

use freefall_model::scenes;
use freefall_model::settings::{Kind, Settings, Value, link};
use rand::RngExt;

use crate::support::{seeded, settings};

#[test]
fn any_settings_survive_a_link() {
    let random = &mut seeded(3);
    for scene in scenes::ALL.iter().cycle().take(900) {
        let mut sent =
            Settings::new(scene, scene.presets.get(random.random_range(0..scene.presets.len().max(1))));
        for param in scene.all_params() {
            let value = match param.kind {
                _ if random.random() => continue,
                Kind::Number(range) => {
                    let number =
                        range.limit[0] + (range.limit[1] - range.limit[0]) * random.random::<f64>().powi(5);
                    Value::Number(if range.whole { number.round() } else { number })
                }
                Kind::Choice(choices) => Value::Text(choices[random.random_range(0..choices.len())].0.into()),
                Kind::Switch => Value::Number(f64::from(random.random::<bool>())),
                Kind::Document(_) if param.key == "camera" => {
                    Value::Text(format!("{},-12.5,3e-9", random.random::<f32>()))
                }
                Kind::Document(_) => continue,
            };
            sent.set_value(param.key, value);
        }
        let text = link::write(&sent);
        assert_eq!(settings(&format!("https://example.org/lab/?fbclid=1#{text}")), sent);
        assert!(text.ends_with(|c: char| c.is_ascii_alphanumeric()), "{text}");
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    let random = &mut seeded(4);
    let keys: Vec<_> = scenes::ALL
        .iter()
        .flat_map(|scene| scene.all_params())
        .map(|param| param.key)
        .chain(["v", "scene", "preset"])
        .collect();
    let pieces = [
        "%",
        "%ff",
        "é",
        "🌌",
        ",",
        ".",
        "-",
        "e",
        "1",
        "999999999999",
        "nan",
        "inf",
        "#",
        "?",
        "=",
        " ",
        "k",
        "\0",
    ];
    for scene in scenes::ALL.iter().cycle().take(6000) {
        let mut text = format!("scene={}", scene.key);
        for _ in 0..4 {
            text += &format!("&{}=", keys[random.random_range(0..keys.len())]);
            (0..random.random_range(0..6)).for_each(|_| text += pieces[random.random_range(0..pieces.len())]);
        }
        let read = link::read(&text, scenes::ALL).settings;
        assert_eq!(settings(&link::write(&read)), read, "{text}");
    }
}

/// Changing anything in links-v1.txt breaks links that people have saved. Add a version instead.
#[test]
fn links_of_version_1_mean_what_they_did() {
    let lines: Vec<_> =
        include_str!("links-v1.txt").lines().map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
    let pairs = |meaning: &'static str| meaning.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let line_of = |wanted: &str| lines.iter().find(|(text, _)| *text == wanted).map(|(_, meaning)| *meaning);
    for (text, meaning) in &lines {
        // A line gives what differs from the scene's defaults, and every other key must be at its default.
        let read = settings(text);
        let defaults = line_of(&format!("#v=1&scene={}", read.scene.key)).unwrap();
        let pinned: HashMap<_, _> = pairs(defaults).chain(pairs(meaning)).collect();
        for param in read.scene.all_params() {
            // A key that came later has only its default in an older link.
            let expected = pinned.get(param.key).unwrap_or(&param.default);
            assert_eq!(read.value(param.key).to_string(), *expected, "{} of {text}", param.key);
        }
        assert!(pinned.keys().all(|key| read.scene.param(key).is_some()), "{text} has lost a key");
    }
    for scene in scenes::ALL {
        for preset in scene.presets {
            assert!(
                line_of(&format!("#v=1&scene={}&preset={}", scene.key, preset.key)).is_some(),
                "pin {}",
                preset.key
            );
        }
    }
}

#[test]
fn version_2_adds_infall_to_the_lone_spirals_and_nothing_else() {
    for scene in scenes::ALL {
        for preset in scene.presets {
            let read = |version| settings(&format!("v={version}&scene={}&preset={}", scene.key, preset.key));
            let is_fed = scene.key == "galaxy" && ["spiral", "barred", "milky-way"].contains(&preset.key);
            assert_eq!(read(2), read(1).with(if is_fed { "infall=2" } else { "" }));
        }
    }
}

fn causes(problems: &[link::Problem]) -> String {
    problems.iter().map(|problem| problem.cause.as_str()).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_slip_in_a_link_gets_a_suggestion() {
    for (text, suggestion) in [
        ("sofetning=5", "\"sofetning\" is not a key; try softening"),
        (
            "https://example.org/?halo_speed=5#color=age",
            "try halo-speed | link: \"color\" is not a key; try colour",
        ),
        ("scene=fluid&prest=still", "try preset"),
        ("mode=sparks", "try scene=fluid"),
        ("scene=dash&preset=redshift", "try level=redshift"),
    ] {
        let reading = link::read(text, scenes::ALL);
        assert!(
            reading.problems.is_empty() && causes(&reading.warnings).ends_with(suggestion),
            "{:?}",
            reading.warnings
        );
    }
    assert!(causes(&link::read("preset=dam-break", scenes::ALL).problems).ends_with("try scene=fluid"));
}

#[test]
fn a_percent_encoded_fragment_is_decoded_with_a_warning() {
    for text in [
        "https://example.org/lab/%23v%3D2%26preset%3Dbarred%26camera%3D1%2C2%2C3",
        "https://example.org/lab/#v%3d2%26preset%3dbarred%26camera%3d1,2,3",
        "https://example.org/lab/%23v=2&preset=barred&camera=1,2,3",
        "preset%3Dbarred%26camera%3D1,2,3",
    ] {
        let reading = link::read(text, scenes::ALL);
        assert_eq!(reading.settings, settings("preset=barred&camera=1,2,3"));
        assert!(
            reading.warnings.len() == 1 && causes(&reading.warnings).contains("percent-encoded"),
            "{text}"
        );
    }
}

/// What the page says of a link, and what the command line adds.
fn remarks(text: &str) -> [String; 2] {
    let link::Reading { settings, warnings, .. } = link::read(text, scenes::ALL);
    let baseline = Settings::new(settings.scene, settings.preset);
    [causes(&warnings), causes(&link::unused(text, &baseline, &settings, scenes::ALL))]
}

#[test]
fn keys_that_do_nothing_are_named_only_on_the_command_line() {
    for (text, cause) in [
        ("scene=fluid&bodies=1000&particles=2500", "bodies: it belongs to another scene"),
        ("scene=galaxy&level=classic", "try scene=dash"),
        ("colour-of-magic=octarine", "is not a key"),
        ("preset=plummer&toomre=2", "toomre: it has no effect on preset=plummer"),
        ("preset=figure-eight&bodies=9", "bodies: it has no effect"),
        ("halo=none&halo-speed=100", "halo-speed: it has no effect"),
    ] {
        let [page, command_line] = remarks(text);
        assert!(page.is_empty() && command_line.contains(cause), "{text}: {page} {command_line}");
    }
}

#[test]
fn sound_links_and_tracking_keys_get_no_remark() {
    let written = scenes::ALL.iter().flat_map(|scene| {
        scene.presets.iter().map(Some).chain([None]).map(|preset| link::write(&Settings::new(scene, preset)))
    });
    let others = [
        "",
        "https://example.org/lab/",
        "https://example.org/index.html?fbclid=1&utm_source=a%26b%3Dc&gclid=2&si=3&_ga=4#gas=0",
        "halo=live&halo-speed=100&halo-radius=3",
    ];
    for text in written.chain(others.map(String::from)) {
        assert_eq!(remarks(&text), ["", ""], "{text}");
    }
}

#[test]
fn a_bad_value_is_named_and_the_rest_applies() {
    let reading = link::read("#BODIES=1e9&gas=lots&Solver=TREE&gravity=1,5&utm_source=x", scenes::ALL);
    let keys: Vec<_> =
        reading.problems.iter().map(|problem| problem.cause.split(':').next().unwrap()).collect();
    assert_eq!(keys, ["bodies", "gas"]);
    assert_eq!(reading.settings, settings("bodies=8388608&solver=tree&gravity=1.5"));
}

#[test]
fn a_link_over_64_kb_is_refused() {
    let reading = link::read(&format!("gas=0.5&x={}", "a".repeat(link::MAX_BYTES)), scenes::ALL);
    assert!(reading.problems[0].cause.contains("64 KB"));
    assert_eq!(reading.settings, settings(""));
}

/// Run with `UPDATE_DOCS=1` to write the page afresh.
#[test]
fn the_page_of_parameters_is_current() {
    let mut page = String::from(
        "# Parameters\n\nEvery key that a [link](links.md) can carry. A live one changes the running scene, and any other restarts it.\n\
        This page is generated: `UPDATE_DOCS=1 cargo test --test sim parameters` rewrites it.\n",
    );
    for scene in scenes::ALL {
        page += &format!(
            "\n## `scene={}`\n\n| key | values | default | live | meaning |\n|---|---|---|---|---|\n",
            scene.key
        );
        for param in scene.all_params() {
            let values = match param.kind {
                Kind::Number(range) => {
                    let [low, high] = range.limit.map(|end| {
                        if end != 0.0 && !(1e-3..1e8).contains(&end.abs()) && !range.whole {
                            format!("{end:e}")
                        } else {
                            end.to_string()
                        }
                    });
                    format!("{low} to {high} {}", (param.unit)(&Settings::default_for(scene)))
                }
                Kind::Choice(choices) => {
                    choices.iter().map(|(key, _)| format!("`{key}`")).collect::<Vec<_>>().join(", ")
                }
                Kind::Switch => "0, 1".into(),
                Kind::Document(_) => "text".into(),
            };
            page += &format!(
                "| `{}` | {} | {} | {} | {} |\n",
                param.key,
                values.trim(),
                param.default,
                if param.live { "yes" } else { "" },
                param.help
            );
        }
        if !scene.presets.is_empty() {
            page += "\n| preset | what to watch | sets |\n|---|---|---|\n";
        }
        for preset in scene.presets {
            page +=
                &format!("| `{}` | {} | {} |\n", preset.key, preset.summary, preset.pairs.replace('&', " "));
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write("docs/parameters.md", &page).unwrap();
    }
    assert!(
        std::fs::read_to_string("docs/parameters.md").unwrap() == page,
        "run this test with UPDATE_DOCS=1"
    );
}
