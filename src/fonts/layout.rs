//! A cut's substitutions (GSUB) and kerning (GPOS).
//!
//! Scripts, features and lookups keep their numbers, and what is not wanted is left empty. Only the
//! kinds of lookup that our fonts have are known; any other stops the build.

use std::collections::BTreeSet;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable as Substitution};
use ttf_parser::opentype_layout::{ChainedContextLookup, Coverage, LanguageSystem, LayoutTable};
use ttf_parser::{GlyphId, Tag};

use super::table::{Glyphs, Table};

/// Which of a font's features a cut keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Features {
    /// Those that a browser applies unasked, and the figures of tables.
    Usual,
    /// Also small capitals, and the other styles of figures.
    Full,
}

/// What a glyph becomes, if these others follow it.
struct Rule {
    following: Vec<GlyphId>,
    outputs: Vec<GlyphId>,
}

/// The lookups of these features.
pub fn wanted(table: LayoutTable, features: Features) -> BTreeSet<u16> {
    let is_wanted = |tag: Tag| match &tag.to_bytes() {
        b"ccmp" | b"locl" | b"liga" | b"calt" | b"kern" | b"ssty" | b"dtls" | b"lnum" | b"tnum" => {
            true
        }
        b"smcp" | b"c2sc" | b"onum" | b"pnum" | b"zero" => features == Features::Full,
        _ => false,
    };
    let features = table.features.into_iter().filter(|feature| is_wanted(feature.tag));
    features.flat_map(|feature| feature.lookup_indices).collect()
}

/// Adds the glyphs that the `lookups` can make of these, and the lookups that they call.
pub fn reach(table: LayoutTable, glyphs: &mut BTreeSet<GlyphId>, lookups: &mut BTreeSet<u16>) {
    for subtable in lookups.clone().into_iter().flat_map(|lookup| substitutions(table, lookup)) {
        if let Some(context) = Context::of(&subtable) {
            let is_met = |place: &Coverage| glyphs.iter().any(|&glyph| place.contains(glyph));
            if context.places.iter().flatten().all(is_met) {
                lookups.extend(context.calls.iter().map(|[_, lookup]| lookup));
            }
            continue;
        }
        let rules = glyphs.iter().filter_map(|&glyph| rules(&subtable, glyph)).flatten();
        let met = rules.filter(|rule| rule.following.iter().all(|glyph| glyphs.contains(glyph)));
        glyphs.extend(met.flat_map(|rule| rule.outputs).collect::<Vec<_>>());
    }
}

pub fn gsub(table: LayoutTable, lookups: &BTreeSet<u16>, glyphs: &Glyphs) -> Table {
    with_lookups(table, lookups, |lookup| {
        let cuts =
            substitutions(table, lookup).filter_map(|subtable| substitution(&subtable, glyphs));
        let (kinds, subtables): (Vec<u16>, _) = cuts.unzip();
        Some((*kinds.first()?, subtables))
    })
}

pub fn gpos(table: LayoutTable, glyphs: &Glyphs) -> Table {
    with_lookups(table, &wanted(table, Features::Usual), |lookup| {
        let pairs =
            table.lookups.get(lookup)?.subtables.into_iter().map(|subtable| match subtable {
                PositioningSubtable::Pair(pairs) => pairs,
                _ => panic!("lookup {lookup} does not kern pairs"),
            });
        Some((2, vec![kerning(&pairs.collect::<Vec<_>>(), glyphs)]))
    })
}

/// `cut` gives a lookup's kind and its subtables.
fn with_lookups(
    table: LayoutTable,
    wanted: &BTreeSet<u16>,
    cut: impl Fn(u16) -> Option<(u16, Vec<Table>)>,
) -> Table {
    let language = |system: LanguageSystem| {
        let features: Vec<u16> = system.feature_indices.into_iter().collect();
        Table::of([0, system.required_feature.unwrap_or(u16::MAX)]).counted(&features)
    };
    let scripts = table.scripts.into_iter().map(|script| {
        let languages = script.languages.into_iter().map(|system| (system.tag, language(system)));
        let default = Table::default().link(script.default_language.map(language));
        (script.tag, default.records(languages.collect()))
    });
    let features = table.features.into_iter().map(|feature| {
        let lookups = feature.lookup_indices.into_iter().filter(|index| wanted.contains(index));
        (feature.tag, Table::of([0]).counted(&lookups.collect::<Vec<_>>()))
    });
    let lookups = (0..table.lookups.len()).map(|lookup| {
        let kept = Some(lookup).filter(|index| wanted.contains(index)).and_then(&cut);
        let (kind, subtables) = kept.unwrap_or((1, Vec::new()));
        Table::of([kind, 0]).links(subtables)
    });
    Table::of([1, 0])
        .link(Table::default().records(scripts.collect()))
        .link(Table::default().records(features.collect()))
        .link(Table::default().links(lookups.collect()))
}

