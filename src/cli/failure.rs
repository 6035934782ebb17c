//! How a command ends badly, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use super::output::{note, print_for_programs};
use crate::catalog::Refusal;
use crate::diagnostic::Error;

pub enum Failure {
    /// A message that is still to be printed.
    Refused(Refusal),
    /// Something is false or broken in the input, and the command has said what.
    Input,
    /// A call was wrong or a file unreadable, and the command has said which.
    Call,
    /// The reader of standard output has all that it wants.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Refused(refusal) => {
                if !print_for_programs(&[refusal.clone().into()]) {
                    note(format_args!("error: {refusal}"));
                }
                if refusal.wrong_call { 2 } else { 1 }
            }
            Self::Input => 1,
            Self::Call => 2,
            Self::ClosedPipe => 0,
        })
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => Self::Refused(refusal),
            Error::Diagnostics(diagnostics) => {
                if !print_for_programs(&diagnostics) {
                    note(Error::Diagnostics(diagnostics));
                }
                Self::Input
            }
        }
    }
}

/// For errors on standard output. An error on a named file must name it, and so is a [`Refusal`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Refusal::call(format!("cannot write the output: {error}")).into(),
        }
    }
}
