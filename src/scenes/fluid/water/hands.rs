//! Turns pointers into tools. A press on the water or on a thing is the tool's, and any other is the camera's.

use freefall_model::camera::Gesture;
use freefall_model::input::Input;
use freefall_model::scenes::fluid::floats::Shape;
use freefall_model::scenes::fluid::tools::Tool;
use freefall_model::scenes::fluid::water::Brush;
use freefall_model::scenes::fluid::water::sight::Ray;
use freefall_model::scenes::fluid::water::things::{Kind, MOST_THINGS, Thing};
use freefall_model::scenes::fluid::{MOST_POINTERS, params, tool_in_hand};
use glam::{Quat, Vec2, Vec3, vec3};

use super::Water;
use crate::scenes::fluid::history::Before;

/// m/s.
const POURING_SPEED: f32 = 1.2;

enum Action {
    Stir,
    Pour,
    Drain,
    Erase,
    /// Carries a thing, at this distance from the eye and this far from the pointer's ray.
    Hold(Thing, f32, Vec3),
    /// Stretches a block from this place on the floor.
    Build(Thing, Vec3),
}

/// One press, from start to finish.
pub struct Stroke {
    pointer: i32,
    action: Action,
    /// Where the pointer is, and where the tool last acted. CSS pixels.
    target: Vec2,
    at: Vec2,
    /// A released stroke lasts until the next step, so that even the quickest tap acts.
    pub is_released: bool,
}

impl Water {
    /// Takes back the last change to the things, or the last pouring or draining.
    pub fn undo(&mut self) {
        self.strokes.clear();
        match self.history.pop() {
            Some(Before::Drawing(things)) => self.sim.set_things(things),
            Some(Before::Liquid(snapshot)) => self.sim.restore(&snapshot),
            None => {}
        }
        self.has_said_full = false;
    }

    /// An edit that can be undone.
    pub fn replace_things(&mut self, things: Vec<Thing>) {
        if things != self.sim.things() {
            self.history.push(Before::Drawing(self.sim.things().to_vec()));
            self.sim.set_things(things);
        }
    }

    /// Returns whether the picture has changed.
    pub(super) fn handle(&mut self, input: &Input) -> bool {
        match *input {
            Input::Press { pointer, at, secondary } => {
                self.strokes.retain(|stroke| stroke.pointer != pointer && !stroke.is_released);
                if secondary || !self.camera_pointers.is_empty() || !self.press(pointer, at) {
                    self.camera_pointers.push(pointer);
                    self.camera.input(&Input::Press { pointer, at, secondary: false });
                }
                return true;
            }
            Input::Move { pointer, at } => self.drag(pointer, at),
            Input::Release { pointer } => self.release(|held| held == pointer),
            Input::Blur => self.release(|_| true),
            Input::KeyDown { ref code, .. } if code == "Digit0" => self.camera.fly_to(self.camera.home),
            _ => return !matches!(self.camera.input(input), Gesture::None),
        }
        self.camera.input(input);
        true
    }

    /// Of a tool. Metres.
    fn radius(&self, share: f32) -> f32 {
        share * self.sim.tank.size.element_product().cbrt() * self.settings.get(params::BRUSH) as f32
    }

    /// The water's mean depth, had the tank no blocks. Metres.
    fn depth(&self) -> f32 {
        self.sim.figures().volume as f32 / (self.sim.tank.size.x * self.sim.tank.size.z)
    }

    /// The nearest thing along a ray, its distance and its centre.
    fn thing_on(&self, ray: &Ray) -> Option<(Thing, f32, Vec3)> {
        let cell = self.sim.scale.cell;
        let hits = self.sim.things().iter().zip(self.sim.solids()).filter_map(|(thing, solid)| {
            let (centre, half_size) = match thing.kind {
                Kind::Block => (thing.centre, thing.size / 2.0),
                _ => (solid.centre * cell, solid.half_size * cell),
            };
            Some((*thing, ray.entry(centre, half_size, Quat::from_vec4(solid.rotation))?, centre))
        });
        hits.reduce(|nearest, hit| if hit.1 < nearest.1 { hit } else { nearest })
    }

    /// Returns whether the tool has a use for the press.
    fn press(&mut self, pointer: i32, at: Vec2) -> bool {
        let (tool, tank, ray) =
            (tool_in_hand(&self.settings, self.picked_tool), self.sim.tank.size, self.sight().ray(at));
        let floater = self.thing_on(&ray).filter(|(thing, ..)| thing.kind != Kind::Block);
        let is_in_tank = ray.entry(tank / 2.0, tank / 2.0, Quat::IDENTITY).is_some();
        let action = match (tool, floater) {
            _ if !is_in_tank || self.strokes.len() == MOST_POINTERS => return false,
            (Tool::Stir | Tool::Float, Some((thing, distance, centre))) => {
                Action::Hold(thing, distance, centre - ray.at(distance))
            }
            (Tool::Float, None) => {
                self.add(self.floater_over(ray.at_height(self.depth(), tank)));
                return true;
            }
            (Tool::Wall, _) => {
                let start = ray.at_height(0.0, tank);
                let block = self.block_between(start, start);
                if !self.add(block) {
                    return true;
                }
                Action::Build(block, start)
            }
            (Tool::Erase, _) => Action::Erase,
            (Tool::Pour, _) => Action::Pour,
            (Tool::Drain, _) => Action::Drain,
            _ => Action::Stir,
        };
        // Fingers that are down together make one edit.
        if matches!(action, Action::Pour | Action::Drain) && self.strokes.is_empty() {
            self.history.push(Before::Liquid(self.sim.snapshot()));
            self.has_said_full = false;
        }
        self.strokes.push(Stroke { pointer, action, target: at, at, is_released: false });
        self.drag(pointer, at);
        true
    }

