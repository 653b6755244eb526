//! Grows the graph of joints from its root.

use super::{
    choice::Choice,
    place::{names_place, shortened},
    stack::{Merged, Stack, Tier},
};
use crate::{
    catalog::PartInfo,
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Anchor, Id, Spanned},
    part::{Joint, Library, Part},
};
use glam::{Affine2, Vec2};
use std::{ops::Range, sync::Arc};

const MOST_PLACES: usize = 4096;

/// One place, filled or not.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// The names from the root's to its own, with slashes between.
    pub path: String,
    pub parent: Option<usize>,
    pub joint: Joint,
    pub merged: Merged,
    pub part: Option<Arc<Part>>,
    /// The part that was asked for is gone, and another stands in.
    pub is_stand_in: bool,
    /// The race, or the joint itself, puts a part in it.
    pub is_usually_filled: bool,
    /// The stack's settings that name it.
    pub settings: Vec<usize>,
}

impl Branch {
    pub fn short_path(&self) -> &str {
        shortened(&self.path)
    }

    /// Its joint's rotation, scale and mirroring.
    pub fn turn(&self) -> Affine2 {
        let is_mirrored = self.joint.turn.matrix2.determinant() < 0.0;
        let flips = self.merged.spec.mirror.is_some_and(|mirror| mirror != is_mirrored);
        self.joint.turn * Affine2::from_scale(Vec2::new(if flips { -1.0 } else { 1.0 }, 1.0))
    }
}

/// Parents come before their children, level by level.
pub(super) struct Tree {
    pub branches: Vec<Branch>,
    /// For each of the stack's settings, the place that it names.
    pub used: Vec<Option<usize>>,
    /// The first fault. Growing goes on past it, so that a root can be judged by how far it gets.
    pub fault: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// The point or the joint of a part that `anchor` names.
pub(super) fn find_anchor(part: &Part, anchor: &Spanned<Anchor>) -> Result<Joint> {
    match &anchor.value {
        Anchor::Position(position) => Ok(Joint::fixed(Id::new(""), position.point())),
        Anchor::Joint(name) => part.look.joint(name).cloned().ok_or_else(|| {
            let message = anchor.error(format!("part `{}` has no joint `{name}`", part.info.id()));
            message
                .of_kind(Fault::UnknownPlace)
                .suggest(name, part.look.joints.iter().map(|joint| &joint.name))
        }),
    }
}

pub(super) struct Grower<'a> {
    pub library: &'a Library,
    pub stack: &'a Stack<'a>,
    pub view: Option<&'a str>,
    /// Parts are taken as they were before any mod changed them.
    pub takes_originals: bool,
}

