//! A game's rules, charts, cards, options and commands.

use crate::cli::Out;
use crate::diary::{commands_of, guide_of};
use crate::error::Result;
use crate::report::kit::{handbook, primer};
use crate::rules::{Card, Chart, Rules};

pub(crate) fn all(rules: &Rules, out: &mut Out) -> Result<()> {
    out.wrapped(format!("{}: {}", rules.name, handbook::about(rules)).trim(), "")?;
    if !commands_of(rules)?.is_empty() {
        guide(rules, out)?;
    }
    for (title, items) in handbook::lists(rules) {
        out.line(format_args!("\n{title}"))?;
        items.iter().try_for_each(|item| out.wrapped(format_args!("- {item}"), "  "))?;
    }
    rules.charts.iter().try_for_each(|(name, own)| chart(name, own, out))?;
    rules.decks.iter().try_for_each(|(name, cards)| deck(name, cards, out))?;
    let options = rules.options.iter().map(|(name, setting)| {
        vec![name.to_string(), setting.value.to_string(), setting.allowed(), setting.about.clone()]
    });
    out.table(["Option", "Default", "Takes", "About"], options.collect())?;
    let commands = commands_of(rules)?.iter().map(|spec| vec![spec.usage(), spec.about.to_string()]).collect();
    out.table(["Command", "Does"], commands)
}

fn guide(rules: &Rules, out: &mut Out) -> Result<()> {
    let guide = guide_of(rules)?;
    for chapter in primer::chapters(&guide, rules) {
        out.line(format_args!("\n{}", chapter.heading))?;
        // The published rules follow under a heading of their own.
        let mut items = chapter.items.iter().filter(|item| !rules.published.contains(&item.text));
        items.try_for_each(|item| out.wrapped(format_args!("- {}", item.text), "  "))?;
    }
    let terms = primer::terms(&guide, rules).into_iter().map(|(term, meaning)| vec![term.to_string(), meaning]);
    out.table(["Word", "Means"], terms.collect())
}

pub(crate) fn chart(name: &str, chart: &Chart, out: &mut Out) -> Result<()> {
    let table = handbook::chart(name, chart);
    out.wrapped(format_args!("\n{}", table.caption), "")?;
    out.table(table.header, table.rows)
}

/// Neighbouring cards that say the same share a row.
fn deck(name: &str, cards: &[Card], out: &mut Out) -> Result<()> {
    out.line(format_args!("\nThe {name} deck"))?;
    let row = |alike: &[Card]| {
        let copies =
            |card: &Card| if card.copies == 1 { card.id.to_string() } else { format!("{}×{}", card.id, card.copies) };
        let facts = alike[0].facts.iter().map(|(fact, value)| format!("{fact}={value}"));
        vec![
            alike.iter().map(copies).collect::<Vec<_>>().join(" "),
            alike[0].name.to_string(),
            facts.collect::<Vec<_>>().join(" "),
        ]
    };
    out.table(
        ["Cards", "Name", "Says"],
        cards.chunk_by(|a, b| (&a.name, &a.facts) == (&b.name, &b.facts)).map(row).collect(),
    )
}
