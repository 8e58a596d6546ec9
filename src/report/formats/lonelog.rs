//! Lonelog 1.6 with its wargaming add-on 1.0: the record of play in solo players' notation, a scene to each episode.

use std::collections::BTreeMap;

use super::markdown::{self, Markdown};
use super::markup::Markup;
use crate::error::Result;
use crate::event::{BEFELL, Beat, Event, Rolled, Topic};
use crate::journal::{Entry, Number};
use crate::play::Session;
use crate::report::runs::{self, line};
use crate::report::{Block, Document, Episode, Figure, Links, Part, english};
use crate::state::{State, apply};
use crate::text::{Id, capitalised};

#[derive(Default)]
struct Log {
    state: State,
    /// The notation for each entry.
    lines: BTreeMap<Number, Vec<String>>,
    /// The units that the entry being read has changed.
    changed: Vec<Id>,
    /// The entry that gave the game its result.
    ended: Option<Number>,
}

pub(super) fn write(session: &Session, document: &Document, links: &Links) -> Result<String> {
    let part = |part| document.sections.iter().filter(move |section| section.part == part);
    let episodes: Vec<&Episode> = part(Part::Battle).flat_map(|section| &section.episodes).collect();
    let first_of_play = episodes.first().map_or(Number::MAX, |episode| *episode.entries.start());
    let (mut log, mut forces) = (Log::default(), None);
    for entry in session.entries(document.head) {
        let entry = entry?;
        if entry.n >= first_of_play {
            forces.get_or_insert_with(|| log.forces());
        }
        log.read(&entry);
    }
    let forces = forces.unwrap_or_else(|| log.forces());

    let ruleset = log.state.briefing(Topic::Ruleset, None).unwrap_or(&log.state.rules.name);
    let start_date = document.played.map(|day| format!("start_date: {day}\n")).unwrap_or_default();
    let mut pieces = vec![
        format!("---\ntitle: {}\nruleset: {}\n{start_date}tools: wardiary\n---", yaml(&document.title), yaml(ruleset)),
        Markdown.heading(1, &line(&document.title)),
        "## Session 1".to_owned(),
    ];
    let intro = log.state.briefing(Topic::Intro, None).unwrap_or_default();
    pieces.extend(runs::lines(intro).iter().map(|paragraph| markdown::escaped(paragraph)));
    let blocks_of = |wanted| part(wanted).flat_map(|section| &section.blocks);
    let last_of_play = episodes.last().map_or(Number::MAX, |episode| *episode.entries.end());
    let aftermath = log.ended.filter(|_| log.state.result.is_some()).map_or(Number::MAX, |n| n.max(last_of_play));
    let notes = |from: Number, before: Number| {
        let place = |entry| document.notes.partition_point(|(about, _)| *about < entry);
        let notes = document.notes.get(place(from)..place(before)).unwrap_or_default().iter();
        notes.flat_map(|(n, text)| runs::lines(text).into_iter().map(|text| (*n, format!("(note: {})", plain(&text)))))
    };
    let set_up = notes(0, first_of_play.min(aftermath)).map(|(_, note)| note);
    pieces.push(fenced(["[BATTLE]".to_owned()].into_iter().chain(forces).chain(set_up)));
    pieces.extend(pictures(blocks_of(Part::Forces), links));
    let ends = episodes.iter().skip(1).map(|next| *next.entries.start()).chain([aftermath]);
    let mut scenes = 0;
    for (episode, end) in episodes.iter().zip(ends) {
        let mut lines: Vec<(Number, String)> = Vec::new();
        // An episode with no map was omitted, and only the player's own notes are left of it.
        if episode.blocks.iter().any(|block| matches!(block, Block::Figure { figure: Figure::Map(_), .. })) {
            scenes += 1;
            let context = if episode.heading.is_empty() { &episode.when } else { &episode.heading };
            let context = Some(plain(context)).filter(|text| !text.is_empty()).map(|text| Markdown.remark(&text));
            pieces.push(format!("### S{scenes} {}", context.unwrap_or_default()).trim_end().to_owned());
            let played = log.lines.range(episode.entries.clone());
            lines.extend(played.flat_map(|(n, lines)| lines.iter().map(|line| (*n, line.clone()))));
        }
        lines.extend(notes(*episode.entries.start(), end));
        lines.sort_by_key(|(n, _)| *n);
        pieces.push(fenced(lines.into_iter().map(|(_, line)| line)));
        pieces.extend(pictures(episode.blocks.iter(), links));
    }
    let closing = log.state.result.as_ref().map(|result| {
        let winner = match result.winner {
            Some(_) => format!("Victory: {}", plain(&log.state.names_of(result.winners()))),
            None => "Draw".to_owned(),
        };
        ["[/BATTLE]".to_owned(), format!("=> {winner}. {}", plain(&result.text)).trim_end().to_owned()]
    });
    pieces.push(fenced(closing.into_iter().flatten().chain(notes(aftermath, Number::MAX).map(|(_, note)| note))));
    pieces.extend(pictures(blocks_of(Part::Result), links));
    pieces.retain(|piece| !piece.is_empty());
    Ok(pieces.join("\n\n") + "\n")
}

