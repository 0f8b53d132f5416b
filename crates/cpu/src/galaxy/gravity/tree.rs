//! A k-d tree of the bodies. It follows from their places alone, so a run keeps none from step to step.

use std::ops::Range;

use glam::{Vec3A, Vec4, Vec4Swizzles};

use crate::parallel;

/// A node of no more bodies than this has no children.
const LEAF: usize = 8;
/// The bodies of a node with no more than this share one list of sources.
const GROUP: u32 = 32;
/// A node of no more bodies than this is not worth sharing between threads.
pub const TASK: usize = 1024;

#[derive(Clone, Copy)]
pub struct Member {
    /// Place and mass.
    pub body: Vec4,
    pub id: u32,
    /// The square root of the strength of its last field.
    pub root_strength: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The centre of mass, and the mass.
    pub centre: Vec4,
    /// Second moments per unit mass (xx, yy, zz), and the distance of the farthest body.
    pub spread: Vec4,
    /// (xy, yz, zx).
    pub skew: Vec4,
    pub first: u32,
    pub count: u32,
    /// The first child comes next, and the second this many nodes on. Zero in a leaf.
    pub second: u32,
    /// The sum of its members' `root_strength`.
    pub root_strengths: f32,
    /// The corners of its box.
    pub low: Vec4,
    pub high: Vec4,
}

pub struct Tree {
    /// Each node's are together.
    pub members: Vec<Member>,
    /// Depth first, and then one without mass, which fills up lists.
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new(positions: &[Vec4], velocities: &[Vec4]) -> Self {
        let member = |((body, velocity), id): ((&Vec4, &Vec4), u32)| Member {
            body: *body,
            id,
            root_strength: velocity.w.sqrt(),
        };
        let mut members: Vec<_> = positions.iter().zip(velocities).zip(0..).map(member).collect();
        let mut nodes = Vec::with_capacity(members.len() / 2);
        grow(&mut members, 0, &mut nodes);
        nodes.push(Node::default());
        Self { members, nodes }
    }

    /// Fills up a list of nodes with the one that has no mass.
    pub fn in_fours<'a>(&self, list: &'a mut Vec<u32>) -> &'a [[u32; 4]] {
        list.resize(list.len().next_multiple_of(4), self.nodes.len() as u32 - 1);
        list.as_chunks().0
    }

    pub fn nodes_at(&self, four: [u32; 4]) -> [&Node; 4] {
        four.map(|index| &self.nodes[index as usize])
    }
}

/// Adds the node of `members` and all below it to `nodes`. `first` is their place among all members.
fn grow(members: &mut [Member], first: usize, nodes: &mut Vec<Node>) {
    let places = members.iter().map(|member| member.body);
    let (low, high) = places.fold((Vec4::MAX, Vec4::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (index, count) = (nodes.len(), members.len());
    let mut node = Node { first: first as u32, count: count as u32, low, high, ..Node::default() };
    nodes.push(node);
    if count <= LEAF {
        node.weigh(members.iter().map(|member| Node { centre: member.body, ..Node::default() }));
        node.root_strengths = members.iter().map(|member| member.root_strength).sum();
    } else {
        let below = divide(members, low, high);
        let (lower, upper) = members.split_at_mut(below);
        if count > TASK {
            let mut others = Vec::with_capacity(upper.len() / 2);
            parallel::join(|| grow(lower, first, nodes), || grow(upper, first + below, &mut others));
            node.second = (nodes.len() - index) as u32;
            nodes.append(&mut others);
        } else {
            grow(lower, first, nodes);
            node.second = (nodes.len() - index) as u32;
            grow(upper, first + below, nodes);
        }
        let children = [&nodes[index + 1], &nodes[index + node.second as usize]];
        node.weigh(children.into_iter().copied());
        node.root_strengths = children[0].root_strengths + children[1].root_strengths;
    }
    let squared = |member: &Member| Vec3A::from_vec4(member.body - node.centre).length_squared();
    node.spread.w =
        members.iter().map(squared).fold(0.0, |most, next| if next > most { next } else { most }).sqrt();
    nodes[index] = node;
}

/// Cuts the box's longest side in the middle, which keeps nodes compact and soon parts an outlier from the
/// rest. Returns how many members now come before the cut.
fn divide(members: &mut [Member], low: Vec4, high: Vec4) -> usize {
    let axis = (high - low).xyz().max_position();
    let middle = 0.5 * (low[axis] + high[axis]);
    let mut below = 0;
    for index in 0..members.len() {
        // Swapping every one is quicker than a branch that cannot be predicted.
        let is_below = members[index].body[axis] < middle;
        members.swap(index, below);
        below += usize::from(is_below);
    }
    // No cut parts bodies that coincide.
    if below == 0 || below == members.len() { members.len() / 2 } else { below }
}

impl Node {
    pub fn radius(&self) -> f32 {
        self.spread.w
    }

    pub fn is_group(&self) -> bool {
        self.count <= GROUP
    }

    pub fn members(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// Takes the mass and moments of `parts` together.
    fn weigh(&mut self, parts: impl Iterator<Item = Node> + Clone) {
        let mass: f32 = parts.clone().map(|part| part.centre.w).sum();
        let share = |part: &Node| if mass > 0.0 { part.centre.w / mass } else { 0.0 };
        // Taken from the middle, so that bodies which coincide have their centre exactly there.
        let middle = 0.5 * (self.low + self.high);
        let shift: Vec4 = parts.clone().map(|part| (part.centre - middle) * share(&part)).sum();
        self.centre = (middle + shift).with_w(mass);
        for part in parts {
            let offset = (part.centre - self.centre).with_w(0.0);
            self.spread += (part.spread + offset * offset) * share(&part);
            self.skew += (part.skew + offset * offset.yzxw()) * share(&part);
        }
    }
}
