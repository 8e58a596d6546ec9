//! The choices that are made when a journal is started.

use std::path::Path;

use chrono::NaiveDate;

use super::Diary;
use crate::error::Result;
use crate::event::Roller;
use crate::games;
use crate::host::{Host, Storage};
use crate::journal::Link;
use crate::play::{self, Sequel, Setup};
use crate::rules::Rules;
use crate::text::capitalised;

/// A game to start: which one, and with what options. The default has no referee, and logs any game.
///
/// ```
/// use wardiary::{Diary, NewGame};
///
/// let game = NewGame::new("patrol").option("moves", "30").seed("1944").auto_dice(true);
/// let autoplayed = || {
///     let mut diary = Diary::in_memory(&game)?;
///     diary.enter("auto").map(|_| diary.snapshot())
/// };
/// assert!(autoplayed()?.result.is_some());
/// assert_eq!(autoplayed()?, autoplayed()?);
/// # Ok::<(), wardiary::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct NewGame {
    pub(crate) game: String,
    pub(crate) title: Option<String>,
    pub(crate) seed: Option<String>,
    pub(crate) dice: Roller,
    pub(crate) cards: Option<Roller>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) played: Option<NaiveDate>,
    /// Rules from a file or an earlier battle, in place of the game's own.
    pub(crate) own_rules: Option<Rules>,
    pub(crate) sequel: Option<Sequel>,
    /// The side that wardiary plays, as the player named it.
    pub(crate) opponent: Option<(String, crate::state::Level)>,
}

impl NewGame {
    /// `game` is an id from `wardiary rules list`. The player rolls the dice and draws the cards.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// A game by the house rules or rule pack in a TOML file. The journal will keep its own copy of them.
    #[cfg(feature = "native")]
    pub fn from_rules_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_rules_read_by(super::check_rules_file, crate::host::native().storage(), path.as_ref())
    }

    pub(crate) fn from_rules_read_by(read: super::RulesReader, storage: &dyn Storage, path: &Path) -> Result<Self> {
        let (rules, _) = read(storage, path)?.accept()?;
        Ok(Self { own_rules: Some(rules), ..Self::default() })
    }

    /// The report's title. By default it comes from the file's name.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The same seed and the same lines give the same game. By default it is random.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Whether wardiary rolls the dice, from the seed, in place of asking what they show.
    pub fn auto_dice(self, auto: bool) -> Self {
        Self { dice: roller(auto), ..self }
    }

    /// Whether wardiary draws the cards. By default it does if it rolls the dice.
    pub fn auto_cards(self, auto: bool) -> Self {
        Self { cards: Some(roller(auto)), ..self }
    }

    /// Sets one of the options that `wardiary rules show` lists.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.push((name.into(), value.into()));
        self
    }

    /// The same, by the rules that are in force in another game.
    pub(crate) fn with_rules_of(self, other: &Diary) -> Self {
        Self { own_rules: Some((*other.state().rules).clone()), ..self }
    }

    /// The game's rules, with the options set.
    pub(crate) fn rules(&self) -> Result<Rules> {
        let mut rules = match &self.own_rules {
            Some(rules) => rules.clone(),
            None if self.game.is_empty() => Rules::from_toml(games::ALL[0].rules)?,
            None => Rules::from_toml(games::named(&self.game)?.rules)?,
        };
        for (name, value) in &self.options {
            rules.set(name, value)?;
        }
        Ok(rules)
    }

    pub(super) fn setup(&self, host: &dyn Host, path: Option<&Path>) -> Result<Setup> {
        let rules = self.rules()?;
        let from_file = || Some(capitalised(&path?.file_stem()?.to_string_lossy().replace(['-', '_'], " ")));
        Ok(Setup {
            title: self.title.clone().or_else(from_file).unwrap_or_else(|| rules.name.clone()),
            rules,
            seed: self.seed.clone().unwrap_or_else(|| host.fresh_seed()),
            dice: self.dice,
            cards: self.cards.unwrap_or(self.dice),
            played: self.played,
            sequel: self.sequel.clone(),
        })
    }
}

impl Diary {
    /// A campaign: gives `next` this battle's survivors, and its rules unless it names others. Says who goes on.
    /// `file` is the way to this journal from the next one's folder.
    pub(crate) fn follow_with(&self, next: &mut NewGame, file: String) -> Result<String> {
        let names_rules = next.own_rules.is_some() || !next.game.is_empty();
        let mut rules = if names_rules { next.rules()? } else { next.clone().with_rules_of(self).rules()? };
        let said = play::muster_into(&self.session, &mut rules)?;
        next.own_rules = Some(rules);
        next.options.clear();
        let follows = Link { id: self.session.journal().header().id, file };
        next.sequel = Some(Sequel { follows, habits: play::habits(&self.session)? });
        Ok(said)
    }
}

fn roller(auto: bool) -> Roller {
    if auto { Roller::Auto } else { Roller::Table }
}
