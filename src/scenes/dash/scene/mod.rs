//! The scene: a game, or an editor and the trial runs of its draft.

mod commands;

use std::rc::Rc;

use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::dash::camera::Camera;
use freefall_model::scenes::dash::controls::Controls;
use freefall_model::scenes::dash::editor::Editor;
use freefall_model::scenes::dash::game::{Checkpoints, Game, Purpose};
use freefall_model::scenes::dash::level::{Level, built_in};
use freefall_model::scenes::dash::rules::course::Course;
use freefall_model::scenes::dash::rules::length;
use freefall_model::scenes::dash::solver::Verdict;
use freefall_model::scenes::dash::{TICKS_PER_SECOND, params, picture};
use freefall_model::scenes::{Command, Status, dash};
use freefall_model::settings::{Settings, common};
use freefall_model::vertex::Vertex;

use super::view::View;
use crate::gpu::Gpu;
use crate::host::Host;
use crate::render::{Canvas, Frame};
use crate::scene::{Draw, Scene};

pub struct Dash {
    pub game: Game,
    /// Which of [`built_in::ALL`] the game's level is, or is a copy of.
    pub built_in: Option<usize>,
    /// Kept while its draft is being tried out.
    pub editor: Option<Editor>,
    is_editing: bool,
    /// The `level` of a link to the game, when there is no editor.
    link: String,
    /// Whether the level came from the settings, and the page has yet to be told.
    has_arrived: bool,
    is_record_stored: bool,
    speed: f64,
    controls: Controls,
    viewport: Viewport,
    vertices: Vec<Vertex>,
    gpu: Option<Gpu>,
    view: Option<View>,
}

fn game_of(link: &str) -> Game {
    let level = Level::from_link(link).expect("a link's level has been checked");
    Game::new(Rc::new(Course::new(level)), Purpose::Score)
}

impl Dash {
    pub(super) fn new(host: &Host, settings: &Settings) -> Self {
        let link = &settings.get(params::LEVEL);
        let (mut game, speed) = (game_of(link), settings.get(common::SPEED));
        game.set_speed(speed);
        Self {
            built_in: built_in::original_of(&game.course.level),
            game,
            editor: None,
            is_editing: false,
            link: link.into(),
            has_arrived: true,
            is_record_stored: true,
            speed,
            controls: Controls::default(),
            viewport: Viewport::default(),
            vertices: Vec::new(),
            gpu: host.gpu.clone(),
            view: None,
        }
    }

    /// The `level` of a link to what is on screen.
    pub fn link(&self) -> &str {
        self.editor.as_ref().map_or(&self.link, Editor::code)
    }

    /// Closes the editor and plays `link`, a built-in's name or a code that is known to be sound.
    pub fn open(&mut self, link: &str) {
        (self.link, self.editor) = (link.into(), None);
        self.play(game_of(link));
    }

    pub fn edit(&mut self, level: Level) {
        self.editor = Some(Editor::new(level));
        self.return_to_editor();
    }

    /// Closes the editor and plays its level, or the one from before if nothing was built.
    pub fn finish_editing(&mut self) {
        let Some(editor) = &self.editor else { return };
        let level = editor.level();
        let is_new = *level != Level::default() && Level::from_link(&self.link).as_ref() != Ok(level);
        let link = if is_new { editor.code().to_string() } else { self.link.clone() };
        self.open(&link);
    }

    /// The editor, unless a game is on screen.
    pub fn editing(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut().filter(|_| self.is_editing)
    }

    pub fn return_to_editor(&mut self) {
        self.game.pause();
        self.is_editing = self.editor.is_some();
    }

    /// Tries the draft out from the left of the editor's view.
    pub fn play_from_here(&mut self) {
        if let Some(editor) = &self.editor {
            let from = Checkpoints::place_before(&editor.course, length(editor.here().into()));
            self.play(Game::new(editor.course.clone(), Purpose::Trial(from)));
        }
    }

    pub fn watch_solution(&mut self) {
        if let Some(editor) = &self.editor
            && let Some(Verdict::Winnable(solution)) = editor.finding().map(|finding| &finding.verdict)
        {
            self.play(Game::new(editor.course.clone(), Purpose::Demo(solution.presses.clone())));
        }
    }

