//! The one integration target, which drives the real binaries.
