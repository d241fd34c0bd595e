//! Habits from other languages, each with the spelling to use here.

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
    ("/*", "a comment starts with `#`"),
    ("?", "write `a if c else b`"),
    ("'", "a label stands in double quotes, as in \"hold\""),
    ("‘", "a label stands in double quotes, as in \"hold\""),
    (".", "there are no methods: write `len(xs)`, or `xs += [x]` to append"),
    ("\\", "a statement goes on over lines inside `( )` or `[ ]`"),
];

/// What to write in place of a word that means nothing here.
pub fn instead_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "elsif" | "elseif" => "write `elif`",
        "def" | "function" | "func" | "fun" => "write `fn name(a, b) { … }`",
        "let" | "var" | "const" | "mut" | "auto" | "long" | "double" | "bool" | "local" => {
            "a variable needs no declaration: write `x = 0`"
        }
        "global" | "nonlocal" => "a function may add to an outer variable as it is: `x += 1`",
        "print" | "println" | "printf" | "output" | "echo" | "cout" => {
            "end the program with `report x`"
        }
        "True" | "TRUE" => "write `true`",
        "False" | "FALSE" => "write `false`",
        "AND" | "OR" | "NOT" | "If" | "While" | "Report" => "keywords are in lower case",
        "then" | "do" | "begin" | "end" | "times" => "a block stands in `{ }`",
        "until" => "write `while not c { … }`",
        "foreach" => "write `for x in xs { … }`",
        "pass" => "write an empty block, `{ }`",
        "exit" | "quit" => "write `stop`",
        "assert" | "assume" | "given" => "write `observe c`, or `require c` for input",
        "input" | "scanf" | "cin" => "write `read n in 1 to 100`",
        "import" | "use" | "include" => "a program is one file, with nothing to import",
        "range" => "write a range as `0 to 5`, which holds both ends",
        "random" | "rand" | "randint" | "randrange" | "uniform" | "choice" => {
            "write `pick(1 to 6)`, `pick(xs)` or `flip(p)`"
        }
        "coin" | "bernoulli" => "write `flip(p)`",
        "sample" => "write `deal(deck, n)`, or `draw(counts, n)`",
        "choose" => "write `choose_max(options)` or `choose_min(options)`",
        "d" | "die" | "dice" => "write `d6`, `pick(1 to sides)` or `sum(pool(n, sides))`",
        "length" | "size" => "write `len(xs)`",
        "sort" => "write `sorted(xs)`",
        "reverse" => "write `reversed(xs)`",
        "append" | "push" => "write `xs += [x]`",
        "int" => "a variable needs no type, and `floor(x)` rounds down",
        "pow" => "write `a ** b`",
        "mod" => "write `%`",
        "div" => "write `//`",
        "mean" => "`mean(…)` takes one value, and stands only in a report",
        "table" => "`table(…)` takes one value, and stands around the whole of a report",
        "is" => "write `==`",
        _ if word.strip_prefix('D').is_some_and(|sides| sides.parse::<u64>().is_ok()) => {
            "a die has a small `d`, as in `d6`"
        }
        _ => return None,
    })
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
