use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::files::{Answers, Format, Loaded, MOST_BYTES, Reader, Scale};
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::units::Units;
use rand::RngExt;

use super::{BIG_G, snapshot, start_table};
use crate::support::{readout, run, seeded, start};

const CLEAN: &str = "1.5 0.25 -2 3 4 5 -6\n2 1000 8 9 0.01 11 12\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
    super::read(bytes, Answers::default()).map_err(|problem| problem.cause)
}

pub fn values(loaded: &Loaded) -> Vec<[f32; 7]> {
    loaded.bodies.iter().map(Body::singles).collect()
}

#[test]
fn a_table_is_read_in_doubles() {
    let loaded = read("m,x,y,z,vx,vy,vz\n1,1.000000000001,0,0,0,0,0\n1,-1,0,0,0,0,0\n").unwrap();
    assert_eq!(loaded.bodies[0].position.x, 1.000000000001);
}

#[test]
fn tables_as_people_save_them_give_the_clean_result() {
    let clean = [[1.5, 0.25, -2.0, 3.0, 4.0, 5.0, -6.0], [2.0, 1000.0, 8.0, 9.0, 0.01, 11.0, 12.0]];
    for text in [
        CLEAN,
        // Spreadsheets.
        "\u{feff}m,x,y,z,vx,vy,vz\r\n1.5,0.25,-2,3,4,5,-6\r\n,,,,,,\r\n2,1.00E+03,8,9,0.01,11,12\r\n",
        "sep=;\nMy run;;;;;;\n;;;;;;\nM;X;Y;Z;VX;VY;VZ\n1,5;0,25;-2,0;3;4;5;-6,00\n2;1000;8;9;0,01;11;12",
        "\"Mass\",\"x\",\"y\",\"z\",\"V_x\",\"V_y\",\"V_z\",\"note\"\n\"1,5\",\"0,25\",-2,3,4,5,-6,\"a, b\"\n2,1000,8,9,\"0,01\",11,12,\n",
        "vz\tvy\tvx\tz\ty\tx\tmass\r−6\t5\t4\t3\t−2\t0.25\t1.5\r12\t11\t0.01\t9\t8\t1000\t2\r",
        "1,5 0,25 -2 3 4 5 -6\n2 1000 8 9 0,01 11 12\n",
        "name,m,x,y,z,vx,vy,vz,note\n\"The\nSun\",1.5,0.25,-2,3,4,5,-6,5\" wide\n\"No. # 2\", 2,1000,8,9,0.01,11,12, \"a,\r\n\r\n# \"\"b\"\"\"\n",
        "\"m\n[Msun]\",\"x\n[kpc]\",y,z,\"vx\n[km/s]\",vy,vz\n1.5,0.25,-2,3,4,5,-6\n2,1000,8,9,0.01,11,12\n",
        "```csv\nm,x,y,z,vx,vy,vz\n1.5,0.25,-2,3,4,5,-6\n2,1000,8,9,0.01,11,12\n```\n",
        "m,x,y,z,vx,vy,vz\n-,-,-,-,-,-,-\n1.5,0.25,-2,3,4,5,-6\n2,1000,8,9,0.01,11,12\n",
        "| m | x | y | z | vx | vy | vz |\n|---|---|---|---|---|---|---|\n| 1.5 | 0.25 | -2 | 3 | 4 | 5 | -6 |\n| 2 | 1000 | 8 | 9 | 0.01 | 11 | 12 |\n",
        // NumPy, pandas and R.
        "0,1,2,3,4,5,6\n1.5,0.25,-2,3,4,5,-6\n2,1000,8,9,0.01,11,12\n",
        "# x y z vx vy vz m\n2.500000000000000000e-01 -2e+00 3 4 5 -6 1.5\n1e3 8 9 1e-2 11 12 2\n",
        "# columns: x y z vx vy vz m\n0.25, -2, 3, 4, 5, -6, 1.5\n1e3, 8, 9, 1e-2, 11, 12, 2\n",
        ",m,x,y,z,vx,vy,vz\n0,1.5,0.25,-2.0,3.0,4.0,5.0,-6.0\n1,2.0,1000.0,8.0,9.0,0.01,11.0,12.0\n",
        "\"m\" \"x\" \"y\" \"z\" \"vx\" \"vy\" \"vz\"\n\"1\" 1.5 0.25 -2 3 4 5 -6\n\"2\" 2 1000 8 9 0.01 11 12\n",
        // N-body codes.
        "2 0.0\n  1.5D+00   2.5d-1 -2 3 4 5 -6\n\n% a comment\n 2 1.0+003 8 9 .01 11 12 # the second\n",
        "Two stars in the x y plane\n-1 1.5 0.25 -2 3 4 5 -6\n-1 2 1000 8 9 0.01 11 12\n",
        "name m x y z vx vy vz\nSun 1.5 0.25 -2 3 4 5 -6\nMoon 2 1000 8 9 0.01 11 12\n",
        "m x y z vx vy vz u[erg/g] w\n1.5 0.25 -2 3 4 5 -6 70 80\n2 1000 8 9 0.01 11 12 70 80\n",
        "m x y z u v w\n1.5 0.25 -2 3 4 5 -6\n2 1000 8 9 0.01 11 12\n",
        // Units.
        "m,x,y,z,vx,vy,vz,note\nMsun,pc,kpc,kpc,km/s,km/s,km/s,\n1.5,250,-2,3,4,5,-6,a\n2,1e6,8,9,0.01,11,12,b\n",
        "m,x,y,z,vx,vy,vz\nMsun,pc,kpc,kpc,km/s,km/s,km/s\n1.5,250,-2,3,4,5,-6\n2,1e6,8,9,0.01,11,12\n",
        "m [Msun] x [kpc] y z vx (km/s) vy vz\n1.5 0.25 -2 3 4 5 -6\n2 1000 8 9 0.01 11 12\n",
        "M [1e3 M_sun],x_pc,y_pc,z_pc,vx [m s^-1],vy,vz\n0.0015,250,-2e3,3e3,4e3,5e3,-6e3\n0.002,1e6,8e3,9e3,10,11e3,12e3\n",
    ] {
        assert_eq!(read(text).map(|loaded| values(&loaded)), Ok(clean.to_vec()), "{text}");
    }
    for flat in ["1 2 3 4 5", "x,y,vx,vy,m\n2,3,4,5,1"] {
        assert_eq!(values(&read(flat).unwrap()), [[1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 0.0]]);
    }
}

