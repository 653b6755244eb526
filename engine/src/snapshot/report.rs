//! One HTML file, with its pictures inside it.

use super::{Outcome, Verdict};
use crate::{
    diagnostic::Result,
    picture::Picture,
    source::{FileKind, write_output},
};
use base64::Engine;
use html_escape::encode_safe;

const STYLE: &str = "body{font:16px sans-serif;margin:2em;color:#3a2027}h2{margin-bottom:0}figure{display:inline-block;margin:0 1em 1em 0;max-width:30%}\
img{max-width:100%;border:1px solid #ccc;background:repeating-conic-gradient(#eee 0 25%,#fff 0 50%) 0 0/16px 16px}pre{color:#b0231b;white-space:pre-wrap}";

fn figure((caption, picture): (&str, &Picture)) -> Result<String> {
    let data = base64::engine::general_purpose::STANDARD.encode(picture.to_png()?);
    Ok(format!(
        "<figure><figcaption>{caption}</figcaption><img alt=\"{caption}\" src=\"data:image/png;base64,{data}\"></figure>"
    ))
}

pub(super) fn write(outcome: &Outcome) -> Result<()> {
    let (mut failed, mut passed) = (Vec::new(), Vec::new());
    for (name, verdict) in &outcome.cases {
        let pictures = match verdict {
            Verdict::New(actual) => vec![("Actual", actual)],
            Verdict::Different { expected, actual, difference } => vec![
                ("Expected", expected),
                ("Actual", actual),
                ("Difference", &difference.picture),
            ],
            _ => Vec::new(),
        };
        let (name, figures) =
            (encode_safe(name), pictures.into_iter().map(figure).collect::<Result<String>>()?);
        match verdict.fault() {
            Some(fault) => {
                failed.push(format!("<h2>{name}</h2><pre>{}</pre>{figures}\n", encode_safe(&fault)))
            }
            None => passed.push(format!(
                "<li>{name}{}</li>\n",
                if matches!(verdict, Verdict::Blessed) { " (blessed)" } else { "" }
            )),
        }
    }
    let title = format!("{} of {} snapshots pass", passed.len(), outcome.cases.len());
    let page = format!(
        "<!doctype html>\n<meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1>\n{}<ul>\n{}</ul>\n",
        failed.concat(),
        passed.concat()
    );
    write_output(&outcome.report, FileKind::SnapshotReport, page.as_bytes())
}
