//! The chain of a part's joints that it bends at.

use super::Joint;
use crate::{
    diagnostic::{Fault, Result},
    doc::{Id, PartFile},
    morph::Bend,
};

#[derive(Clone, Debug)]
pub(crate) struct Bones {
    /// From the root to the tip. It bends at all but the ends.
    pub joints: Vec<Joint>,
    /// The index of the one that IK brings to its target.
    pub end: usize,
}

impl Bones {
    pub(super) fn find(file: &PartFile, joints: &[Joint]) -> Result<Option<Self>> {
        let among = |name: &Id, joints: &[Joint], what: &str| {
            joints.iter().position(|joint| joint.name == *name).ok_or_else(|| {
                let message = name
                    .error(format!("`{name}` is not one of this part's {what}"))
                    .of_kind(Fault::UnknownName);
                message.suggest(name, joints.iter().map(|joint| &joint.name))
            })
        };
        let Some(first) = file.bones.first() else {
            return file
                .reach
                .iter()
                .try_for_each(|name| among(name, joints, "joints").map(drop))
                .map(|()| None);
        };
        if !(3..=Bend::MOST_JOINTS).contains(&file.bones.len()) {
            let message =
                first.error(format!("`bones` lists from 3 to {} joints", Bend::MOST_JOINTS));
            return Err(message.help("the part bends at those between the first and the last"));
        }
        let mut chain: Vec<Joint> = Vec::new();
        for name in &file.bones {
            if chain.iter().any(|joint| joint.name == *name) {
                return Err(name.error(format!("`bones` lists `{name}` twice")));
            }
            chain.push(joints[among(name, joints, "joints")?].clone());
        }
        let end = file.reach.as_ref().map_or(Ok(chain.len() - 1), |name| {
            among(name, &chain[1..], "bones").map(|at| at + 1)
        })?;
        Ok(Some(Self { joints: chain, end }))
    }

    /// The joints that it bends at.
    pub fn hinges(&self) -> &[Joint] {
        &self.joints[1..self.joints.len() - 1]
    }

    pub fn hinge(&self, name: &str) -> Option<usize> {
        self.hinges().iter().position(|joint| &*joint.name == name)
    }
}
