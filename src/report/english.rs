//! The grammar that phrases lean on: numbers, articles, plurals and past tenses.

use crate::lexicon::{Form, lexicon};
use crate::referee::USUAL_VERBS;

const UNITS: [&str; 20] = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const IRREGULAR_PASTS: &str = "beat:beat begin:began bite:bit blow:blew break:broke bring:brought build:built \
    burst:burst cast:cast catch:caught come:came creep:crept cut:cut dig:dug do:did draw:drew drive:drove eat:ate \
    fall:fell feed:fed fight:fought find:found flee:fled fly:flew freeze:froze get:got give:gave go:went hide:hid \
    hit:hit hold:held hurt:hurt keep:kept kneel:knelt lay:laid lead:led leap:leapt leave:left lie:lay light:lit \
    lose:lost make:made meet:met overrun:overran panic:panicked put:put ride:rode rise:rose run:ran see:saw \
    seek:sought send:sent set:set shoot:shot sing:sang sink:sank sit:sat slay:slew sling:slung smite:smote \
    speak:spoke split:split stand:stood steal:stole strike:struck sweep:swept swim:swam swing:swung take:took \
    tear:tore throw:threw wake:woke win:won withdraw:withdrew patrol:patrolled";

const PLURALS: &str = "infantry cavalry militia folk police foot horse people fallschirmjäger grenadiere pioniere boyz nobz \
    gretchin hastati triarii auxilia psiloi thureophoroi ashigaru undead redeemed";

/// The verbs with which objectives mostly begin.
const ORDERS: &str = "advance blow break bring capture clear cross defeat defend delay deny destroy drive eliminate \
    escape escort evacuate exit find force get guard hold keep kill occupy prevent protect push reach recover relieve \
    rescue retake secure seize stop survive take win withdraw";

/// Below a hundred in words, with "no" for 0; anything else in figures.
pub(super) fn number(n: i64) -> String {
    match n {
        0..20 => UNITS[n as usize].to_owned(),
        20..100 if n % 10 == 0 => TENS[n as usize / 10 - 2].to_owned(),
        20..100 => format!("{}-{}", TENS[n as usize / 10 - 2], UNITS[n as usize % 10]),
        _ => n.to_string(),
    }
}

pub(super) fn ordinal(n: i64) -> String {
    if !(1..100).contains(&n) {
        let last = if (11..14).contains(&(n % 100)) { 0 } else { n % 10 };
        return format!("{n}{}", ["th", "st", "nd", "rd"].get(last.unsigned_abs() as usize).unwrap_or(&"th"));
    }
    let word = number(n);
    let endings = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("five", "fifth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("twelve", "twelfth"),
        ("y", "ieth"),
    ];
    let irregular = endings.iter().find_map(|(end, own)| Some(format!("{}{own}", word.strip_suffix(end)?)));
    irregular.unwrap_or_else(|| format!("{word}th"))
}

pub(super) fn times(n: i64) -> String {
    match n {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", number(n)),
    }
}

/// "a man", "two men", "no men".
pub(super) fn count(n: i64, one: &str, many: &str) -> String {
    if n == 1 { with_article(one) } else { format!("{} {many}", number(n)) }
}

/// A part of a whole, never overstated: "a third", "more than half".
pub(super) fn share(part: i64, whole: i64) -> String {
    const SHARES: [(i128, i128, &str); 9] = [
        (1, 1, "all"),
        (9, 10, "nine tenths"),
        (3, 4, "three quarters"),
        (2, 3, "two thirds"),
        (1, 2, "half"),
        (1, 3, "a third"),
        (1, 4, "a quarter"),
        (1, 5, "a fifth"),
        (1, 10, "a tenth"),
    ];
    let (part, whole) = (i128::from(part), i128::from(whole));
    // Within a twentieth of the whole, and short of it.
    let is_just_under = |top: i128, bottom: i128| (1..=whole * bottom / 20).contains(&(whole * top - part * bottom));
    let nearly = SHARES[..6].iter().find(|(top, bottom, _)| is_just_under(*top, *bottom));
    match SHARES.iter().find(|(top, bottom, _)| part * bottom >= whole * top) {
        _ if part <= 0 => "none".to_owned(),
        Some((top, bottom, words)) if part * bottom == whole * top || part >= whole => (*words).to_owned(),
        Some((.., words)) => nearly.map_or(format!("more than {words}"), |(.., next)| format!("nearly {next}")),
        None => "less than a tenth".to_owned(),
    }
}

/// A length given in hundredths of an inch, to the nearest inch.
pub(super) fn inches(hundredths: i64) -> String {
    match hundredths.saturating_add(50) / 100 {
        ..=0 => "less than an inch".to_owned(),
        whole => count(whole, "inch", "inches"),
    }
}

