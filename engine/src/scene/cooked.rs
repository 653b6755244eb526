//! `.scene.bin`: entities grouped by their components, in aligned columns. `docs/scenes.md` has the layout.

use super::{
    Scene, VERSION,
    bytes::{Reader, parent, put, put_name, put_sized},
    registry::Layout,
};
use crate::{
    diagnostic::{Diagnostic, Result},
    world::EntityId,
};
use indexmap::{IndexMap, IndexSet};

const MAGIC: &str = "WSCN";
const HEADER: usize = 64;
const ALIGNMENT: usize = 16;
/// Its index, its parent and its uuid.
const ENTITY_BYTES: usize = 4 + 4 + 16;

fn hash(body: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, body)
}

fn align(out: &mut Vec<u8>) -> &mut Vec<u8> {
    out.resize(out.len().next_multiple_of(ALIGNMENT), 0);
    out
}

fn damaged(what: &str) -> Diagnostic {
    Diagnostic::error(format!("this file is damaged: {what}"))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word))
}

impl Scene {
    pub(super) fn to_cooked(&self) -> Result<Vec<u8>> {
        let entities = self.entities();
        let mut groups: IndexMap<Vec<u32>, Vec<usize>> = IndexMap::new();
        for (row, values) in entities.iter().enumerate() {
            groups.entry(values.iter().map(|(kind, _)| *kind).collect()).or_default().push(row);
        }
        let table: IndexSet<u32> = groups.keys().flatten().copied().collect();
        let mut out = vec![0; HEADER];
        for kind in table.iter().map(|kind| &self.registry.kinds()[*kind as usize]) {
            let Layout { size, fingerprint } = kind.layout.unwrap_or_default();
            put_name(&mut out, &kind.name);
            put(&mut out, size as usize);
            out.extend(fingerprint.to_le_bytes());
        }
        for (kinds, rows) in &groups {
            let listed = kinds.iter().filter_map(|kind| table.get_index_of(kind));
            [rows.len(), kinds.len()]
                .into_iter()
                .chain(listed)
                .for_each(|number| put(&mut out, number));
            align(&mut out).extend(rows.iter().flat_map(|row| (*row as u32).to_le_bytes()));
            align(&mut out).extend(
                rows.iter().flat_map(|row| self.parents[*row].unwrap_or(u32::MAX).to_le_bytes()),
            );
            align(&mut out).extend(
                rows.iter().flat_map(|row| self.ids[*row].unwrap_or_default().0.into_bytes()),
            );
            for (position, kind) in kinds.iter().map(|kind| *kind as usize).enumerate() {
                align(&mut out);
                for index in rows.iter().map(|row| entities[*row][position].1 as usize) {
                    match self.registry.kinds()[kind].layout {
                        Some(_) => out.extend(self.columns[kind].bytes(index)),
                        None => put_sized(&mut out, |out| self.columns[kind].pack(index, out))?,
                    }
                }
            }
        }
        self.put_resources(&mut out)?;

        let mut header = MAGIC.as_bytes().to_vec();
        put(&mut header, VERSION as usize);
        header.extend(hash(&out[HEADER..]).to_le_bytes());
        header.extend((out.len() as u64).to_le_bytes());
        [self.len(), table.len(), groups.len()]
            .into_iter()
            .for_each(|count| put(&mut header, count));
        out[..header.len()].copy_from_slice(&header);
        Ok(out)
    }

    /// The registry's kind for each of the file's.
    fn read_table(&self, reader: &mut Reader, count: usize) -> Result<Vec<usize>> {
        let kind = |_| {
            let kind = self.registry.find(reader.name()?, false)?;
            let (layout, known) = (
                Layout { size: reader.u32()?, fingerprint: reader.u64()? },
                &self.registry.kinds()[kind],
            );
            if layout != known.layout.unwrap_or_default() {
                let message = format!(
                    "the layout of component `{}` has changed since this scene was cooked",
                    known.name
                );
                return Err(Diagnostic::error(message).help("cook it again from its text"));
            }
            Ok(kind)
        };
        (0..count).map(kind).collect()
    }

    pub(super) fn read_cooked(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::open(bytes, MAGIC)?;
        let (stated_hash, length) = (reader.u64()?, reader.u64()?);
        let counts = [reader.u32()?, reader.u32()?, reader.u32()?];
        if reader.take(HEADER - 36)?.iter().any(|spare| *spare != 0) {
            return Err(damaged("its header is not as it was written"));
        }
        if length != bytes.len() as u64 {
            return Err(Diagnostic::error(format!(
                "this file is truncated or damaged: it has {} bytes, and its header says {length}",
                bytes.len()
            )));
        }
        if hash(reader.rest) != stated_hash {
            return Err(damaged("its hash does not match"));
        }
        let count = reader.could_hold(counts[0], ENTITY_BYTES)?;
        let (kinds, groups) = (reader.could_hold(counts[1], 14)?, reader.could_hold(counts[2], 8)?);
        let table = self.read_table(&mut reader, kinds)?;
        (self.ids, self.parents) = (vec![None; count], vec![None; count]);
        let mut sets = IndexSet::new();
        for _ in 0..groups {
            let (size, kinds) = (reader.count(ENTITY_BYTES)?, reader.count(4)?);
            let kinds: Option<Vec<usize>> = words(reader.take(4 * kinds)?)
                .map(|listed| table.get(listed as usize).copied())
                .collect();
            let kinds =
                kinds.ok_or_else(|| damaged("a group has a component that its table lacks"))?;
            let set = std::collections::BTreeSet::from_iter(kinds.iter().copied());
            if set.len() != kinds.len() || !sets.insert(set) {
                return Err(damaged("a set of components comes twice"));
            }
            self.read_group(&mut reader, bytes.len(), size, &kinds)?;
        }
        if self.ids.contains(&None) {
            return Err(damaged("its groups lack some of its entities"));
        }
        self.read_resources(reader)
    }

    fn read_group(
        &mut self,
        reader: &mut Reader,
        file_length: usize,
        size: usize,
        kinds: &[usize],
    ) -> Result<()> {
        fn column<'a>(
            reader: &mut Reader<'a>,
            file_length: usize,
            bytes: usize,
        ) -> Result<&'a [u8]> {
            let at = file_length - reader.rest.len();
            reader.take(at.next_multiple_of(ALIGNMENT) - at)?;
            reader.take(bytes)
        }
        let rows: Vec<u32> = words(column(reader, file_length, 4 * size)?).collect();
        let (parents, ids) =
            (column(reader, file_length, 4 * size)?, column(reader, file_length, 16 * size)?);
        if !rows.is_sorted() {
            return Err(damaged("a group's entities are out of order"));
        }
        for ((row, bits), id) in rows.iter().zip(words(parents)).zip(ids.as_chunks().0) {
            let free = self.ids.get_mut(*row as usize).filter(|id| id.is_none());
            *free.ok_or_else(|| damaged("an entity comes twice, or lies past the last"))? =
                Some(EntityId(uuid::Uuid::from_bytes(*id)));
            self.parents[*row as usize] = parent(bits);
        }
        for &kind in kinds {
            let layout = self.registry.kinds()[kind].layout;
            let bytes = column(
                reader,
                file_length,
                size.saturating_mul(layout.unwrap_or_default().size as usize),
            )?;
            match layout {
                Some(_) => self.columns[kind].copy_in(&rows, bytes),
                None => rows.iter().try_for_each(|row| self.unpack(kind, *row, reader.sized()?))?,
            }
        }
        Ok(())
    }
}
