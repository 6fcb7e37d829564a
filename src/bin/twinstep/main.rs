//! The `twinstep` command as a native program.

mod command;
mod system;

fn main() -> std::process::ExitCode {
    command::main(std::env::args_os()).into()
}
