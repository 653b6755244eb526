//! Reading and writing the binary forms' numbers, which are little-endian.

use super::{Scene, check_version};
use crate::diagnostic::{Diagnostic, Result};

pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    /// Reads the magic and the version.
    pub fn open(bytes: &'a [u8], magic: &str) -> Result<Self> {
        let mut reader = Self { rest: bytes };
        if !bytes.starts_with(magic.as_bytes()) {
            let message = Diagnostic::error(format!(
                "this file does not start with the magic `{magic}`, so it is not a scene of this form"
            ));
            return Err(
                message.help("a saved world ends in .vscn, and a cooked scene in .scene.bin")
            );
        }
        reader.take(magic.len())?;
        check_version(reader.u32()?).map_err(Diagnostic::error)?;
        Ok(reader)
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| {
            Diagnostic::error("this file is truncated: it ends in the middle of its data")
        })
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| bytes.as_chunks().0[0])
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    #[inline]
    pub fn name(&mut self) -> Result<&'a [u8]> {
        self.array().map(u16::from_le_bytes).and_then(|length| self.take(length.into()))
    }

    #[inline]
    pub fn sized(&mut self) -> Result<&'a [u8]> {
        self.u32().and_then(|length| self.take(length as usize))
    }

    /// A name, and its data.
    #[inline]
    pub fn value(&mut self) -> Result<(&'a [u8], &'a [u8])> {
        Ok((self.name()?, self.sized()?))
    }

    /// Refuses a count of things of at least this size that the rest could not hold.
    #[inline]
    pub fn could_hold(&self, count: u32, least_bytes: usize) -> Result<usize> {
        match (count as usize).saturating_mul(least_bytes) <= self.rest.len() {
            true => Ok(count as usize),
            false => Err(Diagnostic::error(format!(
                "a count of {count} is more than this file could hold: it is truncated or damaged"
            ))),
        }
    }

    pub fn count(&mut self, least_bytes: usize) -> Result<usize> {
        self.u32().and_then(|count| self.could_hold(count, least_bytes))
    }

    pub fn end(&self) -> Result<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(Diagnostic::error("this file goes on past the end of its scene"))
        }
    }
}

pub(super) fn put(out: &mut Vec<u8>, number: usize) {
    out.extend((number as u32).to_le_bytes());
}

pub(super) fn put_name(out: &mut Vec<u8>, name: &str) {
    out.extend((name.len() as u16).to_le_bytes());
    out.extend(name.as_bytes());
}

/// Writes what `write` does, behind its length.
pub(super) fn put_sized(
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = out.len();
    put(out, 0);
    write(out)?;
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

/// -1 is none.
pub(super) fn parent(bits: u32) -> Option<u32> {
    Some(bits).filter(|bits| *bits != u32::MAX)
}

impl Scene {
    /// Each value behind its name and its length, as MessagePack.
    pub(super) fn put_values(&self, out: &mut Vec<u8>, values: &[(u32, u32)]) -> Result<()> {
        values.iter().try_for_each(|(kind, index)| {
            put_name(out, &self.registry.kinds()[*kind as usize].name);
            put_sized(out, |out| self.columns[*kind as usize].pack(*index as usize, out))
        })
    }

    #[inline]
    pub(super) fn unpack(&mut self, kind: usize, row: u32, data: &[u8]) -> Result<()> {
        self.columns[kind].unpack(row, data).map_err(|fault| Diagnostic {
            message: format!(
                "cannot read `{}` of entity {row}: {}",
                self.registry.kinds()[kind].name,
                fault.message
            ),
            ..fault
        })
    }

    #[inline]
    pub(super) fn read_value(
        &mut self,
        (name, data): (&[u8], &[u8]),
        row: Option<u32>,
    ) -> Result<()> {
        let kind = self.registry.find(name, row.is_none())?;
        if self.columns[kind].rows().last() == Some(&row.unwrap_or(0)) {
            return Err(Diagnostic::error(format!(
                "`{}` is given twice",
                self.registry.kinds()[kind].name
            )));
        }
        self.unpack(kind, row.unwrap_or(0), data)
    }

    /// Both forms end with these.
    pub(super) fn put_resources(&self, out: &mut Vec<u8>) -> Result<()> {
        put(out, self.resources().len());
        self.put_values(out, &self.resources())
    }

    pub(super) fn read_resources(&mut self, mut reader: Reader) -> Result<()> {
        (0..reader.count(6)?).try_for_each(|_| self.read_value(reader.value()?, None))?;
        reader.end()
    }
}
