//! A run that is saved and resumed is the unbroken run, bit for bit.

use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall::scenes::fluid::liquid::Liquid;
use freefall::scenes::galaxy::Galaxy;
use freefall_model::checkpoint::Checkpoint;
use freefall_model::engine::Processor;

use super::{checkpoint, file_of, read, resume, resume_on};
use crate::galaxy::start_table;
use crate::support::{check, host_for, readout, ready, run, start};

const MERGER: &str = "preset=antennae&bodies=1500&dt=3&gas=0.5&solver=tree";

/// The sections that differ. The chart's points are left out, because they fall wherever a host asks.
fn differences(one: &Checkpoint, other: &Checkpoint) -> Vec<String> {
    assert_eq!((&one.settings, one.steps, one.time), (&other.settings, other.steps, other.time));
    assert_eq!(one.sections.len(), other.sections.len());
    let pairs =
        one.sections.iter().zip(&other.sections).filter(|(own, other)| own != other && own.0 != *b"HIST");
    pairs.map(|((tag, _), _)| tag.escape_ascii().to_string()).collect()
}

/// Goes through a file after each of `legs`. Returns the resumed run.
fn expect_unbroken(start: impl Fn() -> Runner, legs: &[u32], last: u32) -> Runner {
    let (mut unbroken, mut resumed) = (start(), start());
    run(&mut unbroken, legs.iter().sum::<u32>() + last);
    for leg in legs {
        (0..*leg).for_each(|_| resumed.step());
        let on = resumed.processor().unwrap();
        resumed = resume_on(on, &read(&file_of(&checkpoint(&mut resumed))).unwrap());
    }
    run(&mut resumed, last);
    assert_eq!(differences(&checkpoint(&mut resumed), &checkpoint(&mut unbroken)), [""; 0]);
    assert_eq!(resumed.readouts(), unbroken.readouts());
    resumed
}

#[test]
fn a_merger_with_gas_on_the_tree_is_cut_at_every_stage_of_a_shapes_round() {
    // A round is 15 steps: 8 of rest, the request, the sample's arrival, and 5 of building.
    let merger = expect_unbroken(|| start(MERGER), &[[7].as_slice(), &[1; 15], &[13]].concat(), 26);
    assert!(readout(&merger, "tree-swaps") >= 3.0 && readout(&merger, "stars-formed") > 0.0);
}

#[test]
fn infall_is_cut_before_on_and_after_a_delivery() {
    let disc = expect_unbroken(|| start("bodies=1300&infall=50"), &[59, 1, 1], 62);
    check("mass fallen in", readout(&disc, "mass-infall"), 2.99e9..3.01e9);
}

#[test]
fn a_galaxy_on_the_cpu_is_cut_in_a_merger_and_around_a_delivery() {
    let merger = expect_unbroken(|| start(&format!("{MERGER}&engine=cpu")), &[0, 7, 23], 26);
    assert_eq!(merger.processor(), Some(Processor::Cpu));
    expect_unbroken(|| start("bodies=1300&infall=50&engine=cpu"), &[59, 1, 1], 62);
}

#[test]
fn control_a_run_resumed_a_step_out_of_time_differs() {
    let mut runner = start(MERGER);
    run(&mut runner, 11);
    let saved = checkpoint(&mut runner);
    let mut late = resume(&Checkpoint { steps: saved.steps + 1, ..saved });
    [&mut runner, &mut late].into_iter().for_each(|runner| run(runner, 3));
    let late = Checkpoint { steps: runner.steps(), ..checkpoint(&mut late) };
    assert!(
        differences(&late, &checkpoint(&mut runner)).contains(&"VELO".into()),
        "the gas draws other numbers"
    );
}

#[test]
fn a_live_halo_and_a_loaded_file() {
    expect_unbroken(
        || start("halo=live&bodies=1400&halo-speed=120&built-with=halo-speed:175"),
        &[0, 11, 12],
        14,
    );
    let table = "1 0 0 0 0 0 0\n0.01 1 0 0 0 1 0\n0.002 0 2 0.1 -0.7 0 0";
    expect_unbroken(|| start_table(table, "halo=log"), &[17, 43], 29);
}

#[test]
fn the_fountain_with_its_taps_a_sealed_box_and_the_sparks() {
    let fountain =
        expect_unbroken(|| start("scene=fluid&preset=fountain&particles=1200"), &[0, 13, 1, 23], 17);
    assert_ne!(readout(&fountain, "particles"), 1200.0);
    let sealed =
        "scene=fluid&preset=still&particles=900&liquid=syrup&walls=1w20,0,200,1200,200s35,600,100,0,100,2";
    expect_unbroken(|| start(sealed), &[7, 9], 11);
    expect_unbroken(|| start("scene=fluid&preset=sparks&particles=777"), &[0, 37], 41);
}

#[test]
fn the_charts_so_far_come_back() {
    let mut dam = expect_unbroken(|| start("scene=fluid&preset=dam-break&particles=800&tilt=9"), &[19], 4);
    let liquid: &mut Liquid = dam.scene_as().unwrap();
    assert_eq!(
        (liquid.front().len(), liquid.dam_log.caveat()),
        (24, Some("Gravity did not point straight down"))
    );

    let mut disc = start("bodies=300");
    run(&mut disc, 100);
    let history = |runner: &mut Runner| runner.scene_as::<Galaxy>().unwrap().history().to_vec();
    assert!(history(&mut disc).len() > 3);
    assert_eq!(history(&mut resume(&checkpoint(&mut disc))), history(&mut disc));
}

#[test]
fn a_knob_turned_after_a_rewind_is_booked_even_before_the_scene_is_ready() {
    let mut runner = start("bodies=1000");
    run(&mut runner, 10);
    let saved = checkpoint(&mut runner);
    let host = host_for(&saved.settings);
    let mut rewound = Runner::resume(code_of(&saved.settings, host.processor()), &host, &saved).unwrap();
    rewound.configure(&saved.settings.with("gravity=2"));
    let mut rewound = ready(rewound);
    run(&mut rewound, 0);
    check("work done by the knob", readout(&rewound, "energy-knobs").abs(), 0.1..);
    check("drift", readout(&rewound, "energy-drift").abs(), ..3e-4);
}

#[test]
fn a_file_takes_at_most_80_bytes_a_body_while_a_shape_is_on_its_way() {
    let mut runner = start("bodies=4000");
    run(&mut runner, 11);
    check("bytes a body", file_of(&checkpoint(&mut runner)).len() as f64 / 4000.0, 64.0..80.0);
}