impl Log {
    fn name(&self, id: &str) -> String {
        plain(self.state.name_of(id))
    }

    fn forces(&self) -> Vec<String> {
        let state = &self.state;
        let mut lines =
            Vec::from_iter(state.briefing(Topic::Scenario, None).map(|name| format!("[Scenario:{}]", plain(name))));
        for side in &state.sides {
            let goal = state.briefing(Topic::Objective, Some(&side.id)).map(|goal| format!("|goal:{}", plain(goal)));
            let player = state.players.get(&side.id).map(|name| format!("|player:{}", plain(name))).unwrap_or_default();
            lines.push(format!("[Force:{}{player}{}]", self.name(&side.id), goal.unwrap_or_default()));
            lines.extend(state.units_of(&side.id).filter_map(|unit| self.unit_tag(&unit.id)));
        }
        lines.extend(state.units.iter().filter(|unit| unit.side.is_none()).filter_map(|unit| self.unit_tag(&unit.id)));
        lines
    }

    fn unit_tag(&self, id: &str) -> Option<String> {
        let unit = self.state.unit(id)?;
        let strength = self.state.strength_stat(unit);
        let mut fields = vec![self.name(id)];
        fields.extend(strength.map(|stat| format!("×{}", unit.stat(stat))));
        let others = unit.stats.iter().filter(|(stat, _)| Some(*stat) != strength);
        fields.extend(others.map(|(stat, value)| format!("{} {value}", label(stat))));
        let status: Vec<String> = unit.fate.iter().chain(&unit.tags).map(|own| label(own)).collect();
        fields.extend((!status.is_empty()).then(|| format!("status:{}", status.join(", "))));
        Some(format!("[Unit:{}]", fields.join("|")))
    }

    fn read(&mut self, entry: &Entry) {
        let (mut lines, had_ended) = (Vec::new(), self.state.result.is_some());
        for event in &entry.events {
            if let Some(notation) = self.notation(event) {
                lines.extend(self.consequences());
                lines.push(notation);
            }
            apply(&mut self.state, event);
            let changed = match event {
                Event::UnitAdded(unit) | Event::UnitRevealed(unit) => Some(&unit.id),
                Event::StatChanged { unit, .. } | Event::TagChanged { unit, .. } => Some(unit),
                Event::UnitRemoved { unit, .. } | Event::UnitReturned { unit } => Some(unit),
                _ => None,
            };
            self.changed.extend(changed.filter(|unit| !self.changed.contains(unit)).cloned());
        }
        lines.extend(self.consequences());
        self.lines.insert(entry.n, lines);
        if !had_ended && self.state.result.is_some() {
            self.ended = Some(entry.n);
        }
    }

