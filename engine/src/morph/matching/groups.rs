//! Makes every variant's tree hold every painted shape, and pairs the groups that fade them.
//!
//! Each variant keeps its own tree, since paint order, clips and blend modes do not blend.

use super::tracks::{self, Track, cheapest_pairs, fill_gaps};
use crate::{
    drawing::{Drawing, Group, Node, Role, visit_shapes},
    morph::Grid,
};

fn for_each_node(nodes: &mut [Node], visit: &mut impl FnMut(&mut Node)) {
    for node in nodes {
        visit(node);
        if let Node::Group(group) = node {
            group.lists_mut().for_each(|list| for_each_node(list, visit));
        }
    }
}

/// For each of a variant's items, the track that holds it.
fn renumbering(tracks: &[Track], variant: usize) -> Vec<usize> {
    let mut pairs: Vec<_> = tracks
        .iter()
        .enumerate()
        .filter_map(|(number, track)| Some((track[variant]?, number)))
        .collect();
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, number)| number).collect()
}

/// What a group is compared by.
#[derive(Clone, Default)]
struct Members {
    /// Sorted.
    shapes: Vec<usize>,
    kind: [bool; 2],
}

fn link_groups(grid: &Grid, drawings: &mut [Drawing]) -> Vec<Track> {
    let describe = |drawing: &mut Drawing| {
        let mut groups = vec![Members::default(); drawing.opacities.len()];
        for_each_node(&mut drawing.nodes, &mut |node| {
            if let Node::Group(group) = &*node {
                let mut shapes = node.painted_shapes();
                shapes.sort_unstable();
                groups[group.opacity] =
                    Members { shapes, kind: [group.clip.is_some(), group.mask.is_some()] };
            }
        });
        groups
    };
    let groups: Vec<Vec<Members>> = drawings.iter_mut().map(describe).collect();
    let counts: Vec<usize> = groups.iter().map(Vec::len).collect();
    tracks::link(grid, &counts, |members, variant| {
        let cost = |a: usize, b: usize| {
            let (old, new) = (&groups[members[a].0][members[a].1], &groups[variant][b]);
            let shared =
                new.shapes.iter().filter(|shape| old.shapes.binary_search(shape).is_ok()).count();
            let overlap = shared as f32 / old.shapes.len().max(new.shapes.len()).max(1) as f32;
            if old.kind == new.kind { 1.0 - overlap + 1e-5 * a.abs_diff(b) as f32 } else { 1.0 }
        };
        cheapest_pairs(
            &Vec::from_iter(0..members.len()),
            &Vec::from_iter(0..counts[variant]),
            1.0,
            &cost,
        )
    })
}

pub(super) fn unify(grid: &Grid, drawings: &mut [Drawing], shapes: &[Track]) {
    for (variant, drawing) in drawings.iter_mut().enumerate() {
        let numbers = renumbering(shapes, variant);
        for_each_node(&mut drawing.nodes, &mut |node| {
            if let Node::Shape(index) = node {
                *index = numbers[*index];
            }
        });
    }
    let groups = link_groups(grid, drawings);
    let opacities = |track: &Track| {
        let own = track
            .iter()
            .zip(&*drawings)
            .map(|(index, drawing)| Some(drawing.opacities[(*index)?]))
            .collect();
        fill_gaps(grid, own, |_, _, donor| *donor)
    };
    let opacities: Vec<Vec<f32>> = groups.iter().map(opacities).collect();
    for (variant, drawing) in drawings.iter_mut().enumerate() {
        let numbers = renumbering(&groups, variant);
        for_each_node(&mut drawing.nodes, &mut |node| {
            if let Node::Group(group) = node {
                group.opacity = numbers[group.opacity];
            }
        });
        drawing.opacities = opacities.iter().map(|track| track[variant]).collect();
    }

    let trees: Vec<Vec<Node>> = drawings.iter().map(|drawing| drawing.nodes.clone()).collect();
    for (variant, drawing) in drawings.iter_mut().enumerate() {
        let mut merger = Merger {
            has_shape: shapes.iter().map(|track| track[variant].is_some()).collect(),
            has_group: groups.iter().map(|track| track[variant].is_some()).collect(),
            drawing,
        };
        let mut donors: Vec<usize> = (0..trees.len()).filter(|donor| *donor != variant).collect();
        donors.sort_by_key(|donor| {
            grid.cells()[*donor].as_ivec2().distance_squared(grid.cells()[variant].as_ivec2())
        });
        for donor in donors {
            if merger.has_shape.contains(&false) {
                merger.add_shapes(&trees[donor], None, &mut None);
            }
            if merger.has_group.contains(&false) {
                merger.add_fades(&trees[donor]);
            }
        }
    }
}

