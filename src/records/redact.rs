//! A record as it is published: without passwords, and without the paths of the author's machine.

use itertools::Itertools;

use super::{Record, lies_in};
use crate::files::{address, shell_word};

const HIDDEN: &str = "…";
/// What follows an option or a header with one of these in its name is a secret.
const SECRETS: [&str; 9] =
    ["pass", "pw", "secret", "token", "key", "auth", "bearer", "cred", "cookie"];
/// The fewest letters and digits in a row that are taken for a key.
const SHORTEST_KEY: usize = 20;

impl Record {
    /// Its command, with the value of each `NAME=value` hidden, and each outside path cut to its last part.
    pub fn public_command(&self) -> String {
        let mut words = self.command.iter().enumerate().map(|(at, word)| {
            let before = &self.command[..at];
            shell_word(&match before.last() {
                Some(flag) if is_script_flag(flag) => self.script(word),
                last => self.word(last.map_or("", String::as_str), word),
            })
        });
        let command = words.join(" ").replace(&format!("'{HIDDEN}'"), HIDDEN);
        match self.folder.as_str() {
            "" => command,
            folder => format!("cd {} && {command}", shell_word(folder)),
        }
    }

    fn script(&self, script: &str) -> String {
        let (mut public, mut done, mut before) = (String::new(), 0, "");
        for (at, token) in tokens(script) {
            let quote =
                token.chars().next().filter(|c| "'\"".contains(*c) && token[1..].ends_with(*c));
            let hidden = match quote {
                Some(quote) => {
                    format!("{quote}{}{quote}", self.word(before, &token[1..token.len() - 1]))
                }
                None => self.word(before, token),
            };
            public.extend([&script[done..at], &hidden]);
            (done, before) = (at + token.len(), token);
        }
        public + &script[done..]
    }

    fn word(&self, before: &str, word: &str) -> String {
        let name = before.to_ascii_lowercase();
        let is_label = (name.starts_with('-') && !name.contains('=')) || name.ends_with(':');
        let is_secret =
            (is_label || name == "bearer") && SECRETS.iter().any(|secret| name.contains(secret));
        if (is_secret && !word.starts_with('-'))
            || (["-u", "--user"].contains(&before) && word.contains(':'))
            || (["-p", "-P"].contains(&before) && !word.starts_with('-') && !self.has_path(word))
        {
            return HIDDEN.into();
        }
        // `mysql -pSECRET`
        if let Some((option @ ("-p" | "-P"), value)) = word.split_at_checked(2)
            && value.len() > 2
        {
            return format!("{option}{HIDDEN}");
        }
        if let Some((scheme, rest)) = word.split_once("://")
            && let Some((login, host)) = rest.rsplit_once('@')
            && login != HIDDEN
        {
            return self.word("", &format!("{scheme}://{HIDDEN}@{host}"));
        }
        match word.split_once('=') {
            Some((name, value)) if is_setting(name, value) => {
                return format!("{}={HIDDEN}", self.word("", name));
            }
            _ if word.contains("://") => return without_keys(word),
            _ => {}
        }
        // `me:secret@host`, or Oracle's `me/secret@host`
        if let Some((login, host)) = word.rsplit_once('@')
            && login.contains([':', '/'])
            && !word.contains(' ')
            && !self.has_path(word)
            && !is_outside(word)
        {
            return format!("{HIDDEN}@{}", self.word("", host));
        }
        let is_drive = word.as_bytes().get(1) == Some(&b':');
        let is_remote = word.split_once(':').is_some_and(|(_, path)| path.starts_with(['/', '~']));
        match word {
            _ if word.starts_with("/dev/") => word.into(),
            _ if !is_drive && is_remote && !word.contains(' ') => last_part(word),
            _ if is_outside(word) && !word.starts_with("../") => last_part(word),
            _ if word.contains("../") && address::join(&self.folder, word).is_none() => {
                last_part(word)
            }
            _ if word.contains(' ') => self.script(word),
            _ if self.has_path(word) => word.into(),
            _ => without_keys(word),
        }
    }