impl Grower<'_> {
    pub fn grow(&self, root: &Id) -> Tree {
        let mut tree = Tree {
            branches: Vec::new(),
            used: vec![None; self.stack.settings.len()],
            fault: None,
            warnings: Vec::new(),
        };
        self.add(&mut tree, None, Joint::fixed(root.clone(), Vec2::ZERO), false);
        let mut level = 0..tree.branches.len();
        while !level.is_empty() {
            self.fill(&mut tree, level.clone());
            for index in level.clone() {
                self.branch(&mut tree, index);
            }
            level = level.end..tree.branches.len();
        }
        tree
    }

    /// Adds a place on `joint`, unless its settings hang it elsewhere. `is_stated` if they hang it here.
    fn add(&self, tree: &mut Tree, parent: Option<usize>, joint: Joint, is_stated: bool) {
        let path = parent.map_or_else(
            || joint.name.to_string(),
            |parent| format!("{}/{}", tree.branches[parent].path, joint.name),
        );
        let mut settings: Vec<usize> = (0..self.stack.settings.len())
            .filter(|index| names_place(self.stack.settings[*index].key, &path))
            .collect();
        // Within one file, a longer path lies over a shorter one.
        let mut start = 0;
        for run in settings
            .clone()
            .chunk_by(|a, b| self.stack.settings[*a].tier == self.stack.settings[*b].tier)
        {
            settings[start..start + run.len()]
                .sort_by_key(|index| self.stack.settings[*index].key.len());
            start += run.len();
        }
        if parent.is_some() && self.stack.merge(&settings, &path).spec.parent.is_some() != is_stated
        {
            return;
        }
        settings.retain(|index| self.claim(tree, *index, parent, &path));
        if tree.branches.len() == MOST_PLACES {
            tree.fault.get_or_insert(
                joint.name.error(format!("a character has at most {MOST_PLACES} places")),
            );
            return;
        }
        let merged = self.stack.merge(&settings, &path);
        let is_races_choice = |index: &usize| {
            let setting = &self.stack.settings[*index];
            matches!(setting.tier, Tier::Race(_)) && setting.spec.and_then(Choice::of).is_some()
        };
        tree.branches.push(Branch {
            is_usually_filled: joint.default.is_some() || settings.iter().any(is_races_choice),
            path,
            parent,
            joint,
            merged,
            part: None,
            is_stand_in: false,
            settings,
        });
    }

    /// Gives a setting to the place about to be added, if no other place has it.
    fn claim(&self, tree: &mut Tree, setting: usize, parent: Option<usize>, path: &str) -> bool {
        let Some(owner) = tree.used[setting] else {
            tree.used[setting] = Some(tree.branches.len());
            return true;
        };
        let (key, first) = (self.stack.settings[setting].key, &tree.branches[owner]);
        let is_ancestor = std::iter::successors(parent, |index| tree.branches[*index].parent)
            .any(|index| index == owner);
        if is_ancestor
            && !self
                .stack
                .settings
                .iter()
                .any(|other| other.key.len() > key.len() && names_place(other.key, path))
        {
            let message =
                key.error(format!("these joints form a cycle: {}", path.replace('/', " → ")));
            tree.fault.get_or_insert(message.of_kind(Fault::Cycle).help(format!(
                "rename the inner joint `{key}`, or set the place `{path}` to null"
            )));
        } else if first.short_path() != &**key && self.stack.applies(&self.stack.settings[setting])
        {
            let second = shortened(path);
            let message = key
                .error(format!("more than one joint is called `{key}`"))
                .of_kind(Fault::AmbiguousPlace);
            tree.fault.get_or_insert(
                message.help(format!("write its path: `{}` or `{second}`", first.short_path())),
            );
        }
        false
    }

    fn choice(branch: &Branch, merged: &Merged) -> Option<Choice> {
        Choice::of(&merged.spec)
            .or_else(|| branch.joint.default.clone().map(Choice::Variant))
            .filter(|_| !merged.is_emptied)
    }

    fn find(
        &self,
        branch: &Branch,
        choice: &Choice,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<&Arc<PartInfo>> {
        let must_fit = branch.parent.is_some() && branch.merged.spec.parent.is_none();
        choice
            .find(
                self.library.catalog(),
                branch.short_path(),
                &branch.joint.accepts,
                must_fit,
                warnings,
            )
            .map(|info| if self.takes_originals { info.original() } else { info })
    }

    fn fill(&self, tree: &mut Tree, level: Range<usize>) {
        let wanted = |branch: &Branch| {
            Self::choice(branch, &branch.merged)
                .map(|choice| self.find(branch, &choice, &mut tree.warnings))
        };
        let wanted: Vec<_> = tree.branches[level.clone()].iter().map(wanted).collect();
        self.library.load_ahead(wanted.iter().flatten().flatten().copied().collect(), self.view);
        for (index, wanted) in
            level.zip(wanted).filter_map(|(index, wanted)| Some((index, wanted?)))
        {
            let branch = &tree.branches[index];
            let is_from_mod = wanted.as_ref().is_ok_and(|info| info.mod_id().is_some());
            let is_full_name = Self::choice(branch, &branch.merged)
                .is_some_and(|choice| choice.name().contains(':'));
            let is_from_outfit = branch.settings.last().is_some_and(|last| {
                let setting = &self.stack.settings[*last];
                matches!(setting.tier, Tier::Outfit(_)) && setting.key.0.owner.is_some()
            });
            let may_be_gone = is_from_mod
                || is_from_outfit
                || wanted.as_ref().is_err_and(|fault| {
                    self.stack.is_complete || (is_full_name && fault.fault == Fault::UnknownPart)
                });
            let part = match wanted.and_then(|info| self.library.load(info, self.view)) {
                Ok(part) => Some(part),
                Err(fault) if may_be_gone => {
                    let stand_in = self.stand_in(branch, &mut tree.warnings);
                    let outcome = stand_in.as_ref().map_or("is left empty".to_owned(), |part| {
                        format!("shows `{}` instead", part.info.id())
                    });
                    let message = format!("{}; `{}` {outcome}", fault.message, branch.short_path());
                    tree.warnings.push(Diagnostic { message, ..fault.into_warning() });
                    tree.branches[index].is_stand_in = true;
                    stand_in
                }
                Err(fault) => {
                    tree.fault.get_or_insert(fault);
                    None
                }
            };
            tree.branches[index].part = part;
        }
    }

    /// What the race, or else the joint, would put in a place.
    fn stand_in(&self, branch: &Branch, warnings: &mut Vec<Diagnostic>) -> Option<Arc<Part>> {
        let settings = branch.settings.iter().map(|index| &self.stack.settings[*index]);
        let races: Vec<_> =
            settings.filter(|setting| matches!(setting.tier, Tier::Race(_))).collect();
        for count in (0..=races.len()).rev() {
            let mut merged = Merged::default();
            for setting in &races[..count] {
                merged.add(setting.spec);
            }
            let info = self.find(branch, &Self::choice(branch, &merged)?, warnings);
            if let Ok(part) = info.and_then(|info| self.library.load(info, self.view)) {
                return Some(part);
            }
        }
        None
    }

    fn branch(&self, tree: &mut Tree, index: usize) {
        let branch = &tree.branches[index];
        let Some(part) = branch.part.clone() else { return };
        let mut ancestors =
            std::iter::successors(branch.parent, |index| tree.branches[*index].parent)
                .map(|index| &tree.branches[index]);
        let is_default = Choice::of(&branch.merged.spec).is_none();
        if is_default
            && ancestors.any(|above| {
                Choice::of(&above.merged.spec).is_none()
                    && above.part.as_ref().is_some_and(|other| Arc::ptr_eq(other, &part))
            })
        {
            let message = branch.joint.name.error(format!(
                "the defaults of these joints form a cycle: {}",
                branch.path.replace('/', " → ")
            ));
            tree.fault.get_or_insert(
                message.of_kind(Fault::Cycle).help("remove `default` from one of them"),
            );
            return;
        }
        let path = branch.path.clone();
        // Numbered joints are there to be named by `at`, and bones to bend at. They are places only for a file that fills them.
        let is_place = |joint: &Joint, tree: &Tree| {
            let is_bone = (part.info.file.bones.contains(&joint.name)
                || part.info.file.reach.as_ref() == Some(&joint.name))
                && !self.library.catalog().index.slots.contains_key(&*joint.name);
            let is_numbered = (is_bone || joint.name.bytes().all(|byte| byte.is_ascii_digit()))
                && joint.default.is_none()
                && joint.accepts == joint.name;
            let is_filled = || {
                let own = format!("{path}/{}", joint.name);
                self.stack.settings.iter().zip(&tree.used).any(|(setting, place)| {
                    let is_anothers = place
                        .is_some_and(|place| tree.branches[place].short_path() == &**setting.key);
                    names_place(setting.key, &own) && !is_anothers
                })
            };
            &*joint.name != "pivot" && (!is_numbered || is_filled())
        };
        for joint in &part.look.joints {
            if is_place(joint, tree) {
                self.add(tree, Some(index), joint.clone(), false);
            }
        }

        let mut stated = indexmap::IndexMap::<&Id, Merged>::new();
        for setting in self.stack.settings.iter().filter(|setting| self.stack.applies(setting)) {
            if setting.spec.is_some_and(|spec| spec.parent.is_some())
                || stated.contains_key(setting.key)
            {
                stated.entry(setting.key).or_default().add(setting.spec);
            }
        }
        for (key, Merged { spec, .. }) in stated.into_iter().filter(|(_, merged)| {
            merged.spec.parent.as_ref().is_some_and(|parent| names_place(parent, &path))
        }) {
            let name = Id(key.0.with(key.rsplit('/').next().unwrap_or(key).to_owned()));
            let usual = || {
                part.look
                    .joint(&name)
                    .or(part.look.joint("pivot"))
                    .cloned()
                    .unwrap_or_else(|| Joint::fixed(name.clone(), part.look.page.0.center()))
            };
            match spec.at.as_ref().map_or_else(|| Ok(usual()), |at| find_anchor(&part, at)) {
                Ok(mut joint) => {
                    if joint.accepts == joint.name {
                        joint.accepts = name.clone();
                    }
                    joint.name = name;
                    self.add(tree, Some(index), joint, true);
                }
                Err(fault) => drop(tree.fault.get_or_insert(fault)),
            }
        }
    }
}
