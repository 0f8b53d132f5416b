//! Walls, sources and drains as text.

use freefall_model::scenes;
use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::params;
use freefall_model::settings::{Value, link};
use glam::vec2;
use rand::RngExt;

use crate::support::{seeded, settings};

#[test]
fn any_drawing_comes_back_from_its_link() {
    let mut random = seeded(1);
    for _ in 0..100 {
        let mut text = String::from("1");
        for _ in 0..random.random_range(1..12) {
            let [kind, radius, x, y, degrees, speed] =
                [4, 250, 2000, 2000, 360, 800].map(|end| random.random_range(0..end));
            let mark = format!("{},{x},{y}", radius + 1);
            text += &match kind {
                0 => format!("w{mark}"),
                1 => format!("w{mark},{y},{x},{degrees},{speed}"),
                2 => format!("s{mark},{degrees},{},{}", speed + 1, x % 3),
                _ => format!("d{mark}"),
            };
        }
        let mut drawing = Drawing::parse(&text).unwrap();
        drawing.erase(vec2(1.0, 1.0), 0.3);
        let mut sent = settings("scene=fluid");
        sent.set_value("walls", Value::Text(drawing.to_string()));
        let link = link::write(&sent);
        assert!(!link.contains('%'), "{link}");
        assert_eq!(Drawing::parse(&settings(&link).get(params::WALLS)), Ok(drawing), "{text}");
    }
}

#[test]
fn the_format_of_version_one_stands() {
    let drawing = Drawing::parse("1w9,100,200,300,400s11,600,210,90,330,1d26,30,170").unwrap();
    let ([wall], [source, drain]) = (&drawing.walls[..], &drawing.fixtures[..]) else {
        panic!("{drawing:?}")
    };
    assert_eq!((wall.start, wall.end, wall.radius), (vec2(0.1, 0.2), vec2(0.3, 0.4), 0.009));
    assert!(source.jet.is_some_and(|jet| jet.liquid == 1 && jet.velocity.abs_diff_eq(vec2(0.0, 3.3), 1e-5)));
    assert_eq!((drain.centre, drain.jet), (vec2(0.03, 0.17), None));
    assert_eq!(Drawing::parse("1W9, 100, 200, 300, 400").unwrap().walls, drawing.walls);
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    let too_many = format!("1{}", "w5,1,1".repeat(601));
    let cases = [
        ("2w5,1,1", "version"),
        ("w5,1,1", "version"),
        ("1w5,1,1,2", "\"w5,1,1,2\" is not a wall"),
        ("1w0,1,1", "is not a wall"),
        ("1w5,1,99999", "is not a wall"),
        ("1w5,-1,1", "is not a wall"),
        ("1s5,1,1,90,100,3", "is not a wall"),
        ("1é5,1,1", "is not a wall"),
        (&too_many, "limit of 600"),
    ];
    for (text, cause) in cases {
        let reading = link::read(&format!("scene=fluid&walls={text}"), scenes::ALL);
        assert!(reading.problems[0].cause.contains(cause), "{text}: {:?}", reading.problems);
        assert_eq!(reading.settings.get(params::WALLS), "");
    }
}
