//! GADGET, NumPy and Horizons files, built here from their specifications. tests/interop.py has those of the real tools.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use freefall_model::measure::{AU, EARTH};
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::files::{Answers, Format, Loaded, Scale};
use rand::RngExt;

use super::files::values;
use super::snapshot;
use crate::support::{check, seeded, start};

thread_local! {
    static LARGEST_ALLOCATION: Cell<usize> = const { Cell::new(0) };
}

struct Watched;

// SAFETY: it only passes the calls on.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST_ALLOCATION.set(LARGEST_ALLOCATION.get().max(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
    super::read(bytes, Answers::default()).map_err(|problem| problem.cause)
}

/// A parcel of gas, two dark bodies from the mass table, and a star. Body `n` is at (n, 2n, 3n), moving at minus that.
fn gadget(is_big: bool, has_labels: bool, has_doubles: bool) -> Vec<u8> {
    let ordered = |bytes: &[u8]| if is_big { bytes.iter().rev().copied().collect() } else { bytes.to_vec() };
    let word = |word: usize| ordered(&(word as u32).to_le_bytes());
    let real = |real: f64| match has_doubles {
        true => ordered(&real.to_le_bytes()),
        false => ordered(&(real as f32).to_le_bytes()),
    };
    let record = |bytes: Vec<u8>| [word(bytes.len()), bytes.clone(), word(bytes.len())].concat();
    let mut header: Vec<u8> = [1, 2, 0, 0, 1, 0].into_iter().flat_map(word).collect();
    header.extend([0.0f64, 0.5, 0.0, 0.0, 0.0, 0.0].iter().flat_map(|mass| ordered(&mass.to_le_bytes())));
    header.resize(256, 0);
    let vectors = |sign: f64| (0..12).flat_map(|at| real(sign * f64::from(at / 3 * (at % 3 + 1)))).collect();
    let blocks = [
        (b"HEAD", header),
        (b"POS ", vectors(1.0)),
        (b"VEL ", vectors(-1.0)),
        (b"ID  ", (1..=4).flat_map(word).collect()),
        (b"MASS", [0.25, 2.0].into_iter().flat_map(real).collect()),
        (b"U   ", real(100.0)),
    ];
    let labelled = |(label, bytes): (&[u8; 4], Vec<u8>)| {
        let label = record([label.to_vec(), word(bytes.len() + 8)].concat());
        [if has_labels { label } else { Vec::new() }, record(bytes)].concat()
    };
    blocks.into_iter().flat_map(labelled).collect()
}

fn npy(dictionary: &str, figures: usize) -> Vec<u8> {
    let mut file =
        [b"\x93NUMPY\x01\0", &(dictionary.len() as u16).to_le_bytes()[..], dictionary.as_bytes()].concat();
    file.extend((0..figures).flat_map(|figure| (figure as f64 + 0.5).to_le_bytes()));
    file
}

fn saved(pairs: &str, format: Format) -> (Vec<Body>, Vec<u8>) {
    let (state, mut file) = (snapshot(&mut start(pairs)), Vec::new());
    state.write(format, &mut file).unwrap();
    (state.bodies, file)
}

#[test]
fn gadget_is_read_in_each_format_byte_order_and_precision() {
    for variant in 0..8 {
        let loaded = read(gadget(variant & 1 > 0, variant & 2 > 0, variant & 4 > 0)).unwrap();
        let expected = [(0.25e10, 0.0), (0.5e10, 1.0), (0.5e10, 2.0), (2e10, 3.0)]
            .map(|(mass, n)| [mass, n, 2.0 * n, 3.0 * n, -n, -2.0 * n, -3.0 * n]);
        assert_eq!(values(&loaded), expected, "{:?}", loaded.understood);
        let kinds: Vec<_> = loaded.bodies.iter().map(|body| body.life.kind()).collect();
        assert_eq!(kinds, [Kind::Gas, Kind::Dark, Kind::Dark, Kind::Star]);
    }
    let answers = Answers { scale: Scale::parse("Mpc,Msun,m/s").ok(), ..Default::default() };
    let loaded = super::read(gadget(false, false, false), answers).unwrap();
    assert_eq!(values(&loaded)[1], [0.5, 1000.0, 2000.0, 3000.0, -0.001, -0.002, -0.003]);
}

