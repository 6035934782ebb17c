//! Writing without `print!`, which panics when a pipe is closed.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use super::Failure;
use crate::diagnostic::{Diagnostic, MessageFormat};
use crate::output::disk;

static MESSAGE_FORMAT: OnceLock<MessageFormat> = OnceLock::new();

pub fn set_message_format(name: &str) {
    MESSAGE_FORMAT.get_or_init(|| match name {
        "json" => MessageFormat::Json,
        "github" => MessageFormat::Github,
        _ => MessageFormat::Text,
    });
}

/// Writes a result to `file`, whole or not at all, or else to standard output.
pub fn deliver(bytes: &[u8], file: Option<&Path>) -> Result<(), Failure> {
    let Some(file) = file else {
        let mut out = io::stdout().lock();
        return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
    };
    Ok(disk::replace(file, bytes).map_err(disk::unwritable(file))?)
}

/// Prints a line on standard error, if anybody is listening.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints diagnostics in the format that was asked for.
pub fn warn(diagnostics: &[Diagnostic]) {
    if !print_for_programs(diagnostics) {
        let _ = write!(io::stderr(), "{}", MessageFormat::Text.print(diagnostics));
    }
}

/// Prints diagnostics on standard output if a program is to read them, and tells whether it is.
pub fn print_for_programs(diagnostics: &[Diagnostic]) -> bool {
    let format = MESSAGE_FORMAT.get().filter(|format| **format != MessageFormat::Text);
    format.inspect(|format| drop(deliver(format.print(diagnostics).as_bytes(), None))).is_some()
}
