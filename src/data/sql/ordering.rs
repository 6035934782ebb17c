//! `ORDER BY` and windows: values are sorted as their type says, and missing ones come last.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use itertools::Itertools;
use rusqlite::types::ValueRef;

use super::compiler::{Compiler, Fragment, Outcome, Splices};
use super::scope::{Field, KeyTerm};
use super::select::Output;
use super::token::identifier;
use super::tree::{Expression, Form, Select, WindowFrame, same_name};
use crate::data::table::{Kind, Use, date, text_of};

/// With a `LIMIT`, the order picks rows. Text after the first term only breaks ties.
fn purpose(select: &Select, term: &Expression, value: &Fragment) -> Use {
    let breaks_ties = value.r#type.kind == Kind::Text && !std::ptr::eq(term, &select.order[0]);
    if select.limit.is_empty() || breaks_ties { Use::Sort } else { Use::Rank }
}

impl<'a> Compiler<'a, '_> {
    /// Makes SQLite's order of a value the right one. Words sort after numbers, which hides nothing
    /// unless the order then picks rows, as it does for [`Use::Rank`].
    pub fn orderable(&mut self, value: &mut Fragment, purpose: Use) -> Outcome {
        value.r#type.check(purpose)?;
        if value.r#type.has_huge {
            self.wrap(value, |site, call| match call.get_raw(0) {
                huge @ ValueRef::Blob(_) => Err(site.reject_huge(huge)),
                _ => Ok(call.get_arg(0)),
            })?;
        }
        if purpose == Use::Rank && value.r#type.kind == Kind::Unknown {
            let seen = AtomicU8::new(0);
            self.wrap(value, move |site, call| {
                let class = match call.get_raw(0) {
                    ValueRef::Null => 0,
                    ValueRef::Text(_) => 1,
                    _ => 2,
                };
                match seen.fetch_or(class, Relaxed) | class {
                    3 => Err(site.stop("this ranks numbers and texts together", None)),
                    _ => Ok(call.get_arg(0)),
                }
            })?;
        }
        if purpose == Use::Rank { self.without_words(value) } else { Ok(()) }
    }

    /// The SQL that replaces the core of a `term`, whose value is given. `unchanged` stands there if
    /// the value needs nothing done to it.
    fn sort_key(
        &mut self,
        term: &Expression,
        mut value: Fragment,
        purpose: Use,
        unchanged: Option<String>,
    ) -> Outcome<Splices> {
        let before = value.sql.clone();
        value.r#type.is_collated |= term.is_collated();
        value.span = term.term().span.clone();
        self.orderable(&mut value, purpose)?;
        if value.r#type.is_approximate {
            self.denoise(&mut value)?;
        }
        let sql = unchanged.filter(|_| value.sql == before).unwrap_or(value.sql);
        let mut splices = vec![(value.span, sql)];
        // Or else the least of anything would be a row that lacks it.
        if matches!(term.form, Form::Sorted { missing_first: true }) {
            splices.push((term.span.end..term.span.end, "nulls last".into()));
        }
        Ok(splices)
    }

    /// A term of a window's or an aggregate's `ORDER BY`.
    pub fn sorted(&mut self, term: &'a Expression, in_days: bool) -> Outcome<Fragment> {
        let mut value = self.expression(term.term())?;
        let kind = value.r#type.kind;
        if in_days && kind == Kind::Date {
            self.wrap(&mut value, |site, call| match call.get_raw(0) {
                ValueRef::Null => Ok(None),
                text => match date::read(&text_of(text)) {
                    Ok(Some(moment)) => Ok(Some(date::seconds(moment) / 86_400.0)),
                    _ => Err(site.reject_word(text, "a date")),
                },
            })?;
            value.r#type = Kind::Number.into();
        }
        let splices = self.sort_key(term, value, Use::Rank, None)?;
        Ok(Fragment::new(self.spliced(&term.span, splices)?, kind, &term.span))
    }

    /// The position of the output that a term names, by its number or its name.
    fn named_output(&self, term: &Expression, outputs: &[Output]) -> Outcome<Option<usize>> {
        match (term.ordinal(), &term.term().form) {
            (Some(number), _) if (1..=outputs.len()).contains(&number) => Ok(Some(number - 1)),
            (Some(number), _) => self.refuse(
                &term.span,
                format!("the query selects no column number {number}"),
                format!("a column of that name is written \"{number}\""),
            ),
            (_, Form::Column { table: None, name }) => {
                Ok(outputs.iter().position(|output| same_name(&output.field.name, name)))
            }
            (_, Form::Text(text)) => self.refuse(
                &term.span,
                "this sorts by a constant text, which has no effect",
                format!("a column is written {}", identifier(text)),
            ),
            _ => Ok(None),
        }
    }

    pub fn order(
        &mut self,
        select: &'a Select,
        outputs: &[Output],
        splices: &mut Splices,
    ) -> Outcome {
        for term in &select.order {
            let named = self.named_output(term, outputs)?;
            let value = match named {
                Some(at) => self.typed_output(&outputs[at])?,
                None => self.expression(term.term())?,
            };
            let (purpose, position) =
                (purpose(select, term, &value), named.map(|at| (at + 1).to_string()));
            splices.extend(self.sort_key(term, value, purpose, position)?);
        }
        Ok(())
    }

    /// SQLite sorts a compound only by its columns as they are. If more is needed, it becomes a subquery.
    pub fn order_compound(
        &mut self,
        select: &Select,
        rows: &[Vec<Output>],
        fields: &[Field],
        splices: &mut Splices,
    ) -> Outcome {
        let mut is_wrapped = false;
        for term in &select.order {
            let is_it = |output: &Output| matches!(output.term, KeyTerm::Computed(item) if self.same(item.term(), term.term()));
            let find = |row: &Vec<Output>| -> Outcome<_> {
                Ok(self.named_output(term, row)?.or_else(|| row.iter().position(is_it)))
            };
            let found = rows.iter().map(find).flatten_ok().next().transpose()?;
            let at = found.ok_or_else(|| {
                self.error(&term.span, "this is not a column of the result")
                    .hint("give its position, or its name")
            })?;
            let value =
                Fragment::new(identifier(&fields[at].name), self.type_of(&fields[at])?, &term.span);
            let (purpose, position) = (purpose(select, term, &value), (at + 1).to_string());
            let key = self.sort_key(term, value, purpose, Some(position.clone()))?;
            is_wrapped |= key[0].1 != position;
            splices.extend(key);
        }
        if is_wrapped {
            let (start, end) =
                (select.cores[0].span.start, select.cores[select.cores.len() - 1].span.end);
            splices.extend([(start..start, "select * from (".into()), (end..end, ")".into())]);
        }
        Ok(())
    }

    /// The named windows that one is based on, after itself.
    pub fn window_chain(&self, window: &'a Expression) -> Vec<&'a Expression> {
        let named = self.scopes.last().map_or(&[][..], |scope| scope.windows);
        let base = |window: &&'a Expression| {
            let Form::Window { base: Some(base), .. } = &window.form else { return None };
            named.iter().find(|(name, _)| same_name(name, base)).map(|(_, window)| window)
        };
        std::iter::successors(Some(window), base).take(named.len() + 1).collect()
    }

    pub fn window(&mut self, window: &'a Expression) -> Outcome<Fragment> {
        let measures =
            matches!(window.form, Form::Window { frame: Some(WindowFrame::Distance), .. });
        // Another window may add such a frame to a named one.
        let is_named = self.scope().windows.iter().any(|(_, named)| std::ptr::eq(named, window));
        let mut splices = Splices::new();
        for part in &window.parts {
            let typed = match part.form {
                Form::Sorted { .. } => self.sorted(part, measures || is_named)?,
                _ => self
                    .expression(part)
                    .and_then(|key| self.check_groups(&key.r#type).map(|()| key))?,
            };
            splices.push(typed.splice());
        }
        let terms = self.window_chain(window).into_iter().flat_map(|window| &window.parts);
        for term in terms.filter(|term| measures && matches!(term.form, Form::Sorted { .. })) {
            let kind = self.expression(term.term())?.r#type.kind;
            if matches!(kind, Kind::Text | Kind::Version | Kind::Unknown) {
                let message =
                    format!("`range` measures a distance, but this sorts by {}", kind.noun());
                return self.refuse(
                    &term.span,
                    message,
                    "count rows with `rows`, or sort by a number or a date",
                );
            }
        }
        Ok(Fragment::new(self.spliced(&window.span, splices)?, Kind::Null, &window.span))
    }
}
