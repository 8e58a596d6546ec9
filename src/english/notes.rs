//! Cuts a page of notes into the lines that it says: without bullets, with wrapped paragraphs joined.

use super::jotting::{Jotting, Shape, is_section};
use super::muster::mark_headings;
use super::syntax::{has_class, sentences};
use crate::lexicon::{Class, Form, lexicon};

const BULLETS: [char; 9] = ['-', '*', '•', '–', '—', '◦', '▪', '·', '>'];
/// A line this long may have been wrapped by an editor.
const SHORTEST_WRAPPED: usize = 55;

/// With `may_be_prose` off, or in a file of shorthand, lines that begin with `#` are comments.
pub(crate) fn jottings(text: &str, may_be_prose: bool) -> Vec<Jotting> {
    let text = text.replace('\u{a0}', " ");
    let typed: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
    let lines: Vec<&str> = typed.iter().map(|line| line.trim()).collect();
    let is_prose =
        may_be_prose && !lines.iter().any(|line| is_script(line)) && lines.iter().any(|line| is_sentence(line));
    let is_jotted = is_jotted(&lines);
    let (mut found, mut is_wrapped) = (Vec::<Jotting>::new(), false);
    for (number, line) in (1..).zip(lines) {
        let is_rule = line.len() > 2 && line.chars().all(|c| "-=_*".contains(c));
        let (shape, text) = match without_bullet(line) {
            _ if line.is_empty() || is_rule || line.starts_with('#') && !is_prose => {
                let underlined = found.last_mut().filter(|last| is_rule && last.number + 1 == number);
                underlined
                    .filter(|last| last.shape == Shape::Plain && !last.text.ends_with('.'))
                    .into_iter()
                    .for_each(|last| last.shape = Shape::Heading);
                is_wrapped = false;
                continue;
            }
            _ if line.starts_with('#') && !line[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                (Shape::Heading, line.trim_matches(['#', ' ']))
            }
            _ if is_prose && line.starts_with("==") && line.ends_with("==") => {
                (Shape::Heading, line.trim_matches(['=', ' ']))
            }
            Some(text) => (Shape::Bullet, text),
            // The first line would be taken for the title.
            None if is_prose && !found.is_empty() && is_section(line) => (Shape::Heading, line),
            None => (Shape::Plain, line),
        };
        let text = if is_prose { text.replace("**", "") } else { text.to_owned() };
        let goes_on = is_wrapped && shape == Shape::Plain && is_prose;
        let is_open = !text.ends_with(['.', '!', '?', ':']);
        let is_hanging = is_prose
            && shape == Shape::Plain
            && typed[number - 1].starts_with("  ")
            && number > 1
            && typed[number - 2].chars().count() >= SHORTEST_WRAPPED;
        match found.last_mut().filter(|last| {
            goes_on && continues(&last.text, &text, is_jotted) || is_hanging && last.shape == Shape::Bullet
        }) {
            Some(last) => last.text = format!("{} {text}", last.text),
            None if text.is_empty() => {}
            None => found.push(Jotting { number, text, shape }),
        }
        is_wrapped = is_open && shape != Shape::Heading && line.chars().count() >= SHORTEST_WRAPPED;
    }
    if is_prose {
        mark_headings(&mut found);
    }
    found
}

/// Whether a line can only be a script's, in which `#` marks a comment.
fn is_script(line: &str) -> bool {
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["turn" | "next" | "t"] => true,
        ["unit" | "side", name, ..] => line.contains(['=', '"']) || !lexicon().knows(name) && !line.ends_with('.'),
        _ => false,
    }
}

fn is_sentence(line: &str) -> bool {
    let is_shorthand = line.starts_with('#') || line.contains(['=', '"']) || line.contains(" -") || line.contains(" +");
    let is_text = ["note ", "title ", "photo "].iter().any(|command| line.starts_with(command));
    let has_told = line.split(' ').skip(1).any(|word| {
        lexicon().verbs(word).any(|(verb, form)| matches!(form, Form::Present | Form::Past) && verb.kind.is_harm())
    });
    let has_list = line.split(' ').next().is_some_and(|first| first.ends_with(':'));
    line.starts_with(char::is_uppercase)
        || without_bullet(line).is_some()
        || !is_shorthand && !is_text && (has_told || has_list || line.starts_with("the "))
}

/// Whether the writer ends sentences with the line alone, as the short ones show.
fn is_jotted(lines: &[&str]) -> bool {
    let is_open = |line: &&&str| {
        line.len() < SHORTEST_WRAPPED
            && line.ends_with(char::is_alphanumeric)
            && line.starts_with(char::is_alphabetic)
            && line.split(' ').count() > 3
            && !line.contains(':')
    };
    lines.iter().skip(1).filter(is_open).count() > 2
}

/// Whether a long line that has no full stop runs on into the next.
fn continues(before: &str, next: &str, is_jotted: bool) -> bool {
    let is_turn = |(turn, number): (&str, &str)| {
        has_class(&turn.to_lowercase(), |class| class == Class::Turn) && number.chars().all(char::is_alphanumeric)
    };
    if is_jotted && next.split_once(' ').is_some_and(is_turn) {
        return false;
    }
    let last = before.rsplit(' ').next().unwrap_or_default();
    let dangles = last.ends_with(',')
        || ["the", "a", "and", "of", "with", "but"].contains(&last)
        || !is_jotted && ["at", "on", "to", "by", "for"].contains(&last);
    let (has_several, is_labelled) =
        (sentences(before).len() > 1, |line: &str| line.split(' ').take(4).any(|word| word.ends_with(':')));
    let is_prose = before.starts_with(char::is_uppercase)
        && (has_several || next.contains(". ") || next.ends_with('.'))
        && !is_labelled(next);
    dangles || is_prose && !is_jotted && (!next.starts_with(char::is_uppercase) || has_several && !is_labelled(before))
}

fn without_bullet(line: &str) -> Option<&str> {
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        if numbered.len() < line.len() { numbered.strip_prefix(['.', ')']) } else { line.strip_prefix(BULLETS) }?;
    let rest = rest.strip_prefix([' ', '\t']).or(Some(rest).filter(|_| line.starts_with('•')))?.trim_start();
    Some(["[ ] ", "[x] "].iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest))
}
