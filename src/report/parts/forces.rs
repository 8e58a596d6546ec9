//! The rules, the forces and the deployment.

use super::Writer;
use crate::collections::HashSet;
use crate::event::Topic;
use crate::games;
use crate::report::chronicle::{Account, Aside};
use crate::report::claim::Statement;
use crate::report::prose::Who;
use crate::report::story::Draft;
use crate::report::{Block, Figure, Table, marks};
use crate::rules::{Rules, SCENARIO, Side, Unit, WOUNDS_EACH};
use crate::state::UnitKind;
use crate::text::{Id, capitalised};

/// More stats than this would not fit a phone or a forum.
const MOST_COLUMNS: usize = 5;
pub(super) const BLANK: &str = "–";

/// A side's units, each as it stands now and with its account.
pub(super) struct Roster<'a> {
    pub caption: String,
    pub units: Vec<(&'a Unit, &'a Account)>,
}

impl<'a> Writer<'a> {
    pub(super) fn rosters(&self) -> Vec<Roster<'a>> {
        let chronicle = self.chronicle;
        let roster = |side: Option<&Id>| Roster {
            caption: side.map(|side| chronicle.cast.label(side)).unwrap_or_default(),
            units: (chronicle
                .end
                .units
                .iter()
                .filter(|unit| chronicle.is_real(unit))
                .filter(|unit| unit.side.as_ref() == side))
            .filter_map(|unit| Some((unit, chronicle.accounts.get(&unit.id)?)))
            .collect(),
        };
        let sides = chronicle.end.sides.iter().map(|side| Some(&side.id)).chain([None]);
        let mut rosters: Vec<Roster> = sides.map(roster).filter(|roster| !roster.units.is_empty()).collect();
        if let [only] = &mut rosters[..] {
            only.caption.clear();
        }
        rosters
    }

    pub(super) fn forces(&mut self) -> Vec<Block> {
        let rules = &self.chronicle.end.rules;
        let own_rules = self.house_rules();
        let mut extras = vec![("house_rules", own_rules.len().into())];
        if self.has_rules() {
            extras.push(("rules", marks::verbatim(&rules.name).into()));
            let source = rules.source.trim_end_matches('.');
            let credit = source.strip_prefix("After ").map_or(("source", source), |rest| ("after", rest));
            extras.extend((!source.is_empty()).then(|| (credit.0, marks::verbatim(credit.1).into())));
        }
        let mut draft = Draft::default();
        self.voice.new_paragraph();
        self.tell(&mut draft, "@rules", &extras, self.rules_in_words());
        let departures = if own_rules.len() == 1 { "was one departure" } else { "were some departures" };
        let departures = Statement::new(format!("there {departures} from the usual game:"), []);
        self.tell(&mut draft, "@house_rules", &extras, Some(departures).filter(|_| !own_rules.is_empty()));
        let mut blocks = Vec::from_iter(draft.finish());
        blocks.extend(Some(own_rules).filter(|own| !own.is_empty()).map(Block::List));
        self.voice.new_paragraph();
        self.tell(&mut draft, "@forces", &Vec::new(), None);
        self.tell(&mut draft, "@players", &Vec::new(), self.players().filter(|_| !self.is_told_by_owners()));
        blocks.extend(draft.finish());
        let rosters = self.rosters();
        match rosters.iter().map(|roster| self.muster_roll(roster)).collect::<Option<Vec<_>>>() {
            Some(rolls) => blocks.extend(Some(rolls).filter(|rolls| !rolls.is_empty()).map(Block::List)),
            None => blocks.extend(rosters.iter().map(|roster| Block::Table(self.order_of_battle(roster)))),
        }
        if !self.chronicle.end.units.is_empty() {
            let figure = Figure::Deployment(self.chronicle.deployed);
            blocks.push(Block::Figure { figure, caption: self.label("deployment") });
        }
        blocks.extend(self.asides(0, self.first_of_play()).iter().skip(self.briefing().len()).map(Aside::block));
        blocks
    }

    fn rules_in_words(&self) -> Option<Statement> {
        let state = Some(&self.chronicle.end).filter(|_| self.has_rules())?;
        let source = state.rules.source.trim_end_matches('.');
        let credit = match source.strip_prefix("After ") {
            _ if source.is_empty() => String::new(),
            Some(rest) => format!(", after {}", marks::verbatim(rest)),
            None => format!(", from {}", marks::verbatim(source)),
        };
        let scenario =
            state.briefing(Topic::Scenario, None).map(|name| format!(" The scenario was “{}”.", marks::verbatim(name)));
        let name = marks::verbatim(&state.rules.name);
        Some(Statement::new(format!("the rules were “{name}”{credit}.{}", scenario.unwrap_or_default()), []))
    }

    fn players(&self) -> Option<Statement> {
        let state = &self.chronicle.end;
        // A side that is called after its player needs no introduction.
        let player_of = |side: &Side| state.players.get(&side.id).filter(|name| !name.eq_ignore_ascii_case(&side.name));
        let each = state.sides.iter().filter_map(|side| Some((player_of(side)?, &side.id))).enumerate();
        let each = each.map(|(place, (player, side))| {
            let player = match player.to_lowercase().as_str() {
                "me" => "I".to_owned(),
                "us" => "we".to_owned(),
                _ => marks::verbatim(player),
            };
            let verb = if place == 0 { "played" } else { "had" };
            Statement::new(format!("{player} {verb} {}", Who::new(self.chronicle, side)), [])
        });
        Statement::list(each).map(|all| all.within(|all| format!("{all}.")))
    }

    /// A side's units on one line, as players list them. None if they have more figures than a strength each.
    fn muster_roll(&self, roster: &Roster) -> Option<String> {
        let details = |(unit, account): &(&Unit, &Account)| {
            let (fresh, who) = (&account.fresh, Who::new(self.chronicle, &unit.id));
            let is_bare =
                fresh.stats.iter().all(|(stat, value)| Some(stat) == account.strength.as_ref() || *value == 0);
            let strength = account.start().map(|start| match who.exactly(start.min(2)).split_once(' ') {
                Some((_, noun)) => format!("{start} {noun}"),
                None => start.to_string(),
            });
            let traits = fresh
                .traits
                .iter()
                .filter(|(name, _)| !["called", "short", "pronoun", "kind"].contains(&name.as_str()));
            let arrival = account
                .arrived
                .filter(|turn| *turn > 0)
                .map(|turn| format!("from {}", self.turns(turn, turn).to_lowercase()));
            let details: Vec<String> =
                traits.map(|(_, text)| text.to_string()).chain(strength).chain(arrival).collect();
            is_bare.then(|| details.join(", "))
        };
        let described: Vec<_> = roster
            .units
            .iter()
            .map(|own| Some((&own.0.id, self.chronicle.series_of(&own.0.id), details(own)?)))
            .collect::<Option<_>>()?;
        let items = described.chunk_by(|a, b| a.1.is_some() && (&a.1, &a.2) == (&b.1, &b.2)).map(|alike| {
            let (name, each) = match &alike[0].1 {
                Some((kind, of)) if alike.len() == *of => (format!("{of} {kind}"), " each"),
                _ => (self.chronicle.labels(alike.iter().map(|own| own.0)), if alike.len() > 1 { " each" } else { "" }),
            };
            match alike[0].2.as_str() {
                "" => name,
                strength if strength.starts_with(char::is_numeric) && !strength.contains(',') => {
                    format!("{name} ({strength}{each})")
                }
                details => format!("{name} ({details})"),
            }
        });
        let items: Vec<String> = items.collect();
        let side = if roster.caption.is_empty() { String::new() } else { format!("{}: ", roster.caption) };
        let is_own_game = !self.chronicle.is_refereed && self.chronicle.vocabulary.forces_columns().is_none();
        is_own_game.then(|| format!("{side}{}", items.join(", ")))
    }

    /// How these rules differ from the game as it comes: its options, and a pack's house rules.
    fn house_rules(&self) -> Vec<String> {
        let rules = &self.chronicle.end.rules;
        let usual = games::with_id(&rules.game).and_then(|kind| Rules::from_toml(kind.rules)).unwrap_or_default();
        let changed = rules.options.iter().filter(|(name, own)| {
            *name != SCENARIO
                && !self.chronicle.vocabulary.ignores(name)
                && usual.options.get(name).is_some_and(|usual| usual.value != own.value)
        });
        let options = changed.map(|(name, own)| {
            let about =
                if own.about.is_empty() { self.label(name) } else { own.about.trim_end_matches('.').to_owned() };
            format!("{about}: {}.", own.value)
        });
        options.chain(rules.house.iter().filter(|rule| !usual.house.contains(rule)).cloned()).collect()
    }

    fn order_of_battle(&self, roster: &Roster) -> Table {
        let vocabulary = &self.chronicle.vocabulary;
        let fresh = || roster.units.iter().map(|(_, account)| &account.fresh);
        let cell = |unit: &Unit, column: &str| {
            let word = || unit.traits.get(column).map(|word| capitalised(&word.replace('_', " ")));
            unit.stats.get(column).map(i64::to_string).or_else(word)
        };
        let mut columns: Vec<&str> = match vocabulary.forces_columns() {
            Some(columns) => columns.iter().map(Id::as_str).collect(),
            None => fresh().flat_map(|unit| unit.stats.names().chain(unit.traits.names())).collect(),
        };
        let mut seen = HashSet::from_iter(["called", "short", "pronoun", WOUNDS_EACH]);
        columns.retain(|column| {
            seen.insert(column) && fresh().any(|unit| cell(unit, column).is_some_and(|cell| cell != "0"))
        });
        columns.truncate(MOST_COLUMNS);
        let has_arrivals = roster.units.iter().any(|(_, account)| account.arrived.is_some_and(|turn| turn > 0));
        // Troops go without saying, and a game's own columns say what its units are.
        let kind = |unit: &Unit| self.chronicle.end.kind_of(unit);
        let has_kinds = vocabulary.forces_columns().is_none()
            && !columns.contains(&"kind")
            && roster.units.iter().any(|(unit, _)| kind(unit).is_some_and(|kind| kind != UnitKind::Troops));
        let mut header = vec![self.label("unit")];
        header.extend(has_kinds.then(|| self.label("kind")));
        header.extend(columns.iter().map(|column| vocabulary.stat_label(column)));
        header.extend(has_arrivals.then(|| self.label("arrived")));
        let rows = roster.units.iter().map(|(unit, account)| {
            let mut row = vec![self.chronicle.cast.label(&unit.id)];
            row.extend(has_kinds.then(|| kind(unit).map_or(BLANK.to_owned(), |kind| self.label(kind.word()))));
            row.extend(columns.iter().map(|column| cell(&account.fresh, column).unwrap_or(BLANK.to_owned())));
            let arrival = account.arrived.filter(|turn| *turn > 0).map(|turn| self.turns(turn, turn));
            row.extend(has_arrivals.then(|| arrival.unwrap_or(BLANK.to_owned())));
            row
        });
        Table { caption: roster.caption.clone(), header, rows: rows.collect() }
    }
}
