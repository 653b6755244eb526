//! The `when` of a transition.

use crate::{
    diagnostic::{Fault, Result},
    doc::Id,
};

/// One parameter or trigger against a number. Flags and triggers are 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub input: usize,
    pub number: f32,
    /// Whether it holds below the number, at it, and above it.
    holds: [bool; 3],
}

const UNEQUAL: [bool; 3] = [true, false, true];
const EQUAL: [bool; 3] = [false, true, false];
const OPERATORS: [(&str, [bool; 3]); 6] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("==", EQUAL),
    ("!=", UNEQUAL),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

impl Test {
    pub fn passes(&self, value: f32) -> bool {
        self.holds[usize::from(value >= self.number) + usize::from(value > self.number)]
    }

    /// Whether some values pass all of these.
    pub(super) fn can_all_pass(tests: &[Self]) -> bool {
        tests.iter().all(|test| {
            let rivals = || tests.iter().filter(|other| other.input == test.input);
            let mut edges = rivals()
                .flat_map(|other| [other.number.next_down(), other.number, other.number.next_up()]);
            edges.any(|value| rivals().all(|other| other.passes(value)))
        })
    }
}

/// `inputs` are the names of the parameters and triggers.
pub(super) fn parse(text: &Id, inputs: &[&Id]) -> Result<Vec<Test>> {
    if text.contains(" or ") || text.contains("||") {
        return Err(text
            .error("a condition cannot hold `or`")
            .help("write a transition for each side"));
    }
    let test = |clause: &str| {
        let compared =
            OPERATORS.iter().find_map(|(sign, holds)| Some((clause.split_once(sign)?, *holds)));
        let ((name, value), holds) =
            compared.unwrap_or_else(|| match clause.trim().strip_prefix("not ") {
                Some(name) => ((name, "0"), EQUAL),
                None => ((clause, "0"), UNEQUAL),
            });
        let (name, value) = (name.trim(), value.trim());
        let input = inputs.iter().position(|input| ***input == *name).ok_or_else(|| {
            let message = text
                .error(format!("there is no parameter or trigger `{name}`"))
                .of_kind(Fault::UnknownName);
            if name.contains('=') {
                message.help("compare with `==`")
            } else {
                message.suggest(name, inputs)
            }
        })?;
        let number = value.parse().ok().or(value.parse::<bool>().ok().map(f32::from));
        let number = number.filter(|number: &f32| number.is_finite());
        let number =
            number.ok_or_else(|| text.error(format!("`{value}` is not a number, such as 0.5")))?;
        Ok(Test { input, number, holds })
    };
    Vec::from_iter(text.split_whitespace()).join(" ").split(" and ").map(test).collect()
}
