//! One [`Document`] for all that `prob ask` and `prob run` find, and its writers.
//!
//! A document has one [`Case`] or several: rivals, or the values of one or two [`Axis`]. A case has a
//! [`Reply`] for each thing that was asked, and a reply's numbers are [`Figure`]s. Each [`Format`]
//! and the [chart](Document::chart) is a view of that. A table may have millions of rows, so the
//! writers make its text a row at a time.
//!
//! This crate touches no file, terminal, process, thread, environment or clock.
//!
//! **Its Rust API is not yet stable.** It serves prob's own terminal and page, and may change in any
//! release. The JSON, CSV and plain output that it writes are stable.

#![warn(missing_docs)]

mod axis;
mod bins;
mod case;
mod csv;
mod digits;
mod document;
mod figure;
mod input_cases;
mod json;
mod notation;
mod people;
mod reply;
mod rows;
mod spread;
mod spreadsheet;
mod strategy;
mod svg;
mod sweep;
#[cfg(feature = "view")]
pub mod view;
mod words;

pub use axis::{Axis, Setting};
pub use bins::Stretch;
pub use case::Case;
pub use digits::Percent;
pub use document::{Document, Format};
pub use figure::{Figure, INFINITE};
pub use people::Screen;
pub use reply::{Captions, Measures, Reply};
pub use spread::Sum;
pub use svg::{COLOURS, SVG_OPENING};
pub use words::{counted, listed, printable, quoted, shortened, width};
