//! Tables that other programs and people have written, and what is said about them.

use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::files::{Answers, Loaded, Question, ReadProblem, Scale};
use freefall_model::scenes::galaxy::units::Units;

use super::files::values;
use super::read;

const AU: f32 = 1.0 / 2.062_648e8;

macro_rules! table {
    ($name:literal) => {
        include_str!(concat!("tables/", $name))
    };
}

fn answered(text: &str, columns: Option<&str>, units: Option<&str>) -> Result<Loaded, ReadProblem> {
    read(
        text,
        Answers {
            columns: columns.map(String::from),
            scale: units.map(|units| Scale::parse(units).unwrap()),
        },
    )
}

fn plain(text: &str) -> Result<Loaded, ReadProblem> {
    answered(text, None, None)
}

/// Checks one body's m, x and vy, in M☉, kpc and km/s.
#[track_caller]
fn assert_body(loaded: &Loaded, id: usize, expected: [f32; 3]) {
    let [m, x, _, _, _, vy, _] = values(loaded)[id];
    assert!(
        [m, x, vy].iter().zip(expected).all(|(got, wanted)| (got / wanted - 1.0).abs() < 2e-3),
        "{m} {x} {vy}"
    );
    assert_eq!((loaded.units, &loaded.warnings), (Units::Galactic, &Vec::new()));
}

#[test]
fn the_units_of_mcluster_astropy_and_amuse_are_read() {
    assert_body(&plain(table!("mcluster.txt")).unwrap(), 0, [0.136_523, -0.090_17e-3, 0.282_38]);
    assert_body(&plain(table!("astropy.ecsv")).unwrap(), 0, [0.136_52, -0.090_17e-3, 0.282_38]);
    assert_body(&plain(table!("amuse.csv")).unwrap(), 0, [16.666_67, 0.118_58e-3, -0.042_027]);
    for text in [table!("amuse.txt"), table!("amuse-own.txt")] {
        assert_body(&plain(text).unwrap(), 0, [1.5, 0.25, 5.0]);
    }
    let unitless = plain(table!("amuse-nbody.txt")).unwrap();
    assert_eq!(
        (values(&unitless)[0], unitless.units),
        ([1.5, 250.0, -2e3, 3e3, 4.0, 5.0, -6.0], Units::NBody)
    );
}

#[test]
fn any_kind_of_body_loads() {
    let loaded = plain(table!("kind-planet.csv")).unwrap();
    assert_body(&loaded, 1, [3e-6, AU, 29.78]);
    assert!(loaded.understood.iter().any(|line| line.contains("\"planet\"")));
    assert_eq!(plain("kind,m,x,y,vx,vy\nDark matter,1,0,0,0,0").unwrap().bodies[0].life.kind(), Kind::Dark);
}

#[test]
fn a_table_without_units_asks_for_them_and_takes_the_answer() {
    let si = table!("si-no-units.csv");
    assert_eq!(plain(si).unwrap_err().asks, Some(Question::Units));
    for units in ["si", "m,m/s,kg", "KG m s"] {
        assert_body(&answered(si, None, Some(units)).unwrap(), 1, [3e-6, 1.0027 * AU, 29.8]);
    }
    let commented = table!("units-in-a-comment.csv");
    assert_eq!(plain(commented).unwrap().warnings[0].asks, Some(Question::Units));
    for units in ["au, au/yr, M☉", "au,yr,Msun"] {
        assert_body(&answered(commented, None, Some(units)).unwrap(), 1, [3e-6, AU, 29.785]);
    }
    // Past what a float holds, until it is in solar masses. A column's own unit stands.
    let galaxy = "m,x [kpc],y,vx,vy\n2e41,8,0,0,2e5\n";
    assert_eq!(plain(galaxy).unwrap_err().asks, Some(Question::Units));
    assert_body(&answered(galaxy, None, Some("si")).unwrap(), 0, [1.0058e11, 8.0, 200.0]);
    for (units, cause) in
        [("pc,km/s", "lacks"), ("pc,au,kg", "the same"), ("pc,knots,kg", "knots"), ("0 pc,km/s,kg", "0 pc")]
    {
        assert!(Scale::parse(units).unwrap_err().contains(cause), "{units}");
    }
}

#[test]
fn a_table_without_names_asks_for_them_and_takes_the_answer() {
    let text = table!("mass-last.txt");
    let first_row = "1.5e11 0 0 2.98e4 5.97e24 planet.png".into();
    assert_eq!(plain(text).unwrap_err().asks, Some(Question::Columns { first_row }));
    for (columns, units) in [("x,y,vx,vy,m", Some("si")), ("x[m] y vx[m/s] vy mass[kg] -", None)] {
        let loaded = answered(text, Some(columns), units).unwrap();
        assert_body(&loaded, 0, [3e-6, 1.0027 * AU, 29.8]);
        assert!(
            loaded.bodies.len() == 2
                && loaded.understood.contains(&"Skipped as titles or comments: line 6".into())
        );
    }
    let renamed = answered("nr;a;b;c;d;Masse\n7;1;2;3;4;5\n", Some("-,x,y,vx,vy,m"), None).unwrap();
    assert_eq!(values(&renamed), [[5.0, 1.0, 2.0, 0.0, 3.0, 4.0, 0.0]]);
    assert!(answered(text, Some("x,y,vx,vy,mas"), None).unwrap_err().cause.contains("no column is named m"));
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, cause) in [
        (table!("sun-blank-cells.csv"), "line 2, column 3: x is missing"),
        (table!("thousands.csv"), "line 3: \"384,400\" is ambiguous"),
        (&table!("mcluster.txt").replace("0.136523", "about 0.1"), "line 2"),
        ("3\n1 0 0 0 0\n1 1 0 0 0\nthe end", "line 4"),
    ] {
        let message = plain(text).unwrap_err().cause;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_may_have_been_misread_gets_a_warning() {
    for (text, bodies, warning) in [
        (table!("hash-names.csv"), 2, "lines 3, 4: skipped as a comment"),
        ("name,m,x,y,vx,vy\n#1,1,0,0,0,0\nb,1,1,0,0,0\n", 1, "line 2: skipped as a comment"),
        (table!("two-dates.csv"), 4, "line 3: \"date (JD)\" changes"),
        (table!("units-in-a-comment.csv"), 2, "line 1 seems to name units"),
        ("Sun,1,,,,,,\nEarth,3e-6,1,0,0,0,1,0\n", 1, "line 1: skipped as a title"),
        (
            "name,m,x,y,vx,vy\na,1,0,0,0,0\nb,1,1,0,0,0\nTotal,2,1,0,0,0\n",
            2,
            "line 4: skipped as a row of totals",
        ),
        ("m;x;y;vx;vy\n1;384.400;0;0;1.022\n", 1, "may mark thousands"),
        ("m,x,y,vx,vy,phi\n1,0,0,0,0,5\n1,1,0,0,0.2", 2, "line 3: the file may be cut off"),
    ] {
        let loaded = plain(text).unwrap();
        assert_eq!((loaded.bodies.len(), loaded.warnings.len()), (bodies, 1), "{text}");
        assert!(loaded.warnings[0].cause.contains(warning), "{:?}", loaded.warnings);
    }
}
