//! Telling of entities that have come, gone or changed.

use super::{Component, Entity, Query, World};
use hecs::Fetch;
use rustc_hash::FxHashSet;
use std::any::TypeId;

/// What has happened since changes were last posted. An entity is in one list at most, and one
/// that came and went again is in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changed {
    /// Those that now match and did not.
    pub added: Vec<Entity>,
    /// Those that matched and no longer do, or are gone.
    pub removed: Vec<Entity>,
    /// Those that still match, and had a watched component replaced or borrowed to change.
    pub modified: Vec<Entity>,
}

/// Names an observer, to remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObserverId(u64);

type Callback = Box<dyn FnMut(&World, &Changed) + Send + Sync>;

struct Observer {
    id: ObserverId,
    matches: fn(&hecs::World, Entity) -> bool,
    /// `None` is every component.
    watched: Option<Vec<TypeId>>,
    members: FxHashSet<Entity>,
    /// Each with whether a watched component was changed.
    touched: Vec<(Entity, bool)>,
    callback: Callback,
}

impl Observer {
    fn watches(&self, component: TypeId) -> bool {
        self.watched.as_ref().is_none_or(|watched| watched.contains(&component))
    }

    fn changes(&mut self, ecs: &hecs::World) -> Changed {
        let mut changed = Changed::default();
        self.touched.sort_unstable();
        for touches in self.touched.chunk_by(|a, b| a.0 == b.0) {
            let (entity, is_modified) = touches[touches.len() - 1];
            match (self.matches)(ecs, entity) {
                true if self.members.insert(entity) => changed.added.push(entity),
                true => changed.modified.extend(is_modified.then_some(entity)),
                false => changed.removed.extend(self.members.take(&entity)),
            }
        }
        self.touched.clear();
        changed
    }
}

#[derive(Default)]
pub(super) struct Observers {
    all: Vec<Observer>,
    made: u64,
}

/// Calls `each` with every component that a query can change.
pub(super) fn written<Q: Query>(mut each: impl FnMut(TypeId)) {
    Q::Fetch::for_each_borrow(|component, is_unique| {
        if is_unique {
            each(component)
        }
    });
}

impl Observers {
    pub fn watch(&self, component: TypeId) -> bool {
        self.all.iter().any(|observer| observer.watches(component))
    }

    pub fn touch(&mut self, entity: Entity) {
        self.all.iter_mut().for_each(|observer| observer.touched.push((entity, false)));
    }

    pub fn modify(&mut self, entity: Entity, component: TypeId) {
        for observer in &mut self.all {
            observer.touched.push((entity, observer.watches(component)));
        }
    }
}

impl World {
    fn add_observer<Q: Query>(
        &mut self,
        watched: Option<Vec<TypeId>>,
        callback: Callback,
    ) -> ObserverId {
        self.observers.made += 1;
        let id = ObserverId(self.observers.made);
        let members = self.ecs.query::<super::With<Entity, Q>>().iter().collect();
        let matches = |ecs: &hecs::World, entity| ecs.satisfies::<Q>(entity);
        self.observers.all.push(Observer {
            id,
            matches,
            watched,
            members,
            touched: Vec::new(),
            callback,
        });
        id
    }

    /// Hears of every entity. To change the world in answer, queue [commands](Self::commands).
    pub fn observe_entities(
        &mut self,
        callback: impl FnMut(&World, &Changed) + Send + Sync + 'static,
    ) -> ObserverId {
        self.add_observer::<Entity>(None, Box::new(callback))
    }

    /// Hears of the components of one type.
    pub fn observe_component<T: Component>(
        &mut self,
        callback: impl FnMut(&World, &Changed) + Send + Sync + 'static,
    ) -> ObserverId {
        self.add_observer::<&T>(Some(vec![TypeId::of::<T>()]), Box::new(callback))
    }

    /// Hears of the entities that a query matches. It watches the components that the query borrows.
    pub fn observe_query<Q: Query>(
        &mut self,
        callback: impl FnMut(&World, &Changed) + Send + Sync + 'static,
    ) -> ObserverId {
        let mut watched = Vec::new();
        Q::Fetch::for_each_borrow(|component, _| watched.push(component));
        self.add_observer::<Q>(Some(watched), Box::new(callback))
    }

    /// Removes an observer, and says whether it was there.
    pub fn remove_observer(&mut self, id: ObserverId) -> bool {
        self.observers.all.extract_if(.., |observer| observer.id == id).count() > 0
    }

    pub(super) fn post_changes(&mut self) {
        let mut all = std::mem::take(&mut self.observers.all);
        for observer in &mut all {
            let changed = observer.changes(&self.ecs);
            if changed != Changed::default() {
                (observer.callback)(self, &changed);
            }
        }
        self.observers.all = all;
    }
}