    /// Returns whether there was room.
    fn add(&mut self, thing: Thing) -> bool {
        let has_room = self.sim.things().len() < MOST_THINGS;
        if has_room {
            self.replace_things([self.sim.things(), &[thing]].concat());
        } else {
            self.notices.push(format!(
                "A tank holds {MOST_THINGS} blocks, balls and boxes. Erase one to add another."
            ));
        }
        has_room
    }

    fn floater_over(&self, place: Vec3) -> Thing {
        let (kind, size, degrees) = match self.settings.get(params::SHAPE) {
            Shape::Ball => (Kind::Ball, Vec3::splat(0.19), 0.0),
            _ => (Kind::Box, vec3(0.24, 0.14, 0.18), 15.0),
        };
        let (size, density) = (size * self.radius(1.0), self.settings.get(params::DENSITY) as f32);
        let centre = place.with_y((self.sim.tank.size.y - 0.7 * size.x).max(0.0));
        Thing { kind, centre, size, density, degrees }.snapped()
    }

    fn block_between(&self, one: Vec3, other: Vec3) -> Thing {
        let (middle, size) = (one.midpoint(other), (one - other).abs() + self.radius(0.15));
        Thing::block(middle.x, middle.z, size.with_y(0.55 * self.sim.tank.size.y).min(self.sim.tank.size))
            .snapped()
    }

    fn drag(&mut self, pointer: i32, to: Vec2) {
        let (sight, tank) = (self.sight(), self.sim.tank.size);
        let radius = self.radius(0.11) * sight.focal / sight.eye.distance(tank / 2.0);
        self.ring = self.camera_pointers.is_empty().then_some((to, radius));
        let Some(index) =
            self.strokes.iter().position(|stroke| stroke.pointer == pointer && !stroke.is_released)
        else {
            return;
        };
        self.strokes[index].target = to;
        let mut things = self.sim.things().to_vec();
        match self.strokes[index].action {
            Action::Build(block, start) => {
                let stretched = self.block_between(start, sight.ray(to).at_height(0.0, tank));
                things
                    .iter_mut()
                    .rfind(|thing| **thing == block)
                    .into_iter()
                    .for_each(|thing| *thing = stretched);
                self.strokes[index].action = Action::Build(stretched, start);
                self.sim.set_things(things);
            }
            Action::Erase => {
                if let Some((erased, ..)) = self.thing_on(&sight.ray(to)) {
                    things.retain(|thing| *thing != erased);
                    self.replace_things(things);
                    self.strokes[index].is_released = true;
                }
            }
            _ => {}
        }
    }

    fn release(&mut self, is_released: impl Fn(i32) -> bool) {
        self.ring = None;
        self.camera_pointers.retain(|pointer| !is_released(*pointer));
        self.strokes.iter_mut().for_each(|stroke| stroke.is_released |= is_released(stroke.pointer));
    }

    /// The thing that the latest hand holds, and where it wants its centre.
    pub(super) fn held(&self) -> Option<(usize, Vec3)> {
        self.strokes.iter().rev().find_map(|stroke| {
            let Action::Hold(held, distance, offset) = stroke.action else { return None };
            let hand = self.sight().ray(stroke.target).at(distance) + offset;
            Some((
                self.sim.things().iter().position(|thing| *thing == held)?,
                hand.clamp(Vec3::ZERO, self.sim.tank.size),
            ))
        })
    }

    /// For one step. A tool closes half its distance to the pointer, which turns one event a frame into a steady velocity.
    pub(super) fn brushes(&mut self) -> Vec<Brush> {
        let (sight, tank, depth, size) = (self.sight(), self.sim.tank.size, self.depth(), self.radius(1.0));
        let brush = |stroke: &mut Stroke| {
            let before = sight.ray(stroke.at);
            stroke.at = stroke.at.midpoint(stroke.target);
            let line = sight.ray(stroke.at);
            match stroke.action {
                Action::Stir => {
                    Some(Brush::Stir { line, radius: 0.11 * size, swing: line.direction - before.direction })
                }
                Action::Drain => Some(Brush::Drain { line, radius: 0.11 * size }),
                Action::Pour => {
                    let radius = (0.06 * size).min(tank.min_element() / 4.0);
                    let centre =
                        line.at_height(depth, tank).clamp(Vec3::splat(radius), tank - radius).with_y(tank.y);
                    Some(Brush::Pour { centre, radius, velocity: Vec3::NEG_Y * POURING_SPEED })
                }
                _ => None,
            }
        };
        self.strokes.iter_mut().filter_map(brush).collect()
    }
}
