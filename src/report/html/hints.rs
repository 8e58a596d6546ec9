//! Takes out of the referee's words what was only meant for whoever was typing.

/// A hint shows itself by a word to type, which stands in backticks. Any news in the clauses before it is kept.
pub(super) fn without_hints(said: &str) -> String {
    let lines = said.lines().map(|line| sentences(line).filter_map(news_in).collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn sentences(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(". ").flat_map(|piece| piece.split_inclusive(".) ")).map(str::trim_end)
}

fn news_in(sentence: &str) -> Option<String> {
    // "the guard (`bridge`)" only gives a name to type.
    let unlabelled =
        sentence.split_once(" (`").and_then(|(before, rest)| Some([before, rest.split_once("`)")?.1].concat()));
    let sentence = unlabelled.as_deref().unwrap_or(sentence);
    let Some((before, _)) = sentence.split_once('`').filter(|(_, rest)| rest.contains('`')) else {
        return Some(sentence.to_owned());
    };
    let (news, _) = before.rsplit_once([':', ';'])?;
    Some(format!("{news}.{}", if news.starts_with('(') { ")" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::without_hints;

    #[test]
    fn news_is_kept_and_what_to_type_is_not() {
        for (said, shown) in [
            ("The way is barred by the hedge: `cross` gets over it.", "The way is barred by the hedge."),
            ("A card. Keep the card for `ruse nuns`. Turn 2.\nThen `next`.\nA hit.", "A card. Turn 2.\nA hit."),
            ("Put down the guard (`bridge`) at 6,4.5: 5 men.", "Put down the guard at 6,4.5: 5 men."),
            ("(Overruled: two may act; `next` ends it.) Firefly moves.", "(Overruled: two may act.) Firefly moves."),
            ("Dan`s Orks lose 2.", "Dan`s Orks lose 2."),
        ] {
            assert_eq!(without_hints(said), shown);
        }
    }
}
