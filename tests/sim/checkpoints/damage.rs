//! No cut or altered file panics, takes more memory than its own size, or loads as something else.

use freefall_model::checkpoint::file;
use rand::RngExt;

use super::{checkpoint, file_of, read, resume};
use crate::support::{run, seeded, start};

fn files() -> [Vec<u8>; 3] {
    let links = [
        "preset=antennae&bodies=60&solver=tree",
        "scene=fluid&preset=fountain&particles=100",
        "scene=fluid&preset=sparks&particles=100",
    ];
    links.map(|link| {
        let mut runner = start(link);
        run(&mut runner, 11);
        file_of(&checkpoint(&mut runner))
    })
}

fn with_new_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn every_cut_and_every_changed_byte_is_refused_with_its_cause() {
    let mut random = seeded(13);
    for bytes in files() {
        assert_eq!(file_of(&read(&bytes).unwrap()), bytes);
        for at in 0..bytes.len() {
            assert!(read(&bytes[..at]).unwrap_err().contains("cut off"), "cut at {at}");
            let mut altered = bytes.clone();
            altered[at] ^= random.random_range(1..=255);
            let cause = read(&altered).unwrap_err();
            assert!(at < 16 || cause.contains("checksum"), "{cause} at {at}");
        }
        assert!(read(&[&bytes[..], b"\n"].concat()).unwrap_err().contains("damaged"));
        let newer = [&bytes[..8], &[2], &bytes[9..]].concat();
        assert!(read(&with_new_checksum(newer)).unwrap_err().contains("newer Freefall"));
    }
    assert!(read(b"m,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0").unwrap_err().contains("not a saved run"));
    assert!(file::check_size(file::MOST_BYTES + 1).is_err());
}

/// As another program's faulty writer would make them.
#[test]
fn a_wrong_figure_under_a_right_checksum_is_refused_or_starts() {
    let (mut random, mut refused, mut started) = (seeded(14), 0, 0);
    for bytes in files() {
        for trial in 0..3000 {
            let mut altered = bytes.clone();
            // The link, the lengths and the small sections lie early in a file.
            let at = random.random_range(16..if trial % 2 == 0 { 480 } else { bytes.len() - 4 });
            altered[at] = [0, 0x7f, 0xff, b'9', random.random()][trial % 5];
            match read(&with_new_checksum(altered)) {
                Ok(checkpoint) => {
                    assert!(checkpoint.bytes() < bytes.len());
                    if trial % 50 == 0 {
                        run(&mut resume(&checkpoint), 1);
                        started += 1;
                    }
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 500 && started > 50, "{refused} refused and {started} started");
}
