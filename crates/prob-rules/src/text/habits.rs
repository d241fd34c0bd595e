//! Habits from other languages, each with the spelling to use here.

use super::lexer::Token;
use super::Fault;
use crate::value::BUILTINS;

/// What the parser expects after a name that starts a statement.
pub(super) const AN_ASSIGNMENT: &str = "`=`, `+=` or the like";
pub(super) const PYTHON_LOOP: &str =
    "write `for i in 0 to 5 { … }`: a range holds both ends, and a block stands in `{ }`";

const BLOCK: &str = "a block stands in `{ }`, with no colon, as in `if x > 3 { y = 1 }`";
const COMMENT: &str = "a comment starts with `#`";
const FIELDS: &str = "keep several things in a list, or in variables of their own";
const NOTATION: &str =
    "other dice notation stands in quotes, as in `roll(\"4d6kh3\")` or `roll(\"(n)d(sides)\")`";
const POOL: &str =
    "`pool(4, 6)` is the list of four d6, highest first, so write `sum(pool(4, 6)[0 to 2])`";

/// Longer ones first, where one starts another.
pub const SYMBOLS: &[(&str, &str)] = &[
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("~=", "write `!=`"),
    ("=>", "write `>=`"),
    ("=<", "write `<=`"),
    ("=+", "write `+=`"),
    (":=", "write `=`"),
    ("++", "write `+= 1`"),
    ("..", "write a range as `1 to 6`, which holds both ends"),
    ("^", "write `a ** b` for a power, or `xor(a, b)` for bits"),
    ("/*", COMMENT),
    ("->", "a function needs no types: write `fn name(a, b) { … }`"),
    ("@", "the highest of 3d6 is `pool(3, 6)[0]`"),
    ("~", "write `not c`, or for bits `-1 - x`"),
    ("?", "write `a if c else b`"),
    ("'", "a label stands in double quotes, as in \"hold\""),
    ("‘", "a label stands in double quotes, as in \"hold\""),
    ("\\", "a comment starts with `#`, and a statement goes on over lines inside `( )` or `[ ]`"),
];

