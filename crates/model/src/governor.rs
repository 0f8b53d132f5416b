//! Fits the work of a frame to what the GPU finishes: pixels and effects give way first, then
//! simulated speed. It sees only times, so it is the same in the page and in tests.

/// Pixel density relative to the best, and whether effects are on.
const LEVELS: [(f32, bool); 4] = [(1.0, true), (0.75, true), (0.55, true), (0.45, false)];
const LOWEST: usize = LEVELS.len() - 1;
/// Judgements rest on at least this many seconds and finished frames.
const WINDOW: (f64, u32) = (0.5, 2);
const MOST_STEPS_PER_FRAME: u32 = 256;

/// What has happened since the last judgement.
#[derive(Default)]
struct Window {
    start: Option<f64>,
    refreshes: u32,
    finished: u32,
    steps: u32,
}

pub struct Governor {
    /// How long the browser takes to report that an idle GPU is done. Seconds.
    report_delay: f64,
    in_flight: u32,
    window: Window,
    level: usize,
    /// The frame rate at full quality when overload began, to tell whether fewer pixels helped.
    fps_before_cuts: f64,
    pixels_matter: bool,
    most_steps: u32,
    healthy_windows: u32,
    /// Healthy windows needed before trying more. It doubles at each setback, which ends see-sawing.
    patience: u32,
    fps: f64,
    steps_per_second: f64,
    exhausted_windows: u32,
}

impl Governor {
    pub fn new(report_delay: f64) -> Self {
        Self {
            report_delay,
            in_flight: 0,
            window: Window::default(),
            level: 0,
            fps_before_cuts: 0.0,
            pixels_matter: true,
            most_steps: 1,
            healthy_windows: 0,
            patience: 1,
            fps: 0.0,
            steps_per_second: 0.0,
            exhausted_windows: 0,
        }
    }

    /// A new run starts with few steps a frame, and takes more once the device has shown that it can.
    pub fn restart(&mut self, most_steps: u32) {
        *self = Self { in_flight: self.in_flight, most_steps, ..Self::new(self.report_delay) };
    }

    /// Whether another frame may be sent. Frames that the GPU has finished, but that the browser
    /// has yet to report, do not hold up the next.
    pub fn has_room(&self) -> bool {
        let fps = if self.fps > 0.0 { self.fps } else { 30.0 };
        self.in_flight < 2 + (self.report_delay * fps).round() as u32
    }

    pub fn frame_sent(&mut self, steps: u32) {
        self.in_flight += 1;
        self.window.steps += steps;
    }

    pub fn frames_finished(&mut self, frames: u32) {
        self.in_flight = self.in_flight.saturating_sub(frames);
        self.window.finished += frames;
    }

    /// Forgets the present window, when the scene is still or the tab was hidden.
    pub fn rest(&mut self) {
        self.window = Window::default();
    }

    /// Called on each refresh of the screen while `wanted_rate` steps a second are asked for.
    pub fn refresh(&mut self, now: f64, wanted_rate: f64) {
        let seconds = now - *self.window.start.get_or_insert(now);
        if seconds >= WINDOW.0 && self.window.finished >= WINDOW.1 {
            let window =
                std::mem::replace(&mut self.window, Window { start: Some(now), ..Window::default() });
            self.fps = f64::from(window.finished) / seconds;
            self.steps_per_second = f64::from(window.steps) / seconds;
            // A screen that refreshes at a steady 30 Hz to save power is not overloaded.
            let enough_fps = (0.8 * f64::from(window.refreshes) / seconds).clamp(24.0, 48.0);
            if self.fps < enough_fps { self.ease_off() } else { self.press_on(wanted_rate) }
        }
        self.window.refreshes += 1;
    }

    fn ease_off(&mut self) {
        if self.healthy_windows > 0 || self.level == 0 {
            self.patience = (self.patience * 2).min(64);
        }
        self.healthy_windows = 0;
        if self.level == 0 {
            self.fps_before_cuts = self.fps;
        }
        let crawling = self.fps < 10.0;
        if self.pixels_matter && self.level < LOWEST {
            self.level = if crawling { LOWEST } else { self.level + 1 };
        } else if self.most_steps > 1 {
            self.most_steps = if crawling { 1 } else { self.most_steps * 2 / 3 };
        } else {
            self.exhausted_windows += 1;
            if self.pixels_matter && self.fps < 1.4 * self.fps_before_cuts {
                // The steps are the cost, so a blurred picture buys nothing.
                (self.pixels_matter, self.level) = (false, 0);
            }
        }
    }

    fn press_on(&mut self, wanted_rate: f64) {
        self.exhausted_windows = 0;
        self.healthy_windows += 1;
        if !self.healthy_windows.is_multiple_of(self.patience) {
            return;
        }
        if self.steps_per_second < 0.97 * wanted_rate {
            self.most_steps = (self.most_steps * 2).min(MOST_STEPS_PER_FRAME);
        } else {
            self.level = self.level.saturating_sub(1);
        }
    }

    pub fn pixel_scale(&self) -> f32 {
        LEVELS[self.level].0
    }

    pub fn effects(&self) -> bool {
        LEVELS[self.level].1
    }

    pub fn most_steps(&self) -> u32 {
        self.most_steps
    }

    pub fn fps(&self) -> f64 {
        self.fps
    }

    pub fn steps_per_second(&self) -> f64 {
        self.steps_per_second
    }

    /// Nothing is left to give up, and frames are still slow. Only a smaller count would help.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted_windows >= 4 && self.fps < 24.0
    }

    /// Full quality has held for several seconds.
    pub fn is_at_ease(&self) -> bool {
        self.level == 0 && self.healthy_windows >= 12
    }
}
