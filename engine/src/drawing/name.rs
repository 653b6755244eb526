use std::sync::Arc;

/// What an artist called a shape or a group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// The editor's layer name, or else the id.
    label: Arc<str>,
    id: Arc<str>,
}

impl Name {
    /// From an element's id and its editor's layer name, both without escapes.
    pub fn new(id: &str, label: Option<&str>) -> Self {
        let id: Arc<str> = id.into();
        Self { label: label.map_or_else(|| id.clone(), Arc::from), id }
    }

    /// The name, without the suffix that an editor adds to keep it unique.
    pub fn as_str(&self) -> &str {
        without_suffix(&self.label)
    }

    /// The name as saved, which tells `eye` from `eye-2`.
    pub(crate) fn exact(&self) -> &str {
        &self.label
    }

    /// Whether its layer name or its id is `name`, with or without a suffix.
    pub fn is(&self, name: &str) -> bool {
        [&*self.label, &*self.id].into_iter().any(|own| own == name || without_suffix(own) == name)
    }

    /// The rest of its layer name or its id, if that starts with `prefix`.
    pub(crate) fn after(&self, prefix: &str) -> Option<&str> {
        [&*self.label, &*self.id]
            .into_iter()
            .find_map(|own| own.strip_prefix(prefix))
            .map(without_suffix)
    }

    /// The same as [`Self::after`], but it keeps as much of a suffix as makes a name that `is_known`.
    pub(crate) fn known_after(
        &self,
        prefix: &str,
        is_known: impl Fn(&str) -> bool,
    ) -> Option<&str> {
        let rest =
            [&*self.label, &*self.id].into_iter().find_map(|own| own.strip_prefix(prefix))?;
        let mut forms = std::iter::successors(Some(rest), |name| without_last_suffix(name));
        Some(forms.find(|name| is_known(name)).unwrap_or(without_suffix(rest)))
    }

    /// Whether an editor made it up, as with `path1234` or `Vector 2`.
    pub(crate) fn is_automatic(&self) -> bool {
        const STEMS: [&str; 18] = [
            "",
            "circle",
            "curve",
            "ellipse",
            "g",
            "group",
            "layer",
            "line",
            "path",
            "polygon",
            "polyline",
            "rect",
            "rectangle",
            "shape",
            "svg",
            "use",
            "vector",
            "xmlid",
        ];
        let stem = self
            .label
            .trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '-' | '_' | ' '));
        STEMS.iter().any(|known| stem.eq_ignore_ascii_case(known))
    }
}

/// Illustrator writes `skin_1_`, `skin-2` or `skin_000001…_`; Inkscape `skin-2-5`; Figma `skin_2`.
fn without_suffix(mut name: &str) -> &str {
    while let Some(shorter) = without_last_suffix(name) {
        name = shorter;
    }
    name
}

fn without_last_suffix(name: &str) -> Option<&str> {
    let numbered = name.strip_suffix('_').unwrap_or(name);
    let stem = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.strip_suffix(['-', '_'])
        .filter(|shorter| stem.len() < numbered.len() && !shorter.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editors_suffixes_are_not_part_of_a_name() {
        for id in ["skin", "skin-2", "skin_1_", "skin_2", "skin-2-57", "skin_00000093882_"] {
            assert!(Name::new(id, None).is("skin"), "{id}");
        }
        assert!(!Name::new("skinny", None).is("skin"));
        assert!(Name::new("horn-2", None).is("horn-2"));
    }

    #[test]
    fn a_numbered_joint_keeps_its_number() {
        assert_eq!(Name::new("joint-2", None).after("joint-"), Some("2"));
        assert_eq!(Name::new("circle9", Some("joint-hand-2")).after("joint-"), Some("hand"));
    }
}