/// What to write in place of a word that means nothing here.
pub fn instead_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "elsif" | "elseif" => "write `elif`",
        "def" | "function" | "func" | "fun" => "write `fn name(a, b) { … }`",
        "let" | "var" | "const" | "mut" | "auto" | "long" | "bool" | "local" => {
            "a variable needs no declaration: write `x = 0`"
        }
        "global" | "nonlocal" => "a function may add to an outer variable as it is: `x += 1`",
        "print" | "println" | "printf" | "output" | "echo" | "cout" => "end the program with `report x`",
        "named" => "write `report \"name\": x`",
        "P" | "Pr" | "prob" | "probability" | "chance" => "report the truth itself, as in `report d6 > 3`",
        "E" | "average" | "avg" | "expected" | "expectation" => "write `report mean(x)`, or for a list `sum(xs) / len(xs)`",
        "variance" | "std" | "stdev" => "`report x` gives the mean, the variance and the table",
        "None" | "null" | "nil" | "NULL" => "use a label such as \"none\", or an empty list",
        "inf" | "INF" | "infinity" | "Infinity" => "every number is finite: use a large one such as `1e18`",
        "lambda" => "write `fn name(a, b) { … }` at the top level",
        "map" | "filter" => "write `[f(x) for x in xs if c]`",
        "set" | "unique" => "write `distinct(xs)`",
        "list" | "tuple" | "array" => "a list stands in `[ ]`, and `1 to 6` is one already",
        "dict" | "struct" | "class" => FIELDS,
        "switch" | "match" | "case" => "write `if x == 1 { … } elif x == 2 { … }`",
        "elif" => "it follows the `}` of an `if`",
        "step" | "by" | "downto" => "write `reversed(1 to 10)`, or `[2 * i for i in 1 to 5]`",
        "of" | "highest" | "lowest" | "middle" | "kh" | "kl" => POOL,
        "explode" => "write `roll(\"d6!\")`",
        "contains" => "write `x in xs`",
        "result" => "write `return x`",
        "factorial" => "write `product(1 to n)`",
        "prod" => "write `product(xs)`",
        "combinations" => "write `[s for s in subsets(xs) if len(s) == k]`, or `comb(n, k)` for how many",
        "lcm" => "write `a * b // gcd(a, b)`",
        "sqrt" | "exp" | "ln" | "log" | "log2" | "log10" | "sin" | "cos" | "pi" => "every number is an exact fraction, so there are no roots or logarithms",
        "normal" | "gauss" | "exponential" => "every chance has separate outcomes, as `binomial(n, p)` and `poisson(rate)` do",
        "choices" => "write `pick(xs, weights)`",
        "extend" => "write `xs += ys`",
        "insert" => "write `xs = xs[0 to i - 1] + [x] + xs[i to len(xs) - 1]`",
        "pop" | "del" => "write `x = xs[-1]; xs = xs[0 to len(xs) - 2]`, `xs = remove(xs, x)`, or at random `x = deal(xs)`",
        "copy" | "deepcopy" => "assigning copies: write `ys = xs`",
        "xor" => "write `xor(a, b)`",
        "True" | "TRUE" => "write `true`",
        "False" | "FALSE" => "write `false`",
        "AND" | "OR" | "NOT" | "If" | "While" | "Report" => "keywords are in lower case",
        "do" => "write `loop { …; if c { break } }`",
        "then" | "begin" | "end" | "times" => "a block stands in `{ }`",
        "until" => "write `while not c { … }`",
        "foreach" => "write `for x in xs { … }`",
        "pass" => "write an empty block, `{ }`",
        "exit" | "quit" => "write `stop`",
        "assert" | "assume" | "given" => "write `observe c`, or `require c` for input",
        "input" | "scanf" | "cin" => "write `read n in 1 to 100`",
        "import" | "from" | "use" | "include" => "there is nothing to import: `d6`, `pick(xs)` and the rest are built in",
        "range" => "write a range as `0 to 5`, which holds both ends",
        "random" | "rand" | "randint" | "randrange" | "uniform" | "choice" => {
            "write `pick(1 to 6)`, `pick(xs)` or `flip(p)`"
        }
        "coin" | "bernoulli" => "write `flip(p)`",
        "sample" => "write `deal(deck, n)`, or `draw(counts, n)`",
        "choose" => "write `choose_max(options)` or `choose_min(options)`",
        "d" | "die" | "dice" => "write `d6`, `pick(1 to sides)` or `sum(pool(n, sides))`",
        "length" | "size" => "write `len(xs)`",
        "sort" => "write `xs = sorted(xs)`",
        "reverse" => "write `reversed(xs)`, or `reversed(sorted(xs))` for the highest first",
        "append" | "push" => "write `xs += [x]`",
        "int" => "a variable needs no type, and `floor(x)` rounds down",
        "float" | "double" | "Fraction" => "a variable needs no type, and `1/3` is exact",
        "pow" => "write `a ** b`",
        "mod" => "write `%`",
        "div" => "write `//`",
        "mean" => "`mean(…)` takes one value, and stands only in a report",
        "table" => "`table(…)` takes one value, and stands around the whole of a report",
        "is" => "write `==` or `!=`",
        _ if word.strip_prefix('D').is_some_and(|sides| sides.parse::<u64>().is_ok()) => {
            "a die has a small `d`, as in `d6`"
        }
        _ if is_like_dice(word) => NOTATION,
        _ => return None,
    })
}

/// As `d20kh1` and `nd6` are.
fn is_like_dice(word: &str) -> bool {
    let mut letters = word.as_bytes().windows(2).take(2);
    letters.any(|pair| pair[0] == b'd' && pair[1].is_ascii_digit())
}

/// What to write in place of `.word`.
pub fn instead_of_member(word: &str) -> String {
    let is_built_in = word == "shuffle" || BUILTINS.iter().any(|(name, ..)| *name == word);
    match instead_of(word) {
        _ if is_built_in => {
            format!("there are no methods or modules: write `{word}(…)`, and keep its value")
        }
        Some(advice) => advice.into(),
        None if word.is_empty() => "a decimal has a digit after its point".into(),
        None => format!("there are no methods or fields: {FIELDS}"),
    }
}

