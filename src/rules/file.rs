//! A rules file as a player wrote it, and how to point at a place in it.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pack::TYPE;
use super::{Origin, Rules};
use crate::error::{Error, Result};
use crate::text;

/// The journal carries its rules, so they cannot be huge.
const MOST_BYTES: usize = 1 << 20;

pub(crate) struct RulesFile {
    /// As the player gave it.
    name: String,
    text: String,
}

/// Something wrong with a set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub at: Spot,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Spot {
    /// Keys and indexes, joined by dots.
    Path(String),
    /// A word in the value at a path, and how often it has come there before. An empty path is the whole file.
    Word { path: String, word: String, nth: usize },
    /// A line of the script, from 1.
    Script(usize),
}

impl Fault {
    pub fn new(path: impl Display, text: impl Display) -> Self {
        Self { at: Spot::Path(path.to_string()), text: text.to_string() }
    }

    /// The error, for when there is no file to quote.
    pub fn into_error(self, rules: &Rules) -> Error {
        match (self.at, &rules.pack) {
            (Spot::Script(line), Some(origin)) => {
                let source =
                    Source { name: &origin.file, text: &rules.script.rhai, skipped: origin.lines_before_script };
                source.error(source.line(line), &self.text)
            }
            _ => Error::input(self.text),
        }
    }
}

impl RulesFile {
    pub fn new(name: impl Display, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::input(format_args!("{name} is over {} MB, too big for rules", MOST_BYTES >> 20)));
        }
        Ok(Self::of_text(name, &text::decode(bytes)))
    }

    /// Any file of the player's, such as phrases, in which to point at faults.
    pub fn of_text(name: impl Display, text: &str) -> Self {
        Self { name: name.to_string(), text: text.replace("\r\n", "\n") }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse(&self) -> Result<Rules> {
        let unreadable = |cause: toml::de::Error| self.source().error(cause.span().unwrap_or(0..0), cause.message());
        let mut document = DeTable::parse(&self.text).map_err(unreadable)?;
        spell_out_shorthand(document.get_mut());
        Rules::deserialize(toml::de::Deserializer::from(document)).map_err(unreadable)
    }

    pub fn origin(&self) -> Origin {
        let file = std::path::Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let from_quotes = &self.text[self.span_of("script.rhai", false).start..];
        // A line break just after the opening quotes is no part of the string.
        let opens_with_break = from_quotes.get(3..).is_some_and(|rest| rest.starts_with('\n'));
        let before = self.text[..self.text.len() - from_quotes.len()].matches('\n').count();
        Origin { file, lines_before_script: (before + usize::from(opens_with_break)) as u32 }
    }

    /// The fault with its file, its line and a marked excerpt.
    pub fn explain(&self, fault: &Fault) -> Error {
        let span = match &fault.at {
            Spot::Path(path) => self.span_of(path, true),
            Spot::Word { path, word, nth } => self.span_of_word(path, word, *nth),
            Spot::Script(line) => self.source().line(line + self.origin().lines_before_script as usize),
        };
        self.source().error(span, &fault.text)
    }

    fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text, skipped: 0 }
    }

    fn span_of_word(&self, path: &str, word: &str, nth: usize) -> Range<usize> {
        // A path that ends in a dot is all that follows the start of that table.
        let value = if path.is_empty() { 0..0 } else { self.span_of(path, false) };
        let end = if path.is_empty() || path.ends_with('.') { self.text.len() } else { value.end };
        let found = text::whole_words(&self.text[value.start..end], word).take(nth + 1).last();
        found.map_or_else(|| self.span_of(path, true), |at| value.start + at..value.start + at + word.len())
    }

    /// Where the value at `path` is, or else the nearest thing that holds it.
    fn span_of(&self, path: &str, one_line: bool) -> Range<usize> {
        let Ok(document) = DeTable::parse(&self.text) else { return 0..0 };
        let root = Spanned::new(0..0, DeValue::Table(document.into_inner()));
        let mut found = &root;
        for step in path.split('.') {
            let indexed = || found.get_ref().get(step.parse::<usize>().ok()?);
            let Some(inner) = found.get_ref().get(step).or_else(indexed) else { break };
            found = inner;
        }
        let Range { start, end } = found.span();
        start..self.text[start..end].find('\n').filter(|_| one_line).map_or(end, |length| start + length)
    }
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
    /// How many lines of the file come before `text`.
    skipped: u32,
}