#[test]
fn saved_gadget_files_load_to_the_same_bodies() {
    // Large enough for records to fall across the reader's pieces.
    for format in [Format::Gadget1, Format::Gadget2, Format::Hdf5] {
        let (mut bodies, file) = saved("bodies=4000&halo=live", format);
        bodies.sort_by_key(|body| [2, 0, 1][body.life.kind() as usize]);
        let loaded = read(file).unwrap();
        assert_eq!(loaded.bodies.len(), 4000);
        for (loaded, saved) in loaded.bodies.iter().zip(bodies) {
            assert_eq!((loaded.singles(), loaded.life.kind()), (saved.singles(), saved.life.kind()));
        }
    }
}

#[test]
fn a_header_that_promises_more_than_the_file_holds_is_refused() {
    let mut boastful = gadget(false, false, false);
    boastful[4..8].copy_from_slice(&8_000_000u32.to_le_bytes());
    boastful[264..268].copy_from_slice(&(12 * 8_000_003u32).to_le_bytes());
    let array = |shape| npy(&format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}"), 14);
    for (file, cause) in [
        (boastful, "cut off"),
        (array("(8000000, 7)"), "cut off"),
        (array("(9000000, 7)"), "limit"),
        (array("(2, 7, 1)"), "shape"),
        (npy("{'descr': '|O', 'fortran_order': False, 'shape': (2,), }", 2), "Python objects"),
    ] {
        LARGEST_ALLOCATION.set(0);
        let message = read(file).map(drop).unwrap_err();
        assert!(message.contains(cause) && LARGEST_ALLOCATION.get() < 10_000, "{message}");
    }
}

#[test]
fn no_cut_off_or_altered_file_panics_or_over_allocates() {
    let rng = &mut seeded(17);
    let structured = "{'descr': [('mass', '<f8'), ('pos', '<f8', (3,)), ('vel', '<f8', (3,))], 'fortran_order': False, 'shape': (3,), }";
    for file in [
        gadget(false, false, false),
        gadget(true, true, true),
        npy("{'descr': '<f8', 'fortran_order': True, 'shape': (3, 7), }", 21),
        npy(structured, 21),
        saved("bodies=12&halo=live", Format::Hdf5).1,
        include_bytes!("tables/chunked.hdf5").to_vec(),
        (horizons(EARTH_TABLE, true) + &horizons(CERES_TABLE, true)).into(),
    ] {
        let whole = read(&file).unwrap();
        LARGEST_ALLOCATION.set(0);
        for length in (0..file.len()).step_by(1 + file.len() / 1000) {
            if let Ok(loaded) = read(&file[..length]) {
                assert!(values(&whole).starts_with(&values(&loaded)), "cut at {length}");
            }
        }
        for _ in 0..2000 {
            let mut altered = file.clone();
            for _ in 0..rng.random_range(1..4) {
                altered[rng.random_range(0..file.len())] =
                    [rng.random(), 0xff, 0x7f, b'9'][rng.random_range(0..4)];
            }
            if let Ok(loaded) = read(&altered) {
                assert!(values(&loaded).as_flattened().iter().all(|value| value.is_finite()));
            }
        }
        // A compressed dataset may hold a thousand times its size.
        assert!(
            LARGEST_ALLOCATION.get() < 1 << 25,
            "{} bytes for {:?}",
            LARGEST_ALLOCATION.get(),
            whole.understood
        );
    }
}

