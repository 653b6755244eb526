//! Finds the part that a place asks for.

use crate::{
    catalog::{PartCatalog, PartInfo},
    diagnostic::{Diagnostic, Fault, Result},
    doc::{Id, PlaceSpec},
};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Part(Id),
    Variant(Id),
}

impl Choice {
    pub fn of(spec: &PlaceSpec) -> Option<Self> {
        spec.part.clone().map(Self::Part).or_else(|| spec.variant.clone().map(Self::Variant))
    }

    pub fn name(&self) -> &Id {
        let (Self::Part(name) | Self::Variant(name)) = self;
        name
    }

    /// `slot` is what the place accepts. Unless it `must_fit`, a part that is named by its id may have any.
    pub fn find<'a>(
        &self,
        catalog: &'a PartCatalog,
        place: &str,
        slot: &str,
        must_fit: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<&'a Arc<PartInfo>> {
        let variants = || catalog.index.slots.get(slot).into_iter().flat_map(|table| table.names());
        let misfit = |part: &PartInfo| {
            let message = format!(
                "part `{}` is for the slot `{}`, and `{place}` accepts `{slot}`",
                part.id(),
                part.slot().unwrap_or_default()
            );
            self.name().error(message).of_kind(Fault::DoesNotFit).suggest("", variants())
        };
        let found = match self {
            Self::Part(id) => match catalog.parts.find(id, warnings) {
                Some((_, part)) if must_fit && part.slot().is_some_and(|own| own != slot) => {
                    Err(misfit(part))
                }
                Some((_, part)) => Ok(part),
                None => Err(id
                    .error(format!("`{place}` asks for the part `{id}`, but no part has that id"))
                    .of_kind(Fault::UnknownPart)
                    .suggest(id, catalog.parts.names())),
            },
            Self::Variant(name) => catalog
                .index
                .slots
                .get(slot)
                .and_then(|table| table.find(name, warnings))
                .map(|(_, part)| part)
                .ok_or_else(|| {
                    let message = name
                        .error(format!(
                            "`{place}` asks for `{name}`, but no {slot} part has that name"
                        ))
                        .of_kind(Fault::UnknownPart);
                    match catalog.part(name) {
                        Some(part) if part.slot().is_none_or(|own| own == slot) => {
                            message.help(format!("that is a part's id: write `part: {name}`"))
                        }
                        Some(part) => misfit(part),
                        None if variants().next().is_none() => Diagnostic {
                            message: format!(
                                "`{place}` asks for `{name}`, but no part has the slot `{slot}`"
                            ),
                            ..message
                        }
                        .suggest(slot, catalog.index.slots.keys()),
                        None => message.suggest(name, variants()),
                    }
                }),
        };
        found.map_err(|fault| match fault.fault {
            Fault::UnknownPart => catalog.explain_missing(self.name(), fault),
            _ => fault,
        })
    }
}