/// "twenty minutes", "an hour and a half".
pub(super) fn duration(minutes: i64) -> String {
    let hours = count(minutes / 60, "hour", "hours");
    match (minutes / 60, minutes % 60) {
        (0, 15) => "a quarter of an hour".to_owned(),
        (0, 30) => "half an hour".to_owned(),
        (0, 45) => "three quarters of an hour".to_owned(),
        (..=0, _) => count(minutes, "minute", "minutes"),
        (_, 0) => hours,
        (1, 15) => "an hour and a quarter".to_owned(),
        (1, 30) => "an hour and a half".to_owned(),
        (whole, 30) => format!("{} and a half hours", number(whole)),
        (_, rest) => format!("{hours} and {}", count(rest, "minute", "minutes")),
    }
}

/// "3 xp", "1 model".
pub(super) fn amount(n: impl Into<i128>, stat: &str) -> String {
    let (n, noun) = (n.into(), words(stat));
    format!("{n} {}", if n == 1 && is_plural(&noun) { singular(&noun) } else { noun })
}

pub(super) fn with_article(noun: &str) -> String {
    let first = noun.split([' ', '-']).next().unwrap_or_default();
    let lower = first.to_lowercase();
    let digits: String = first.chars().take_while(char::is_ascii_digit).collect();
    let letters: Vec<char> = first.chars().take_while(|c| c.is_alphabetic()).collect();
    let is_spelt_out = (1..=3).contains(&letters.len()) && letters.iter().all(|c| c.is_uppercase());
    let takes_an = if is_spelt_out {
        first.starts_with(['A', 'E', 'F', 'H', 'I', 'L', 'M', 'N', 'O', 'R', 'S', 'X'])
    } else if !digits.is_empty() {
        digits.starts_with('8') || digits == "11" || digits == "18"
    } else {
        let begins = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
        begins(&["a", "e", "i", "o", "u", "hour", "hono", "heir"]) && !begins(&["unit", "unif", "use", "eu", "one"])
    };
    format!("{} {noun}", if takes_an { "an" } else { "a" })
}

/// A noun without its article.
pub(super) fn bare(noun: &str) -> &str {
    ["a ", "an ", "the ", "The "].iter().find_map(|article| noun.strip_prefix(article)).unwrap_or(noun)
}

pub(super) fn definite(noun: &str) -> String {
    format!("the {}", bare(noun))
}

pub(super) fn plural(noun: &str) -> String {
    match (noun.strip_suffix("man"), stem_before_y(noun)) {
        (Some(stem), _) if !noun.starts_with(char::is_uppercase) && stem != "hu" => format!("{stem}men"),
        (_, Some(stem)) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

pub(super) fn singular(noun: &str) -> String {
    match (noun.strip_suffix("men"), noun.strip_suffix("ies"), noun.strip_suffix('s')) {
        (Some(stem), ..) => format!("{stem}man"),
        (_, Some(stem), _) => format!("{stem}y"),
        (.., Some(stem)) if !stem.ends_with('s') => stem.to_owned(),
        _ => noun.to_owned(),
    }
}

fn stem_before_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.is_empty() && !stem.ends_with(is_vowel))
}

fn is_vowel(c: char) -> bool {
    "aeiou".contains(c)
}

