//! Joins the parts of a retold sentence.

use super::{Link, Part, tense};
use crate::lexicon::Form;

/// Puts "and" where the player had only a comma.
pub(super) fn joined(parts: &[(Link, Part)], prefers_participles: bool) -> String {
    let (mut text, mut has_and, mut is_participial) = (String::new(), false, false);
    let mut was_listed = false;
    for (place, (link, part)) in parts.iter().enumerate() {
        let mut later = parts[place + 1..].iter().filter(|(_, part)| !matches!(part, Part::Tail(_)));
        let goes_on = later.next().is_some_and(|(link, part)| {
            matches!(part, Part::Predicate(_) | Part::Outcome(..)) && ["", "and"].contains(&link.conjunction.as_str())
        });
        let is_listing = std::mem::take(&mut was_listed);
        let pause = if link.is_pause { "," } else { "" };
        let listed = |conjunction: &str, has_and: bool| match conjunction {
            "" if goes_on && !has_and => ", ".to_owned(),
            "" => if has_and { ", and " } else { " and " }.to_owned(),
            "then" => ", then ".to_owned(),
            "and" if !has_and => " and ".to_owned(),
            other => format!("{pause} {other} "),
        };
        let (joint, words) = match part {
            Part::Clause(words) if place == 0 => (String::new(), words.clone()),
            Part::Clause(words) => {
                let joint = match link.conjunction.as_str() {
                    "" if parts[place + 1..].iter().any(|(_, own)| matches!(own, Part::Clause(_))) => "; ".into(),
                    "" | "and" => ", and ".to_owned(),
                    "then" => ", and then ".to_owned(),
                    "but" if text.contains(" but ") => ", though ".to_owned(),
                    other @ ("but" | "so") => format!(", {other} "),
                    other => format!("{pause} {other} "),
                };
                (has_and, is_participial) = (false, false);
                text.extend([&*joint, words]);
                continue;
            }
            Part::Predicate(words) => {
                let joint = listed(&link.conjunction, has_and || std::mem::take(&mut is_participial));
                (joint, words.clone())
            }
            Part::Outcome(verb, rest) => {
                let is_repeated = matches!(parts[..place].last(), Some((_, Part::Outcome(last, _))) if last == verb);
                let has_predicate = parts[place..].iter().any(|(_, part)| matches!(part, Part::Predicate(_)));
                let opens = !is_participial
                    && !is_listing
                    && link.conjunction.is_empty()
                    && (has_and || prefers_participles && !has_predicate);
                is_participial |= opens;
                has_and &= !opens;
                let verb = tense::inflected(verb, if is_participial { Form::Ing } else { Form::Past });
                let words = if is_repeated && !opens { rest.clone() } else { format!("{verb} {rest}") };
                (if opens { ", ".to_owned() } else { listed(&link.conjunction, has_and) }, words)
            }
            Part::Tail(words) => {
                is_participial |= link.is_pause && words.split(' ').next().is_some_and(|first| first.ends_with("ing"));
                (format!("{pause} {} ", link.conjunction).replace("  ", " "), words.clone())
            }
        };
        was_listed = joint == ", " && matches!(part, Part::Predicate(_));
        has_and |= joint.contains(" and ") || joint.contains(" but ");
        text.extend([&*joint, words.trim_end()]);
    }
    text
}
