//! The parts of a report, and putting them in order.

mod aftermath;
mod battle;
mod bill;
mod dice;
mod forces;
mod opening;
mod result;
mod scores;
mod turning_point;
mod whatifs;

use minijinja::Value;

use super::chronicle::Chronicle;
use super::claim::Statement;
use super::phrases::Phrasebook;
use super::story::{Chapter, Draft, Plot, Voice};
use super::{Block, Document, Episode, Paragraph, Part, Progress, Report, Section, Span, UNWATCHED};
use crate::analysis::day_played;
use crate::error::Result;
use crate::event::Topic;
use crate::play::Session;
use crate::text::capitalised;

/// The order in which the parts are written, whatever the order in which they are shown.
const PARTS: [Part; 9] = [
    Part::Opening,
    Part::Forces,
    Part::Battle,
    Part::Result,
    Part::Bill,
    Part::Aftermath,
    Part::Luck,
    Part::WhatIfs,
    Part::Rolls,
];

/// In turns. After more, a reader is glad of a table to look things up in.
const LONGEST_WITHOUT_RECAP: u32 = 8;

struct Writer<'a> {
    session: &'a Session,
    request: &'a Report,
    plot: &'a Plot,
    chronicle: &'a Chronicle,
    voice: Voice<'a>,
    progress: Progress<'a>,
}

type Extras = Vec<(&'static str, Value)>;
/// A sentence, and the entries that it is about.
type Told = (String, Span);

/// An episode, as the player needs to know it in order to edit it.
pub(crate) struct Outline {
    pub entries: Span,
    pub when: String,
    pub heading: String,
    pub edits: Vec<&'static str>,
    /// The player's heading and retelling, which an episode keeps while it is left out.
    pub own_heading: Option<String>,
    pub retold: Option<String>,
    pub highlighted: bool,
    pub omitted: bool,
}

/// The story of the point that is asked for, and the branch that it is on.
fn plot<'a>(session: &'a Session, request: &Report, book: &Phrasebook) -> Result<(Plot, &'a str)> {
    let (tree, head) = (session.journal().tree(), session.point_or_head(request.at.as_deref())?);
    let branch = session.branch_at(request.at.as_deref(), head)?;
    let tip = tree.branch(branch).map(|branch| branch.head).filter(|tip| tree.fork_of(*tip, head) == head);
    Ok((Plot::new(Chronicle::read(session, head, tip.unwrap_or(head), book.vocabulary.clone())?, book), branch))
}

pub(super) fn outline(session: &Session, request: &Report, book: &Phrasebook) -> Result<Vec<Outline>> {
    let (plot, _) = plot(session, request, book)?;
    let voice = Voice::new(book, &session.journal().header().seed);
    let mut writer = Writer { session, request, plot: &plot, chronicle: plot.chronicle(), voice, progress: UNWATCHED };
    let outline = |chapter: &Chapter| {
        let (heading, when) = writer.heading_of(chapter);
        let edits = [
            (chapter.heading.is_some(), "heading"),
            (chapter.retold.is_some(), "retold"),
            (chapter.omitted, "omitted"),
            (chapter.highlighted, "highlighted"),
        ];
        let edits = edits.into_iter().filter_map(|(is_made, edit)| is_made.then_some(edit)).collect();
        let Chapter { heading: own_heading, retold, highlighted, omitted, .. } = chapter.clone();
        Outline { entries: chapter.span(), when, heading, edits, own_heading, retold, highlighted, omitted }
    };
    Ok(plot.chapters.iter().map(outline).collect())
}

pub(super) fn compose(session: &Session, request: &Report, book: &Phrasebook, progress: Progress) -> Result<Document> {
    let (header, (plot, branch)) = (session.journal().header(), plot(session, request, book)?);
    let chronicle = plot.chronicle();
    let mut writer =
        Writer { session, request, plot: &plot, chronicle, voice: Voice::new(book, &header.seed), progress };

    let mut shown = chronicle.vocabulary.parts().to_vec();
    // A list of parts can be older than the aftermath, which would then be told nowhere.
    if let Some(place) =
        shown.iter().position(|part| *part == Part::Result).filter(|_| !shown.contains(&Part::Aftermath))
    {
        shown.insert(place + 1, Part::Aftermath);
    }
    let mut sections = Vec::new();
    for part in PARTS.into_iter().filter(|part| shown.contains(part)) {
        sections.push(writer.section(part, branch)?);
    }
    sections
        .retain(|section| section.part == Part::Opening || !section.blocks.is_empty() || !section.episodes.is_empty());
    sections.sort_by_key(|section| shown.iter().position(|part| *part == section.part));

    let rules = &chronicle.end.rules;
    let typed = header.created.date_naive();
    let played = day_played(header, session.title(&chronicle.end)).or(Some(typed).filter(|_| !chronicle.is_typed_up));
    let day = played.unwrap_or(typed).format("%-d %B %Y");
    let day = if played.is_some() { day.to_string() } else { format!("written up on {day}") };
    let game =
        chronicle.end.briefing(Topic::Ruleset, None).or(Some(rules.name.as_str()).filter(|_| writer.has_rules()));
    let notes = chronicle.asides.iter().filter(|aside| aside.photo.is_none());
    Ok(Document {
        title: session.title(&chronicle.end).to_owned(),
        byline: game.map_or(capitalised(&day), |game| format!("{game}, {day}")),
        played,
        notes: notes.map(|note| (note.entry, note.text.clone())).collect(),
        branch: branch.into(),
        head: chronicle.head,
        sections,
        warnings: Vec::new(),
        statements: writer.voice.statements,
    })
}

