//! What the timeline keeps.

use std::rc::Rc;

use freefall_model::checkpoint::{Checkpoint, Timeline};

use crate::support::settings;

fn at(steps: u64, bytes: usize) -> Rc<Checkpoint> {
    Rc::new(Checkpoint {
        settings: settings(""),
        steps,
        time: 0.0,
        sections: vec![(*b"TEST", vec![0; bytes])],
    })
}

fn steps(timeline: &Timeline) -> Vec<u64> {
    timeline.checkpoints().iter().map(|checkpoint| checkpoint.steps).collect()
}

#[test]
fn it_keeps_its_budget_and_both_ends_and_thins_the_older_ones() {
    let mut timeline = Timeline::new(1000);
    for step in 1..=500 {
        timeline.add(at(step, 100));
        assert!(timeline.bytes() <= 1000);
    }
    let kept = steps(&timeline);
    let gaps: Vec<_> = kept.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!((kept.len(), kept[0], kept[9]), (10, 1, 500));
    assert!(gaps[0] > 4 * gaps[8] && gaps.iter().all(|gap| *gap < 200), "{kept:?}");

    timeline.add(at(501, 5000));
    assert_eq!(steps(&timeline), [501], "one that is over the budget stays alone");
}

#[test]
fn going_on_from_the_past_drops_the_old_future_but_no_mark() {
    let mut timeline = Timeline::new(1000);
    [10, 20, 30].into_iter().for_each(|step| timeline.add(at(step, 100)));
    assert!(timeline.mark(at(30, 300)));
    assert!(!timeline.mark(at(30, 300)), "marks take at most half");
    assert_eq!(timeline.nearest(23).unwrap().steps, 20);
    timeline.forget_after(20);
    timeline.add(at(25, 100));
    assert_eq!(steps(&timeline), [10, 20, 25]);
    timeline.restart();
    assert_eq!((steps(&timeline).len(), timeline.marks().len()), (0, 1));
}