fn substitutions(table: LayoutTable<'_>, lookup: u16) -> impl Iterator<Item = Substitution<'_>> {
    table.lookups.get(lookup).into_iter().flat_map(|lookup| lookup.subtables.into_iter())
}

fn rules(subtable: &Substitution, glyph: GlyphId) -> Option<Vec<Rule>> {
    let index = subtable.coverage().get(glyph)?;
    let outputs = match subtable {
        Substitution::Single(SingleSubstitution::Format1 { delta, .. }) => {
            vec![GlyphId(glyph.0.wrapping_add_signed(*delta))]
        }
        Substitution::Single(SingleSubstitution::Format2 { substitutes, .. }) => {
            vec![substitutes.get(index)?]
        }
        Substitution::Multiple(table) => {
            table.sequences.get(index)?.substitutes.into_iter().collect()
        }
        Substitution::Alternate(table) => {
            table.alternate_sets.get(index)?.alternates.into_iter().collect()
        }
        Substitution::Ligature(table) => {
            let rules = table.ligature_sets.get(index)?.into_iter().map(|ligature| Rule {
                following: ligature.components.into_iter().collect(),
                outputs: vec![ligature.glyph],
            });
            return Some(rules.collect());
        }
        other => panic!("{other:?} cannot be cut"),
    };
    Some(vec![Rule { following: Vec::new(), outputs }])
}

/// A subtable and its kind, unless it could never apply.
fn substitution(subtable: &Substitution, glyphs: &Glyphs) -> Option<(u16, Table)> {
    if let Some(context) = Context::of(subtable) {
        return Some((6, context.cut(glyphs)?));
    }
    let numbers = |old: &[GlyphId]| -> Option<Vec<u16>> {
        old.iter().map(|&glyph| glyphs.number(glyph)).collect()
    };
    let (coverage, sets) = glyphs.covering(|glyph| {
        let renumbered = |rule: Rule| numbers(&rule.following).zip(numbers(&rule.outputs));
        let set: Vec<_> = rules(subtable, glyph)?.into_iter().filter_map(renumbered).collect();
        (!set.is_empty()).then_some(set)
    });
    sets.first()?;
    let outputs = sets.iter().map(|set| &set[0].1);
    let sequences = || outputs.clone().map(|output| Table::default().counted(output)).collect();
    let ligature = |(following, outputs): &(Vec<u16>, Vec<u16>)| {
        Table::of([outputs[0], following.len() as u16 + 1]).words(following.clone())
    };
    let opening = |format| Table::of([format]).link(coverage.clone());
    Some(match subtable {
        Substitution::Single(_) => {
            (1, opening(2).counted(&outputs.map(|output| output[0]).collect::<Vec<_>>()))
        }
        Substitution::Multiple(_) => (2, opening(1).links(sequences())),
        Substitution::Alternate(_) => (3, opening(1).links(sequences())),
        _ => {
            let set = |set: &Vec<_>| Table::default().links(set.iter().map(ligature).collect());
            (4, opening(1).links(sets.iter().map(set).collect()))
        }
    })
}

/// Lookups that are called only among certain glyphs.
struct Context<'a> {
    /// What may stand at each place before, within and after the stretch that is changed.
    places: [Vec<Coverage<'a>>; 3],
    /// A place within it, and a lookup.
    calls: Vec<[u16; 2]>,
}

impl<'a> Context<'a> {
    fn of(subtable: &Substitution<'a>) -> Option<Self> {
        let Substitution::ChainContext(ChainedContextLookup::Format3 {
            coverage,
            backtrack_coverages: before,
            input_coverages: within,
            lookahead_coverages: after,
            lookups,
        }) = *subtable
        else {
            return None;
        };
        let mut places = [before, within, after].map(|list| list.into_iter().collect::<Vec<_>>());
        places[1].insert(0, coverage);
        let calls = lookups.into_iter().map(|call| [call.sequence_index, call.lookup_list_index]);
        Some(Self { places, calls: calls.collect() })
    }

    fn cut(&self, glyphs: &Glyphs) -> Option<Table> {
        let coverage = |place: &Coverage| {
            let (coverage, found) = glyphs.covering(|glyph| place.get(glyph));
            (!found.is_empty()).then_some(coverage)
        };
        let table = self.places.iter().try_fold(Table::of([3]), |table, places| {
            Some(table.links(places.iter().map(coverage).collect::<Option<_>>()?))
        })?;
        Some(table.words([self.calls.len() as u16]).words(self.calls.concat()))
    }
}

/// Every pair's kerning is looked up, and glyphs that kern alike make a class.
fn kerning(subtables: &[PairAdjustment], glyphs: &Glyphs) -> Table {
    let row = |&first: &GlyphId| {
        let covering = subtables
            .iter()
            .filter_map(|subtable| Some((subtable, subtable.coverage().get(first)?)));
        let covering: Vec<_> = covering.collect();
        let kern = |&second: &GlyphId| {
            let values = covering.iter().find_map(|(subtable, index)| match subtable {
                PairAdjustment::Format1 { sets, .. } => sets.get(*index)?.get(second),
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(first), classes.1.get(second)))
                }
            });
            values.map_or(0, |(value, _)| value.x_advance as u16)
        };
        glyphs.0.iter().map(kern).collect()
    };
    let (firsts, rows) = classify(glyphs.0.iter().map(row));
    let column = |second: usize| rows.iter().map(|row| row[second]).collect();
    let (seconds, columns) = classify((0..glyphs.0.len()).map(column));
    const X_ADVANCE: u16 = 4;
    Table::of([2])
        .link(glyphs.covering(Some).0)
        .words([X_ADVANCE, 0])
        .link(Glyphs::classes(&firsts))
        .link(Glyphs::classes(&seconds))
        .words([rows.len() as u16, columns.len() as u16])
        .words((0..rows.len()).flat_map(|row| columns.iter().map(move |column| column[row])))
}

/// The class of each line, and one line of each class.
fn classify(lines: impl Iterator<Item = Vec<u16>>) -> (Vec<u16>, Vec<Vec<u16>>) {
    let mut distinct = Vec::new();
    let class = |line| {
        distinct.iter().position(|other| *other == line).unwrap_or_else(|| {
            distinct.push(line);
            distinct.len() - 1
        }) as u16
    };
    (lines.map(class).collect(), distinct)
}
