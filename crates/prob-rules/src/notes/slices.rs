//! Finds slices like `xs[1 to -1]`. That range is empty, though its end looks like the last item.

use crate::text::{tokens, Source, Span, Token};
use itertools::Itertools;

pub fn find(source: &Source) -> Vec<(Span, String)> {
    use Token::{Mark, Name, Number};
    let note = |window: &[(Token, Span)]| {
        let is_slice = matches!(
            window.iter().map(|(token, _)| token).collect_array()?,
            [Name(_) | Mark("]" | ")"), Mark("["), Name(_) | Number { .. }, Mark("to"), Mark("-"), Number { value, .. }, Mark("]")]
                if value.sign() > 0
        );
        let span = window[1].1.to(window[6].1);
        let advice = "the last item is at `len(xs) - 1`, and a slice counts from the end only as in `xs[-3 to -1]`";
        is_slice.then(|| (span, format!("`{}` takes no items: {advice}", source.excerpt(span))))
    };
    tokens(&source.text).0.windows(7).filter_map(note).collect()
}
