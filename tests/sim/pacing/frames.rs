//! The page's own frame policy and real scenes, on a screen whose costs and delays are made up.

use std::collections::VecDeque;

use freefall::pacer::{Pacer, Quality, Screen};
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use glam::{UVec2, Vec2};

use crate::support::start;

const SIZE: Vec2 = Vec2::new(400.0, 300.0);
const GALAXY: &str = "preset=figure-eight";

#[derive(Default)]
struct FakeScreen {
    /// What a frame costs at full quality, and what a step does.
    pixel_ms: f64,
    step_ms: f64,
    report_delay: f64,
    is_compiling: bool,
    now: f64,
    busy_until: f64,
    steps_paid_for: u64,
    /// When each frame in flight will be reported.
    reports: VecDeque<f64>,
    most_in_flight: usize,
    frames: Vec<Quality>,
}

impl Screen for FakeScreen {
    fn pixels_for(&self, size: Vec2, scale: f32) -> UVec2 {
        (size * scale).as_uvec2()
    }

    fn is_compiling(&self) -> bool {
        self.is_compiling
    }

    fn fit(&self, _: &mut Runner, _: Quality) -> bool {
        true
    }

    fn draw(&mut self, runner: &mut Runner, _: &Viewport, quality: Quality, _: f32) {
        let steps = runner.steps() - std::mem::replace(&mut self.steps_paid_for, runner.steps());
        let share = f64::from(quality.pixels.element_product()) / f64::from(SIZE.element_product());
        self.busy_until =
            self.busy_until.max(self.now) + (self.pixel_ms * share + self.step_ms * steps as f64) / 1000.0;
        self.reports.push_back(self.busy_until + self.report_delay);
        self.most_in_flight = self.most_in_flight.max(self.reports.len());
        self.frames.push(quality);
    }

    fn take_finished(&mut self) -> u32 {
        std::iter::from_fn(|| self.reports.pop_front_if(|due| *due <= self.now)).count() as u32
    }
}

struct Page {
    runner: Runner,
    screen: FakeScreen,
    pacer: Pacer,
    hertz: f64,
}

impl Page {
    fn open(link: &str, screen: FakeScreen) -> Self {
        let (mut runner, mut pacer) =
            (start(link), Pacer::new(Viewport::uncovered(SIZE), screen.report_delay));
        pacer.begin(&mut runner, &screen);
        Self { runner, screen, pacer, hertz: 60.0 }
    }

    fn refresh(&mut self, single_steps: u32) {
        self.screen.now += 1.0 / self.hertz;
        let now = self.screen.now;
        self.pacer.refresh(&mut self.runner, &mut self.screen, now, single_steps);
    }

    /// Returns the steps taken meanwhile, and the frames drawn.
    fn wait(&mut self, seconds: f64) -> (u64, Vec<Quality>) {
        let before = self.runner.steps();
        for _ in 0..(seconds * self.hertz) as u32 {
            self.refresh(0);
        }
        (self.runner.steps() - before, std::mem::take(&mut self.screen.frames))
    }

    fn set(&mut self, pairs: &str) {
        self.runner.configure(&self.runner.settings().with(pairs));
    }

    fn readout(&self, key: &str) -> f64 {
        self.pacer.readouts(&self.runner).iter().find(|(own, _)| *own == key).unwrap().1.number().unwrap()
    }
}

fn costing(pixel_ms: f64, step_ms: f64) -> FakeScreen {
    FakeScreen { pixel_ms, step_ms, ..Default::default() }
}

#[test]
fn neither_late_reports_nor_a_30_hz_screen_count_as_overload() {
    for (hertz, report_delay) in [(60.0, 0.1), (30.0, 0.0)] {
        let mut page = Page { hertz, ..Page::open(GALAXY, FakeScreen { report_delay, ..costing(3.0, 1.0) }) };
        page.wait(20.0);
        assert!(page.pacer.governor.is_at_ease(), "{hertz} Hz");
        assert_eq!(page.screen.most_in_flight > 2, report_delay > 0.0, "a late report holds up no frame");
        assert!(page.readout("fps") > 0.95 * hertz && page.readout("speed") > 0.95, "{hertz} Hz");
    }
}

#[test]
fn pixels_give_way_before_speed() {
    let mut page = Page::open(GALAXY, costing(40.0, 1.0));
    let (_, frames) = page.wait(20.0);
    assert!(frames.last().unwrap().pixels.x < SIZE.x as u32 && !page.pacer.governor.is_exhausted());
}

#[test]
fn when_steps_are_the_cost_the_picture_stays_sharp_and_fewer_bodies_are_called_for() {
    let mut page = Page::open(GALAXY, costing(2.0, 100.0));
    let (_, frames) = page.wait(20.0);
    assert_eq!(frames.last().unwrap().pixels, SIZE.as_uvec2());
    assert!(page.pacer.governor.most_steps() == 1 && page.pacer.governor.is_exhausted());
    assert_eq!(page.screen.most_in_flight, 2, "work does not queue up");
}

#[test]
fn a_paused_picture_is_drawn_once_at_full_quality_unless_it_has_trails() {
    for (link, is_polished) in
        [("preset=plummer&bodies=100", true), ("scene=fluid&preset=sparks&particles=100", false)]
    {
        let mut page = Page::open(link, costing(200.0, 0.0));
        let rough = *page.wait(3.0).1.last().unwrap();
        assert!(!rough.effects);
        page.set("paused=1");
        let (steps, mut frames) = page.wait(3.0);
        frames.retain(|frame| *frame != rough);
        let full = Quality { pixels: SIZE.as_uvec2(), effects: true };
        assert_eq!((steps, frames), (0, Vec::from_iter(is_polished.then_some(full))), "{link}");
        assert_eq!((page.wait(3.0), page.readout("fps")), ((0, Vec::new()), 0.0), "{link}");
    }
}

#[test]
fn single_steps_wait_for_the_compiler_and_are_not_lost() {
    let mut page =
        Page::open(&format!("{GALAXY}&paused=1"), FakeScreen { is_compiling: true, ..Default::default() });
    page.refresh(1);
    page.refresh(2);
    assert_eq!((page.wait(1.0), page.pacer.is_pictured()), ((0, Vec::new()), false));
    page.screen.is_compiling = false;
    let (steps, frames) = page.wait(1.0);
    assert_eq!((steps, frames.len(), page.pacer.is_pictured()), (3, 1, true));
}

#[test]
fn dash_keeps_time_on_a_gpu_that_slows_the_galaxy() {
    let speed = |link| {
        let mut page = Page::open(link, costing(2000.0, 0.0));
        page.wait(5.0).0 as f64 / 5.0 / page.runner.settings().scene.steps_per_second
    };
    assert!(speed("scene=dash") > 0.99 && speed(GALAXY) < 0.2);
}

#[test]
fn a_window_with_no_area_is_ignored_and_one_of_a_pixel_is_drawn() {
    let mut page = Page::open(GALAXY, FakeScreen::default());
    for (size, pixels) in [(Vec2::ZERO, SIZE), (Vec2::ONE, Vec2::ONE), (SIZE, SIZE)] {
        page.pacer.resize(&mut page.runner, Viewport::uncovered(size));
        let (steps, frames) = page.wait(0.2);
        assert!(steps > 0 && frames.iter().all(|frame| frame.pixels == pixels.as_uvec2()));
    }
}