#[test]
fn a_long_table_is_read_across_the_pieces_that_it_comes_in() {
    let rows = "\"a\r\nb\",1.5,0.25,−2,3,4,5,-6\r\n".repeat(5000);
    let loaded = read(format!("name,m,x,y,z,vx,vy,vz\r\n{rows}")).unwrap();
    assert!(values(&loaded) == [[1.5, 0.25, -2.0, 3.0, 4.0, 5.0, -6.0]; 5000]);
}

#[test]
fn a_bad_table_gets_a_message_that_names_the_cause() {
    for (text, cause) in [
        ("", "no row of numbers"),
        ("1 0 0 0 0 0 0\r\n\r\n1 0 zero 0 0 0 0", "line 3, column 3: \"zero\" is not a number"),
        ("1 0 zero 0 0 0 0\n1 0 0 0 0 0 0", "line 1, column 3"),
        ("m,x,y,z,vx,vy,vz\n1,0,,0,0,0,0", "line 2, column 3: y is missing"),
        ("m,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n#N/A,0,0,0,0,0,0", "line 3, column 1"),
        ("1 0 0 0 0 0 0\n1 0 0 0 0", "line 2, column 6: vy is missing"),
        ("1 0 0 0 0 0 0\n1 0 0 0 0 0 0 0", "line 2, column 8"),
        ("1 nan 0 0 0 0 0", "not a number"),
        ("1 1e60 0 0 0 0 0", "too large"),
        ("-1 0 0 0 0 0 0", "negative mass"),
        ("0 1 0 0 0 0 0", "no body with any mass"),
        ("1 2 3 4 5 6", "ambiguous"),
        ("0 1 1 1 1 1 1\n1 1 1 1 1 1 1\n2 1 1 1 1 1 1\n3 1 1 1 1 1 1", "index"),
        ("1;0.5;1,000;0;0;0;0", "mixes points and commas"),
        ("a,b,c,d,e,f,g\n1,0,0,0,0,0,0", "no column is named m"),
        ("x y z vx vy vz\n1 0 0 0 0 0", "no column is named m"),
        ("m x y z vx vy vz mass\n1 0 0 0 0 0 0 1", "mean the same"),
        ("m,x [furlong],y,z,vx,vy,vz\n1,0,0,0,0,0,0", "unit of \"x [furlong]\""),
        ("m,x [kpc],y,z,vx,vy,vz\n1,0,0,0,0,0,0", "m has no unit"),
        ("m,x,y,vx,vy\n1,\"1,234.5\",0,0,0", "thousands"),
        ("m;x;y;vx;vy\n1;1\u{a0}234,5;0;0;0", "thousands"),
        ("m,x,y,vx,vy,note\n1,0,0,0,0,\"a\n1,1,0,0,0,\"b\n1,2,0,0,0,c\n", "line 2: a quote"),
        ("m,x,y,vx,vy,note\n1,0,0,0,0,\"a\nb\"\n1,?,0,0,0,c\n", "line 4, column 2"),
        ("3\n1 0 0 0 0 0 0", "count"),
        ("m\0,\0x\0", "UTF-8"),
    ] {
        let message = read(text).map(drop).unwrap_err();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
    assert!(Reader::new(MOST_BYTES + 1, Answers::default()).is_err());
    assert!(
        Reader::new(1 << 20, Answers::default())
            .unwrap()
            .feed(&[b'1'; 70_000])
            .unwrap_err()
            .cause
            .contains("64 KB")
    );
}

fn saved(pairs: &str, format: Format) -> (Vec<Body>, Vec<u8>) {
    let (state, mut file) = (snapshot(&mut start(pairs)), Vec::new());
    state.write(format, &mut file).unwrap();
    (state.bodies, file)
}

#[test]
fn saved_files_load_to_the_same_bodies() {
    for (pairs, format) in
        [("bodies=300&halo=live", Format::Csv), ("bodies=300&halo=live&units=nbody", Format::Tipsy)]
    {
        let (mut bodies, file) = saved(pairs, format);
        if format == Format::Tipsy {
            bodies.sort_by_key(|body| {
                [Kind::Gas, Kind::Dark, Kind::Star].iter().position(|kind| *kind == body.life.kind())
            });
        }
        let loaded = read(file).unwrap();
        assert_eq!(loaded.bodies.len(), 300);
        for (loaded, saved) in loaded.bodies.iter().zip(bodies) {
            assert_eq!((loaded.singles(), loaded.life.kind()), (saved.singles(), saved.life.kind()));
        }
    }
}

#[test]
fn a_saved_table_that_is_cut_off_inside_a_row_never_loads_without_a_word() {
    let (_, file) = saved("bodies=3", Format::Csv);
    assert!(read(&file).unwrap().warnings.is_empty());
    let first_row = file.iter().position(|byte| *byte == b'\n').unwrap() + 1;
    let second_row = first_row + file[first_row..].iter().position(|byte| *byte == b'\n').unwrap() + 1;
    for length in (first_row..file.len()).filter(|length| file[length - 1] != b'\n') {
        let said =
            read(&file[..length]).map_or_else(|cause| cause, |loaded| loaded.warnings[0].cause.clone());
        assert!(said.contains("cut off") || length < second_row, "{length}: {said}");
    }
}

#[test]
fn a_galactic_run_is_saved_as_tipsy_in_the_documented_units() {
    let (bodies, file) = saved("bodies=40&gas=0&gravity=2", Format::Tipsy);
    let as_written = read(&file).unwrap();
    let in_suns = super::read(&file, Answers { scale: Some(Scale::GALACTIC), columns: None }).unwrap();
    for ((body, written), loaded) in bodies.iter().zip(&as_written.bodies).zip(&in_suns.bodies) {
        assert!((written.mass / body.mass / (2.0 * BIG_G) - 1.0).abs() < 1e-6);
        assert!((loaded.mass / body.mass - 2.0).abs() < 1e-5);
        assert_eq!((written.position, written.velocity), (body.position, body.velocity));
    }
    let in_parsecs = Answers { scale: Scale::parse("pc,km/s,Msun").ok(), columns: None };
    let small = super::read(&file, in_parsecs).unwrap().bodies[0];
    assert!((small.mass / as_written.bodies[0].mass - 232.509).abs() < 1e-3);
    assert!(small.position.abs_diff_eq(bodies[0].position / 1000.0, 1e-8));
}

#[test]
fn version_1_of_the_saved_table_still_loads() {
    let loaded = read("id,kind,m [Msun],x [kpc],y [kpc],z [kpc],vx [km/s],vy [km/s],vz [km/s],ax [(km/s)^2/kpc],ay [(km/s)^2/kpc],az [(km/s)^2/kpc],phi [(km/s)^2]\n0,gas,2400000.0,1.5,2.0,3.0,4.0,5.0,6.0,7.0,8.0,9.0,-1e-5\n").unwrap();
    assert_eq!(
        (values(&loaded), loaded.bodies[0].life.kind()),
        (vec![[2.4e6, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0]], Kind::Gas)
    );
    assert_eq!(loaded.settings(1.0).get(params::UNITS), Units::Galactic);
}

#[test]
fn tipsy_is_read_in_both_byte_orders_and_never_when_cut_off() {
    let (_, big) = saved("bodies=12&halo=live", Format::Tipsy);
    let little: Vec<u8> = big.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    let unpadded = [&little[..28], &little[32..]].concat();
    for file in [&little, &unpadded] {
        assert_eq!(values(&read(file).unwrap()), values(&read(&big).unwrap()));
    }
    assert!((0..big.len()).all(|length| read(&big[..length]).is_err()));
    let mut boastful = big.clone();
    [8, 24].into_iter().for_each(|at| boastful[at + 1] = 0x30);
    assert!(read(boastful).unwrap_err().contains("cut off"));
}

#[test]
fn no_file_makes_a_reader_panic_or_hold_more_than_it_was_given() {
    let (random, tipsy) = (&mut seeded(8), saved("bodies=6", Format::Tipsy).1);
    let words = [
        "m", "x", "y", "vx", "vy", "kind", "[", "(", "]", "pc", "_", "é", "−", "1", "-2.5", "1e38", "1.5-",
        "\"", "#", ":", ",", ";", " ", "\t", "\n", "\r",
    ];
    let mut loaded_count = 0;
    for round in 0..6000 {
        let mut file =
            [&tipsy[..], CLEAN.as_bytes(), b"m [Msun],x_pc,y,vx (km/s),vy\n1,2,3,4,5\n"][round % 3].to_vec();
        for _ in 0..random.random_range(1..6) {
            let at = random.random_range(0..file.len());
            match round % 3 {
                0 => file[at] = random.random(),
                _ => drop(file.splice(at..at, words[random.random_range(0..words.len())].bytes())),
            }
        }
        if let Ok(loaded) = read(&file) {
            assert!(loaded.bodies.capacity() <= file.len());
            assert!(loaded.settings(1.0).get(params::DT) > 0.0);
            loaded_count += 1;
        }
    }
    assert!(loaded_count > 500);
}

#[test]
fn a_loaded_binary_keeps_its_place_and_its_energy() {
    let mut runner = start_table("1 100.5 0 0 0 0.5 0\n1 99.5 0 0 0 -0.5 0\n", "");
    run(&mut runner, 600);
    assert!((readout(&runner, "energy") + 0.75).abs() < 1e-3);
    assert!((snapshot(&mut runner).bodies[0].position.x - 100.0).abs() <= 0.51);
}
