//! Turns on the AVX-512 kernels where the compiler has their intrinsics. Bundles go without.
//! `cfg(lean)` is only declared here: the bundler alone sets it.

use std::env;
use std::process::Command;

/// The minor versions that brought `check-cfg`, and those intrinsics.
const CHECK_CFG_SINCE: u32 = 80;
const AVX512_SINCE: u32 = 89;

fn minor_version() -> Option<u32> {
    let printed = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    String::from_utf8(printed.stdout).ok()?.split('.').nth(1)?.parse().ok()
}

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    let version = minor_version().unwrap_or(0);
    if version >= CHECK_CFG_SINCE {
        println!("cargo:rustc-check-cfg=cfg(avx512, lean)");
    }
    if version >= AVX512_SINCE && env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("x86_64") {
        println!("cargo:rustc-cfg=avx512");
    }
}
