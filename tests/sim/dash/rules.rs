//! The classic level and its rules, against their designer's figures.

use freefall_model::scenes::dash::level::{FURTHEST, Kind, Level, Object};
use freefall_model::scenes::dash::presses::Press;
use freefall_model::scenes::dash::rules::{Button, in_units};

use super::*;
use crate::support::seeded;

const SPIKES: [f64; 18] = [
    10.0, 14.35, 15.15, 25.05, 25.85, 35.1, 41.8, 50.5, 57.2, 65.9, 73.25, 74.05, 85.3, 92.0, 98.35, 99.15,
    108.4, 113.75,
];
const BLOCKS: [f64; 8] = [18.7, 29.4, 38.45, 46.15, 61.55, 78.6, 88.65, 102.7];
const PADS: [f64; 4] = [32.75, 54.85, 82.95, 106.05];

/// The rules as they were written down, in real numbers and sharing nothing with the game.
#[derive(Default)]
struct Reference {
    scroll: f64,
    y: f64,
    vy: f64,
}

impl Reference {
    /// Settles the ties that the rules call inclusive.
    const TIE: f64 = 1e-9;

    fn is_over(&self, lefts: &[f64], width: f64) -> bool {
        let (x, half) = (self.scroll + 3.1, 0.34 * 0.72 + Self::TIE);
        lefts.iter().any(|left| x + half >= *left && x - half <= left + width)
    }

    fn can_jump(&self) -> bool {
        self.y <= 0.03 + Self::TIE
            || (self.is_over(&BLOCKS, 1.4) && (self.y - 1.15).abs() <= 0.04 + Self::TIE)
    }

    /// Returns whether the player crashed.
    fn tick(&mut self, jump: bool, gravity: f64) -> bool {
        let before = self.y;
        self.scroll += 5.15 / 120.0;
        self.vy = if jump { 11.5 } else { self.vy } - gravity / 120.0;
        self.y += self.vy / 120.0;
        if self.y <= Self::TIE {
            (self.y, self.vy) = (0.0, 0.0);
        }
        if self.is_over(&BLOCKS, 1.4) && self.y <= 1.15 + Self::TIE {
            if self.vy > 0.0 || before < 1.12 - Self::TIE {
                return true;
            }
            (self.y, self.vy) = (1.15, 0.0);
        }
        if self.is_over(&PADS, 1.0) && self.y <= 0.12 + Self::TIE {
            self.vy = 14.0;
        }
        self.is_over(&SPIKES, 0.78) && self.y < 0.72 * 0.92
    }
}

/// Of 300 runs that stray from a winning one, how many differ from the reference at any tick.
fn disagreements(gravity: f64) -> usize {
    let (course, mut random) = (built_in("classic"), seeded(1));
    let disagrees = |_: &i32| {
        let stray = |press: &Press| press.down.saturating_add_signed(random.random_range(-7..=7));
        let taps: Vec<_> = presses(CLASSIC_WIN).0.iter().map(stray).collect();
        let (mut player, mut reference) = (Player::start(&course), Reference::default());
        loop {
            let jump = taps.contains(&player.tick) && reference.can_jump();
            let tick = player.step(&course, if jump { Button::TAP } else { Button::UP });
            let crashed = reference.tick(jump, gravity);
            if crashed != tick.crashed || (f64::from(in_units(player.y())) - reference.y).abs() > 1e-5 {
                return true;
            }
            if crashed || tick.finished {
                return tick.finished != (reference.scroll >= 120.0);
            }
        }
    };
    (0..300).filter(disagrees).count()
}

#[test]
fn every_tick_agrees_with_the_written_rules() {
    assert_eq!(disagreements(36.0), 0);
}

#[test]
fn control_other_gravity_disagrees() {
    assert_eq!(disagreements(36.1), 300);
}

#[test]
fn the_classic_level_is_as_designed() {
    let lists = [(Kind::Spike, &SPIKES[..]), (Kind::Block, &BLOCKS), (Kind::Pad, &PADS)];
    let objects = lists.into_iter().flat_map(|(kind, lefts)| {
        lefts.iter().map(move |x| Object { x: (x * 20.0).round() as i32, y: 0, kind })
    });
    assert_eq!(built_in("classic").level, Level::new("Classic", 0, objects.collect()));
}

#[test]
fn the_classic_level_ends_after_2797_ticks() {
    let (player, tick) = *run(&built_in("classic"), &presses(CLASSIC_WIN)).last().unwrap();
    assert_eq!((player.tick, tick.finished), (2797, true));
}

#[test]
fn the_start_press_alone_dies_at_tick_156() {
    let (player, tick) = *run(&built_in("classic"), &presses("0")).last().unwrap();
    assert_eq!((player.tick, tick.crashed), (156, true));
}

#[test]
fn a_jump_lasts_76_ticks_and_peaks_at_1_789() {
    let ticks = run(&course(""), &presses("0"));
    assert_eq!(ticks.iter().find(|(_, tick)| tick.grounded).unwrap().0.tick, 76);
    let peak = ticks.iter().map(|(player, _)| player.y()).max().unwrap();
    assert_eq!(format!("{:.3}", in_units(peak)), "1.789");
}

#[test]
fn a_player_above_a_block_falls_freely_until_reaching_it() {
    let [free, over_block] = ["", "block 4.5"].map(|objects| run(&course(objects), &presses("0")));
    let landing = over_block.iter().position(|(_, tick)| tick.grounded).unwrap();
    assert_eq!(over_block[..landing], free[..landing]);
    assert_eq!(in_units(over_block[landing].0.y()), 1.15);
    assert!(in_units(free[landing].0.y()) <= 1.15);
}

#[test]
fn the_side_and_the_underside_of_a_block_are_fatal() {
    assert!(!wins(&course("block 10"), &presses("0")));
    assert!(wins(&course("block 10 2.3"), &presses("0")));
    assert!(!wins(&course("block 10 2.3"), &presses("0,140")));
}

#[test]
fn holding_jumps_again_on_landing() {
    assert_eq!(jumps(&run(&course(""), &presses("0-200"))), [0, 76, 152]);
}

#[test]
fn a_press_up_to_80_ms_early_is_kept() {
    assert_eq!(jumps(&run(&course(""), &presses("0,66"))), [0, 76]);
    assert_eq!(jumps(&run(&course(""), &presses("0,65"))), [0]);
}

#[test]
fn a_tick_looks_at_no_more_objects_in_a_longer_level() {
    let most_near = |count: i32| {
        let spikes =
            (0..count).map(|index| Object { x: index * (FURTHEST / 10_000), y: 100, kind: Kind::Spike });
        let course = Course::new(Level::new("", 0, spikes.collect()));
        run(&course, &presses("0")).iter().map(|(player, _)| course.near(player.x).len()).max().unwrap()
    };
    assert_eq!([most_near(10), most_near(10_000)], [2, 2]);
}
