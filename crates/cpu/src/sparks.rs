//! The sparks, as shaders/fluid/sparks/motion.wgsl moves them.

use freefall_model::scenes::fluid::sparks::{self, Pass, Spark, SparkStep};
use glam::{Vec2, Vec4, Vec4Swizzles, vec2};
use serde::{Deserialize, Serialize};

use crate::random::{hash, random};
use crate::{Solver, parallel, raw};

/// px/s.
pub const TOP_SPEED: f32 = 800.0;
/// Of a pointer. px.
pub const REACH: f32 = 200.0;
pub const RESTITUTION: f32 = 0.9;
/// The sparks that one thread takes at a time.
const PIECE: usize = 16_384;

#[derive(Serialize, Deserialize)]
pub struct Sparks {
    #[serde(with = "raw")]
    pub sparks: Vec<Spark>,
    /// Since it was made.
    pub steps: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run(Box<sparks::Order>),
    Write(#[serde(with = "raw")] Vec<Spark>),
}

impl Sparks {
    pub fn new(count: u32) -> Self {
        Self { sparks: vec![Spark::default(); count as usize], steps: 0 }
    }

    /// `update` is given each spark with its number.
    fn update(&mut self, update: impl Fn(u32, Spark) -> Spark + Sync) {
        parallel::map(self.sparks.chunks_mut(PIECE).zip((0..).step_by(PIECE)), |(piece, first)| {
            (first..).zip(piece).for_each(|(number, spark)| *spark = update(number, *spark));
        });
    }

    fn run(&mut self, sparks::Order { pass, rules, pointers }: &sparks::Order) {
        match pass {
            Pass::Scatter => self.update(|number, _| in_whirl(number, rules)),
            Pass::Refit => self.update(|_, spark| Spark {
                position: (spark.position * rules.stretch).min(rules.arena),
                ..spark
            }),
            Pass::Advance => {
                self.update(|_, spark| advanced(spark, rules, &pointers[..rules.pointers as usize]));
                self.steps += 1;
            }
        }
    }
}

impl Solver for Sparks {
    type Order = Order;

    fn obey(&mut self, order: &Order) {
        match order {
            Order::Run(order) => self.run(order),
            Order::Write(sparks) => self.sparks.clone_from(sparks),
        }
    }
}

fn in_whirl(number: u32, rules: &SparkStep) -> Spark {
    let key = number ^ hash(rules.seed);
    let place = vec2(random(key, 0), random(key, 1));
    let stray = (vec2(random(key, 2), random(key, 3)) - 0.5) * 40.0;
    Spark { position: place * rules.arena, velocity: (place - 0.5).perp() * 900.0 + stray }
}

/// Gravity, the pointers' push, the speed clamp, the move and the bounce.
#[inline]
fn advanced(spark: Spark, rules: &SparkStep, pointers: &[Vec4]) -> Spark {
    let mut acceleration = rules.gravity;
    for pointer in pointers {
        let away = spark.position - pointer.xy();
        let squared = away.length_squared();
        if squared < REACH * REACH {
            acceleration += pointer.z * rules.push * away / squared.max(1.0);
        }
    }
    let velocity = (spark.velocity + acceleration * rules.duration).clamp_length_max(TOP_SPEED);
    let moved = spark.position + velocity * rules.duration;
    let position = moved.clamp(Vec2::ZERO, rules.arena);
    Spark { position, velocity: Vec2::select(position.cmpne(moved), -RESTITUTION * velocity, velocity) }
}