impl Source<'_> {
    /// The span of a line, without its indent.
    fn line(&self, number: usize) -> Range<usize> {
        let start: usize = self.text.split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
        let line = self.text[start..].lines().next().unwrap_or_default();
        start + line.len() - line.trim_start().len()..start + line.len()
    }

    fn error(&self, span: Range<usize>, message: &str) -> Error {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let first = self.skipped as usize + 1;
        let line = first + self.text[..span.start].matches('\n').count();
        let snippet = Snippet::source(self.text).line_start(first).annotation(AnnotationKind::Primary.span(span));
        let excerpt = Renderer::plain().term_width(110).render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Error::input(format_args!("{}:{line}: {message}", self.name)).with_detail(excerpt)
    }
}

/// A file may say `roll = 6` for `roll = "6"`, give a unit's `type` outside its `traits`, and write its `phrases` as
/// tables in place of text.
fn spell_out_shorthand(document: &mut DeTable) {
    if let Some(phrases) = document.get_mut("phrases").filter(|phrases| phrases.get_ref().is_table())
        && let Ok(table) = toml::Table::deserialize(toml::de::ValueDeserializer::from(phrases.clone()))
    {
        *phrases.get_mut() = DeValue::String(table.to_string().into());
    }
    for row in items_within(document, "charts", "rows") {
        if let Some(roll) = row.get_mut("roll").map(Spanned::get_mut)
            && let DeValue::Integer(number) = roll
        {
            *roll = DeValue::String(number.as_str().to_owned().into());
        }
    }
    for unit in items_within(document, "scenarios", "units") {
        let Some((key, kind)) = unit.remove_entry(TYPE) else { continue };
        let empty = Spanned::new(key.span(), DeValue::Table(DeTable::new()));
        if let DeValue::Table(traits) = unit.entry(Spanned::new(key.span(), "traits".into())).or_insert(empty).get_mut()
        {
            traits.insert(key, kind);
        }
    }
}

/// The tables listed at `section.*.list`.
fn items_within<'a, 'i>(document: &'a mut DeTable<'i>, section: &str, list: &str) -> Vec<&'a mut DeTable<'i>> {
    fn table<'a, 'i>(value: &'a mut Spanned<DeValue<'i>>) -> Option<&'a mut DeTable<'i>> {
        if let DeValue::Table(table) = value.get_mut() { Some(table) } else { None }
    }
    let owners = document.get_mut(section).and_then(table).into_iter().flat_map(|section| section.iter_mut());
    let lists = owners.filter_map(|(_, owner)| match table(owner)?.get_mut(list)?.get_mut() {
        DeValue::Array(items) => Some(items.iter_mut()),
        _ => None,
    });
    lists.flatten().filter_map(table).collect()
}

/// The JSON Schema of a rules file: that of [`Rules`], with the shorthand.
pub(crate) fn schema() -> String {
    let mut schema = schemars::schema_for!(Rules).to_value();
    schema["title"] = json!("wardiary rules");
    schema["description"] = json!("A rule pack for a new game, or house rules for a built-in one.");
    schema["properties"].as_object_mut().map(|properties| properties.remove("pack"));
    schema["$defs"].as_object_mut().map(|definitions| definitions.remove(&*Origin::schema_name()));
    schema["properties"]["phrases"]["type"] = json!(["object", "string"]);
    schema["$defs"]["Span"]["type"] = json!(["string", "integer"]);
    schema["$defs"]["Unit"]["properties"][TYPE] = json!({ "type": "string", "description": "One of the `types`." });
    format!("{schema:#}\n")
}