    /// Whether a word names an input or an output, or a folder that contains one.
    fn has_path(&self, word: &str) -> bool {
        let mut paths = self.inputs.keys().chain(self.outputs.keys());
        address::join(&self.folder, word)
            .is_some_and(|named| paths.any(|path| lies_in(path, &named)))
    }
}

/// Hides each part of a word, between slashes or dots, that has a long run of letters and digits.
fn without_keys(word: &str) -> String {
    let is_key =
        |run: &str| run.len() >= SHORTEST_KEY && !run.bytes().all(|byte| byte.is_ascii_lowercase());
    let part = |part: &str| {
        let name = part.trim_end_matches(['/', '.']);
        let has_key = name.split(|c: char| !c.is_ascii_alphanumeric()).any(is_key);
        if has_key { part.replacen(name, HIDDEN, 1) } else { part.to_owned() }
    };
    word.split_inclusive(['/', '.']).map(part).collect()
}

/// `-c`, also among other letters, as in `bash -ec`.
fn is_script_flag(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|letters| {
        letters.len() < 4
            && letters.ends_with('c')
            && letters.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

/// A comparison such as `a==b` or `a<=b` sets nothing.
fn is_setting(name: &str, value: &str) -> bool {
    name.ends_with(|c: char| c.is_alphanumeric() || "_]".contains(c))
        && !value.is_empty()
        && !value.starts_with('=')
}

/// The words of a shell's script with their offsets. They keep their quotation marks.
pub(super) fn tokens(script: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut start, mut quote, mut escaped) = (Vec::new(), 0, None, false);
    for (at, character) in script.char_indices() {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (None | Some('"'), '\\') => escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, _) if character.is_whitespace() || ";&|<>()".contains(character) => {
                tokens.push((start, &script[start..at]));
                start = at + character.len_utf8();
            }
            _ => {}
        }
    }
    tokens.push((start, &script[start..]));
    tokens.retain(|(_, token)| !token.is_empty());
    tokens
}

fn is_outside(path: &str) -> bool {
    let has_drive = path.get(1..3).is_some_and(|start| [":/", ":\\"].contains(&start));
    has_drive
        || (path.len() > 1
            && ["/", "~/", "../", "\\\\"].iter().any(|start| path.starts_with(start)))
}

fn last_part(path: &str) -> String {
    let path = path.trim_end_matches(['/', '\\']);
    format!("{HIDDEN}/{}", path.rsplit(['/', '\\']).next().unwrap_or(path))
}

/// A path of a record, which starts at the root, as it is published.
pub fn public_path(path: &str) -> String {
    if is_outside(path) { last_part(path) } else { path.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_passwords_and_outside_paths_are_hidden() {
        for (words, public) in [
            ("env|PASSWORD=a b|python|a.py", "env 'PASSWORD=…' python a.py"),
            ("fit|--token=x|--seed|3|--password|x", "fit '--token=…' --seed 3 --password …"),
            ("sh|-c|A='x y' B=z ./a /home/me/b.csv>out", "sh -c 'A=… B=… ./a …/b.csv>out'"),
            ("curl|-H|Authorization: Bearer x", "curl -H 'Authorization: … …'"),
            ("curl|https://me:x@host/a?key=x", "curl 'https://…@host/a?key=…'"),
            ("scp|me@host:/home/me/a|../up/b|in/../c", "scp '…/a' '…/b' in/../c"),
            ("mysql|-u|me|-phunter2|-p|db", "mysql -u me '-p…' -p …"),
            ("sshpass|-p|hunter2|get|--pwd|x", "sshpass -p … get --pwd …"),
            ("ftp|me:x@host|me/x@db|https://me:a/b=@host", "ftp '…@host' '…@db' 'https://…@host'"),
            (
                "get|ab_0123456789abcdefghijKL|https://host/0123456789abcdefghijKL/a",
                "get … 'https://host/…/a'",
            ),
            ("awk|$1==2|/dev/null", "awk '$1==2' /dev/null"),
        ] {
            let command = words.split('|').map(String::from).collect();
            let (folder, inputs, outputs) = Default::default();
            assert_eq!(Record { command, folder, inputs, outputs }.public_command(), public);
        }
    }
}
