//! Running the program.

use std::io::Write;
use std::process::{Child, Command, Stdio};

/// Starts `cpz` in the repository's root, with pipes all round.
pub fn start(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cpz"));
    command.args(args.split(' ')).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, standard output and standard error.
pub fn finish(mut child: Child, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

pub fn cpz(args: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    finish(start(args), input)
}
