//! What hands do with floats: drop, draw, carry and erase them. And what the floats weigh.

use freefall_model::engine::Readout;
use freefall_model::scenes::fluid::drawing::{MOST_WALLS, Wall};
use freefall_model::scenes::fluid::floats::{Float, MOST_FLOATS, Shape, Trace};
use freefall_model::scenes::fluid::params;
use freefall_model::scenes::fluid::tools::{Stroke, Tool, touches};
use glam::Vec2;

use super::Liquid;

/// Of a drawn line, over the tool's radius.
const THICKNESS: f32 = 0.2;
/// A finger picks up what comes this near. Tank widths.
const SLACK: f32 = 0.012;

impl Liquid {
    /// Lets a new stroke pick up the float under it, or drop one, or start to draw one.
    pub(super) fn grasp(&mut self, stroke: &mut Stroke) {
        let (at, tool, shape) = (stroke.target, stroke.kit.tool, self.settings.get(params::SHAPE));
        self.sim.set_floats(&self.drawing.floats);
        let found = self.sim.float_at(at, SLACK * self.tank.width);
        if let Some(index) = found.filter(|_| matches!(tool, Tool::Stir | Tool::Float)) {
            stroke.held = self.sim.poses().nth(index).map(|(centre, _)| (index as u32, centre - at));
        } else if tool == Tool::Float && touches(at, self.sim.size(), 0.0) && self.has_room_for_float() {
            if shape == Shape::Drawn {
                stroke.trace = Some(Trace::default());
            } else {
                self.add_float(Float::dropped(shape, self.density(), at, stroke.kit.radius));
                stroke.held = self
                    .sim
                    .poses()
                    .enumerate()
                    .last()
                    .map(|(index, (centre, _))| (index as u32, centre - at));
            }
        }
    }

    pub(super) fn extend_trace(&mut self, index: usize) {
        let Stroke { trace, target, kit, .. } = &mut self.strokes[index];
        if let Some(trace) = trace {
            trace.extend(target.clamp(Vec2::ZERO, self.sim.size()), THICKNESS * kit.radius);
        }
    }

    /// What a released stroke has drawn becomes a float.
    pub(super) fn finish_traces(&mut self) {
        for index in 0..self.strokes.len() {
            let Stroke { trace, is_released, kit, .. } = &mut self.strokes[index];
            let radius = THICKNESS * kit.radius;
            if let Some(trace) = trace.take_if(|_| *is_released)
                && self.has_room_for_float()
            {
                self.add_float(Float::drawn(self.density(), radius, &trace.finish()));
            }
        }
    }

    /// The drawing's, and the lines of floats that are still being drawn.
    pub(super) fn walls(&self) -> Vec<Wall> {
        let mut walls = self.drawing.walls.clone();
        for Stroke { trace, kit, .. } in &self.strokes {
            let piece = |ends: &[Vec2]| Wall { start: ends[0], end: ends[1], radius: THICKNESS * kit.radius };
            walls.extend(trace.iter().flat_map(|trace| trace.0.windows(2).map(piece)));
        }
        walls.truncate(MOST_WALLS);
        walls
    }

    pub(super) fn erase_float(&mut self, at: Vec2, radius: f32) {
        self.sim.set_floats(&self.drawing.floats);
        if let Some(index) = self.sim.float_at(at, radius) {
            self.drawing.floats.remove(index);
            // The others' numbers have changed.
            self.strokes.iter_mut().for_each(|stroke| stroke.held = None);
        }
    }

    /// kg/m³.
    fn density(&self) -> u16 {
        self.settings.get(params::DENSITY) as u16
    }

    /// Says so if there is none.
    fn has_room_for_float(&mut self) -> bool {
        let has_room = self.drawing.floats.len() < MOST_FLOATS;
        if !has_room {
            self.notices.push(format!("A tank holds {MOST_FLOATS} floats. Erase one to add another."));
        }
        has_room
    }

    fn add_float(&mut self, float: Float) {
        let mut drawing = self.drawing.clone();
        float.join(&mut drawing.floats);
        drawing.set_ceiling(Some(self.sim.size().y));
        self.replace_drawing(drawing);
        self.sim.set_floats(&self.drawing.floats);
    }

    /// N/m. The rise of the level tells what is displaced only in a plain tank that stands upright.
    pub(super) fn weights(&self) -> Vec<(&'static str, Readout)> {
        let (gravity, mut weights) = (self.gravity(), Vec::new());
        let weight = |mass: f64| Readout::Number(mass * f64::from(gravity.length()));
        if !self.drawing.floats.is_empty() {
            weights.push(("float-weight", weight(self.sim.floats_mass())));
            let is_plain = self.drawing.walls.is_empty() && gravity.x.abs() < 0.01 * gravity.y.abs();
            let displaced = self.sim.figures().displaced.filter(|_| is_plain);
            weights.extend(displaced.map(|mass| ("displaced-weight", weight(mass))));
        }
        weights
    }
}
