//! Plain text from the bits of HTML that tables carry.

use pulldown_cmark::{Event, Parser};

/// Drops the tags. Those that break a line leave a space.
pub(super) fn without_html(html: &str) -> String {
    const INLINE: [&str; 9] = ["a", "b", "i", "u", "em", "strong", "span", "sub", "sup"];
    let mut parts = html.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name = part.trim_start_matches('/').split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        match part.split_once('>').filter(|_| !name.is_empty()) {
            Some((_, rest)) => plain.extend([if INLINE.contains(&name) { "" } else { " " }, rest]),
            None => plain.extend(["<", part]),
        }
    }
    plain
}

/// Text with its entities, such as `&amp;`, spelt out.
pub(super) fn unescaped(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
        match part.split_once(';').filter(|(name, _)| is_name(name)) {
            Some((name, rest)) => {
                let entity = format!("&{name};");
                let texts = Parser::new(&entity).filter_map(|event| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                plain.extend(texts.chain([rest.to_owned()]));
            }
            None => plain.extend(["&", part]),
        }
    }
    plain
}
