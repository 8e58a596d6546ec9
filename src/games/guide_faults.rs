//! Where a guide speaks of something that its game does not have.

use crate::referee::CommandSpec;
use crate::rules::{CommandGuide, Fault, Guide, Passage, Rules, blanks};

pub(super) fn faults(guide: &Guide, rules: &Rules, commands: &[CommandSpec]) -> Vec<Fault> {
    let mut check = Check { rules, faults: Vec::new() };
    let chapters = [("goal", &guide.goal), ("fetch", &guide.fetch), ("lay_out", &guide.lay_out), ("play", &guide.play)];
    for (chapter, passages) in chapters {
        for (index, passage) in passages.iter().enumerate() {
            check.passage(&format!("{chapter}.{index}"), passage);
        }
    }
    for (term, meaning) in guide.terms.iter() {
        check.figures(&format!("terms.{term}"), [meaning]);
    }
    for (phase, text) in guide.phases.iter() {
        let path = format!("phases.{phase}");
        check.exists(&path, "phase", phase, rules.turn.as_ref().is_some_and(|turn| turn.phases.contains(phase)));
        check.figures(&path, [text]);
    }
    for (verb, command) in guide.commands.iter() {
        let path = format!("commands.{verb}");
        match commands.iter().find(|spec| spec.verb == *verb) {
            Some(spec) => check.command(&path, command, spec),
            None => check.exists(&path, "command", verb, false),
        }
    }
    for (key, question) in guide.questions.iter() {
        check.figures(&format!("questions.{key}"), question.ask.iter().chain(&question.help));
    }
    check.faults
}

struct Check<'a> {
    rules: &'a Rules,
    faults: Vec<Fault>,
}

impl Check<'_> {
    fn add(&mut self, path: &str, text: impl std::fmt::Display) {
        self.faults.push(Fault::new(format_args!("guide.{path}"), text));
    }

    fn exists(&mut self, path: &str, what: &str, name: &str, is_there: bool) {
        if !is_there {
            self.add(path, format_args!("the guide speaks of `{name}`, but there is no such {what}"));
        }
    }

    fn figures(&mut self, path: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        for text in texts {
            for name in blanks(text.as_ref()) {
                self.exists(path, "option or number", name, self.rules.figure(name).is_some());
            }
        }
    }

    fn passage(&mut self, path: &str, passage: &Passage) {
        self.figures(path, [passage.text()]);
        let Passage::Sometimes { when, set, .. } = passage else { return };
        for (name, values) in when.iter().chain(set.iter().map(|(name, value)| (name, value))) {
            let Some(setting) = self.rules.options.get(name) else {
                self.exists(path, "option", name, false);
                continue;
            };
            if let Some(fault) = values.as_list().iter().find_map(|value| setting.fault(name, value)) {
                self.add(path, fault.text);
            }
        }
    }

    fn command(&mut self, path: &str, command: &CommandGuide, spec: &CommandSpec) {
        self.figures(path, command.label.iter().chain(&command.help).chain(&command.ends));
        let param = |name: &str| spec.params.iter().find(|param| param.name == name);
        for name in command.says.iter().flat_map(|says| blanks(says)).chain(command.params.names()) {
            self.exists(path, "parameter", name, param(name).is_some());
        }
        for (name, _) in command.params.iter().filter(|(_, own)| own.rare) {
            if param(name).is_some_and(|param| !param.optional) {
                self.add(path, format_args!("`{name}` must be given, so it cannot be rare"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::games::{ALL, build, check};
    use crate::rules::{Rules, RulesFile};

    #[test]
    fn every_built_in_guide_fits_its_game() {
        for kind in &ALL[1..] {
            let rules = Rules::from_toml(kind.rules).unwrap();
            let game = build(&rules).unwrap();
            let guide = game.guide(&rules);
            let faults = super::faults(&guide, &rules, game.commands());
            assert!(faults.is_empty(), "{faults:?}");
            assert!([&guide.goal, &guide.fetch, &guide.lay_out, &guide.play].iter().all(|own| !own.is_empty()));
        }
    }

    #[test]
    fn a_slip_in_a_guide_is_named_with_its_line() {
        for (guide, fault) in [
            ("goal = ['In {movs} moves.']", "`movs`, but there is no such option or number"),
            ("goal = [{ text = 'Go.', when.fire = 'die' }]", "option `fire` cannot be `die`: it takes dice or ask"),
            ("commands.mov.label = 'Go'", "`mov`, but there is no such command"),
            ("commands.move.says = 'Go {far}'", "`far`, but there is no such parameter"),
            ("commands.card.params.card.rare = true", "`card` must be given, so it cannot be rare"),
        ] {
            let file = RulesFile::of_text("house.toml", &format!("game = 'patrol'\n[guide]\n{guide}"));
            let errors = check(&file).unwrap().errors;
            assert!(
                errors[0].message().starts_with("house.toml:3: ") && errors[0].message().ends_with(fault),
                "{errors:?}"
            );
        }
    }
}
