//! Which phrases fit a moment, and which other moments they would tell with it.

use minijinja::Value;

use super::{GATHER_REACH, Narrator};
use crate::collections::HashSet;
use crate::report::chronicle::{Moment, TURN};
use crate::report::phrases::{Gather, Phrase, Purpose};
use crate::report::prose;
use crate::text::Id;

/// A phrase that fits, with all the moments that it would tell.
pub(super) struct Fit {
    pub view: Value,
    pub moments: Vec<usize>,
}

impl Narrator<'_, '_> {
    pub(super) fn is_silent(&self, index: usize) -> bool {
        let (book, view) = (self.voice.book, self.episode.part([index]).view());
        let lines = book.phrases(Purpose::Line, &self.chronicle().moments[index].names());
        let first = lines.iter().find(|line| line.with.is_empty() && book.holds(line.when.as_ref(), &view));
        let has_company = |line: &&Phrase| !line.with.is_empty() && first.is_none_or(|first| line.layer <= first.layer);
        first.map_or_else(|| !prose::is_tellable(self.chronicle(), index), |line| line.say.is_empty())
            && !lines.iter().any(has_company)
    }

    /// None if a higher layer than this line's has words for any of them.
    fn rest_of_passage(&self, index: usize, line: &Phrase) -> Option<Vec<usize>> {
        let rest = index..self.chronicle().passages[self.moment(index).passage].moments.end;
        let lines = |other: usize| self.voice.book.phrases(Purpose::Line, &self.moment(other).names());
        rest.clone().skip(1).flat_map(lines).all(|own| own.layer >= line.layer).then(|| rest.collect())
    }

    pub(super) fn fit(&self, line: &Phrase, index: usize, ahead: &[usize], extras: &[(Id, Value)]) -> Option<Fit> {
        let holds = |view: &Value| self.voice.book.holds(line.when.as_ref(), view);
        if line.gather == Some(Gather::Passage) {
            let moments = self.rest_of_passage(index, line)?;
            let view = self.episode.part(moments.clone()).view_with(extras.to_vec());
            return holds(&view).then_some(Fit { view, moments });
        }
        let mut moments = vec![index];
        if let Some(gather) = line.gather {
            let fits = |index: usize| holds(&self.episode.part([index]).view_with(extras.to_vec()));
            if !fits(index) {
                return None;
            }
            let is_on = |other: &Moment| {
                self.voice.book.phrases(Purpose::Line, &other.names()).iter().any(|own| own.rank == line.rank)
            };
            // A moment is not pulled ahead of anything else that befell its units.
            let mut passed: HashSet<&Id> = HashSet::default();
            for other in ahead.iter().map(|other| (*other, self.moment(*other))) {
                if other.1.turn != self.moment(index).turn && self.chronicle().vocabulary.sets_apart(TURN) {
                    break;
                }
                let is_free = other.1.roles().all(|role| !passed.contains(&role.id));
                if is_free && goes_with(self.moment(index), other.1, gather) && is_on(other.1) && fits(other.0) {
                    moments.push(other.0);
                } else if self.chronicle().vocabulary.regroups() && other.1.turn == self.moment(index).turn {
                    passed.extend(other.1.roles().map(|role| &role.id));
                } else {
                    break;
                }
            }
            if moments.len() < 2 {
                return None;
            }
        }
        let (group, last) = (self.episode.part(moments.clone()), *moments.last()?);
        let mut extras = extras.to_vec();
        let mut rest = last + 1..self.chronicle().passages[self.moment(last).passage].moments.end;
        for (what, is_needed) in &line.with {
            // Moments that are never told, or that befell nobody, are stepped over unless they are asked for.
            let is_wanted =
                |other: &usize| self.moment(*other).answers_to(what) && self.moment(*other).partners.is_empty();
            let is_in_the_way = |other: &usize| ahead.contains(other) && self.moment(*other).roles().next().is_some();
            let next = rest.clone().take(GATHER_REACH).find(|other| is_wanted(other) || is_in_the_way(other));
            match next.filter(is_wanted) {
                Some(other) => {
                    extras.push((what.clone(), self.episode.part([other]).view()));
                    moments.push(other);
                    rest.start = other + 1;
                }
                None if *is_needed => return None,
                None => extras.push((what.clone(), Value::UNDEFINED)),
            }
        }
        let view = group.view_with(extras);
        (line.gather.is_some() || holds(&view)).then_some(Fit { view, moments })
    }
}

fn goes_with(first: &Moment, other: &Moment, gather: Gather) -> bool {
    fn ids(moment: &Moment) -> [Option<&Id>; 2] {
        [&moment.actor, &moment.target].map(|role| role.as_ref().map(|role| &role.id))
    }
    let ([actor, target], others) = (ids(first), ids(other));
    match gather {
        Gather::All | Gather::Passage => true,
        Gather::Side => first.side() == other.side(),
        Gather::Actor => actor == others[0],
        Gather::Target => target == others[1],
        Gather::Pair => others == [actor, target] || others == [target, actor],
    }
}
