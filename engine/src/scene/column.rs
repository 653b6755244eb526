//! All of a scene's values of one kind, whatever their type.

use super::{
    amend::Amending,
    staged::{FileRef, Loading, Staged},
    stored::Stored,
};
use crate::{
    diagnostic::{Diagnostic, Result},
    world::{Entity, World},
};
use serde_json::Value;
use std::any::Any;

/// Among the entities that have the same components, every column lists its rows in rising order.
pub(super) trait Column: Any + Send + Sync {
    /// The entity of each value.
    fn rows(&self) -> &[u32];
    fn value(&self, index: usize) -> &dyn erased_serde::Serialize;
    fn read(
        &mut self,
        row: u32,
        from: &mut dyn erased_serde::Deserializer,
    ) -> erased_serde::Result<()>;
    /// As MessagePack.
    fn pack(&self, index: usize, out: &mut Vec<u8>) -> Result<()>;
    fn unpack(&mut self, row: u32, bytes: &[u8]) -> Result<()>;
    /// These two do nothing unless its type has a fixed size.
    fn bytes(&self, index: usize) -> &[u8];
    fn copy_in(&mut self, rows: &[u32], bytes: &[u8]);
    /// Takes another's values, each in the row that `moved` gives it.
    fn append(&mut self, other: &dyn Column, moved: &dyn Fn(u32) -> u32);
    /// Sorts its rows, and keeps the last value of each.
    fn tidy(&mut self);
    /// Merges keys into a row's value, or with null removes it. It must be tidy.
    fn amend(&mut self, row: u32, change: &Value, amending: Amending) -> Result<()>;
    /// Reads every value again, for the sake of [`EntityId::renaming`](crate::world::EntityId).
    fn reread(&mut self) -> Result<()>;
    fn visit_files(&mut self, visit: &mut dyn FnMut(FileRef));
    fn capture(&mut self, world: &World, entities: &[Entity]) -> Result<()>;
    fn stage(&mut self, loading: &Loading) -> Result<Box<dyn Staged>>;
    /// Takes this kind from an entity.
    fn strip(&self, world: &mut World, entity: Entity);
}

/// A type's own bytes, and back.
type Casts<T> = (fn(&T) -> &[u8], fn(&mut Vec<T>, &[u8]));

pub(super) struct Values<S: Stored> {
    pub rows: Vec<u32>,
    pub values: Vec<S::Data>,
    casts: Option<Casts<S::Data>>,
}

impl<S: Stored> Values<S> {
    pub fn new(casts: Option<Casts<S::Data>>) -> Self {
        Self { rows: Vec::new(), values: Vec::new(), casts }
    }

    pub fn fixed() -> Self
    where
        S::Data: bytemuck::Pod,
    {
        Self::new(Some((bytemuck::bytes_of, |values, bytes| {
            values.extend(
                bytes
                    .chunks_exact(size_of::<S::Data>())
                    .map(bytemuck::pod_read_unaligned::<S::Data>),
            );
        })))
    }

    fn push(&mut self, row: u32, value: S::Data) {
        self.rows.push(row);
        self.values.push(value);
    }
}

fn fault(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(error.to_string())
}

fn unpacked<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(128);
    T::deserialize(&mut reader).map_err(fault)
}

impl<S: Stored> Column for Values<S> {
    fn rows(&self) -> &[u32] {
        &self.rows
    }

    fn value(&self, index: usize) -> &dyn erased_serde::Serialize {
        &self.values[index]
    }

    fn read(
        &mut self,
        row: u32,
        from: &mut dyn erased_serde::Deserializer,
    ) -> erased_serde::Result<()> {
        erased_serde::deserialize(from).map(|value| self.push(row, value))
    }

    fn pack(&self, index: usize, out: &mut Vec<u8>) -> Result<()> {
        rmp_serde::encode::write_named(out, &self.values[index]).map_err(fault)
    }

    fn unpack(&mut self, row: u32, bytes: &[u8]) -> Result<()> {
        unpacked(bytes).map(|value| self.push(row, value))
    }

    fn bytes(&self, index: usize) -> &[u8] {
        self.casts.map_or(&[], |(bytes, _)| bytes(&self.values[index]))
    }

    fn copy_in(&mut self, rows: &[u32], bytes: &[u8]) {
        if let Some((_, extend)) = self.casts {
            self.rows.extend(rows);
            extend(&mut self.values, bytes);
        }
    }

    fn append(&mut self, other: &dyn Column, moved: &dyn Fn(u32) -> u32) {
        if let Some(other) = (other as &dyn Any).downcast_ref::<Self>() {
            self.rows.extend(other.rows.iter().map(|row| moved(*row)));
            self.values.extend_from_slice(&other.values);
        }
    }

    fn tidy(&mut self) {
        if !self.rows.is_sorted_by(|a, b| a < b) {
            let mut sorted = std::collections::BTreeMap::new();
            sorted.extend(self.rows.drain(..).zip(self.values.drain(..)));
            (self.rows, self.values) = sorted.into_iter().unzip();
        }
    }

    fn amend(&mut self, row: u32, change: &Value, amending: Amending) -> Result<()> {
        let at = self.rows.partition_point(|own| *own < row);
        let old = (self.rows.get(at) == Some(&row))
            .then(|| (self.rows.remove(at), self.values.remove(at)).1);
        if !change.is_null() {
            let new = S::amend(old, change, amending)?;
            self.rows.insert(at, row);
            self.values.insert(at, new);
        }
        Ok(())
    }

    fn reread(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        for index in 0..self.values.len() {
            bytes.clear();
            self.pack(index, &mut bytes)?;
            self.values[index] = unpacked(&bytes)?;
        }
        Ok(())
    }

    fn visit_files(&mut self, visit: &mut dyn FnMut(FileRef)) {
        self.values.iter_mut().filter_map(S::files).for_each(visit);
    }

    fn capture(&mut self, world: &World, entities: &[Entity]) -> Result<()> {
        (self.rows, self.values) = S::capture(world, entities)?.into_iter().unzip();
        Ok(())
    }

    fn stage(&mut self, loading: &Loading) -> Result<Box<dyn Staged>> {
        S::stage(std::mem::take(&mut self.rows), std::mem::take(&mut self.values), loading)
    }

    fn strip(&self, world: &mut World, entity: Entity) {
        S::strip(world, entity);
    }
}
