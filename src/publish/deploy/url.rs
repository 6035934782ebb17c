//! Where GitHub Pages serves a branch.

use crate::publish::BaseUrl;

/// The URL that a `CNAME` file asks for.
pub fn of_cname(text: &str) -> Option<BaseUrl> {
    format!("https://{}/", text.split_whitespace().next()?).parse().ok()
}

/// The URL of the Pages of a repository on GitHub, from any spelling of its remote.
pub fn of_remote(remote: &str) -> Option<BaseUrl> {
    let rest = remote.split_once("://").map_or(remote, |(_, rest)| rest);
    let rest = rest.rsplit_once('@').map_or(rest, |(_, rest)| rest);
    let (host, path) = rest.split_once([':', '/'])?;
    let mut names = path.trim_end_matches('/').trim_end_matches(".git").rsplit('/');
    let (repository, owner) = (names.next()?, names.next()?.to_lowercase());
    let is_github =
        ["github.com", "www.github.com", "ssh.github.com"].contains(&&*host.to_lowercase());
    let host = is_github.then(|| format!("{owner}.github.io"))?;
    let path = if repository.eq_ignore_ascii_case(&host) { "" } else { repository };
    format!("https://{host}/{path}").parse().ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_spelling_of_a_remote_gives_its_pages() {
        let url = |remote| super::of_remote(remote).map(|url| url.join(""));
        for remote in [
            "https://github.com/Ann/Bees",
            "https://ann:token@github.com/Ann/Bees.git/",
            "git@github.com:Ann/Bees.git",
            "ssh://git@ssh.github.com:443/Ann/Bees.git",
        ] {
            assert_eq!(url(remote).unwrap(), "https://ann.github.io/Bees/");
        }
        assert_eq!(url("git@github.com:Ann/ann.github.io").unwrap(), "https://ann.github.io/");
        assert_eq!(url("https://example.org/github.com/ann/bees"), None);
        assert_eq!(url("../bees.git"), None);
    }
}
