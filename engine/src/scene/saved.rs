//! `.vscn`: a saved world, entity by entity. An entity's uuid is its component `uuid`.

use super::{
    Scene, VERSION,
    bytes::{Reader, parent, put, put_name, put_sized},
};
use crate::diagnostic::{Diagnostic, Result};

const MAGIC: &str = "VSCN";
const UUID: &str = "uuid";

impl Scene {
    pub(super) fn to_saved(&self) -> Result<Vec<u8>> {
        let mut out = MAGIC.as_bytes().to_vec();
        put(&mut out, VERSION as usize);
        put(&mut out, self.len());
        for ((id, parent), values) in self.ids.iter().zip(&self.parents).zip(self.entities()) {
            put(&mut out, parent.unwrap_or(u32::MAX) as usize);
            put(&mut out, values.len() + 1);
            put_name(&mut out, UUID);
            put_sized(&mut out, |out| {
                rmp_serde::encode::write(out, id)
                    .map_err(|error| Diagnostic::error(error.to_string()))
            })?;
            self.put_values(&mut out, &values)?;
        }
        self.put_resources(&mut out).map(|()| out)
    }

    pub(super) fn read_saved(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::open(bytes, MAGIC)?;
        for row in 0..reader.count(8)? {
            self.parents.push(parent(reader.u32()?));
            let mut id = None;
            for _ in 0..reader.count(6)? {
                match reader.value()? {
                    (name, data) if name == UUID.as_bytes() => {
                        let unreadable = |error| {
                            Diagnostic::error(format!(
                                "cannot read the uuid of entity {row}: {error}"
                            ))
                        };
                        id = rmp_serde::from_slice(data).map_err(unreadable)?;
                    }
                    value => self.read_value(value, Some(row as u32))?,
                }
            }
            self.ids.push(id);
        }
        self.read_resources(reader)
    }
}
