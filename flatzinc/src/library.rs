//! What MiniZinc needs to use cpz as a solver.

macro_rules! library {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../mznlib/", $name)))),*] };
}

/// The solver configuration and its library, each with its path within a solver folder.
/// `program` is the absolute path of the `cpz` binary.
pub fn solver_files(program: &str) -> Vec<(String, String)> {
    let configuration = serde_json::json!({
        "id": "org.cpz.cpz",
        "name": "cpz",
        "description": "A small finite-domain solver with clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": [program, "fzn"],
        "mznlib": "cpz-mznlib",
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-n", "-i", "-f", "-s", "-v", "-r", "-t"],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let library = library![
        "redefinitions.mzn",
        "redefinitions-2.0.mzn",
        "fzn_all_different_int.mzn",
        "fzn_cumulative.mzn",
        "fzn_inverse.mzn",
        "fzn_regular.mzn",
        "fzn_table_bool.mzn",
        "fzn_table_int.mzn"
    ];
    let library = library.map(|(name, text)| (format!("cpz-mznlib/{name}"), text.to_owned()));
    library.into_iter().chain([("cpz.msc".into(), format!("{configuration:#}\n"))]).collect()
}
