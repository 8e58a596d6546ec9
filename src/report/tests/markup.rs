//! How each format sets a given document, whatever the story would have said.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::*;
use crate::report::{Format, Links, Paragraph, Section, Table, formats, html};

fn holding(blocks: Vec<Block>) -> Document {
    let section = Section { part: Part::Opening, heading: "Opening".into(), blocks, episodes: Vec::new() };
    Document { title: "Title".into(), byline: "Today".into(), sections: vec![section], ..Document::default() }
}

fn set(format: Format, document: &Document) -> String {
    let game = TestGame::new("freeform", "");
    let text = formats::render(&game.session, document, format, &Links::default()).unwrap();
    text.unwrap_or_else(|| html::page(&game.session, document, &Default::default(), html::TEMPLATE).unwrap())
}

fn paragraph(text: &str, emphasis: Option<Range<usize>>) -> Block {
    Block::Paragraph(Paragraph { text: text.into(), emphasis: Vec::from_iter(emphasis), ..Paragraph::default() })
}

fn note(text: &str) -> Block {
    Block::Note { text: text.into(), entry: 0 }
}

fn table(rows: &[&[&str]]) -> Block {
    let mut rows = rows.iter().map(|row| row.iter().map(|cell| cell.to_string()).collect());
    Block::Table(Table { caption: String::new(), header: rows.next().unwrap(), rows: rows.collect() })
}

#[test]
fn the_players_words_are_in_italics_and_a_footnote_in_small_print() {
    let document =
        holding(vec![paragraph("He went in. A *10*! It paid.", Some(11..20)), Block::Footnote("By <i>.".into())]);
    for (format, prose, footnote) in [
        (Format::Markdown, r"He went in. *A \*10\*!* It paid.", r"*By \<i\>.*"),
        (Format::Text, "He went in. “A *10*!” It paid.", "(By <i>.)"),
        (Format::Bbcode, "He went in. [i]A *10*![/i] It paid.", "[i]By < i>.[/i]"),
        (Format::Bgg, "He went in. [i]A *10*![/i] It paid.", "[i]By < i>.[/i]"),
        (Format::Blog, "<p>He went in. <em>A *10*!</em> It paid.</p>", "<small>By &lt;i&gt;.</small>"),
        (Format::Html, "<p>He went in. <em>A *10*!</em> It paid.</p>", r#"<p class="footnote">By &lt;i&gt;.</p>"#),
    ] {
        let text = set(format, &document);
        assert_has(&text, prose);
        assert_has(&text, footnote);
    }
}

#[test]
fn notes_and_retellings_keep_their_paragraphs() {
    let document = holding(vec![paragraph("One.\r\n\r\nTwo.", None), note("Three.\n\nFour.")]);
    for (format, prose, quoted) in [
        (Format::Markdown, "One.\n\nTwo.", "> Three.\n>\n> Four."),
        (Format::Text, "One.\n\nTwo.", "  | Three.\n  |\n  | Four."),
        (Format::Bbcode, "One.\n\nTwo.", "[quote]Three.\n\nFour.[/quote]"),
        (Format::Blog, "<p>One.</p>\n\n<p>Two.</p>", "<blockquote><p>Three.</p><p>Four.</p></blockquote>"),
        (Format::Html, "<p>One.</p>\n<p>Two.</p>", "<blockquote>Three.\n\nFour."),
    ] {
        let text = set(format, &document);
        assert_has(&text, prose);
        assert_has(&text, quoted);
    }
}

/// What a CommonMark reader shows of a lone paragraph, what of that is italic, and where it links to.
fn read_back(block: Block) -> (String, String, Vec<String>) {
    let text = set(Format::Markdown, &holding(vec![block]));
    let (mut shown, mut italic, mut links, mut is_italic) = (String::new(), String::new(), Vec::new(), false);
    for event in Parser::new_ext(text.split_once("## Opening").unwrap().1, Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(words) => {
                shown += &words;
                italic += if is_italic { &words } else { "" };
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => is_italic = !is_italic,
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url.into_string()),
            Event::Start(Tag::Paragraph) | Event::End(_) => {}
            other => panic!("{other:?} in:\n{text}"),
        }
    }
    (shown, italic, links)
}

