//! The first guess at quality, and the counts that follow from it.

use freefall_model::fitness::{Fitness, Hardware};
use freefall_model::scenes::fluid::{INFO, gravity_on_screen};
use glam::Vec2;
use rand::seq::IndexedRandom;

use crate::support::{seeded, settings};

/// The largest storage binding under WebGPU's default limits.
const MAX_BINDING_BYTES: usize = 128 << 20;

/// Values on either side of every threshold, with their caps.
const SOFTWARE: [(bool, f64); 2] = [(false, 1.0), (true, 0.40)];
const MEMORY: [(Option<f64>, f64); 6] = [
    (None, 1.0),
    (Some(0.5), 0.45),
    (Some(2.0), 0.45),
    (Some(2.5), 0.65),
    (Some(4.0), 0.65),
    (Some(4.5), 1.0),
];
const CORES: [(Option<u32>, f64); 6] =
    [(None, 1.0), (Some(1), 0.45), (Some(2), 0.45), (Some(3), 0.70), (Some(4), 0.70), (Some(5), 1.0)];
const PIXELS: [(Option<u32>, f64); 5] = [
    (None, 1.0),
    (Some(2560 * 1440 - 1), 1.0),
    (Some(2560 * 1440), 0.85),
    (Some(3840 * 2160 - 1), 0.85),
    (Some(3840 * 2160), 0.65),
];

fn first_guess(mode: &str, fitness: Fitness) -> u32 {
    (INFO.count.as_ref().unwrap().first_guess)(&settings(&format!("scene=fluid&mode={mode}")), &fitness)
}

#[test]
fn the_smallest_cap_sets_the_scale_and_the_count_of_sparks() {
    for (software_adapter, software_cap) in SOFTWARE {
        for (memory_gb, memory_cap) in MEMORY {
            for (cores, cores_cap) in CORES {
                for (screen_pixels, pixels_cap) in PIXELS {
                    let hardware = Hardware { software_adapter, memory_gb, cores, screen_pixels };
                    let scale = software_cap.min(memory_cap).min(cores_cap).min(pixels_cap);
                    assert_eq!(hardware.scale(), scale, "{hardware:?}");
                    let count = first_guess("sparks", Fitness { scale, ..Fitness::UNLIMITED });
                    assert_eq!(count, (10_000.0 * scale).round() as u32, "{hardware:?}");
                }
            }
        }
    }
}

#[test]
fn a_software_adapter_starts_with_four_thousand_sparks() {
    assert_eq!(first_guess("sparks", Fitness { scale: 0.4, flops: 1e9, ..Fitness::UNLIMITED }), 4_000);
}

#[test]
fn counts_keep_above_the_floor_and_within_one_binding() {
    let mut random = seeded(1);
    for _ in 0..100 {
        let mut any = |values: &[f64]| *values.choose(&mut random).unwrap();
        let fitness = Fitness {
            scale: any(&[0.01, 0.4, 0.65, 1.0]),
            flops: any(&[1e3, 1e9, 1e11, 1e13, f64::INFINITY]),
            headroom: any(&[0.001, 0.25, 1.0]),
            ..Fitness::UNLIMITED
        };
        for (mode, bytes) in [("sparks", 16), ("liquid", 48)] {
            let most =
                (INFO.count.as_ref().unwrap().most)(&settings(&format!("scene=fluid&mode={mode}")), &fitness);
            assert!((2_500..=most).contains(&first_guess(mode, fitness)), "{mode} on {fitness:?}");
            assert!(most as usize * bytes <= MAX_BINDING_BYTES, "{mode} on {fitness:?}");
        }
    }
}

#[test]
fn gravity_points_at_the_ground_however_the_phone_is_held() {
    let poses = [
        ("upright", [90.0, 0.0, 0.0], Vec2::NEG_Y),
        ("flat", [0.0, 0.0, 0.0], Vec2::ZERO),
        ("right edge lowered by 30°", [0.0, 30.0, 0.0], 0.5 * Vec2::X),
        ("on its left edge, with the screen locked", [0.0, -90.0, 0.0], Vec2::NEG_X),
        ("on its left edge, with the screen turned", [0.0, -90.0, 90.0], Vec2::NEG_Y),
        ("on its right edge, with the screen turned", [0.0, 90.0, 270.0], Vec2::NEG_Y),
        ("upside down", [-90.0, 0.0, 0.0], Vec2::Y),
    ];
    for (pose, [beta, gamma, turn], expected) in poses {
        assert!(gravity_on_screen(beta, gamma, turn).abs_diff_eq(expected, 1e-5), "{pose}");
    }
}
