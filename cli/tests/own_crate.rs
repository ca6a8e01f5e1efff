//! docs/heuristics.md, followed as its reader would. It needs MiniZinc, and builds cpz again:
//! `cargo test -p cpz --test own_crate -- --ignored`. `TRYCMD=overwrite` brings the page's tables up to date.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[test]
#[ignore = "needs MiniZinc"]
fn the_page_on_heuristics_can_be_followed() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let page = checkout.join("docs/heuristics.md");
    // Inside the checkout, a new crate would join its workspace.
    let home = std::env::temp_dir().join(format!("cpz-own-crate-{}", std::process::id()));
    fs::create_dir(&home).unwrap();
    std::os::unix::fs::symlink(checkout, home.join("cpz")).unwrap();

    let text = fs::read_to_string(&page).unwrap();
    let script: String = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    // The page installs a solver, which writes to the home folder. Rust stays where it is.
    let rust_home =
        |variable, folder| std::env::var_os(variable).map_or(std::env::home_dir().unwrap().join(folder), PathBuf::from);
    let status = Command::new("bash")
        .env("HOME", &home)
        .env("CARGO_HOME", rust_home("CARGO_HOME", ".cargo"))
        .env("RUSTUP_HOME", rust_home("RUSTUP_HOME", ".rustup"))
        .args(["-euxc", &script])
        .current_dir(&home)
        .env("PATH", format!("{}/bin:{}", home.display(), std::env::var("PATH").unwrap()))
        .env("CARGO_INSTALL_ROOT", &home)
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/own-crate"))
        .status();
    assert!(status.unwrap().success());

    std::env::set_current_dir(home.join("my-cpz")).unwrap();
    trycmd::TestCases::new().register_bin("my-cpz", home.join("bin/my-cpz")).case(&page).run();
    for plot in ["cactus.svg", "scatter.svg", "shop-cactus.svg", "shop-scatter.svg"] {
        assert!(fs::read_to_string(plot).unwrap().contains("glue-first"), "{plot}");
    }
    fs::remove_dir_all(&home).unwrap();
}
