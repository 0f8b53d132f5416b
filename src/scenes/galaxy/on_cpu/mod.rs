//! The galaxy on the CPU. The solver may be in a worker, so the picture plays back the states that it sends.

mod checkpoint;
mod playback;

use std::ops::Range;

use freefall_cpu::galaxy::{Galaxy as Solver, Order};
use freefall_model::checkpoint::Capture;
use freefall_model::scenes::galaxy::Reply;
use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::settings::Settings;
use glam::Vec2;

use self::playback::Playback;
use super::backend::{Backend, Figures, Origin};
#[cfg(target_arch = "wasm32")]
use super::pictures::gl;
use super::pictures::{Shot, software};
use super::seeding::Seeding;
#[cfg(target_arch = "wasm32")]
use super::view::Style;
use super::view::{Look, Moment};
use crate::cpu::Remote;
use crate::host::Host;
use crate::render::PixelFrame;
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};

/// A solver that is not whole yet.
struct Unlaunched {
    solver: Solver,
    /// A saved run needs none.
    seeding: Option<Seeding>,
    host: Host,
}

struct OnCpu {
    run: Run,
    unlaunched: Option<Unlaunched>,
    /// It takes over from `unlaunched`.
    solver: Option<Remote<Solver>>,
    is_ready: bool,
    /// The last that the solver was given.
    rules_sent: Rules,
    /// Whether the orders so far leave the fields and the ledger up to date.
    is_measured: bool,
    playback: Playback,
    /// Of the last frame.
    look: Look,
    picked: Option<Option<u32>>,
    #[cfg(target_arch = "wasm32")]
    gl: Option<gl::Picture>,
}

pub fn start(
    host: &Host,
    settings: &Settings,
    initial: InitialConditions,
    origin: Origin,
) -> Box<dyn Backend> {
    let mut solver = Solver::new(&Rules::of(settings), &initial);
    let mut seeding = Seeding::new(initial.body);
    match origin {
        Origin::Preset => seeding.share(host, settings, initial.count),
        Origin::Bodies => {}
        Origin::Saved(saved) => solver.restore(saved),
    }
    let seeding = (!matches!(origin, Origin::Saved(_))).then_some(seeding);
    Box::new(OnCpu {
        run: solver.run,
        rules_sent: solver.run.rules,
        unlaunched: Some(Unlaunched { solver, seeding, host: host.clone() }),
        solver: None,
        is_ready: false,
        is_measured: true,
        playback: Playback::default(),
        look: Look::default(),
        picked: None,
        #[cfg(target_arch = "wasm32")]
        gl: None,
    })
}

impl OnCpu {
    fn launch(&mut self, Unlaunched { mut solver, seeding, host }: Unlaunched) {
        // Before the opening entry a change of rules is no work. In a saved run it is, and is booked.
        if seeding.is_some() {
            (solver.run.rules, self.rules_sent) = (self.run.rules, self.run.rules);
        }
        self.playback = Playback::new(&solver);
        self.solver = Some(Remote::new(&host, "galaxy", solver));
        self.order(if seeding.is_some() { Order::Open } else { Order::Refresh });
    }

    /// New rules go first. They wait for this, because a slider makes them faster than they can be booked.
    fn order(&mut self, order: Order) {
        self.send_rules();
        if let Some(solver) = &mut self.solver {
            solver.order(order);
        }
    }

    fn send_rules(&mut self) {
        if let Some(solver) = self.solver.as_mut().filter(|_| self.rules_sent != self.run.rules) {
            solver.order(Order::Configure(self.run.rules));
            self.rules_sent = self.run.rules;
        }
    }

    fn is_idle(&self) -> bool {
        self.solver.as_ref().is_some_and(|solver| solver.pending() == 0)
    }

    fn measure(&mut self) {
        if self.is_ready && !std::mem::replace(&mut self.is_measured, true) {
            self.order(Order::Refresh);
        }
    }

    /// Brings the trails and the look up to this frame.
    fn aim(&mut self, shot: &Shot) {
        self.playback.sky.mark_trails(shot.look.trail_head);
        self.look = self.playback.sky.aim(&shot.look);
    }
}

impl Backend for OnCpu {
    fn run(&self) -> &Run {
        &self.run
    }

