use std::collections::BTreeSet;
use std::path::Path;

use super::variables::{OF_CHAIN, OF_GROUP, OF_PARTY, OF_ROLL, SLOTS};
use super::*;
use crate::event::Roller;
use crate::games;
use crate::play::testing::TestGame;
use crate::report::phrases::DEFAULTS;
use crate::report::{Format, Report, html};
use crate::rules::{Rules, RulesFile};

fn explained(findings: Vec<Finding>, text: &str) -> Vec<String> {
    let file = RulesFile::of_text("f", text);
    findings.iter().map(|finding| file.explain(&finding.fault).message().to_owned()).collect()
}

fn in_freeform(text: &str) -> Vec<Finding> {
    in_phrases(text, "", &Known::in_game(Some(&Rules { game: "freeform".into(), ..Rules::default() })))
}

#[test]
fn each_kind_of_mistake_in_a_wording_is_found_on_its_line_with_what_was_meant() {
    for (wording, word, meant) in [
        ("{{ target.loses }}", "loses", "losses"),
        ("{{ traget }}", "traget", "target"),
        ("{{ actor|plurl }}", "plurl", "plural"),
        ("{% if hits is defind %}x{% endif %}", "defind", "defined"),
        ("{{ roll.totl }}", "totl", "total"),
        ("{{ previous.actor.side.objectve }}", "objectve", "objective"),
        ("{{ (target or actor)['fel'] }}", "fel", "fell"),
        ("{% for unit in hurt[1:] %}{{ unit.remaning }}{% endfor %}", "remaning", "remaining"),
        ("{% for unit in hurt %}{{ loop.frist }}{% endfor %}", "frist", "first"),
        ("{% set unit = gone|first %}{{ unit.fait }}{{ unit.fate }}", "fait", ""),
        ("{{ gone|selectattr('is_lots') }}", "is_lots", "is_lost"),
        ("{{ gone|selectattr('side', 'equalt', side) }}", "equalt", "equalto"),
        ("{{ gone|map(attribute='side.adjectiv') }}", "adjectiv", "adjective"),
        ("{{ tally.any_fier }}", "any_fier", "any_fire"),
        ("{{ later.remved.actor }}", "remved", "removed"),
        ("{{ actor.name.upper() }}", "upper", "|upper"),
        ("{{ sides.length }}", "length", "|length"),
        ("{{ wher }}", "wher", "{{ where }}"),
        ("{actor} fired.", "", "{{ actor }}"),
        ("{{ actor|nosuchfilter }}", "nosuchfilter", ""),
        ("{{ nosuchvariable }}", "nosuchvariable", ""),
        ("{{ actor.itz }}", "itz", "its"),
    ] {
        let text = format!(
            "terms.where = 'here'\n[[line]]\non = 'fire'\nsay = [\n\"{{{{ actor }}}} loses.\",\n\"{wording}\"]"
        );
        let found = in_freeform(&text);
        assert!(found.iter().all(|finding| finding.gravity == Gravity::Mistake), "{wording}");
        let [message] = &explained(found, &text)[..] else { panic!("{wording}") };
        let has = |word: &str| word.is_empty() || message.contains(&format!("`{word}`"));
        assert!(message.starts_with("f:6: the line on `fire`: ") && has(word) && has(meant), "{message}");
    }
}

