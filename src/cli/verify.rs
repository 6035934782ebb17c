//! `walecki verify`

use std::io::{self, Write};

use super::{Failure, output};
use crate::catalog::{Files, Refusal};
use crate::check::{Certificate, Established};
use crate::diagnostic::did_you_mean;
use crate::topics::designs;

/// Check a certificate of a design, a Latin square, a colouring or a SAT refutation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki show designs.find shape=P4xP4 -o five.cert.json
  walecki verify five.cert.json
  walecki verify content/certificates/*.json")]
pub struct Arguments {
    /// Certificates in JSON, from any program. All are checked, even if one fails
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for file in &self.files {
            match verify(file) {
                // A closed pipe must not end the run, as a later file may yet be false.
                Ok(verified) => {
                    match writeln!(io::stdout(), "{file}: verified: {}", verified.summary()) {
                        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                            return Err(error.into());
                        }
                        _ => {}
                    }
                }
                Err(refusal) => {
                    output::note(format_args!("error: {refusal}"));
                    outcome = match refusal.wrong_call {
                        true => Err(Failure::Call),
                        false => outcome.and(Err(Failure::Input)),
                    };
                }
            }
        }
        outcome
    }
}

fn verify(file: &str) -> Result<Established, Refusal> {
    if file.ends_with(".lrat") || file.ends_with(".cnf") {
        return Err(Refusal::call("this is not a certificate").in_file(file).hint(
            r#"name it in one: {"format": 3, "kind": "refutation", "cnf": "a.cnf", "proof": "a.lrat"}"#,
        ));
    }
    let files = Files::anywhere();
    let text = files.read(file)?;
    let read = Certificate::read(&text).map_err(Refusal::from);
    let certificate = read.map_err(|refusal| match refusal.in_file(file) {
        refusal if text.contains("\"evidence\"") && !text.contains("\"blocks\"") => refusal
            .hint("this is the JSON of `show`; for a certificate, end the name in .cert.json"),
        refusal => refusal,
    })?;
    let shown = designs::verify(&files, file, &certificate.claim)?;
    warn_of_further_keys(file, &certificate);
    Ok(shown)
}

/// A reader may take `verified` to cover the whole file, so what it does not cover is named.
fn warn_of_further_keys(file: &str, certificate: &Certificate) {
    const LISTED: usize = 8;
    const OURS: [&str; 5] = ["names", "command", "program", "symmetry", "recipe"];
    const CHECKED: [&str; 3] = ["classes", "host", "lambda"];
    let keys = certificate.provenance.keys().filter(|key| !OURS.contains(&key.as_str()));
    for key in keys.take(LISTED) {
        let hint = match CHECKED.contains(&key.as_str()) {
            true => Some("only `\"format\": 2` checks it".into()),
            false => did_you_mean(key, CHECKED),
        };
        let hint = hint.map_or(String::new(), |hint| format!("; {hint}"));
        output::note(format_args!("warning: {file}: the key {key:?} is not checked{hint}"));
    }
}
