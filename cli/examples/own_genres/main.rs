//! The program of docs/adding-a-puzzle.md: cpz, with two more genres.

mod binairo;
mod kakurasu;

fn main() -> std::process::ExitCode {
    cpz::run(cpz::Registry::builtin().with(binairo::kind()).with(kakurasu::kind()))
}