#[test]
fn mistakes_outside_wordings_are_found_too() {
    for (text, expected) in [
        (
            "[[line]]\non = 'fier'\nsay = 'x'",
            "f:2: the line on `fier`: `fier` is no moment that wardiary knows; did you mean `fire`?",
        ),
        (
            "[[line]]\non = '@reslut'\nsay = 'x'",
            "f:2: the line on `@reslut`: `@reslut` is no slot; did you mean `@result`?",
        ),
        ("[[gist]]\non = '@result'\nsay = 'x'", "f:2: the gist on `@result`: only a `[[line]]` can be on a slot"),
        ("[[line]]\non = 'fire'\nwith = 'remved?'\nsay = 'x'", "f:3: the line on `fire`: `remved` is no moment"),
        (
            "[[line]]\non = '@result'\nsay = '{{ fortune }}'",
            "f:3: the line on `@result`: `fortune` is no variable here",
        ),
        (
            "[[beat]]\non = 'fire'\nwhen = 'rnage < 3'",
            "f:3: the beat on `fire`: `rnage` is no variable here; did you mean `range`?",
        ),
        (
            "[terms]\nx = '{{ actor.att }}'\n[[line]]\non = 'fire'\nsay = ['{{ x }}', 'a {{ x }}']",
            "f:2: the term `x`: `att` is no field",
        ),
        (
            "[terms]\nx = '{{ actor.att }}'\n[[line]]\non = 'fire'\nwhen = 'x'\nsay = 'bang'",
            "f:2: the term `x`: `att` is no field",
        ),
        ("[conditions]\ndown = { did = '{wsa} down' }", "f:2: `wsa` is no mark; did you mean `was`?"),
        ("[verbs]\nzap = { kind = 'fier' }", "f:2: `fier` is no kind of verb; did you mean `fire`?"),
        ("[names]\nEdda = { pronoun = 'shee' }", "f:2: `shee` is no pronoun; did you mean `she`?"),
        ("[[line]]\non = 'fire'\nsay = '''\nfine\n{{ actor| }}'''", "f:5: the line on `fire`: "),
        ("[[line]]\non = 'fire'\nsya = 'x'", "f:3: unknown field `sya`"),
    ] {
        let found = explained(in_freeform(text), text);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?}");
    }
}

#[test]
fn a_verb_of_the_players_own_is_only_a_doubt_and_none_once_it_is_listed() {
    let line = "[[line]]\non = 'zorch'\nsay = 'x'\n";
    assert_eq!(in_freeform(line).iter().map(|finding| finding.gravity).collect::<Vec<_>>(), [Gravity::Doubt]);
    assert!(in_freeform(&format!("{line}[verbs]\nzorch = {{ kind = 'fire' }}")).is_empty());
}

#[test]
fn what_a_template_names_for_itself_is_no_mistake() {
    let wording = "{% macro both(a, b=1) %}{{ a.anything }}{{ other() }}{% endmacro %}{% macro other() %}{% endmacro %}\
        {% set ns = namespace(n=0) %}{% for a, b in {'k': 1}|items if b %}{% set ns.n = range(b)|length %}{% endfor %}\
        {% with x = roll %}{{ x.total }}{% endwith %}{% set y %}z{% endset %}{{ y }}{{ numbers.a.b }}{{ actor.stats.hull }}\
        {% if actor %}{% set z = actor %}{% else %}{% set z = roll %}{% endif %}{{ z.it }}{{ removed.actor.fell }}";
    let text = format!("[[line]]\non = 'fire'\nwith = 'removed?'\nsay = \"{wording}\"");
    assert_eq!(explained(in_freeform(&text), &text), [""; 0]);
}

