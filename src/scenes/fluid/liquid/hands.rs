//! Turns pointers into strokes, and takes their edits back.

use freefall_model::input::Input;
use freefall_model::scenes::fluid::drawing::{Drawing, MOST_FIXTURES, MOST_WALLS};
use freefall_model::scenes::fluid::look::{Marker, MarkerKind};
use freefall_model::scenes::fluid::substance::{INKS, ink_of, parse_colour};
use freefall_model::scenes::fluid::tools::{Kit, Stroke, Tool};
use freefall_model::scenes::fluid::{MOST_POINTERS, params, tool_in_hand};
use freefall_model::settings::common;
use glam::Vec2;

use super::Liquid;
use crate::scenes::fluid::history::Before;

impl Liquid {
    /// How many edits can be undone.
    pub fn edits(&self) -> usize {
        self.history.len()
    }

    /// Takes back the last change to the drawing, or the last pouring, draining or dyeing.
    pub fn undo(&mut self) {
        self.strokes.clear();
        match self.history.pop() {
            Some(Before::Drawing(drawing)) => self.drawing = drawing,
            Some(Before::Liquid(snapshot)) => self.sim.restore(&snapshot),
            None => {}
        }
        self.has_said_full = false;
        self.fit_ceiling();
    }

    /// An edit that can be undone.
    pub fn replace_drawing(&mut self, drawing: Drawing) {
        if drawing != self.drawing {
            self.history.push(Before::Drawing(std::mem::replace(&mut self.drawing, drawing)));
            self.has_said_full = false;
            self.fit_ceiling();
        }
    }

    /// Returns whether the picture has changed.
    pub(super) fn handle(&mut self, input: &Input) -> bool {
        match *input {
            Input::Press { pointer, at, secondary } => self.press(pointer, self.place(at), secondary),
            Input::Move { pointer, at } => self.drag(pointer, self.place(at)),
            Input::Release { pointer } => self.release(|stroke| stroke.pointer == pointer),
            Input::Blur => self.release(|_| true),
            _ => return false,
        }
        true
    }

    fn kit(&self, is_opposite: bool) -> Kit {
        let chosen = tool_in_hand(&self.settings, self.picked_tool);
        let tool = if is_opposite { chosen.opposite() } else { chosen };
        let radius = tool.radius() * self.sim.size().max_element() * self.settings.get(params::BRUSH) as f32;
        let own_ink = parse_colour(&self.settings.get(params::INK_COLOUR)).unwrap_or_default();
        Kit {
            tool,
            radius: radius.max(self.sim.thinnest_radius()),
            liquid: self.settings.get(params::LIQUID) as u32,
            dye: own_ink.map_or(INKS[self.settings.get(params::INK) as usize].ln(), ink_of),
        }
    }

    fn press(&mut self, pointer: i32, at: Vec2, secondary: bool) {
        self.hover = None;
        self.strokes.retain(|stroke| stroke.pointer != pointer && !stroke.is_released);
        if self.strokes.len() == MOST_POINTERS {
            return;
        }
        let kit = self.kit(secondary);
        // Fingers that are down together make one edit.
        if kit.tool.changes_liquid() && !self.strokes.iter().any(|stroke| stroke.kit.tool.changes_liquid()) {
            self.history.push(Before::Liquid(self.sim.snapshot()));
        }
        self.has_said_full &= !matches!(kit.tool, Tool::Pour | Tool::Source | Tool::Drain);
        if self.strokes.is_empty() {
            self.is_drawing_saved = false;
        }
        let mut stroke = Stroke::new(pointer, kit, at);
        self.grasp(&mut stroke);
        self.strokes.push(stroke);
        self.apply(self.strokes.len() - 1, true);
    }

    fn drag(&mut self, pointer: i32, to: Vec2) {
        match self.strokes.iter().position(|stroke| stroke.pointer == pointer && !stroke.is_released) {
            Some(index) => {
                self.strokes[index].target = to;
                self.apply(index, false);
            }
            None => self.hover = Some(to),
        }
    }

    fn release(&mut self, is_released: impl Fn(&Stroke) -> bool) {
        self.hover = None;
        self.strokes.iter_mut().for_each(|stroke| stroke.is_released |= is_released(stroke));
        self.finish_traces();
    }

    /// Does what need not wait for a step.
    fn apply(&mut self, index: usize, is_first: bool) {
        let is_stopped = self.settings.get(common::PAUSED) || self.settings.get(common::SPEED) == 0.0;
        self.extend_trace(index);
        if self.strokes[index].kit.tool.draws() {
            self.draw_stroke(index, is_first);
        } else if is_stopped && let Some(brush) = self.strokes[index].dab() {
            self.sim.dab(brush);
        }
    }

    fn draw_stroke(&mut self, index: usize, is_first: bool) {
        let before = (!self.is_drawing_saved).then(|| self.drawing.clone());
        if let Stroke { kit: Kit { tool: Tool::Erase, radius, .. }, target, .. } = self.strokes[index] {
            self.erase_float(target, radius);
        }
        if self.strokes[index].draw(&mut self.drawing, self.sim.size(), is_first).is_err() {
            self.strokes.remove(index);
            self.notices.push(format!(
                "A link holds {MOST_WALLS} pieces of wall and {MOST_FIXTURES} taps and plugholes. Erase some to draw more."
            ));
        }
        if let Some(before) = before.filter(|before| *before != self.drawing) {
            self.history.push(Before::Drawing(before));
            self.is_drawing_saved = true;
        }
        if self.is_drawing_saved {
            self.drawing.set_ceiling(Some(self.sim.size().y));
        }
    }

    pub(super) fn markers(&self) -> Vec<Marker> {
        let ring = |centre, kit: Kit| Marker { centre, radius: kit.radius, kind: MarkerKind::Tool };
        let held = self.strokes.iter().filter(|stroke| !stroke.is_released && stroke.held.is_none());
        let fixtures = self.drawing.fixtures.iter().map(|fixture| Marker {
            centre: fixture.centre,
            radius: fixture.radius.max(self.sim.thinnest_radius()),
            kind: fixture.jet.map_or(MarkerKind::Drain, MarkerKind::Source),
        });
        let hover = self.hover.map(|at| ring(at, self.kit(false)));
        fixtures.chain(held.map(|stroke| ring(stroke.target, stroke.kit))).chain(hover).collect()
    }
}
