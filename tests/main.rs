//! The one integration target, which drives the real binaries.

mod ask;
#[cfg(unix)]
mod docs;
mod solvers;
mod support;
mod tools;
