//! The one integration target, which drives the real binaries.

#[cfg(unix)]
mod docs;
mod solvers;
mod support;
mod tools;
