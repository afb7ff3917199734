//! The functions' errors, and their values at special arguments.

mod accuracy;
mod specials;
