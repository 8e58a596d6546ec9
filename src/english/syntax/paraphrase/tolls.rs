//! What a loss is put down to, what a move cost, and harm that is made good.

use super::Draft;
use crate::english::syntax::words::has_class;
use crate::lexicon::{Class, VerbKind, lexicon};

/// The most words in the name of an attack: "snap overwatch fire".
const LONGEST_ATTACK: usize = 3;
const ROLLS: [&str; 8] = ["hit", "wound", "save", "saves", "shoot", "move", "morale", "cast"];
const MENDED: [&str; 8] = [
    "repaired",
    "fixed",
    "healed",
    "revived",
    "patched up",
    "back in action",
    "back on his feet",
    "back on their feet",
];

impl Draft<'_> {
    /// In "loses 2 to overwatch from Baker", the overwatch is Baker's attack, and no further deed of the loser's.
    pub(super) fn cause_of_loss(&mut self, at: usize) -> Option<()> {
        ["to", "from"].contains(&self.word(at)).then_some(())?;
        let is_toll = self.number(at.wrapping_sub(1)).is_some() || has_class(self.before(at), Class::counts_harm);
        let is_suffered = || {
            (at.saturating_sub(4)..at)
                .flat_map(|word| self.verbs_of(word..word + 1))
                .any(|verb| matches!(verb.kind, VerbKind::Lose | VerbKind::Take))
        };
        (is_toll && is_suffered()).then_some(())?;
        let link = (at + 2..=at + 1 + LONGEST_ATTACK).find(|link| ["from", "by"].contains(&self.word(*link)))?;
        let source = link + 1 + usize::from(self.word(link + 1) == "the");
        let is_attack = (at + 1..link).any(|word| self.verbs_of(word..word + 1).iter().any(|own| own.kind.is_attack()));
        let is_plain =
            (at + 1..link).all(|word| !self.ends_clause(word) && !self.is_name(word) && self.number(word).is_none());
        let is_noun = has_class(self.word(at + 1), |class| matches!(class, Class::Definite | Class::Indefinite));
        (is_attack && is_plain && !is_noun && self.is_name(source)).then(|| self.replace(at + 1..link + 1, "fire from"))
    }

    /// "falls back with the loss of 3", "repulsed with 2 casualties".
    pub(super) fn price_of_move(&mut self, at: usize) -> Option<()> {
        (self.word(at) == "with").then_some(())?;
        let noun = at + 1 + usize::from(["the", "a"].contains(&self.word(at + 1)));
        let (figure, end) = match self.says(noun, "loss of") {
            Some(figure) => (figure, figure + 1),
            None if ["loss", "losses", "casualty", "casualties"].contains(&self.word(at + 2)) => (at + 1, at + 3),
            None => return None,
        };
        let count = self.number(figure)?;
        let start = (0..at).rfind(|word| self.ends_clause(*word)).map_or(0, |link| link + 1);
        // The longer verb wins, since to "fell" is to kill.
        let verbs_at = |word: usize| {
            let longer = self.verbs_of(word..word + 2);
            if longer.is_empty() { self.verbs_of(word..word + 1) } else { longer }
        };
        let verbs: Vec<_> = (start..at).filter(|word| !self.is_name(*word)).flat_map(verbs_at).collect();
        let is_move = verbs.iter().any(|verb| verb.kind == VerbKind::Move)
            && !verbs.iter().any(|verb| verb.kind.is_attack() || verb.kind.is_harm());
        let is_rebuff = (1..=2)
            .flat_map(|length| self.verbs_of(at.saturating_sub(length)..at))
            .any(|verb| lexicon().family("rebuff").contains(&verb.lemma));
        (is_move || is_rebuff).then(|| self.replace(at..end, &format!(", losing {count}")))
    }

    /// "heals all its wounds".
    pub(super) fn full_recovery(&mut self, at: usize) -> Option<()> {
        let is_healing = || self.verbs_of(at..at + 1).iter().any(|verb| verb.kind == VerbKind::Heal);
        (self.word(at + 1) == "all" && !self.is_name(at) && is_healing()).then_some(())?;
        let harm = (at + 2..).find(|word| !["of", "its", "his", "her", "their", "lost"].contains(&self.word(*word)))?;
        let is_harm = has_class(self.word(harm), |class| matches!(class, Class::Wounds | Class::Damage))
            || ["hp", "health"].contains(&self.word(harm));
        (is_harm && self.ends_clause(harm + 1)).then(|| self.replace(at..harm + 1, "heals to full"))
    }

    /// "-1 to hit" changes a roll, and costs nobody anything.
    pub(super) fn modifier(&mut self, at: usize) -> Option<()> {
        let is_signed = ["+", "-", "plus", "minus"].contains(&self.word(at)) && self.number(at + 1).is_some();
        let is_to_roll = self.word(at + 2) == "to" && ROLLS.contains(&self.word(at + 3)) && self.ends_clause(at + 4);
        let end = match () {
            () if is_to_roll => at + 4,
            () if ["modifier", "mod", "drm", "penalty"].contains(&self.word(at + 2)) => at + 3,
            () if self.before(at) == "fp" => at + 2,
            () => return None,
        };
        is_signed.then(|| self.replace(at..end, "modifier"))
    }

    /// "3 dead Liberators".
    pub(super) fn dead_first(&mut self, at: usize) -> Option<()> {
        self.number(at.wrapping_sub(1)).filter(|_| self.word(at) == "dead" && !self.is_name(at))?;
        let end = self.name_end(at + 1).filter(|end| self.ends_clause(*end))?;
        self.said[at].span = self.said[end - 1].span.clone();
        self.said[at..end].rotate_left(1);
        Some(())
    }

    /// "get one tank repaired" and "gets one Gurkha back on his feet" get nobody killed.
    pub(super) fn made_good(&mut self, at: usize) -> Option<()> {
        self.number(at + 1).filter(|_| ["get", "gets", "got"].contains(&self.word(at)))?;
        let counted = self.name_end(at + 2).unwrap_or(at + 3);
        let end = MENDED.iter().find_map(|phrase| self.says(counted, phrase)).filter(|end| self.ends_clause(*end))?;
        self.said.drain(counted..end);
        self.replace(at..at + 1, "restores");
        Some(())
    }
}
