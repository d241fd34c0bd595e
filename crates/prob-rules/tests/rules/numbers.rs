//! Numbers of any size, against the fractions of `num`.

use crate::{headline, is, solve, KINDS};
use num_integer::Integer;
use num_traits::{Pow, Zero};
use prob_core::budget::Budget;
use prob_core::exact::{BigInt, BigRational};
use prob_core::judge::Reader;
use prob_models::{Key, Value, Wanted};
use prob_rules::{Detail, Rules};

fn two_to(exponent: i32) -> BigRational {
    Pow::pow(BigRational::from(BigInt::from(2)), exponent)
}

fn ratio(top: i64, bottom: i64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

/// Relatively, however large or small.
fn is_near(value: &Value, truth: &BigRational) -> bool {
    match (value, Value::from(truth.clone()).size()) {
        (Value::Float(float), Some(size)) => ((*float / size).narrow() - 1.0).abs() < 1e-10,
        _ => is(value, truth),
    }
}

#[test]
fn long_arithmetic_is_that_of_fractions() {
    let mut random = fastrand::Rng::with_seed(1);
    // Powers of small primes, so that there is much to cancel.
    let mut whole = || {
        let most = [1, 3, 70, 200][random.usize(..4)];
        let power = |prime: u8| BigInt::from(prime).pow(random.u32(..most));
        [2, 3, 7].map(power).iter().product::<BigInt>() * [-1, 1, 1][random.usize(..3)]
    };
    for round in 0..60 {
        let (m, n) = (if round % 9 == 0 { BigInt::zero() } else { whole() }, whole());
        let (a, b) = (BigRational::new(m.clone(), whole()), BigRational::new(n.clone(), whole()));
        let places = round as usize * 5;
        let truths: [(&str, BigRational); 16] = [
            ("a + b", &a + &b),
            ("a - b", &a - &b),
            ("b - b", BigRational::zero()),
            ("a * b", &a * &b),
            ("a / b", &a / &b),
            ("a // b", (&a / &b).floor()),
            ("a % b", &a - (&a / &b).floor() * &b),
            ("b ** -3", (&b * &b * &b).recip()),
            ("a < b", BigInt::from(a < b).into()),
            ("ceil(a)", a.ceil()),
            ("m % n", m.mod_floor(&n).into()),
            ("gcd(m, n)", m.gcd(&n).into()),
            ("m & n", (&m & &n).into()),
            ("xor(m | 5, n)", ((&m | BigInt::from(5)) ^ &n).into()),
            ("m << k", BigRational::from(m.clone()) * two_to(places as i32)),
            ("m >> k", (BigRational::from(m.clone()) / two_to(places as i32)).floor()),
        ];
        let reports = truths.iter().map(|(text, _)| format!("; report mean({text})"));
        let text = format!("a = {a}; b = {b}; m = {m}; n = {n}; k = {places}");
        let text = text + &String::from_iter(reports);
        let outcome = solve(&text, "", Wanted::Fractions, Detail::Means).unwrap();
        for (report, (_, truth)) in outcome.reports.iter().zip(truths) {
            // As text, so that it must be in lowest terms too.
            let found = headline(&report.answer).and_then(Value::fraction).unwrap();
            assert_eq!(found.to_string(), truth.to_string(), "{} in {text}", report.label);
        }
    }
}

#[test]
fn numbers_past_the_range_of_floats_are_right_in_every_kind() {
    let cases = [
        ("report mean(K * d2)", ratio(3, 2), None),
        ("report K * d2", ratio(3, 2), Some(ratio(1, 4))),
        ("report K * pick([-1, 1, 3])", ratio(1, 1), Some(ratio(8, 3))),
        ("report mean(K * pick([-1e30, 1e30 + 2]))", ratio(1, 1), None),
        (
            "n = 0; while flip(1/2) { n += K * pick([-1, 3]) }; report n",
            ratio(1, 1),
            Some(ratio(6, 1)),
        ),
        ("n = 0; repeat 3 { n += K * d2 }; report n", ratio(9, 2), Some(ratio(3, 4))),
        ("x = d3; report K * choose_max([2, x])", ratio(7, 3), Some(ratio(2, 9))),
    ];
    for (exponent, wanted) in itertools::iproduct!([5000, -5000, 600], KINDS) {
        for (text, mean, variance) in &cases {
            let (text, scale) = (format!("K = 2 ** {exponent}; {text}"), two_to(exponent));
            let answer = solve(&text, "", wanted, Detail::Tables).unwrap().reports.remove(0).answer;
            assert!(is_near(answer.get(Key::Mean).unwrap(), &(mean * &scale)), "{text}");
            if let Some(variance) = variance {
                let truth = variance * two_to(2 * exponent);
                assert!(is_near(answer.get(Key::Variance).unwrap(), &truth), "{text}");
            }
        }
    }
    for (text, wanted) in itertools::iproduct!(
        ["flip(1 / 2 ** 5000)", "pick([true, false], [1, 2 ** 5000 - 1])"],
        KINDS
    ) {
        let outcome = solve(&format!("report {text}"), "", wanted, Detail::Tables).unwrap();
        assert!(is_near(headline(&outcome.reports[0].answer).unwrap(), &two_to(-5000)), "{text}");
    }
}

#[test]
fn a_simulation_refuses_what_floats_cannot_hold() {
    let simulated =
        |text: &str| Rules::parse(text)?.start(&mut Reader::new(&b""[..]))?.simulate(50, 0);
    for value in ["2 ** 5000 * d2", "d2 / 2 ** 5000", "2 ** 5000 + d2", "1 + d2 / 2 ** 5000"] {
        let error = simulated(&format!("report {value}")).unwrap_err();
        assert!(error.to_string().contains("for plain floats"), "{value}: {error}");
    }
    assert!(simulated("report mean(d2 / 2 ** 5000)").is_err());
    let some_tiny = simulated("report mean(pick([1, 1 / 2 ** 5000]))").unwrap();
    assert!((0.2..0.8).contains(&some_tiny.reports[0].summary[0].1.unwrap().value));
}

#[test]
fn a_stake_may_grow_by_a_tenth_a_hundred_times() {
    let text = "money = 1; repeat 100 { if flip(1/2) { money *= 1.1 } else { money *= 0.9 } }; report money > 1";
    // 1.1^k 0.9^(100 - k) > 1 from k = 53 on.
    let ways = (53..=100).map(|k| num_integer::binomial(BigInt::from(100), k.into()));
    let truth = BigRational::from(ways.sum::<BigInt>()) / two_to(100);
    let outcome = solve(text, "", Wanted::Floats, Detail::Tables).unwrap();
    assert!(is(headline(&outcome.reports[0].answer).unwrap(), &truth));
}

#[test]
fn long_numbers_are_charged_for_work_and_memory() {
    for (text, cause) in [
        ("x = 2\nloop { x *= x }; report x", "line 2"),
        ("x = 2\nwhile flip(1/2) { x *= x }; report mean(x)", "line 2"),
        ("x = 1/3 + d2\nwhile x > 0 { x = x * x + 1 }; report x", "line 2"),
        ("report 2 ** 1e30", "over 1e15 digits"),
        ("report 1 << 1e10", "3e9 digits"),
        ("report comb(1e9, 5e8)", "4e8 digits"),
        ("x = 1 << 80000; report len([x + i for i in 1 to 1e4])", "memory"),
        ("xs = [1 << 80000] * 10000; i = d2; xs[i] = 0; report xs[1] > 0", "memory"),
        ("report (1 << 200000) + d1000", "of work"),
    ] {
        let budget = Budget { seconds: 1.0, bytes: 2e7 };
        let outcome = budget.apply(|| solve(text, "", Wanted::Floats, Detail::Tables));
        let error = outcome.err().unwrap_or_else(|| panic!("{text} is answered"));
        assert!(
            error.shortfall().is_some() && error.to_string().contains(cause),
            "{text}: {error}"
        );
    }
}
