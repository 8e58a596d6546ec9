use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;
use crate::report::Format;

const NASTY: &str =
    "<script>x</script> [url=a]b[/url] [/quote] | {{ 7*7 }} *a* `b` ``` -> \u{e000}0\u{e001} &amp \x1b[2J";

/// A game with the same awkward text wherever a player can put any.
fn written(format: Format) -> String {
    let mut game = skirmish("");
    let lines = [
        "title",
        "intro",
        "ruleset",
        "objective british",
        "rename gren",
        "turn\nrifles fire gren -6\nnote",
        // Only a long note is set apart as a quotation.
        &format!("note{}", " So it went on.".repeat(20)),
        "decide gren",
        "heading",
        "end british",
    ];
    for line in lines.iter().flat_map(|verb| format!("{verb} {NASTY}").lines().map(String::from).collect::<Vec<_>>()) {
        game.session.enter(&line.replace('\x1b', if line.starts_with("note") { "\x1b" } else { "" })).unwrap();
    }
    let text = quick().format(format).with_rolls().text(&game.session).unwrap();
    assert!(!text.contains('\x1b') && !text.contains("49"), "{text}");
    text
}

#[test]
fn every_format_writes_a_report_of_its_own_and_is_known_by_its_endings() {
    let game = skirmish("turn; rifles fire gren -6; end british");
    let mut texts = Vec::new();
    for named in Format::ALL {
        let format = Format::named(named.name).unwrap();
        match quick().format(format).text(&game.session) {
            Ok(text) => {
                assert!(text.contains("Grenadiers") && !texts.contains(&text), "{}: {text}", named.name);
                texts.push(text);
            }
            Err(error) => assert_eq!((format, error.message()), (Format::Docx, "a Word document is not text")),
        }
        for ending in named.endings {
            assert_eq!(Format::of(format!("night{ending}").as_ref()), Some(format), "{ending}");
        }
    }
}

#[test]
fn a_players_text_stays_text_in_markdown() {
    let (text, mut read) = (written(Format::Markdown), String::new());
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => read += &text,
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Code(_)
            | Event::Start(Tag::Link { .. } | Tag::CodeBlock(_)) => {
                panic!("{event:?} in:\n{text}")
            }
            _ => {}
        }
    }
    assert!(read.matches("<script>x</script> [url=a]b[/url] [/quote] | {{ 7*7 }} *a* `b` ```").count() > 8, "{read}");
    assert!(!text.contains("{{"));
}

#[test]
fn a_players_text_stays_text_on_a_blog_or_forum() {
    let blog = written(Format::Blog);
    assert!(!["<script", "[url", "{{", "<style"].iter().any(|markup| blog.contains(markup)), "{blog}");
    for (format, quote, table) in [(Format::Bbcode, "quote]", "[code]"), (Format::Bgg, "q]", "[c]")] {
        let post = written(format);
        assert!(!post.contains("[url") && !post.contains("[/url"), "{post}");
        assert_eq!([format!("[{quote}"), format!("[/{quote}")].map(|tag| post.matches(&tag).count()), [1, 1]);
        assert_has(&post, table);
    }
}

#[test]
fn plain_text_is_wrapped() {
    let text = quick().format(Format::Text).text(&skirmish("turn; rifles fire gren -6; end british").session).unwrap();
    assert!(text.starts_with("Test\n====\n") && text.lines().all(|line| line.chars().count() <= 72), "{text}");
    assert_has(&written(Format::Text), "<script>x</script>");
}

#[test]
fn lonelog_is_in_its_notation() {
    let game = skirmish(
        "objective british Take the hedge; turn; gren fire rifles 4/9 -3
        roll 2d6 by rifles for morale need 8- = 3 4; note Phew; end draw",
    );
    let log = quick().format(Format::Lonelog).text(&game.session).unwrap();
    assert_has(&log, "[Force:British|goal:Take the hedge]\n[Unit:1 Section|×9]\n");
    assert_has(
        &log,
        "```lonelog\nTn1\n@(Grenadiers) Fire on 1 Section\nd: Dice 9 -> Hits 4\n=> [Unit:1 Section|×6]\n\
         d: Morale 2d6[3,4]=7 vs 8- -> Passed\n(note: Phew)\n```",
    );
    assert_has(&log, "```lonelog\n[BATTLE]\n[Force:British");
    assert_has(&log, "[/BATTLE]\n=> Draw.");
    let nasty = written(Format::Lonelog);
    assert!(
        !nasty.replace("\\[", "").contains("[url")
            && nasty.lines().all(|line| !line.contains("```") || ["```", "```lonelog"].contains(&line)),
        "{nasty}"
    );
    assert!(!nasty.replace("\\*", "").contains("*a*"), "{nasty}");
    assert!(!Parser::new(&nasty).any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{nasty}");
}

#[test]
fn the_format_follows_the_longest_ending() {
    let of = |name: &str| Format::of(std::path::Path::new(name));
    let names = ["a.MD", "a.html", "a.blog.html", "a.lonelog.md", "a.txt", "a.bgg", "a.bbcode"];
    let formats =
        [Format::Markdown, Format::Html, Format::Blog, Format::Lonelog, Format::Text, Format::Bgg, Format::Bbcode];
    assert_eq!(names.map(of), formats.map(Some));
    assert_eq!(of("a.pdf"), None);
}
