//! A TikZ picture or a similar drawing. The text of its nodes, titles and legends is prose. The audit
//! skips its other numbers, such as coordinates, under a rule.

use super::reader::BlockReader;
use super::token::Cursor;
use crate::claims::Rule;

impl BlockReader<'_> {
    pub fn drawing(&mut self, mut cursor: Cursor) {
        self.apart(|this| {
            this.passage.look.rule = Some(Rule::Drawing);
            // Between `node` and its text, how many brackets are open.
            let mut depth = None;
            while !cursor.0.is_empty() {
                let code = this.passage.text.trim_end();
                let is_label = ["title=", "label=", r"\legend", r"\addlegendentry"]
                    .iter()
                    .any(|key| code.ends_with(key));
                if cursor.peek() == "{"
                    && (is_label || depth.take_if(|depth| *depth == 0).is_some())
                {
                    this.aside(cursor.argument(), false);
                    this.passage.text += "{}";
                } else if !this.claim_or_note(&mut cursor)
                    && let Some(token) = cursor.take()
                {
                    this.passage.push(token.printed(), token.origin());
                    depth = match (depth, token.text()) {
                        (Some(0), ";" | "=" | "/" | "," | ")" | "]") => None,
                        (Some(depth), "(" | "[") => Some(depth + 1),
                        (Some(depth), ")" | "]") => Some(depth - 1),
                        (None, _) if this.passage.text.ends_with("node") => Some(0),
                        _ => depth,
                    };
                }
            }
        });
    }
}