#[test]
fn nothing_is_found_in_the_phrases_that_wardiary_comes_with() {
    let mut found = explained(in_freeform(DEFAULTS), DEFAULTS);
    for name in games::ALL.iter().map(|kind| kind.id).chain(["skirmish", "river"]) {
        let rules = games::check(&RulesFile::of_text(name, games::source_of(name).unwrap())).unwrap().rules;
        let text = games::with_id(name).map_or(rules.phrases.as_str(), |kind| kind.phrases);
        found.extend(
            explained(in_phrases(text, "", &Known::in_game(Some(&rules))), text)
                .iter()
                .map(|own| format!("{name} {own}")),
        );
    }
    found.extend(explained(in_page(html::TEMPLATE), html::TEMPLATE));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_phrase_of_a_built_in_game_goes_wrong_as_it_is_tried() {
    for (kind, seed) in games::ALL[1..].iter().flat_map(|kind| [(kind, "1"), (kind, "2")]) {
        let game = TestGame::seeded(kind.id, "", seed, Roller::Auto).after("auto");
        assert_eq!(Report::new().without_simulation().document(&game.session).unwrap().warnings, [""; 0]);
    }
}

#[test]
fn a_template_is_checked_through_its_loops_and_macros() {
    let page = "{{ titel }}\n{% for section in sections %}{{ section.headng|saef }}\n\
        {% for episode in section.episodes %}{{ episode.text }}{% endfor %}{% endfor %}\n\
        {% macro show(blocks) %}{% for block in blocks %}{{ block.captoin }}{% endfor %}{% endmacro %}";
    let expected = [
        "f:1: `titel` is no variable here; did you mean `title`?",
        "f:2: `headng` is no field of a section; did you mean `heading`?",
        "f:2: `saef` is no filter; did you mean `safe`?",
        "f:3: `text` is no field of an episode",
        "f:4: `captoin` is no field of a section, episode or block; did you mean `caption`?",
    ];
    assert_eq!(explained(in_page(page), page), expected);
}

#[test]
fn a_report_is_written_in_spite_of_mistakes_and_names_each_once() {
    let game = TestGame::new("freeform", "").after("unit a men=9; unit b men=9; turn; a fire b 2/9 -2; a zorch b -1");
    let phrases = "[[line]]\non = ['fire', 'zorch']\nsay = [\n'{{ actor|nosuchfilter }}',\n'{{ hits + actor.name }}',\n\
        '{% for n in range(50000) %}{% endfor %}',\n'{{ range + 1 }} {{ target.harm|length }}']";
    let report = Report::new().phrases(phrases).format(Format::Html).template("{{ titel }}{{ title }}");
    let (text, mut warnings) = report.written(&game.session, crate::report::UNWATCHED).unwrap();
    warnings.sort();
    assert_eq!(text, "Test");
    let starts = [
        "the phrases:4: the line on `fire`: `nosuchfilter` is no filter",
        "the phrases:5: the line on `fire` was passed over: invalid operation",
        "the phrases:6: the line on `fire` was passed over: it takes too many steps",
        "the template:1: `titel`",
    ];
    assert!(
        warnings.len() == 4 && warnings.iter().zip(starts).all(|(own, start)| own.starts_with(start)),
        "{warnings:#?}"
    );
}

#[test]
fn an_endless_expression_is_refused_and_the_longest_allowed_is_read() {
    let phrases = |steps: usize| format!("[[line]]\non = '@result'\nsay = '{{{{ game{} }}}}'", ".game".repeat(steps));
    let game = TestGame::new("freeform", "");
    assert!(Report::new().phrases(phrases(499)).document(&game.session).unwrap().warnings.is_empty());
    assert!(Report::new().phrases(phrases(50_000)).text(&game.session).is_err());
    assert!(in_freeform(&phrases(50_000))[0].fault.text.ends_with("over 1000 words and signs"));
}

/// Each line of code under a folder of `report`.
fn lines_in(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/report").join(folder)).unwrap();
    let lines = |path: std::path::PathBuf| match std::fs::read_to_string(&path) {
        // Its arms are the names of beats.
        _ if path.ends_with("step.rs") => Vec::new(),
        Ok(code) => code.lines().map(|line| line.trim().to_owned()).collect(),
        Err(_) => lines_in(&path),
    };
    paths.flat_map(|path| lines(path.unwrap().path())).collect()
}

/// Otherwise a new variable or slot would be called a mistake.
#[test]
fn every_variable_and_slot_in_the_code_is_listed() {
    let quoted = |code: &str| code.split('"').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let arms = lines_in("view".as_ref()).into_iter().filter(|line| line.starts_with('"'));
    let variables: BTreeSet<String> =
        arms.flat_map(|line| quoted(line.split_once("=>").unwrap_or_default().0)).collect();
    let listed = |name: &&String| {
        [&OF_CHAIN, &OF_GROUP, &OF_PARTY, &OF_ROLL].iter().any(|own| own.each().any(|(own, _)| own == *name))
    };
    assert!(variables.len() > 100);
    assert_eq!(variables.iter().filter(|name| !listed(name)).collect::<Vec<_>>(), [""; 0]);

    let code = [lines_in("parts".as_ref()), lines_in("story".as_ref())].concat();
    let slots = code.iter().flat_map(|line| quoted(line)).filter(|word| word.len() > 1 && word.starts_with('@'));
    let listed = SLOTS.iter().flat_map(|(names, _)| names.split(' ')).map(String::from);
    assert_eq!(slots.collect::<BTreeSet<_>>(), listed.collect());
}
