//! Text and shapes, on a picture that grows downwards.

use crate::digits::Percent;
use crate::words::{printable, shortened, width};

/// How every chart starts, and so how an earlier one is recognised.
pub const SVG_OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="prob-ask""#;

pub const WIDTH: f64 = 760.0;
pub const MARGIN: f64 = 24.0;
/// Between the margins.
pub const SPAN: f64 = WIDTH - 2.0 * MARGIN;
/// Of ordinary text.
pub const LINE_HEIGHT: f64 = 15.0;
const FONT_SIZE: f64 = 13.0;

const INK: &str = "#1f2328";
pub const FAINT_INK: &str = "#59636e";
pub const GRID: &str = "#e4e8ec";
pub const BAR: &str = "#3573b9";
pub const SMALL: &str = r#" font-size="11""#;

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The element that a pointer shows over its parent, unless the text is empty.
pub fn title(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<title>{}</title>", escaped(&shortened(text, 200))),
    }
}

/// The pixels that ordinary text takes, with a little to spare as the reader's font is unknown.
pub fn room(text: &str) -> f64 {
    let ems = |character: char| match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '!' | '|' => 0.31,
        'r' | '(' | ')' | '[' | ']' | '-' | '/' | '"' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.98,
        'A'..='Z' | '&' => 0.76,
        _ if character.is_ascii() => 0.6,
        _ if character.is_lowercase() => 0.68,
        _ => [0.0, 0.9, 1.25][width(character.encode_utf8(&mut [0; 4])).min(2)],
    };
    printable(text).chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// The text, shortened until it takes at `most` so many pixels.
pub fn fitted(text: &str, most: f64) -> String {
    let widest = (most / room("i")) as usize;
    let shorter =
        (1..=widest.min(width(&printable(text)))).rev().map(|columns| shortened(text, columns));
    shorter.into_iter().find(|own| room(own) <= most).unwrap_or_default()
}

/// The text in at most `count` lines of so many `pixels`. The last has the text's end.
pub fn broken(text: &str, pixels: f64, count: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while lines.len() + 1 < count {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|(_, character)| {
            used += room(character.encode_utf8(&mut [0; 4]));
            used > pixels
        });
        let Some((end, last)) = overflow.filter(|(end, _)| *end > 0) else { break };
        let cut = if last == ' ' { end } else { rest[..end].rfind(' ').unwrap_or(end) };
        lines.push(rest[..cut].trim_end().to_owned());
        rest = rest[cut..].trim_start();
    }
    lines.push(fitted(rest, pixels));
    lines
}

pub struct Canvas {
    pub body: String,
    pub bottom: f64,
    pub percent: Option<Percent>,
    /// The first heading.
    title: Option<String>,
}

impl Canvas {
    pub fn new(percent: Option<Percent>) -> Canvas {
        Canvas { body: String::new(), bottom: 12.0, percent, title: None }
    }

    pub fn text(&mut self, [x, y]: [f64; 2], anchor: &str, style: &str, text: &str) {
        let text = escaped(text);
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\"{style}>{text}</text>\n"
        );
    }

    pub fn label(&mut self, at: [f64; 2], anchor: &str, text: &str) {
        self.text(at, anchor, &format!(" fill=\"{FAINT_INK}\""), text);
    }

    /// From its top left corner, its width and its height.
    pub fn rectangle(&mut self, [x, y, width, height]: [f64; 4], fill: &str, hover: &str) {
        let place = format!(r#"x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}""#);
        self.body += &format!("<rect {place} fill=\"{fill}\">{}</rect>\n", title(hover));
    }

    /// Draws shapes that touch, with no seams between them.
    pub fn tiled(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.body += "<g shape-rendering=\"crispEdges\">\n";
        draw(self);
        self.body += "</g>\n";
    }

    /// The first is the chart's title, and later ones are smaller.
    pub fn heading(&mut self, text: &str) {
        const BOLD: f64 = 1.1;
        let size = if self.title.is_none() { 17.0 } else { 14.0 };
        self.title.get_or_insert_with(|| text.into());
        let style = format!(r#" font-size="{size}" font-weight="bold""#);
        self.paragraph(text, BOLD * size / FONT_SIZE, size + 6.0, &style);
    }

    pub fn sentence(&mut self, text: &str) {
        self.paragraph(text, 1.0, 17.0, &format!(" fill=\"{FAINT_INK}\""));
    }

    /// Its letters are so many times the ordinary `size`.
    fn paragraph(&mut self, text: &str, size: f64, line_height: f64, style: &str) {
        const MOST_LINES: usize = 6;
        for line in broken(text, SPAN / size, MOST_LINES) {
            self.bottom += line_height;
            self.text([MARGIN, self.bottom], "start", style, &line);
        }
        self.bottom += 4.0;
    }

    /// The names in rows, each after the `key` that is drawn for its number at a point.
    pub fn legend(
        &mut self,
        names: &[&str],
        key_width: f64,
        key: &dyn Fn(&mut Canvas, usize, [f64; 2]),
    ) {
        let mut left = WIDTH;
        self.bottom += 4.0;
        for (number, name) in names.iter().enumerate() {
            let lines = broken(name, SPAN - key_width - 6.0, 3);
            let width = key_width + 6.0 + if lines.len() > 1 { SPAN } else { room(&lines[0]) };
            if left + width > WIDTH - MARGIN {
                (left, self.bottom) = (MARGIN, self.bottom + 20.0);
            }
            key(self, number, [left, self.bottom - 4.5]);
            for (number, line) in lines.iter().enumerate() {
                self.bottom += if number > 0 { LINE_HEIGHT } else { 0.0 };
                self.text([left + key_width + 6.0, self.bottom], "start", "", line);
            }
            left += width + 16.0;
        }
        self.bottom += 4.0;
    }

    /// The whole file.
    pub fn finish(self) -> String {
        let (height, title, body) =
            ((self.bottom + 18.0).ceil(), escaped(&self.title.unwrap_or_default()), self.body);
        format!(
            "{SVG_OPENING} width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{FONT_SIZE}\" fill=\"{INK}\">\n\
             <title>{title}</title>\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"white\"/>\n{body}</svg>\n"
        )
    }
}
