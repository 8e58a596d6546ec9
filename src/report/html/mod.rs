//! The report as one HTML file that needs no other: the story, its pictures, and a replay.

mod chart;
mod log;
mod replay;
mod roster;
mod story;
mod template;
#[cfg(test)]
mod tests;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::pictures::Pictures;
use super::{Block, Document, english, map, runs, xml};
use crate::error::Result;
use crate::play::Session;

/// The page's frame, which a player can export and change.
pub(crate) const TEMPLATE: &str = include_str!("page.html");
const STYLES: [&str; 3] = [map::STYLE, include_str!("story.css"), include_str!("replay.css")];
const SCRIPT: &str = include_str!("replay.js");

pub(super) fn page(session: &Session, document: &Document, pictures: &Pictures, template: &str) -> Result<String> {
    let replay = replay::Replay::of(session, document)?;
    let opening = document.blocks().find_map(|block| match block {
        Block::Paragraph(paragraph) => Some(paragraph.text.as_str()),
        _ => None,
    });
    let backdrop = pictures.backdrop.as_ref().map(map::Backdrop::definition).unwrap_or_default();
    let values = context! {
        title => runs::line(&document.title),
        byline => runs::line(&document.byline),
        description => runs::line(opening.unwrap_or_default()),
        sections => Serde(story::sections(document, pictures, &session.state_at(document.head)?)),
        style => Value::from_safe_string(STYLES.concat()),
        textures => Value::from_safe_string(map::DEFINITIONS.to_owned() + &*backdrop),
        replay_key => Value::from_safe_string(key(&replay.keys)),
        replay => Value::from_safe_string(replay.json()),
        script => Value::from_safe_string(SCRIPT.to_owned()),
    };
    template::fill(template, values)
}

/// A page around plain HTML.
pub(super) fn plain_page(title: &str, body: &str) -> String {
    let (title, style) = (xml::escaped(&runs::line(title)), include_str!("plain.css"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n{body}</html>\n"
    )
}

/// A map's legend as a list, which wraps to fit a phone.
fn key<'a>(keys: impl IntoIterator<Item = &'a map::Key>) -> String {
    let item = |key: &map::Key| format!("<li>{}{}</li>", icon(&key.symbol), xml::escaped(&key.meaning));
    match keys.into_iter().map(item).collect::<String>() {
        items if items.is_empty() => items,
        items => format!(r#"<ul class="key">{items}</ul>"#),
    }
}

fn icon(symbol: &str) -> String {
    format!(r#"<svg class="icon m-map" viewBox="-16 -11 32 22" aria-hidden="true">{symbol}</svg>"#)
}

fn label(key: &str) -> String {
    xml::escaped(&english::title(key))
}
