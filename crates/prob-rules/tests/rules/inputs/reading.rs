//! Trees, graphs, permutations and words as users give them, right and wrong.

use super::{answers, assert_refused};

const TREE: &str =
    "read n in 0 to 1e18; read edges in tree(n); report sum([sum(e) for e in edges])";
const GRAPH: &str =
    "read n in 0 to 1e18, m in 0 to 1e18; read edges in graph(n, m); report len(edges)";
const DAG: &str = "read n in 0 to 1e18, m in 0 to 1e18; read edges in dag(n, m); report len(edges)";
const WEIGHTS: &str = "read e in tree(3, 1 to 9, 0.0 to 1); report e[1][2] * e[1][3]";
const PERMUTATION: &str = "read n in 0 to 1e18; read p in permutation(n); report pick(p) == p[0]";
const WORD: &str = r#"read s[2 to 4] in letters("+-?"); report count(s, "?")"#;
const GRID: &str = r##"read h in 1 to 9, w in 0 to 9
    grid = []
    repeat h { read row[w] in letters(".#"); grid += [row] }
    report sum([count(row, "#") for row in grid])"##;

#[test]
fn valid_input_is_read_however_it_was_saved() {
    for (text, input, answer) in [
        (TREE, "4\n1 2\n3 1\n2 4\n", "13"),
        (TREE, "1\n", "0"),
        (GRAPH, "3 3\n1 2\n3 2\n1 3\n", "3"),
        (DAG, "1000000000000 2\n5 6\n1 2\n", "2"),
        (WEIGHTS, "1 2 9 1\n2 3 4 0.125\n", "1/2"),
        (PERMUTATION, "3\n2 3 1\n", "1/3"),
        (WORD, "+-??\n", "2"),
        (GRID, "2 3\n.#.\n##.\n", "3"),
        (GRID, "2 0\n\n\n", "0"),
        (r#"read c in letters("LR"), k in 1 to 9; report k * (c == "R")"#, "R 7\n", "7"),
        (r#"read s[4] in letters("a-z_0-9"); report count(s, "q")"#, "q_7q\n", "2"),
        (r#"read s[3] in letters("正反×"); report count(s, "×")"#, "正×反\n", "1"),
        ("fn tree(n) { return n - 1 }; read x in tree(3) to tree(9); report x", "8\n", "8"),
        ("tree = 2; cases = 2; cases += 1; read x in tree to 5; report x * cases", "2\n", "6"),
        ("fn cases(n) { }; cases(1); until = [1]; until[0] = 4; report until[0]", "", "4"),
    ] {
        let windows = format!("\u{FEFF}{}", input.trim_end().replace('\n', " \r\n"));
        let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for saved in [input.as_bytes(), windows.as_bytes(), &wide] {
            assert_eq!(answers(text, saved), Ok(vec![answer.into()]), "{text}");
        }
    }
}

#[test]
fn faulty_input_gets_its_line_and_cause() {
    for (text, input, cause) in [
        (TREE, "4\n1 2\n2 3\n3 1\n", "line 4: the edge 3 1 closes a cycle"),
        (TREE, "3\r\n1 2\r\n2 1", "line 3: the edge 2 1 is repeated: it is also edge 1"),
        (TREE, "3\n2 2\n", "line 2: the edge 2 2 is a loop"),
        (TREE, "3\n0 1\n", "line 2: a vertex must be a whole number from 1 to 3, found \"0\""),
        (TREE, "3\n1 2\n", "edge 2 of 2 in the input"),
        (TREE, "2\n1 2\n1 2\n", "line 3: the input goes on"),
        (TREE, "0\n", "line 1: a tree has at least one vertex"),
        (TREE, "1e18\n", "past the limit"),
        (
            GRAPH,
            "4 3\n1 2\n2 3\n1 3\n",
            "line 4: the graph is not connected: no path joins 1 and 4",
        ),
        (
            GRAPH,
            "3 4\n",
            "line 1: a simple connected graph with n = 3 has from 2 to 3 edges, not 4",
        ),
        (GRAPH, "1e18 1\n", "edges, not 1"),
        (GRAPH, "1e9 1e17\n", "past the limit"),
        (DAG, "3 2\n1 2\n3 2\n", "line 3: the edge 3 2 must have its lower vertex first"),
        (DAG, "3 2\n1 2\n1 2\n", "line 3: the edge 1 2 is repeated"),
        (WEIGHTS, "1 2 9 1\n2 3 10 0\n", "line 2: a weight must be a whole number from 1 to 9"),
        (PERMUTATION, "3\n2 2 1\n", "line 2: 2 is repeated"),
        (PERMUTATION, "3\n0 1 2\n", "line 2: the value must be a whole number from 1 to 3"),
        (PERMUTATION, "1e18\n", "past the limit"),
        (WORD, "+x\n", "line 1: letter 2 must be one of \"+-?\", found 'x'"),
        (WORD, "\n+++++\n", "line 2: a word of length 2 to 4 is due, found a word of length 5"),
        (GRID, "2 3\n.#.\n##\n", "line 3: a word of length 3 is due, found a word of length 2"),
        (GRID, "2 3\n.#.\n", "found the end of the input"),
    ] {
        assert_refused(text, input, cause);
    }
}

#[test]
fn a_misspelt_read_is_shown_the_right_spelling() {
    for (read, cause) in [
        ("e in tree()", "write `tree(n)`"),
        ("e in tree(3, 9)", "with weights `tree(n, 1 to 9)`"),
        ("e in graph(3, 1 to 9)", "write `graph(n, m)`"),
        ("e in grahp(3, 3)", "did you mean `graph`"),
        ("e[2] in tree(3)", "has its own length"),
        ("e in tree(1/2)", "a whole number"),
        ("p in permutation(3, 1 to 2)", "write `permutation(n)`"),
        ("s[2] in \"ab\"", "letters(\"ab\")"),
        ("s[2] in letters(ab)", "in one label"),
        ("s[2] in letters(\"a b\")", "no space"),
        ("s[-1 to 2] in letters(\"ab\")", "0 or more"),
        ("s[2][2] in letters(\"ab\")", "grid += [row]"),
    ] {
        assert_refused(&format!("read {read}; report 1"), "", cause);
    }
}
