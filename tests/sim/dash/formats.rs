//! Levels as codes and as files: pinned, round-tripped and damaged.

use freefall_model::scenes;
use freefall_model::scenes::dash::level::{FURTHEST, MOST_OBJECTS};
use freefall_model::scenes::dash::params;
use freefall_model::settings::link;

use super::*;
use crate::support::seeded;

const FILE: &str = "freefall-dash 1\nname Café <b>\ntheme ember\nspike 10 0\nhanging-pad 12.35 6.9\norb 14 1.35\nfly 20 0\nend\n";
const CODE: &str = "138a2Z3e3l7W1y1a3V240j6Jl1j4KX1RQw30aSswT";

fn named_level(random: &mut Pcg64Mcg) -> Level {
    let letters: Vec<_> = "aZ 9#&%é漢🚀<\"".chars().collect();
    let name: String =
        (0..random.random_range(0..40)).map(|_| letters[random.random_range(0..letters.len())]).collect();
    let (count, furthest) = (random.random_range(0..60), random.random_range(0..=FURTHEST));
    Level::new(&name, random.random_range(0..5), random_level(random, count, furthest).objects().to_vec())
}

#[test]
fn version_1_is_pinned() {
    let level = file::read(FILE).unwrap();
    assert_eq!(level.objects()[1], Object { x: 247, y: 138, kind: Kind::HangingPad });
    assert_eq!((code::write(&level).as_str(), file::write(&level).as_str()), (CODE, FILE));
    assert_eq!(code::fingerprint(&built_in("classic").level), "FPBlV", "records are stored under it");
}

#[test]
fn any_level_survives_its_link_and_its_file() {
    for level in (0..300).map(|seed| named_level(&mut seeded(seed))) {
        assert!(code::write(&level).bytes().all(|byte| byte.is_ascii_alphanumeric()));
        let written = link::write(&support::settings(&link_to(&level)));
        assert_eq!(Level::from_link(&support::settings(&written).get(params::LEVEL)).as_ref(), Ok(&level));
        assert_eq!(file::read(&file::write(&level)), Ok(level));
    }
}

#[test]
fn a_link_to_200_objects_stays_under_1500_characters() {
    let length = |furthest| {
        let objects = random_level(&mut seeded(2), 200, furthest).objects().to_vec();
        assert_eq!(objects.len(), 200);
        let level = Level::new("A name as long as any level's can be, ok", 0, objects);
        format!("https://example.org/labs/freefall/#{}", link::write(&support::settings(&link_to(&level))))
            .len()
    };
    support::check("a link to 200 objects over 200 units", length(4000) as f64, ..1500.0);
    support::check("and over 20,000 units", length(FURTHEST) as f64, ..1500.0);
}

#[test]
fn the_largest_level_fits_a_link_and_a_larger_one_is_refused() {
    let spike = |index| Object { x: 40 * index, y: 100 + index % 2, kind: Kind::Spike };
    let [full, over] =
        [0, 1].map(|extra| Level::new("", 0, (0..MOST_OBJECTS as i32 + extra).map(spike).collect()));
    assert_eq!(Level::from_link(&support::settings(&link_to(&full)).get(params::LEVEL)).as_ref(), Ok(&full));
    assert_eq!(file::read(&file::write(&full)), Ok(full));
    for refusal in [code::read(&code::write(&over)), file::read(&file::write(&over))] {
        assert!(refusal.unwrap_err().contains("at most 10,000 objects"));
    }
    assert_eq!(file::read(&" ".repeat(file::MAX_BYTES + 1)), Err(file::TOO_LARGE.into()));
}

#[test]
fn a_level_that_is_cut_off_anywhere_is_refused() {
    for level in (0..20).map(|seed| named_level(&mut seeded(seed))) {
        let (code, text) = (code::write(&level), file::write(&level));
        for length in 1..code.len() {
            assert!(code::read(&code[..length]).unwrap_err().contains("cut off"));
        }
        for (length, _) in text.trim_end().char_indices() {
            let cause = file::read(&text[..length]).unwrap_err();
            assert!(length < "freefall-dash 1".len() || cause.contains("cut off"), "{cause}");
        }
    }
}

#[test]
fn a_damaged_code_is_refused() {
    let mut random = seeded(4);
    for _ in 0..3000 {
        let sound = code::write(&named_level(&mut random));
        let (mut damaged, at) = (sound.clone(), random.random_range(0..sound.len()));
        let stray = ["0", "7", "U", "z", "zzzzzzz", " ", "é", "%"][random.random_range(0..8)];
        match random.random_range(0..3) {
            0 => damaged.replace_range(at..=at, stray),
            1 => damaged.insert_str(at, stray),
            _ => drop(damaged.remove(at)),
        }
        assert!(damaged == sound || code::read(&damaged).is_err(), "{damaged}");
    }
}

#[test]
fn a_bad_level_in_a_link_is_named_and_the_classic_is_played() {
    for (level, cause) in
        [(&CODE[..20], "cut off"), ("2abc", "newer Freefall"), ("clasic", "one of classic, ")]
    {
        let reading = link::read(&format!("scene=dash&level={level}"), scenes::ALL);
        assert!(reading.problems[0].cause.contains(cause), "{:?}", reading.problems);
        assert_eq!(reading.settings.get(params::LEVEL), "classic");
    }
}

#[test]
fn a_file_is_read_as_people_type_and_save_it() {
    let typed = "\u{feff}# mine\r\nFreefall-Dash\t1\r\n\r\nNAME Café <b>\r\n  theme Ember \r\nfly 20\r\n\
                 Spike\t10 # first\r\nhanging-pad 12,35\r\norb 14, 1.35\r\nEnd";
    assert_eq!(file::read(typed), file::read(FILE));
    assert_eq!(file::read(&FILE.replace('\n', "\r")), file::read(FILE));
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    for (line, cause) in [
        ("spoke 1", "\"spoke\" is not a kind of object"),
        ("spike", "spike needs an x"),
        ("spike ten", "x \"ten\" is not a number"),
        ("spike 1 7", "y \"7\" is outside 0 to 5.95"),
        ("spike 1 2 3", "\"3\" is one value too many: spike takes x and y"),
    ] {
        assert_eq!(file::read(&format!("freefall-dash 1\n\n{line}\nend")), Err(format!("line 3: {cause}")));
    }
}