impl Writer<'_> {
    fn section(&mut self, part: Part, branch: &str) -> Result<Section> {
        let is_short = self.request.is_short();
        let (label, blocks, episodes): (_, _, Vec<Episode>) = match part {
            Part::Opening => ("", self.opening(branch), Vec::new()),
            Part::Battle if is_short => ("", self.battle_in_brief(), Vec::new()),
            Part::Result if is_short => ("", self.result()?, Vec::new()),
            Part::Result => (if self.is_finished() { "result" } else { "so_far" }, self.result()?, Vec::new()),
            Part::Bill => ("bill", self.bill(), Vec::new()),
            Part::Aftermath => ("aftermath", self.aftermath(), Vec::new()),
            Part::Rolls if self.request.rolls => ("rolls", self.every_roll(), Vec::new()),
            Part::Forces if !is_short => ("forces", self.forces(), Vec::new()),
            Part::Battle => ("battle", Vec::new(), self.episodes()),
            Part::Luck if !is_short => ("luck", self.luck()?, Vec::new()),
            Part::WhatIfs if !is_short => {
                let episodes = self.whatifs(branch)?;
                let warning = if episodes.is_empty() { None } else { self.whatifs_warning() };
                ("whatifs", warning.into_iter().collect(), episodes)
            }
            _ => ("", Vec::new(), Vec::new()),
        };
        Ok(Section { part, heading: self.label(label), blocks, episodes })
    }

    fn is_finished(&self) -> bool {
        self.chronicle.end.result.is_some()
    }

    /// Whether the story is short and whole, so that a table of what it has told would only say it again.
    fn needs_no_recap(&self) -> bool {
        let (chronicle, plot) = (self.chronicle, self.plot);
        let is_edited = |chapter: &Chapter| chapter.omitted || chapter.retold.is_some() || chapter.heading.is_some();
        !chronicle.is_refereed
            && !self.request.is_short()
            && chronicle.vocabulary.parts().contains(&Part::Battle)
            && (1..=LONGEST_WITHOUT_RECAP).contains(&chronicle.end.turn)
            && plot.weights.iter().filter(|weight| **weight > 0).count() <= chronicle.vocabulary.budget()
            && !plot.chapters.iter().any(is_edited)
    }

    /// Whether wardiary knows the rules, and is not only keeping the record.
    fn has_rules(&self) -> bool {
        let rules = &self.chronicle.end.rules;
        !(rules.source.is_empty() && rules.scenarios.is_empty() && rules.decks.is_empty() && rules.options.is_empty())
    }

    fn label(&self, key: &str) -> String {
        self.chronicle.label(key)
    }

    /// "Turn 3", "Turns 3–5".
    fn turns(&self, from: u32, to: u32) -> String {
        match from.max(1) {
            _ if to == 0 => String::new(),
            from if from >= to => format!("{} {to}", self.label("turn")),
            from => format!("{} {from}–{to}", self.label("turns")),
        }
    }

    /// What the phrases on `slot` say of the whole game.
    fn say(&mut self, slot: &str, extras: &Extras) -> Option<String> {
        let extras = extras.iter().map(|(name, value)| ((*name).into(), value.clone())).collect();
        self.voice.slot(slot, &self.plot.game.view_with(extras), &self.chronicle.cast)
    }

    /// Writes what the phrases on `slot` say, or else wardiary's `own` words, unless the phrases ask for silence.
    fn tell(&mut self, draft: &mut Draft, slot: &str, extras: &Extras, own: Option<Statement>) {
        let said = self.say(slot, extras).or_else(|| {
            let view =
                self.plot.game.view_with(extras.iter().map(|(name, value)| ((*name).into(), value.clone())).collect());
            let is_silenced = self.voice.book.silences(slot, &view);
            let (own, cast) = (own.filter(|_| !is_silenced)?, &self.chronicle.cast);
            let is_new = !self.voice.has_said(&own.text, cast);
            self.voice.state(own, cast, is_new)
        });
        said.into_iter().for_each(|sentence| draft.write(&sentence));
    }
}

fn paragraph(sentences: Vec<Option<String>>, entries: Option<Span>) -> Option<Block> {
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    (!text.is_empty()).then_some(Block::Paragraph(Paragraph { text, entries, ..Paragraph::default() }))
}

fn players_paragraph(text: &str, entries: Option<Span>) -> Block {
    Block::Paragraph(Paragraph { text: text.to_owned(), entries, by_player: true, emphasis: Vec::new() })
}