    pub fn camera(&self) -> Camera {
        match self.editor.as_ref().filter(|_| self.is_editing) {
            Some(editor) => editor.camera(&self.viewport),
            None => Camera::following(&self.viewport, &self.game.course, self.game.body.centre(1.0).x),
        }
    }

    fn play(&mut self, mut game: Game) {
        game.set_speed(self.speed);
        self.built_in = built_in::original_of(&game.course.level);
        (self.game, self.is_editing, self.controls) = (game, false, Controls::default());
    }
}

impl Scene for Dash {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        None
    }
}

impl Engine for Dash {
    fn prepare(&mut self) -> Option<f32> {
        self.gpu.as_ref()?.is_compiling().then_some(0.0)
    }

    fn configure(&mut self, settings: &Settings) {
        self.speed = settings.get(common::SPEED);
        self.game.set_speed(self.speed);
    }

    fn step(&mut self) {
        if !self.is_editing {
            self.game.step(self.controls.take());
        }
    }

    fn time(&self) -> f64 {
        f64::from(self.game.body.now.tick) / f64::from(TICKS_PER_SECOND)
    }

    fn poll(&mut self) {
        if let Some(editor) = self.editing() {
            editor.poll();
        }
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        vec![
            ("state", Readout::Word(self.game.state.word())),
            ("attempt", Readout::Count(self.game.attempt)),
            ("progress", Readout::Number(self.game.progress())),
        ]
    }
}

impl Interact for Dash {
    fn resize(&mut self, viewport: &Viewport) {
        self.viewport = *viewport;
    }

    fn input(&mut self, input: &Input) -> bool {
        let camera = self.camera();
        if let Some(editor) = self.editing() {
            return editor.input(input, &camera);
        }
        match input {
            Input::Blur => {
                self.controls = Controls::default();
                self.game.pause();
                true
            }
            Input::KeyDown { code, repeat: false, .. } if self.shortcut(code) => true,
            _ => self.controls.input(input),
        }
    }

    fn command(&mut self, command: Command) -> bool {
        let Command::Dash(command) = command else { return false };
        let is_seen = !matches!(command, dash::Command::Acknowledge | dash::Command::SyncRecord { .. });
        self.obey(command);
        is_seen
    }

    fn status(&self) -> Status<'_> {
        Status::Dash(dash::Status {
            game: &self.game,
            built_in: self.built_in,
            editor: self.editor.as_ref(),
            is_editing: self.is_editing,
            link: self.link(),
            has_arrived: self.has_arrived,
            is_record_stored: self.is_record_stored,
        })
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        vec![(params::LEVEL.name, self.link().into())]
    }

    fn open_documents(&mut self, settings: &Settings) {
        self.open(&settings.get(params::LEVEL));
        self.has_arrived = true;
    }

    fn take_notices(&mut self) -> Vec<String> {
        self.editor.as_mut().map(Editor::take_notices).unwrap_or_default()
    }
}

impl Draw for Dash {
    fn fit(&mut self, canvas: Canvas) {
        let gpu = self.gpu.as_ref().expect("a host with no GPU asks for triangles");
        self.view.take_if(|view| view.fitted_to != canvas);
        self.view.get_or_insert_with(|| View::new(gpu, canvas));
    }

    fn draw(&mut self, frame: &Frame) {
        self.triangles(frame.blend);
        self.fit(frame.canvas);
        self.view.as_mut().expect("fitting makes a view").draw(frame, self.viewport.size, &self.vertices);
    }

    fn triangles(&mut self, blend: f32) -> &[Vertex] {
        self.vertices.clear();
        match self.editor.as_ref().filter(|_| self.is_editing) {
            Some(editor) => picture::of_editor(&mut self.vertices, &self.viewport, editor),
            None => picture::of_game(&mut self.vertices, &self.viewport, &self.game, blend),
        }
        &self.vertices
    }

    fn is_animating(&self) -> bool {
        self.is_editing
    }
}
