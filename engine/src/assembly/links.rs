//! A place of a tree as a link of a rig.

use super::tree::Branch;
use crate::{
    doc::{GazeSpec, Pair, SpringSpec},
    part::{Joint, Part},
    rig::{Gaze, Link, Spring},
};
use glam::Vec2;

/// In the order of [`Gaze::expressions`].
const LOOKS: [&str; 4] = ["look_left", "look_right", "look_up", "look_down"];

fn gaze_of(part: &Part) -> Option<Gaze> {
    let expressions =
        LOOKS.map(|look| Some(part.look.expressions.iter().position(|own| &**own == look)? as u32));
    let has_any = expressions.iter().any(Option::is_some);
    let spec = part.info.file.gaze.or(has_any.then(GazeSpec::default))?;
    Some(Gaze {
        turn: spec.turn.0,
        facing: spec.facing.0,
        moves: spec.moves.map_or(Vec2::ZERO, Pair::point),
        expressions,
        size: part.look.max_bounds().size().max_element(),
    })
}

fn spring_of(part: &Part) -> Option<Spring> {
    let SpringSpec { frequency, damping, strength, drag, limit } =
        part.info.file.spring.as_ref()?.value;
    Some(Spring {
        frequency: frequency.0,
        damping: damping.0,
        strength: strength.0,
        drag: drag.0,
        limit: limit.0,
    })
}

pub(super) fn link_of(
    branch: &Branch,
    pivot: &Joint,
    is_hidden: bool,
    parent: Option<&Link>,
) -> Link {
    let mut link = Link {
        parent: branch.parent,
        joint: branch.joint.mark.clone(),
        turn: branch.turn().matrix2,
        z: branch.joint.z,
        pivot: pivot.mark.clone(),
        grid: None,
        expression_count: 0,
        follows_parent: false,
        shares_bend: false,
        chain: Vec::new(),
        end: None,
        tip: None,
        middle: None,
        limits: Default::default(),
        spring: None,
        gaze: None,
    };
    link.limits[0] = pivot.limits.or(branch.joint.limits);
    let Some(part) = &branch.part else { return link };
    let (look, file) = (&part.look, &part.info.file);
    link.grid = Some(look.grid.clone());
    link.expression_count = look.expressions.len();
    link.follows_parent = file.follow.is_some();
    let is_in_place = look.bones.is_none() && look.joint("pivot").is_none();
    link.shares_bend = link.follows_parent && is_in_place && parent.is_some_and(Link::bends);
    if let Some(bones) = &look.bones {
        link.chain =
            bones.joints.iter().map(|joint| (joint.mark.clone(), joint.softness)).collect();
        link.end = Some(bones.end);
        for (limits, joint) in link.limits[1..].iter_mut().zip(bones.hinges()) {
            *limits = joint.limits;
        }
    }
    link.tip =
        file.reach.as_ref().and_then(|name| look.joint(name)).map(|joint| joint.mark.clone());
    link.middle = look.middle();
    if link.middle.is_some() {
        link.spring = spring_of(part).filter(|_| !is_hidden);
        link.gaze = gaze_of(part);
    }
    link
}
