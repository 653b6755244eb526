//! Spanned links from one entity to others, which can be followed either way.

use super::{Entity, World, gone};
use crate::diagnostic::{Diagnostic, Fault, Result};
use indexmap::IndexMap;
use smallvec::SmallVec;
use std::any::TypeId;

/// A kind of link from a source to a target.
pub trait Relation: 'static {
    /// A source has at most one target, so a new link replaces the old.
    const IS_EXCLUSIVE: bool = false;
    /// The target owns the source, and takes it along when despawned. Such links cannot form a cycle.
    const IS_OWNED: bool = false;
}

/// From a child to its parent. A child's transform is relative to its parent's.
#[derive(Clone, Copy, Debug)]
pub struct ChildOf;

impl Relation for ChildOf {
    const IS_EXCLUSIVE: bool = true;
    const IS_OWNED: bool = true;
}

/// By an entity's index. Despawning empties its lists, so generations need no check here.
#[derive(Default)]
struct Lists(Vec<SmallVec<[Entity; 2]>>);

impl Lists {
    fn of(&self, entity: Entity) -> &[Entity] {
        self.0.get(entity.id() as usize).map_or(&[], |list| list)
    }

    fn of_mut(&mut self, entity: Entity) -> &mut SmallVec<[Entity; 2]> {
        let index = entity.id() as usize;
        if index >= self.0.len() {
            self.0.resize_with(index + 1, SmallVec::new);
        }
        &mut self.0[index]
    }

    fn take(&mut self, entity: Entity) -> SmallVec<[Entity; 2]> {
        self.0.get_mut(entity.id() as usize).map(std::mem::take).unwrap_or_default()
    }

    fn unlink(&mut self, entity: Entity, other: Entity) -> bool {
        let list = self.0.get_mut(entity.id() as usize);
        list.and_then(|list| Some(list.remove(list.iter().rposition(|own| *own == other)?)))
            .is_some()
    }
}

#[derive(Default)]
struct Links {
    targets: Lists,
    sources: Lists,
    is_owned: bool,
}

#[derive(Default)]
pub(super) struct Relations(IndexMap<TypeId, Links, rustc_hash::FxBuildHasher>);

impl Relations {
    fn of<R: Relation>(&mut self) -> &mut Links {
        self.0
            .entry(TypeId::of::<R>())
            .or_insert_with(|| Links { is_owned: R::IS_OWNED, ..Links::default() })
    }

    /// Drops an entity's links, and adds what it owned to `owned`.
    pub fn forget(&mut self, entity: Entity, owned: &mut Vec<Entity>) {
        for links in self.0.values_mut() {
            for target in links.targets.take(entity) {
                links.sources.unlink(target, entity);
            }
            for source in links.sources.take(entity) {
                links.targets.unlink(source, entity);
                owned.extend(links.is_owned.then_some(source));
            }
        }
    }
}

impl World {
    /// Links two entities.
    pub fn relate<R: Relation>(&mut self, source: Entity, target: Entity) -> Result<()> {
        if !(self.contains(source) && self.contains(target)) {
            return Err(gone());
        }
        if R::IS_OWNED && self.leads_to::<R>(target, source) {
            return Err(Diagnostic::error("this link would make an entity own itself, in a cycle")
                .of_kind(Fault::Cycle));
        }
        for old in self
            .targets::<R>(source)
            .to_vec()
            .into_iter()
            .filter(|old| R::IS_EXCLUSIVE || *old == target)
        {
            self.unrelate::<R>(source, old);
        }
        self.relate_all::<R>([(source, target)]);
        Ok(())
    }

    fn leads_to<R: Relation>(&self, from: Entity, to: Entity) -> bool {
        let onward = |entity: &Entity| self.targets::<R>(*entity).iter().copied();
        from == to
            || (!self.sources::<R>(to).is_empty()
                && pathfinding::directed::bfs::bfs_reach(from, onward).any(|entity| entity == to))
    }

    /// The links must be new, and keep to their kind's rules.
    pub(crate) fn relate_all<R: Relation>(
        &mut self,
        pairs: impl IntoIterator<Item = (Entity, Entity)>,
    ) {
        let links = self.relations.of::<R>();
        for (source, target) in pairs {
            links.targets.of_mut(source).push(target);
            links.sources.of_mut(target).push(source);
        }
    }

    /// Removes a link, and says whether it was there.
    pub fn unrelate<R: Relation>(&mut self, source: Entity, target: Entity) -> bool {
        let is_here = self.contains(source);
        let links = self.relations.of::<R>();
        is_here && links.targets.unlink(source, target) && links.sources.unlink(target, source)
    }

    fn links<R: Relation>(&self, entity: Entity) -> Option<&Links> {
        self.relations.0.get(&TypeId::of::<R>()).filter(|_| self.contains(entity))
    }

    /// What an entity is linked to, in the order linked.
    pub fn targets<R: Relation>(&self, source: Entity) -> &[Entity] {
        self.links::<R>(source).map_or(&[], |links| links.targets.of(source))
    }

    /// What is linked to an entity, in the order linked.
    pub fn sources<R: Relation>(&self, target: Entity) -> &[Entity] {
        self.links::<R>(target).map_or(&[], |links| links.sources.of(target))
    }

    /// Its target by [`ChildOf`].
    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.targets::<ChildOf>(child).first().copied()
    }

    /// The same for a live entity's index, which is all that an archetype knows it by.
    pub(crate) fn parent_by_index(&self, child: u32) -> Option<Entity> {
        self.relations
            .0
            .get(&TypeId::of::<ChildOf>())?
            .targets
            .0
            .get(child as usize)?
            .first()
            .copied()
    }

    /// Its sources by [`ChildOf`].
    pub fn children(&self, parent: Entity) -> &[Entity] {
        self.sources::<ChildOf>(parent)
    }
}
