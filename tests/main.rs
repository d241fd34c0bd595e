//! The package's one test target, since each further one is compiled and linked apart. It drives the
//! real binaries.

mod ask;
#[cfg(unix)]
mod compare;
mod docs;
mod front;
mod problems;
mod released;
mod run;
mod solvers;
mod support;
mod tools;
