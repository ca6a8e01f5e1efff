//! The `cpz` program.

fn main() -> std::process::ExitCode {
    cpz::run(cpz::Registry::builtin())
}
