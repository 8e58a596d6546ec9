use super::page;
use crate::games;
use crate::play::testing::TestGame;

#[test]
fn every_games_kit_has_every_copy_of_every_card_and_every_chart_and_unit() {
    for kind in games::ALL {
        let game = TestGame::new(kind.id, "");
        let (state, html) = (game.state(), page(game.state(), &[]));
        let cards: usize = state.rules.decks.values().flatten().map(|card| usize::from(card.copies)).sum();
        assert_eq!(html.matches("<div class=\"card\">").count(), cards, "{}", kind.id);
        assert_eq!(html.matches("<table>").count(), state.rules.charts.names().count(), "{}", kind.id);
        assert!(state.unit_ids().all(|id| html.contains(&format!("<code>{id}</code></header>"))), "{}", kind.id);
        assert_eq!(html.contains("class=\"m-map\""), !state.units.is_empty(), "{}", kind.id);
        assert!(!html.contains("src=") && !html.contains("<link"), "{} is not self-contained", kind.id);
    }
}

#[test]
fn a_hidden_unit_gets_a_second_marker_and_an_unknown_one_only_that() {
    let game = TestGame::new("freeform", "").after("unit a Anna men=5; unit b Bert +hidden; unit c Secret +marker");
    let html = page(game.state(), &[]);
    assert_eq!((html.matches("<div class=\"marker ").count(), html.matches("<b>?</b>").count()), (4, 2));
    assert!(html.contains("<b>Anna</b><p>men\u{a0}5</p>") && !html.contains("Secret"));
}

#[test]
fn a_card_shows_its_facts_and_the_row_that_they_name() {
    let html = page(TestGame::new("patrol", "").state(), &[]);
    let sniper = html.lines().find(|line| line.contains("<code>jh</code>")).unwrap();
    assert!(sniper.contains("<h3>A sniper</h3>") && sniper.contains("<dt>Men</dt><dd>1</dd>"), "{sniper}");
    assert!(sniper.contains("<dt>If passed</dt><dd>Avoid or overpower</dd>"), "{sniper}");
}

#[test]
fn names_stay_text() {
    let game = TestGame::new("patrol", "").after("rename patrol <script>; intro <script>; rename british <script>");
    let html = page(game.state(), &[]);
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script>"));
}

#[test]
fn lists_stand_under_their_decks_headings_and_a_crowded_card_gets_smaller_type() {
    let toml = format!(
        "card_columns.fate = ['Green', 'Crack']
        decks.fate = [{{ id = '1', facts = {{ shot_at = ['run', 'fire'] }} }}, {{ id = '2', name = '{}' }}]",
        "word ".repeat(100)
    );
    let rules = crate::rules::Rules::from_toml(&toml).unwrap();
    let html = super::cards::sheet("fate", rules.deck("fate").unwrap(), &rules);
    assert!(html.contains("<th>Green</th><th>Crack</th>"), "{html}");
    assert!(html.contains(">Shot at</th></tr><tr><td>run</td><td>fire</td>"), "{html}");
    assert_eq!((html.matches("font-size:").count(), html.matches("font-size:100%").count()), (2, 1));
}

#[test]
fn a_chart_of_defaults_never_contradicts_a_card() {
    let html = page(TestGame::new("sturm", "").state(), &[]);
    let panther = html.lines().find(|line| line.contains("<code>panther</code>")).unwrap();
    assert_eq!(panther.matches("<dt>Armor</dt>").count(), 1, "{panther}");
}

#[test]
fn loose_counters_are_printed_as_often_as_the_rules_say() {
    let html = page(TestGame::new("rattenkrieg", "").state(), &[]);
    assert_eq!(["Grenade", "Flame"].map(|name| html.matches(&format!("counter\"><b>{name}<")).count()), [12, 6]);
}
