//! A worker on a thread, for the command line and the tests.

use std::thread;
use std::thread::JoinHandle;
use std::time::Duration;

use freefall_model::worker::{Job, Worker};

#[derive(Clone, Copy)]
pub enum Delay {
    /// Answer after exactly this many steps, however long the work takes.
    Steps(u32),
    /// Answer this long after the work is done.
    Time(Duration),
}

pub struct ThreadWorker {
    delay: Delay,
    work: Option<JoinHandle<Vec<u32>>>,
    times_asked: u32,
}

impl ThreadWorker {
    pub fn new(delay: Delay) -> Self {
        Self { delay, work: None, times_asked: 0 }
    }
}

impl Worker for ThreadWorker {
    fn start(&mut self, job: Job) {
        let delay = self.delay;
        self.times_asked = 0;
        self.work = Some(thread::spawn(move || {
            let answer = job.run();
            if let Delay::Time(time) = delay {
                thread::sleep(time);
            }
            answer
        }));
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        self.times_asked = self.times_asked.saturating_add(1);
        let work = self.work.take_if(|work| match self.delay {
            Delay::Steps(steps) => self.times_asked > steps,
            Delay::Time(_) => work.is_finished(),
        })?;
        Some(work.join().expect("a job does not panic"))
    }

    fn is_lockstep(&self) -> bool {
        matches!(self.delay, Delay::Steps(_))
    }
}
