//! Printers. Each takes the resolved tree, looks nothing up, and cannot fail.

mod columns;
pub mod html;
pub mod latex;
pub mod pandoc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::document::{Content, Node};

/// A file's bytes as a `data:` URL. Its name gives the media type.
pub fn data_url(name: &str, bytes: &[u8]) -> String {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    format!("data:{kind};base64,{}", STANDARD.encode(bytes))
}

/// If `nodes` start with an element of raw HTML that has one of these names, such as `sup`: which
/// name it has, and the nodes between its tags.
fn element<'a>(nodes: &'a [Node], names: &[&str]) -> Option<(usize, &'a [Node])> {
    fn tag(node: &Node) -> Option<&str> {
        let Content::Html(html) = &node.content else { return None };
        let is_alone = html.raw.html.matches('<').count() == 1 && html.raw.ids.is_empty();
        html.raw.html.strip_prefix('<')?.split([' ', '>']).next().filter(|_| is_alone)
    }
    let name = tag(nodes.first()?)?;
    let found = names.iter().position(|known| *known == name)?;
    let closes = |node: &Node| tag(node).and_then(|tag| tag.strip_prefix('/')) == Some(name);
    let end = nodes.iter().take(100).take_while(|node| !node.is_block()).position(closes)?;
    Some((found, &nodes[1..end]))
}