/// The verbs that a typed one might be a form of, itself first: "fires" and "fired" might be "fire".
pub(super) fn stems(verb: &str) -> impl Iterator<Item = String> {
    let endings = [("", ""), ("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("d", ""), ("ed", "")];
    let regular = endings.into_iter().filter_map(move |(end, own)| Some(format!("{}{own}", verb.strip_suffix(end)?)));
    regular.chain(irregular_pasts().filter(move |(_, past)| *past == verb).map(|(stem, _)| stem.to_owned()))
}

fn irregular_pasts() -> impl Iterator<Item = (&'static str, &'static str)> {
    IRREGULAR_PASTS.split_whitespace().filter_map(|pair| pair.split_once(':'))
}

/// The past tense of whatever the player typed as a verb: "dig-in" gives "dug in".
pub(super) fn past(verb: &str) -> String {
    let verb = words(verb);
    // Loading the lexicon takes longer than a short report does.
    let known = if USUAL_VERBS.contains(&verb.as_str()) { None } else { lexicon().conjugate(&verb, Form::Past) };
    if let Some(known) = known {
        return known;
    }
    let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    let irregular = stems(first).find_map(|stem| irregular_pasts().find(|(own, _)| *own == stem));
    let first = match ["sses", "shes", "ches", "xes"].iter().any(|end| first.ends_with(end)) {
        true => first.trim_end_matches("es").to_owned(),
        false if first.ends_with("us") => first.to_owned(),
        false => singular(first),
    };
    let ending: Vec<bool> = first.chars().rev().take(3).map(is_vowel).collect();
    let doubles = ending == [false, true, false] && first.matches(is_vowel).count() == 1;
    let past = match (irregular, stem_before_y(&first), first.chars().last()) {
        (Some((_, past)), ..) => past.to_owned(),
        _ if first.ends_with("ed") && !first.ends_with("eed") => first.clone(),
        (_, Some(stem), _) => format!("{stem}ied"),
        (.., Some('e')) => format!("{first}d"),
        (.., Some(last)) if doubles && !"wxy".contains(last) => format!("{first}{last}ed"),
        _ => format!("{first}ed"),
    };
    format!("{past}{rest}")
}

/// The past of a verb that the lexicon lacks, unless its spelling leaves doubt, as "offer" and "prefer" do.
pub(super) fn regular_past(verb: &str) -> Option<String> {
    let stem = stems(verb).find(|stem| crate::lexicon::with_s(stem) == verb).unwrap_or_else(|| verb.to_owned());
    let stem = stem
        .strip_suffix('e')
        .filter(|bare| bare.ends_with("ch") || bare.ends_with("sh"))
        .map_or(stem.clone(), str::to_owned);
    let ending: Vec<bool> = stem.chars().rev().take(3).map(is_vowel).collect();
    let is_safe =
        stem.matches(is_vowel).count() == 1 || ["er", "en", "on", "w", "y"].iter().any(|end| stem.ends_with(end));
    let is_word = stem.chars().all(|c| c.is_ascii_lowercase());
    (is_word && (ending != [false, true, false] || is_safe)).then(|| lexicon().likely_spelling(&stem, Form::Past))
}

pub(super) fn is_plural(word: &str) -> bool {
    let is_regular = word.ends_with('s') && !["ss", "'s", "’s", "us"].iter().any(|end| word.ends_with(end));
    let is_listed = PLURALS.split_whitespace().any(|own| own == word.trim_end_matches('.').to_lowercase());
    is_regular || is_listed || word.ends_with("men") || word.ends_with("truppen")
}

/// Whether "had to" can go before these words.
pub(super) fn is_order(text: &str) -> bool {
    ORDERS.split_whitespace().any(|verb| text.split([' ', ',']).next() == Some(verb))
}

/// An id as words: `machine_gun` and `dug-in` lose their joints.
pub(super) fn words(id: &str) -> String {
    id.replace(['_', '-', '.'], " ")
}

/// A key such as `enemy_fire` or `hp`, fit to head a column.
pub(super) fn title(key: &str) -> String {
    if key.chars().count() <= 2 { key.to_uppercase() } else { crate::text::capitalised(&words(key)) }
}

/// Lowers a capital that is there only because the text began with it.
pub(super) fn uncapitalised(text: &str) -> String {
    let mut chars = text.chars();
    match (chars.next(), chars.clone().next()) {
        (Some(first), Some(second)) if second.is_lowercase() || (first == 'A' && second == ' ') => {
            first.to_lowercase().chain(chars).collect()
        }
        _ => text.to_owned(),
    }
}

/// The player's words as a sentence, changed only by a capital and a stop.
pub(super) fn sentence(text: &str) -> String {
    let text = crate::text::capitalised(text.trim());
    let is_stopped = text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', '…']);
    if is_stopped || text.is_empty() { text } else { format!("{text}.") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_verbs_have_the_pasts_that_the_lexicon_gives() {
        for verb in USUAL_VERBS {
            assert_eq!(Some(past(verb)), lexicon().conjugate(verb, Form::Past));
        }
    }

    fn check(of: fn(&str) -> String, pairs: &str) {
        for (given, expected) in pairs.split(", ").map(|pair| pair.split_once(':').unwrap()) {
            assert_eq!(of(given), expected);
        }
    }

    #[test]
    fn numbers_are_spelt_out_below_a_hundred() {
        assert_eq!([0, 12, 40, 73, 100, -2].map(number), ["no", "twelve", "forty", "seventy-three", "100", "-2"]);
        let ordinals = [1, 8, 12, 20, 23, 101, 112].map(ordinal);
        assert_eq!(ordinals, ["first", "eighth", "twelfth", "twentieth", "twenty-third", "101st", "112th"]);
        assert_eq!(
            [5, 60, 70, 150].map(duration),
            ["five minutes", "an hour", "an hour and ten minutes", "two and a half hours"]
        );
    }

    #[test]
    fn a_share_is_never_overstated() {
        let shares = [(2, 6), (3, 8), (5, 10), (4, 5), (8, 8), (1, 30), (0, 4)].map(|(part, whole)| share(part, whole));
        let expected =
            ["a third", "more than a third", "half", "more than three quarters", "all", "less than a tenth", "none"];
        assert_eq!(shares, expected);
        assert_eq!(share(7, 8), "nearly nine tenths");
        assert_eq!([share(45, 100), share(44, 100), share(19, 20)], ["nearly half", "more than a third", "nearly all"]);
    }

    #[test]
    fn the_article_follows_the_sound() {
        check(with_article, "88mm gun:an 88mm gun, MG team:an MG team, PIAT:a PIAT, unit:a unit, hour:an hour");
    }

    #[test]
    fn any_form_of_a_verb_finds_its_past() {
        check(past, "dig-in:dug in, spots:spotted, parry:parried, searches:searched, healed:healed, took:took");
        check(past, "snipe:sniped, limber:limbered, cross:crossed, tow:towed, flies:flew, focus:focused");
        check(past, "retake:retook, have:had, do-not-fire:did not fire");
        check(plural, "man:men, casualty:casualties, Sherman:Shermans, loss:losses, volley:volleys");
    }
}