/// Brings into one variant's tree what another's has and it lacks.
struct Merger<'a> {
    drawing: &'a mut Drawing,
    has_shape: Vec<bool>,
    has_group: Vec<bool>,
}

fn children_of(nodes: &mut Vec<Node>, wanted: Option<usize>) -> Option<&mut Vec<Node>> {
    let Some(opacity) = wanted else { return Some(nodes) };
    nodes.iter_mut().find_map(|node| match node {
        Node::Group(group) => {
            children_of(&mut group.children, wanted.filter(|_| group.opacity != opacity))
        }
        Node::Shape(_) => None,
    })
}

impl Merger<'_> {
    /// `parent` is the group to add to, and `behind` the last shape passed in the donor's order.
    fn add_shapes(&mut self, nodes: &[Node], parent: Option<usize>, behind: &mut Option<usize>) {
        for node in nodes {
            let shapes = node.painted_shapes();
            if shapes.iter().all(|shape| !self.has_shape[*shape]) {
                self.insert(node.clone(), parent, *behind);
            } else if let Node::Group(group) = node {
                self.add_shapes(
                    &group.children,
                    if self.has_group[group.opacity] { Some(group.opacity) } else { parent },
                    behind,
                );
            }
            *behind = shapes.last().copied().or(*behind);
        }
    }

    fn insert(&mut self, mut node: Node, parent: Option<usize>, behind: Option<usize>) {
        visit_shapes(std::slice::from_ref(&node), Role::Paint, &mut |shape, role| {
            self.has_shape[shape] |= role == Role::Paint
        });
        for_each_node(std::slice::from_mut(&mut node), &mut |node| {
            if let Node::Group(group) = node {
                self.has_group[group.opacity] = true;
            }
        });
        let parent = parent.filter(|_| children_of(&mut self.drawing.nodes, parent).is_some());
        if let Some(list) = children_of(&mut self.drawing.nodes, parent) {
            let after = list.iter().position(|other| {
                behind.is_some_and(|behind| other.painted_shapes().contains(&behind))
            });
            list.insert(after.map_or(0, |index| index + 1), node);
        }
    }

    /// Wraps in an opaque group the shapes that the donor fades as one, so that the fade blends.
    fn add_fades(&mut self, nodes: &[Node]) {
        for node in nodes {
            let Node::Group(group) = node else { continue };
            let index = group.opacity;
            if !self.has_group[index]
                && self.drawing.opacities[index] < 1.0
                && wrap(&mut self.drawing.nodes, &node.painted_shapes(), index)
            {
                self.has_group[index] = true;
                self.drawing.opacities[index] = 1.0;
            }
            self.add_fades(&group.children);
        }
    }
}

/// Puts a group around the run of siblings that paints just these shapes, if there is one and a
/// group would not change how it looks.
fn wrap(nodes: &mut Vec<Node>, shapes: &[usize], opacity: usize) -> bool {
    let is_inside = |node: &Node| node.painted_shapes().iter().all(|shape| shapes.contains(shape));
    if let (Some(first), Some(last)) =
        (nodes.iter().position(is_inside), nodes.iter().rposition(is_inside))
    {
        let run = &nodes[first..=last];
        let fits = run.iter().all(|node| is_inside(node) && !node.blends());
        if fits {
            let children = nodes.drain(first..=last).collect();
            nodes.insert(
                first,
                Node::Group(Box::new(Group { children, opacity, ..Group::default() })),
            );
        }
        return fits;
    }
    nodes.iter_mut().any(|node| match node {
        Node::Group(group) => wrap(&mut group.children, shapes, opacity),
        Node::Shape(_) => false,
    })
}
