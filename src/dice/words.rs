//! Dice for a reader who does not know the notation: `8d6>=4` is "8d6 needing 4+".

use super::expr::{Expr, Keep, Operator, Pool, Reroll};
use super::{Dice, Need};

impl Dice {
    pub fn in_words(&self) -> String {
        self.0.in_words()
    }
}

impl Expr {
    fn in_words(&self) -> String {
        let part = |inner: &Self| match inner.in_words() {
            words if words.contains(' ') => format!("({words})"),
            words => words,
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Pool(pool) => pool.in_words(),
            Self::Negated(inner) => format!("−{}", part(inner)),
            Self::Binary(left, operator, right) => {
                let sign = match operator {
                    Operator::Add => '+',
                    Operator::Subtract => '−',
                    Operator::Multiply => '×',
                    Operator::Divide => '÷',
                };
                format!("{} {sign} {}", part(left), part(right))
            }
        }
    }
}

impl Pool {
    fn in_words(&self) -> String {
        let faces = |need| match need {
            Need::AtLeast(number) => format!("{number}+"),
            Need::AtMost(number) => format!("{number} or less"),
            Need::Exactly(number) => format!("exactly {number}"),
        };
        let keep = |Keep { drops, highest, count }| {
            let end = if highest { "highest" } else { "lowest" };
            format!("{} the {end} {count}", if drops { "dropping" } else { "keeping" })
        };
        let reroll = |Reroll { when, once }| format!("rerolling {}{}", faces(when), if once { " once" } else { "" });
        let terms = [
            self.reroll.map(reroll),
            self.explodes.then(|| "exploding".to_owned()),
            self.min.map(|min| format!("each at least {min}")),
            self.max.map(|max| format!("each at most {max}")),
            self.keep.map(keep),
            self.hits_on.map(|need| format!("needing {}", faces(need))),
        ];
        let terms = terms.into_iter().flatten().collect::<Vec<_>>().join(", ");
        format!("{} {terms}", Self::plain(self.count, self.die)).trim_end().to_owned()
    }
}
