//! TeX as a sequence of tokens.

/// Commands, parameters, comments and single characters. A command made of letters swallows the
/// spaces that follow it.
pub fn tokens(mut tex: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut characters = tex.chars();
        let length = match (characters.next()?, characters.next()) {
            ('\\', Some('a'..='z' | 'A'..='Z')) => {
                tex.len() - tex[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic()).len()
            }
            ('\\', Some(next)) | ('#', Some(next @ '1'..='9')) => 1 + next.len_utf8(),
            ('%', _) => tex.find('\n').map_or(tex.len(), |end| end + 1),
            (first, _) => first.len_utf8(),
        };
        let (token, rest) = tex.split_at(length);
        tex = if is_word(token) { rest.trim_start() } else { rest };
        Some(token)
    })
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with('\\') && token.ends_with(|c: char| c.is_ascii_alphabetic())
}

pub(super) fn is_blank(token: &str) -> bool {
    token.starts_with(|c: char| c.is_whitespace() || c == '%')
}

/// Whether a space-separated list contains this word.
pub fn among(list: &str, word: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_edge = |at: usize| list.get(at).is_none_or(u8::is_ascii_whitespace);
    let is_at = |at: usize| {
        is_edge(at.wrapping_sub(1)) && is_edge(at + word.len()) && list[at..].starts_with(word)
    };
    word.first().is_some_and(|&first| memchr::memchr_iter(first, list).any(is_at))
        && !word.contains(&b' ')
}
