//! Cuts a pile of shapes, too deep for one tile's painter, into slices that are painted in turn.

use super::program::{Program, needs_layer};
use crate::drawing::{Drawing, Group, Node, Role, visit_shapes};
use inkfolk_shaders::layout::MOST_LOAD;

/// The nodes of each slice, back to front. A layer stays whole, since it is composited as one.
pub(super) fn cut(program: &Program, nodes: &[Node]) -> Vec<Vec<Node>> {
    let variants = program.artwork.variants();
    let mut loads = vec![0.0; variants[0].shapes.len()];
    for (trace, _) in program.outlines.traces.iter() {
        loads[program.shapes[trace.step as usize] as usize] += trace.load + 4.0;
    }
    Cutter { variants, loads }.cut(nodes)
}

struct Cutter<'a> {
    variants: &'a [Drawing],
    /// Each shape's, if it all lay in one tile.
    loads: Vec<f32>,
}

impl Cutter<'_> {
    fn load(&self, nodes: &[Node]) -> u32 {
        let mut sum = 0.0;
        visit_shapes(nodes, Role::Paint, &mut |shape, _| sum += self.loads[shape]);
        sum as u32
    }

    fn cut(&self, nodes: &[Node]) -> Vec<Vec<Node>> {
        let (blended, plain) =
            nodes.split_at(nodes.iter().rposition(Node::blends).map_or(0, |last| last + 1));
        let mut slices = vec![blended.to_vec()];
        let mut last_load = self.load(blended);
        for piece in plain.iter().flat_map(|node| self.pieces(node)) {
            let load = self.load(std::slice::from_ref(&piece));
            if last_load > 0 && last_load + load > MOST_LOAD {
                slices.push(Vec::new());
                last_load = 0;
            }
            let last = slices.len() - 1;
            slices[last].push(piece);
            last_load += load;
        }
        slices
    }

    /// A heavy group that only clips becomes several, each with the same clip.
    fn pieces(&self, node: &Node) -> Vec<Node> {
        match node {
            Node::Group(group)
                if !needs_layer(group, self.variants) && self.load(&group.children) > MOST_LOAD =>
            {
                let part = |children| {
                    Node::Group(Box::new(Group {
                        children,
                        clip: group.clip.clone(),
                        mask: None,
                        ..**group
                    }))
                };
                self.cut(&group.children).into_iter().map(part).collect()
            }
            _ => vec![node.clone()],
        }
    }
}
