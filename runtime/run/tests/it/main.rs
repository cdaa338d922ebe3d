//! Runs programs through the library and through the command.

mod command;
mod floats;
mod programs;
mod stablehlo;