#[test]
fn an_address_in_markdown_leads_where_it_was_typed_to() {
    for (typed, address) in [
        ("See www.example.com/a_b.", "http://www.example.com/a_b"),
        ("(at https://example.com/~me/_x_?a=1&copy;=2#top)", "https://example.com/~me/_x_?a=1&copy;=2#top"),
        ("Look!http://example.com/Tiger_(tank), then", "http://example.com/Tiger_(tank)"),
    ] {
        assert_eq!(read_back(paragraph(typed, None)), (typed.to_owned(), String::new(), vec![address.to_owned()]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn markdown_reads_back_as_written_wherever_the_italics_fall(
        text in r"([ab1é .!()*_`<&#\[\]\\-]|www\.a){1,16}", from in 0..20_usize, length in 0..20_usize,
    ) {
        let (shown, italic, _) = read_back(paragraph(&text, Some(from..from + length)));
        prop_assert_eq!(shown, text.trim());
        let wanted: String = text.char_indices().filter(|(at, _)| (from..from + length).contains(at)).map(|(_, c)| c).collect();
        prop_assert!(italic.contains(wanted.trim()), "{italic:?} lacks {wanted:?}");
    }
}

/// The tags are those of phpBB's `default_definitions` that SMF 2.1's `parse_bbc` reads the same way.
#[test]
fn the_usual_bbcode_has_only_what_phpbb_and_smf_share() {
    let blocks = vec![
        paragraph("Mine (Blue 6, Red 8)", Some(0..4)),
        note("[size=9]"),
        Block::List(vec!["One".into()]),
        table(&[&["Unit", "Men"], &["[/code]", "9"]]),
        Block::Footnote("Small".into()),
    ];
    let post = set(Format::Bbcode, &holding(blocks));
    let tags = post.split('[').skip(1).filter(|rest| !rest.starts_with('\u{2060}'));
    for tag in tags.map(|rest| rest.split(']').next().unwrap().trim_start_matches('/')) {
        assert!(["b", "i", "u", "quote", "code", "list", "*", "img"].contains(&tag), "[{tag}] in:\n{post}");
    }
    assert_eq!(post.matches("[/code]").count(), 1);
    // SMF has a smiley for the first, and replaces the second.
    assert!(!post.contains("8)") && !post.contains('\u{200b}'), "{post}");
}

#[test]
fn a_less_than_sign_on_a_forum_is_followed_by_a_space() {
    let document = holding(vec![paragraph("Range <12, or < 6 <", None), table(&[&["Range", "Men"], &["<12", "9"]])]);
    for format in [Format::Bbcode, Format::Bgg] {
        let post = set(format, &document);
        assert_has(&post, "Range < 12, or < 6 < \n");
        assert_has(&post, "Range  Men\n-----  ---\n< 12     9");
    }
}

#[test]
fn columns_line_up_in_any_script_and_a_long_last_one_wraps() {
    // Three wide characters take six columns; Thai's vowel mark and a combining accent take none.
    let scripts = table(&[&["Unit", "Men"], &["赤備え", "1"], &["ม้า", "2"], &["Ze\u{301}", "3"]]);
    let lined_up = "Unit    Men\n------  ---\n赤備え    1\nม้า        2\nZe\u{301}        3";
    assert_has(&set(Format::Text, &holding(vec![scripts])), lined_up);
    let text = set(Format::Text, &holding(vec![table(&[&["Turn", "For"], &["1", &"the hill ".repeat(12)]])]));
    assert!(text.lines().all(|line| line.len() <= 72) && text.matches("hill").count() == 12, "{text}");
    assert!(text.lines().last().unwrap().starts_with("      "), "{text}");
}

#[test]
fn no_control_character_reaches_any_format() {
    let bell = || "a\x07\x1b\u{202e}b".to_owned();
    let blocks = vec![paragraph(&bell(), Some(0..2)), note(&bell()), table(&[&[&bell()]]), Block::Footnote(bell())];
    let document = Document { title: bell(), byline: bell(), ..holding(blocks) };
    for format in [Format::Markdown, Format::Html, Format::Blog, Format::Text, Format::Bbcode, Format::Lonelog] {
        assert!(!set(format, &document).contains(['\x07', '\x1b', '\u{202e}']), "{format:?}");
    }
}