    fn prepare(&mut self) -> Option<f32> {
        if let Some(Unlaunched { solver, seeding: Some(seeding), .. }) = &mut self.unlaunched {
            let count = self.run.count;
            let done = seeding.advance(count, &mut |first, words| solver.bodies.write_packed(first, words));
            if done < count {
                return Some(0.9 * done as f32 / count as f32);
            }
        }
        if let Some(unlaunched) = self.unlaunched.take() {
            self.launch(unlaunched);
        }
        self.poll();
        self.is_ready |= self.is_idle();
        (!self.is_ready).then_some(0.9)
    }

    fn configure(&mut self, rules: &Rules) {
        self.run.rules = *rules;
        if self.is_idle() {
            self.send_rules();
        }
    }

    fn step(&mut self) {
        self.order(Order::Step);
        self.is_measured = false;
        self.run.advance();
        if self.run.is_delivery_due() {
            self.run.deliver();
        }
    }

    fn room(&self) -> u32 {
        self.solver.as_ref().map_or(0, Remote::room)
    }

    fn is_behind(&self) -> bool {
        !self.is_idle()
    }

    fn poll(&mut self) {
        if let Some(solver) = &mut self.solver {
            solver.poll();
            self.playback.head_for(solver.state());
        }
        if self.is_idle() {
            self.send_rules();
        }
    }

    fn refresh(&mut self) {
        self.measure();
        self.playback.hurry();
    }

    fn figures(&self) -> Figures<'_> {
        let Some(solver) = self.solver.as_ref().filter(|_| self.is_ready) else { return Figures::default() };
        let Solver { ledger, history, .. } = solver.state();
        Figures { ledger: Some(ledger), history, tree_swaps: 0 }
    }

    fn take_snapshot(&mut self, sample: Option<Vec<Range<u32>>>, reply: Reply) {
        if sample.is_none() {
            self.send_rules();
            self.measure();
        }
        let ids = sample.unwrap_or_else(|| std::iter::once(0..self.run.count).collect());
        if let Some(solver) = self.solver.as_ref().filter(|_| self.is_ready) {
            solver.then(move |state| reply.set(Some(state.snapshot(&ids))));
        }
    }

    fn save(&mut self, capture: &mut Capture) {
        self.send_rules();
        checkpoint::save(self.solver.as_ref().expect("only a prepared engine is saved"), capture);
    }

    fn pick(&mut self, tap: Vec2) {
        self.picked = Some(self.playback.sky.pick(&self.look, tap));
    }

    fn take_pick(&mut self) -> Option<Option<u32>> {
        self.picked.take()
    }

    fn inspect(&mut self, followed: Option<u32>) -> Option<Body> {
        self.playback.sky.body(followed?)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn wait(&mut self) {
        while self.solver.is_some() && !self.is_idle() {
            self.poll();
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn positions(&mut self) -> Vec<glam::Vec4> {
        self.wait();
        self.solver.as_ref().map_or(Vec::new(), |solver| solver.state().bodies.positions.clone())
    }

    /// The playback keeps its own time. Only a still, whose `blend` is 1, shows the last step as it is.
    fn advance_picture(&mut self, blend: f32, elapsed: f32) -> Moment {
        if let Some(solver) = &self.solver {
            self.playback.head_for(solver.state());
        }
        if blend < 1.0 {
            self.playback.advance(elapsed);
        } else {
            self.playback.skip_to_end();
        }
        self.playback.moment()
    }

    fn is_animating(&self) -> bool {
        let is_behind = self.playback.sky.lives_step != self.run.steps || self.playback.is_moving();
        #[cfg(target_arch = "wasm32")]
        let is_behind = is_behind || self.gl.as_ref().is_some_and(|picture| picture.is_incomplete);
        is_behind
    }

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, canvas: &GlCanvas, style: &Style) {
        self.gl.take_if(|picture| picture.gl != canvas.gl);
        self.gl.get_or_insert_with(|| gl::Picture::new(&canvas.gl, &self.run)).fit(canvas, style);
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, frame: &GlFrame, shot: &Shot) {
        self.fit_gl(&frame.canvas, &shot.style);
        self.aim(shot);
        self.gl.as_mut().expect("fitting makes a picture").draw(&self.playback.sky, self.look, &shot.orrery);
    }

    fn draw_pixels(&mut self, frame: &mut PixelFrame, shot: &Shot) {
        self.aim(shot);
        software::draw(frame, &self.playback.sky, &self.look, shot);
    }
}
