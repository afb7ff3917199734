//! The derive macros of `worldfan-core` and `worldfan-replay`, which export and document them.

mod outcome;
mod state;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Implements `worldfan_core::Outcome`.
#[proc_macro_derive(Outcome, attributes(outcome))]
pub fn derive_outcome(input: TokenStream) -> TokenStream {
    outcome::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `worldfan_replay::State`.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    state::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}