#[test]
fn any_other_binary_file_is_named_and_never_told_to_be_csv() {
    for (start, what) in [
        (&b"\x1f\x8b\x08\0"[..], "gzip"),
        (b"PK\x03\x04\x14\0arr_0.npy", ".npz"),
        (b"PK\x03\x04\x14\0xl/workbook.xml", "workbook"),
        (b"SIMPLE  =                    T", "FITS"),
        (b"PAR1\x15\x04", "Parquet"),
        (b"%PDF-1.7", "PDF"),
        (b"\x01\x02\0\x03\xf0\x9f", "binary"),
    ] {
        let message = read([start, &[7; 300]].concat()).map(drop).unwrap_err();
        assert!(message.contains(what) && !message.contains(" CSV"), "{message}");
    }
}

/// A target, its line of constants, and its x and vy in au and au/day.
type Target = (&'static str, &'static str, [f64; 2]);
const EARTH_TABLE: Target = (
    "Earth (399)",
    "  GM, km^3/s^2 = 398600.435436   Vol. Mean Radius (km) = 6371.01+-0.02",
    [-1.0, -0.0172],
);
const CERES_TABLE: Target = ("1 Ceres (A801 AA)", "   GM= n.a.   RAD= 469.7", [2.5, 0.011]);

fn horizons((target, constants, [x, vy]): Target, is_csv: bool) -> String {
    let row = |date: &str, day: &str, x: f64| match is_csv {
        true => format!(
            "{date}, A.D. 2025-Jan-{day} 00:00:00.0000, {x:.15E}, 0.0E+00, 0.0E+00, 0.0E+00, {vy:.15E}, 0.0E+00,\n"
        ),
        false => format!(
            "{date} = A.D. 2025-Jan-{day} 00:00:00.0000 TDB \n X ={x:.15E} Y = 0.0E+00 Z = 0.0E+00\n VX= 0.0E+00 VY={vy:.15E} VZ= 0.0E+00\n LT= 5.7E-03 RG= 1.0E+00 RR= 0.0E+00\n"
        ),
    };
    format!(
        "*****\n{constants}\n*****\nTarget body name: {target}   {{source: DE441}}\nCenter body name: Sun (10)   {{source: DE441}}\n\
        Center-site name: BODY CENTER\n*****\nOutput units    : AU-D\nOutput type     : GEOMETRIC cartesian states\n\
        Reference frame : Ecliptic of J2000.0\n*****\nJDTDB\n   X     Y     Z\n   VX    VY    VZ\n*****\n$$SOE\n{}{}$$EOE\n*****\n",
        row("2460676.500000000", "01", x),
        row("2460677.500000000", "02", 7.0),
    )
}

#[test]
fn horizons_tables_give_their_bodies_at_one_date_with_their_centre() {
    let text = horizons(EARTH_TABLE, false) + &horizons(CERES_TABLE, true);
    for file in [text.clone(), text.replace('\n', "\r\n"), serde_json::json!({ "result": text }).to_string()]
    {
        let loaded = read(file).unwrap();
        let [sun, earth, ceres] = loaded.bodies[..] else { panic!("{:?}", loaded.understood) };
        for (what, ratio) in [
            ("the Sun's mass", sun.mass),
            ("the Earth's mass", earth.mass / EARTH),
            ("the Earth's x", -earth.position.x / AU),
            ("the Earth's vy", -earth.velocity.y / (0.0172 * 149_597_870.7 / 86_400.0)),
            ("the x of Ceres", ceres.position.x / (2.5 * AU)),
        ] {
            check(what, ratio, 1.0 - 1e-7..1.0 + 1e-7);
        }
        assert!(ceres.mass == 0.0 && loaded.understood.iter().any(|line| line.contains("no GM")));
    }
    for (file, cause) in [
        (text.replacen("Sun (10)", "Mars (499)", 1), "differ"),
        (text.replacen("246067", "245067", 2), "no date in common"),
        (text.clone() + &text, "twice"),
        (text.replace("VX ", "EC "), "state vectors"),
    ] {
        let message = read(file).map(drop).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
