//! What to do next in a pack, as far as its turn and its guide can tell.

use super::Pack;
use super::commands::Verb;
use super::turn::NEXT;
use crate::referee::Advice;
use crate::state::State;
use crate::text::{capitalised, counted, list, with_full_stop};

impl Pack {
    pub(super) fn advise(&self, state: &State) -> Advice {
        let rules = &state.rules;
        if state.result.is_some() {
            return Advice::default();
        }
        if state.units.is_empty() && self.verbs.iter().any(|verb| !verb.own.is_empty()) {
            return Advice::to_add_forces("This game comes with none of its own.").label(NEXT, "Start the game");
        }
        let phase = state.phase.as_ref().filter(|_| !self.turn.phases.is_empty());
        let is_open = |verb: &&Verb| {
            verb.procedure.phase.as_ref().is_none_or(|own| Some(own) == phase) && self.offer(verb, state).is_some()
        };
        let open: Vec<_> = self.verbs.iter().filter(is_open).collect();
        let reason = match (phase.and_then(|phase| rules.guide.phases.get(phase)), &open[..]) {
            (Some(text), _) => rules.with_figures(text),
            (None, [only]) if !only.spec.about.is_empty() => with_full_stop(only.spec.about.to_string()),
            _ if rules.about.is_empty() => "The menu has the rules.".to_owned(),
            _ => rules.about.clone(),
        };
        let why = format!("{reason} {}", self.own_status(state));
        let Some(phase) = phase else {
            return match self.turn.phases.is_empty() {
                true => Advice::new("Choose what happens next.", why),
                false => Advice::new("Start the game.", why).label(NEXT, "Start the game"),
            };
        };

        let spoken = |name: &str| name.replace('_', " ");
        let choice = |verb: &&Verb| match verb.procedure.once && !verb.own.is_empty() {
            true => {
                let ready = counted(self.ready(verb, state).count() as i64, "unit", "units");
                format!("{ready} can still {}", spoken(&verb.spec.verb))
            }
            false => format!("you can {}", spoken(&verb.spec.verb)),
        };
        let left = if open.is_empty() {
            "nothing is left to do, so go on".into()
        } else {
            list(open.iter().map(choice), "and")
        };
        let side = state.active.as_ref().map(|side| format!("{}, ", state.name_of(side))).unwrap_or_default();
        let now = capitalised(&format!("{side}{}: {left}.", spoken(phase)));
        let following = self.turn.phases.iter().skip_while(|own| *own != phase).nth(1);
        let label = following.map_or("End the turn".to_owned(), |next| format!("On to {}", spoken(next)));
        Advice::new(now, why).label(NEXT, label)
    }
}
