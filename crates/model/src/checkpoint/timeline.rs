//! The checkpoints of one run, thinned with age, and the marks that outlast it. Together they keep within a budget.

use std::rc::Rc;

use super::Checkpoint;

/// More would be closer together than a finger can pick.
const MOST_CHECKPOINTS: usize = 48;
const MOST_MARKS: usize = 6;

pub struct Timeline {
    /// Bytes. The latest checkpoint is kept even if it is larger.
    budget: usize,
    /// Earliest first.
    checkpoints: Vec<Rc<Checkpoint>>,
    marks: Vec<Rc<Checkpoint>>,
}

fn bytes_of(checkpoints: &[Rc<Checkpoint>]) -> usize {
    checkpoints.iter().map(|checkpoint| checkpoint.bytes()).sum()
}

impl Timeline {
    pub fn new(budget: usize) -> Self {
        Self { budget, checkpoints: Vec::new(), marks: Vec::new() }
    }

    pub fn checkpoints(&self) -> &[Rc<Checkpoint>] {
        &self.checkpoints
    }

    pub fn marks(&self) -> &[Rc<Checkpoint>] {
        &self.marks
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.checkpoints) + bytes_of(&self.marks)
    }

    /// It becomes the latest, in place of any that are not earlier.
    pub fn add(&mut self, checkpoint: Rc<Checkpoint>) {
        self.checkpoints.retain(|earlier| earlier.steps < checkpoint.steps);
        self.checkpoints.push(checkpoint);
        self.thin();
    }

    /// The run has gone on from step `steps`, so what once followed is no longer its past.
    pub fn forget_after(&mut self, steps: u64) {
        self.checkpoints.retain(|checkpoint| checkpoint.steps <= steps);
    }

    /// For another run. The marks stay.
    pub fn restart(&mut self) {
        self.checkpoints.clear();
    }

    pub fn nearest(&self, steps: u64) -> Option<&Rc<Checkpoint>> {
        self.checkpoints.iter().min_by_key(|checkpoint| checkpoint.steps.abs_diff(steps))
    }

    /// Returns false if there is no room, since only the user removes a mark.
    pub fn mark(&mut self, checkpoint: Rc<Checkpoint>) -> bool {
        let bytes = bytes_of(&self.marks) + checkpoint.bytes();
        let has_room = self.marks.is_empty() || (self.marks.len() < MOST_MARKS && bytes <= self.budget / 2);
        if has_room {
            self.marks.push(checkpoint);
            self.thin();
        }
        has_room
    }

    pub fn unmark(&mut self, mark: &Rc<Checkpoint>) {
        self.marks.retain(|own| !Rc::ptr_eq(own, mark));
    }

    /// Drops whichever leaves the smallest gap for its age. The first goes last but one.
    fn thin(&mut self) {
        while self.checkpoints.len() > if self.bytes() > self.budget { 1 } else { MOST_CHECKPOINTS } {
            let steps = |index: usize| self.checkpoints[index].steps as f64;
            let last = self.checkpoints.len() - 1;
            let loss =
                |index: usize| (steps(index + 1) - steps(index - 1)) / (steps(last) - steps(index)).sqrt();
            let least_missed = (1..last).min_by(|a, b| loss(*a).total_cmp(&loss(*b))).unwrap_or(0);
            self.checkpoints.remove(least_missed);
        }
    }
}
