//! The functions that a script can call. docs/packs.md lists them.

mod asking;
mod chance;
mod changes;
mod ground;
mod looking;
mod values;

use rhai::Engine;
pub(super) use values::UnitRef;

pub(super) fn register(engine: &mut Engine) {
    looking::register(engine);
    ground::register(engine);
    chance::register(engine);
    asking::register(engine);
    changes::register(engine);
}

/// Registers a function whose last parameter is a map of extras, and again without it.
macro_rules! with_extras {
    ($engine:ident, $function:ident($($param:ident: $type:ty),*)) => {
        $engine
            .register_fn(stringify!($function), $function)
            .register_fn(stringify!($function), |$($param: $type),*| $function($($param,)* rhai::Map::new()))
    };
}
use with_extras;
