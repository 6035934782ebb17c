//! An error at some bytes of a query.

pub struct Problem {
    pub span: super::Offsets,
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(span: super::Offsets, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.maybe_hint(Some(hint.into()))
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.or(self.hint), ..self }
    }
}