/// What to write when the parser has `expected` one thing, and finds another after `before`.
pub(super) fn instead_of_token(
    before: &Token,
    found: &Token,
    expected: &str,
) -> Option<&'static str> {
    use Token::{Break, Dice, End, Label, Mark, Name, Number};
    let of_word = |token: &Token| if let Name(word) = token { instead_of(word) } else { None };
    Some(match (before, found, expected) {
        (_, Mark("for"), "`else`") => "a filter comes last, as in `[x for x in xs if c]`",
        (_, _, "`else`") => "write `a if c else b`, or `if c { … }` as a statement of its own",
        (Mark("loop"), Name(_) | Number { .. }, _) => {
            "write `for i in 1 to n { … }` or `repeat n { … }`"
        }
        (Mark("repeat"), Mark("{"), _) => "write `repeat 3 { … }`, or `loop { …; if c { break } }`",
        (Mark("if"), Mark(":" | "{"), _) => "write `else if c { … }`, or `else { … }`",
        (Name(word), Mark(":" | "{"), _) if word == "elif" => {
            "write `elif c { … }`, or `else { … }`"
        }
        (Name(word), Mark("{"), _) if word == "d" => {
            "write `pick([1, 2, 4])` for a die of your own"
        }
        (Name(word), ..) if word == "mean" => "write `mean(x)`",
        (_, Name(_), _) if of_word(found).is_some() => return of_word(found),
        (_, Name(_) | Number { .. }, _) if of_word(before).is_some() => return of_word(before),
        (Mark("else"), Name(_) | Mark("("), "`{`") => "write `else if c { … }` or `else { … }`",
        (_, _, "`{`") if *found != Mark("=") || *before == Mark(")") => BLOCK,
        (Name(_), Mark("="), "`)`") => {
            "a comparison is `==`, and an argument has no name or default"
        }
        (Name(_), Mark("="), "the end of the statement") => {
            "a comparison is `==`, and two variables are set by `a, b = 0, 0`"
        }
        (_, Mark("="), _) => "a comparison is `==`",
        (_, Mark(":"), "`]`") | (Mark("["), Mark(":"), _) => {
            "write `xs[i to j]`, which holds both ends, or `reversed(xs)`"
        }
        (_, Mark(":"), "`)`") => "a parameter needs no type",
        (_, Mark(":"), AN_ASSIGNMENT) => "write `x = 3`",
        (_, Mark("+" | "-" | "*" | "/" | "==" | "<" | ">") | Break | End, AN_ASSIGNMENT)
        | (_, Number { .. } | Dice { .. }, "a statement") => {
            "a value alone does nothing: write `report x`, `return x` or `y = x`"
        }
        (_, Mark("//" | "-") | Label(_), "a statement") => COMMENT,
        (_, Mark("if"), _) => "write `a if c else b`",
        (_, Mark("else"), "`]`") => "write `[a if c else b for x in xs]`",
        (_, Mark(","), "`]`") => "an inner item is `grid[i][j]`",
        (_, Mark(","), "`)`") | (_, Mark("{"), "a value") => "a list stands in `[ ]`",
        (Label(_), _, "the end of the statement") => "a report with a name is `report \"name\": x`",
        (_, Mark(","), "the end of the statement") => {
            "`;` separates statements and reports, and a list stands in `[ ]`"
        }
        (_, Mark("%"), "a value") => "write `d100`, or a number before `%`",
        (_, Dice { .. }, "a name") => "that is a roll, so call the variable `die1` or the like",
        (Name(_) | Number { .. } | Mark(")"), Dice { .. }, _) => {
            "write `3d6` with no space, or for `n` dice `roll(\"(n)d6\")`"
        }
        (Number { .. } | Mark(")"), Mark("("), _) => "a product needs `*`",
        (_, Mark(word), "a name") if word.starts_with(char::is_alphabetic) => "that is a keyword",
        (Mark("%"), Break | End, _) => "write `d100`, or a number right before `%`",
        (_, Break, "a value") => "a statement goes on over lines inside `( )` or `[ ]`",
        _ => return None,
    })
}

/// Adds advice to a fault among the words after a `//`, which divides.
pub fn after_slashes(mut fault: Fault, text: &str) -> Fault {
    let line = text[..fault.span.start].rsplit('\n').next().unwrap_or_default();
    let is_prose = |after: &str| after.chars().all(|c| c.is_alphabetic() || c == ' ');
    if line.rsplit_once("//").is_some_and(|(_, after)| is_prose(after)) {
        fault.cause = format!("{} (`//` divides: {COMMENT})", fault.cause);
    }
    fault
}

/// `cause`, with the habit behind `word` or else the nearest of the `known` words.
pub fn with_advice<'a>(cause: String, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    const LONGEST_COMPARED: usize = 40;
    let distances = known
        .filter(|other| other.len().max(word.len()) <= LONGEST_COMPARED)
        .map(|other| (strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase()), other));
    let nearest = distances.min().filter(|(distance, _)| 3 * distance <= word.len());
    match (nearest, instead_of(word)) {
        (_, Some(advice)) => format!("{cause}: {advice}"),
        (Some((_, other)), _) => format!("{cause}: did you mean `{other}`?"),
        _ => cause,
    }
}
