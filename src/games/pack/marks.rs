//! Rhai forgets where it was when a limit stops it, so each loop and function is made to report its line.

pub(super) const IN_LOOP: &str = "wardiary_in_loop";
pub(super) const IN_FUNCTION: &str = "wardiary_in_function";

/// The script with a call at the start of each loop's and function's body. No line moves.
pub(super) fn marked(script: &str) -> String {
    let (mut marked, mut rest, mut line) = (String::new(), script, 1);
    let mut awaited = None;
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        marked.push_str(token);
        match token {
            "loop" | "while" | "for" | "do" => awaited = Some((IN_LOOP, line)),
            "fn" => awaited = Some((IN_FUNCTION, line)),
            ";" | "}" => awaited = None,
            "{" => marked.extend(awaited.take().map(|(mark, line)| format!("{mark}({line});"))),
            _ => {}
        }
        line += token.matches('\n').count();
        rest = after;
    }
    marked
}

/// The length of its longest string or name.
pub(super) fn longest_text(script: &str) -> usize {
    let (mut longest, mut rest) = (0, script);
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        if !token.starts_with('/') {
            longest = longest.max(token.len());
        }
        rest = after;
    }
    longest
}

/// The line on which a function is defined.
pub(super) fn line_of_function(script: &str, name: &str) -> usize {
    let defines =
        |line: &str| line.split("fn ").skip(1).any(|rest| rest.split('(').next().is_some_and(|own| own.trim() == name));
    script.lines().position(defines).map_or(1, |at| at + 1)
}

/// The length of the word, string, comment or sign that `text` starts with.
fn token_length(text: &str) -> usize {
    let through =
        |opening: usize, end: &str| text[opening..].find(end).map_or(text.len(), |at| opening + at + end.len());
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'`', ..] => through(1, "`"),
        [b'#', b'{', ..] => 2,
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let mut is_escaped = false;
            let closes = |byte: &u8| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            };
            rest.iter().position(closes).map_or(text.len(), |at| at + 2)
        }
        _ if text.starts_with(is_word) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        _ => text.ceil_char_boundary(1),
    }
}