    fn consequences(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changed)
            .iter()
            .filter_map(|unit| Some(format!("=> {}", self.unit_tag(unit)?)))
            .collect()
    }

    fn notation(&self, event: &Event) -> Option<String> {
        let who =
            |actor: &Option<Id>| actor.as_ref().map_or("@".to_owned(), |actor| format!("@({})", self.name(actor)));
        Some(match event {
            Event::TurnBegan { turn, .. } => format!("Tn{turn}"),
            Event::PhaseBegan { phase, .. } => format!("Tn{} {}:", self.state.turn, label(phase)),
            Event::ActiveSet { side: Some(side) } => format!("Tn{} {}:", self.state.turn, self.name(side)),
            Event::Acted(beat) if beat.joins_in() => return None,
            Event::Acted(beat) if beat.actor.is_none() => format!("@ {}", self.deed(beat)),
            Event::Acted(beat) => {
                let actors: Vec<String> = beat.actors().map(|actor| self.name(actor)).collect();
                format!("@({}) {}", actors.join("+"), self.deed(beat))
            }
            Event::Happened(beat) if beat.what == BEFELL => {
                let words: Vec<String> = beat.facts.values().map(|words| plain(&words.to_string())).collect();
                format!("=> {}: {}", self.name(beat.actor.as_ref()?), words.join("; "))
            }
            Event::Scored { side, to, reason, .. } => {
                let reason = if reason.is_empty() { String::new() } else { format!(" for {}", plain(reason)) };
                format!("=> [Force:{}|score:{to}]{reason}", self.name(side))
            }
            Event::GroundHeld { ground, to, .. } => {
                let holder = to.as_ref().map_or("nobody".to_owned(), |side| self.name(side));
                format!("=> [L:{}|held by {holder}]", capitalised(&plain(ground)))
            }
            Event::Rerolled(again) => notation_of(&again.now),
            Event::Happened(beat) => {
                let actor = beat.actor.as_ref().map(|actor| format!("{}: ", self.name(actor))).unwrap_or_default();
                format!("=> {actor}{}", self.deed(beat))
            }
            Event::Moved { unit, distance: Some(distance), .. }
                if self
                    .state
                    .last_action
                    .as_ref()
                    .is_none_or(|last| last.actor != *unit && !last.partners.contains(unit)) =>
            {
                format!("@({}) Move {}", self.name(unit), self.state.board.measure.distance(*distance, '"'))
            }
            Event::Chose(choice) => {
                format!("{} {}: {}", who(&choice.actor), label(&choice.key), plain(&choice.answer.to_string()))
            }
            Event::Decided { actor, text } => format!("{} {}", who(actor), capitalised(&plain(text))),
            Event::Rolled(roll) => notation_of(roll),
            Event::CardTurned(card) => format!("tbl: {} -> {}", label(&card.deck), plain(&card.name)),
            Event::Kept { played_as } => format!("(retcon: it was played as {})", plain(&played_as.to_string())),
            _ => return None,
        })
    }

    fn deed(&self, beat: &Beat) -> String {
        let joint = if beat.what == "fire" { " on " } else { " " };
        let target = beat.target.as_ref().map(|target| format!("{joint}{}", self.name(target))).unwrap_or_default();
        let fact = |name| beat.facts.get(name).map(|value| plain(&value.to_string()));
        let hits = fact("hits").zip(fact("dice")).map(|(hits, dice)| format!("\nd: Dice {dice} -> Hits {hits}"));
        let remark = fact("remark").map(|remark| format!(": {remark}")).unwrap_or_default();
        match beat.as_test() {
            Some(("", outcome)) => format!("Test{target}{remark} -> {}", label(outcome)),
            Some((name, outcome)) => format!("{}{target}{remark} -> {}", label(name), label(outcome)),
            None => format!("{}{target}{remark}{}", label(&beat.what), hits.unwrap_or_default()),
        }
    }
}

fn notation_of(roll: &Rolled) -> String {
    let faces: Vec<String> = roll.faces.iter().map(i64::to_string).collect();
    let faces = if faces.len() > 1 { format!("[{}]", faces.join(",")) } else { String::new() };
    let modifier = roll.modifiers.values().fold(0, |sum: i64, more| sum.saturating_add(*more));
    let modifier = if modifier == 0 { String::new() } else { format!("{modifier:+}") };
    let total = roll.total.map(|total| format!("={total}")).unwrap_or_default();
    let need = roll.need.as_ref().map(|need| format!(" vs {}", plain(need))).unwrap_or_default();
    let result =
        roll.cell.as_ref().map(|cell| plain(&cell.to_string())).or(roll.outcome.as_ref().map(|own| label(own)));
    let (sign, result) = (if roll.chart.is_some() { "tbl" } else { "d" }, result.map(|own| format!(" -> {own}")));
    format!("{sign}: {} {}{faces}{modifier}{total}{need}{}", label(&roll.key), roll.dice, result.unwrap_or_default())
}

fn pictures<'a>(blocks: impl Iterator<Item = &'a Block>, links: &Links) -> impl Iterator<Item = String> {
    blocks.filter_map(|block| match block {
        Block::Figure { figure, caption } => Some(Markdown.picture(links.get(figure)?, &line(caption))),
        _ => None,
    })
}

fn fenced(lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| line + "\n").collect();
    if lines.is_empty() { lines } else { format!("```lonelog\n{lines}```") }
}

/// Text with look-alikes for the signs that the notation has taken.
fn plain(text: &str) -> String {
    let signs = [("->", "→"), ("=>", "⇒"), ("[", "［"), ("]", "］"), ("|", "¦"), ("`", "'"), ("*", "∗"), ("{{", "{ {")];
    let text = signs.into_iter().fold(line(text), |text, (sign, like)| text.replace(sign, like));
    let depth =
        text.chars().try_fold(0_usize, |depth, c| (depth + usize::from(c == '(')).checked_sub(usize::from(c == ')')));
    if depth == Some(0) { text } else { text.replace('(', "（").replace(')', "）") }
}

fn label(id: &str) -> String {
    capitalised(&plain(&english::words(id)))
}

/// A JSON string is a YAML string. Readers that know no front matter must find no markup in it.
fn yaml(text: &str) -> String {
    let quoted = serde_json::Value::from(line(text)).to_string();
    quoted
        .chars()
        .map(|c| if "<>[]{}`*_".contains(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}
