//! Data goes to standard output, and messages to standard error.

use inkfolk::{Diagnostic, Result};
use std::io::{self, Write};

pub fn tell(messages: impl IntoIterator<Item = Diagnostic>) {
    for message in messages {
        // With nowhere to say it, there is nothing more to do.
        let _ = writeln!(io::stderr(), "{message}");
    }
}

pub fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn bad_usage(message: &str) -> ! {
    <crate::Arguments as clap::CommandFactory>::command()
        .error(clap::error::ErrorKind::ArgumentConflict, message)
        .exit()
}

/// A reader that has had enough, as `head` does, is no fault.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
